package run

import (
	"sort"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// FirstWrong returns the run of the shortest start of a failed run's script that goes wrong. Its last
// line is the one at fault, and its mismatch holds just what that line printed: the output beyond that
// of the start one line shorter. A reply's place in the output proves nothing, since a command may
// print none or several.
//
// If that line's own reply is right, the result has not failed: stray text had put the replies out of step.
// The script is empty if the program goes wrong with no input. With no more runs, the result is the given one.
func (r *Runner) FirstWrong(failed *Run) *Run {
	if r.inStep() {
		return r.cut(failed)
	}
	complete := true
	goesWrong := func(lines int) bool {
		start := r.Try(failed.Script[:lines])
		if lines == len(failed.Script) {
			start = failed
		}
		complete = complete && start != nil
		return start == nil || start.Failed() || failed.Faulted() && r.crashesInInput(start)
	}
	// Most often the reply's place is right, and two runs show that.
	lines := failed.WrongIndex() + 1
	switch {
	case !goesWrong(lines):
		lines += 1 + sort.Search(len(failed.Script)-lines-1, func(more int) bool { return goesWrong(lines + 1 + more) })
	case goesWrong(lines - 1):
		lines = sort.Search(lines-1, goesWrong)
	}
	if !complete {
		return failed
	}
	start := failed
	if lines < len(failed.Script) {
		start = r.Try(failed.Script[:lines])
	}
	if lines == 0 {
		return start
	}
	return start.blamingLast(r.Try(start.Script[:lines-1]))
}

// crashesInInput also sees a crash in a command whose right reply is nothing, which loses no reply.
func (r *Runner) crashesInInput(run *Run) bool {
	return run.Seen.Ending == program.Crashed && !r.CrashesAtEndOfInput(run.Seen)
}

// blamingLast returns a copy of the run whose mismatch is at its last line, given the run without that line.
func (r *Run) blamingLast(before *Run) *Run {
	last := len(r.Script) - 1
	known := r.Verdict.Mismatch
	if before == nil {
		return r
	}
	model, _ := before.Following(catalog.Model{}, last)
	mismatch := judge.Mismatch{Index: last, Expected: model.LastReply(r.Lesson, r.Script)}
	if known == nil && r.Seen.Stopped() && mismatch.Expected != "" {
		return r // it answered every line, and only failed to end
	} else if known != nil && known.Index == last {
		mismatch = *known
	}
	// A crash may lose output that was held back, and a program may print something on ending.
	if printed, follows := strings.CutPrefix(r.Seen.Stdout, before.Seen.Stdout); follows && strings.HasSuffix("\n"+before.Seen.Stdout, "\n") {
		mismatch.Got = printed
	}
	blamed, transcript := *r, *r.Transcript
	blamed.Transcript = &transcript
	if before.HasStrayText() && r.Seen.Ending == program.Exited {
		inStep := judge.Read(r.Lesson, r.Script, model.Output(r.Lesson, before.Script)+mismatch.Got, false)
		if blamed.Verdict = inStep.Judge(judge.Every(r.Lesson)); blamed.Legal() {
			return &blamed
		}
	}
	// A command that does not end has no reply yet, whatever it has printed.
	blamed.CutShort = r.CutShort && (r.Seen.Stopped() || mismatch.Got == "" || known == nil || known.Ended)
	mismatch.Ended = mismatch.Got == "" || blamed.CutShort
	blamed.Verdict = judge.Verdict{Mismatch: &mismatch}
	return &blamed
}
