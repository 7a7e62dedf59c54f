package run

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Run is one script, what the program did with it, and the verdict on its replies.
type Run struct {
	*judge.Transcript
	Seen    program.Observation
	Verdict judge.Verdict
	// cheap is set until a plain run has taken its place.
	cheap bool
}

// Failed leaves slips of format to their own check.
func (r *Run) Failed() bool { return r.Verdict.Mismatch != nil || r.Faulted() }

// Faulted reports whether the run was stopped, or crashed before its last reply.
func (r *Run) Faulted() bool {
	return r.Seen.Stopped() || r.EndedEarly()
}

// EndedEarly reports whether a crash or a stop cost the run some of its replies.
func (r *Run) EndedEarly() bool {
	return r.CutShort && r.Verdict.Mismatch != nil && r.Verdict.Mismatch.Ended
}

// Wrong reports whether the program printed a reply that no legal reading gives. A flood's lines are not replies.
func (r *Run) Wrong() bool {
	return r.Verdict.Mismatch != nil && !r.EndedEarly() && r.Seen.Ending != program.Flooded
}

// Comparable returns what two runs of one script must agree on. A listing may come in any order,
// and on a real clock the time that is left may differ.
func (r *Run) Comparable() []string {
	outcomes := r.Outcomes(catalog.Model{})
	replies := make([]string, len(outcomes))
	for i, outcome := range outcomes {
		replies[i] = outcome.Printed
		if outcome.Fit != dialect.Wrong && (outcome.Fit != dialect.InRange || r.Lesson.RealClock) {
			replies[i] = outcome.Expected
		} else if kind := r.Script[i].Kind; kind == op.List || kind == op.Keys {
			replies[i] = strings.Join(slices.Sorted(strings.Lines(outcome.Printed)), "")
		}
	}
	return replies
}

// Legal reports whether some legal reading is known to give every reply.
func (r *Run) Legal() bool { return r.Verdict.Mismatch == nil && !r.Verdict.Inconclusive }

// Passed reports whether a run was made, and nothing went wrong in it but perhaps the format.
func (r *Run) Passed() bool { return r != nil && r.Legal() && !r.Faulted() }

// HasStrayText reports whether the program printed lines that were taken for no command's reply.
func (r *Run) HasStrayText() bool {
	return slices.ContainsFunc(r.Slips, func(slip dialect.Slip) bool { return slip.Kind == dialect.StrayLine })
}

// WrongIndex returns the index of the first command that a failed run did not answer rightly.
func (r *Run) WrongIndex() int {
	if r.Verdict.Mismatch == nil {
		return len(r.Script) - 1
	}
	return r.Verdict.Mismatch.Index
}

// Judge holds what a script made the program do against every legal reading.
func (r *Runner) Judge(script op.Script, seen program.Observation) *Run {
	transcript := judge.Read(r.Lesson, script, seen.Stdout, seen.Ending != program.Exited)
	transcript.Drift = seen.Elapsed.Milliseconds() + 1
	run := &Run{Transcript: transcript, Seen: seen, Verdict: transcript.Judge(judge.Every(r.Lesson))}
	if run.EndedEarly() && r.HasReplied() && r.CrashesAtEndOfInput(seen) {
		run.CutShort = false
	}
	return run
}

// HasReplied reports whether the program has printed something in any run.
func (r *Runner) HasReplied() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.replies
}

// CrashesAtEndOfInput reports whether the program crashes in the same way with no input at all.
// Then it reached the end of the script, and the crash is not why replies are missing.
func (r *Runner) CrashesAtEndOfInput(seen program.Observation) bool {
	if seen.Ending != program.Crashed {
		return false
	}
	empty, made := r.Raw("")
	return made && empty.Ending == program.Crashed && empty.Detail == seen.Detail && empty.CrashMessage() == seen.CrashMessage()
}
