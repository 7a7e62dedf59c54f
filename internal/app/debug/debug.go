// Package debug follows a learner's program through a script: each reply beside the correct one,
// the lines that ran and the variables. It starts no process, so it runs in wasm too.
package debug

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Session is one script on one program. Its texts hold the program's words raw.
type Session struct {
	Lesson *lesson.Lesson
	// Finding is the message of the finding whose script this is, if it is one's.
	Finding string
	// Start is what the program does with no input.
	Start trace.Step
	Steps []Step
	// Fault is set if the program crashed, hung or flooded. No step follows the one at fault.
	Fault   *Fault
	Sources map[string]string
	Notes   []string
}

// Step is one command, with its reply and what the program did.
type Step struct {
	trace.Step
	// Reply and Expected are bytes. Where several replies are legal, Expected is the program's own.
	Reply, Expected string
	// Status is Skip for a reply that is not judged.
	Status report.Status
	// kind and code are set for a cache's call.
	kind op.Kind
	code string
}

// spelled returns the step as a person reads it.
func (s Step) spelled() string { return cmp.Or(s.code, s.Command) }

func (s Step) unanswered() bool { return s.Reply == "" && s.Status != report.Pass }

// Fault is how a run ended badly.
type Fault struct {
	// Step counts from 1. It is 0 if the program ends so even with no input.
	Step    int          `json:"step"`
	Message string       `json:"message"`
	Place   *trace.Place `json:"place,omitempty"`
	// Detail is the end of standard error.
	Detail string `json:"detail,omitempty"`
}

// Failed reports whether the program went wrong, on this run or in the grade that gave the script.
func (s *Session) Failed() bool { return s.Finding != "" || s.Fault != nil || s.firstWrong() >= 0 }

func (s *Session) firstWrong() int {
	return slices.IndexFunc(s.Steps, func(step Step) bool { return step.Status == report.Fail })
}

// Run follows a program through a script. The replies are those of a plain run, as in a grade.
// The lines and variables come from further runs, if the program is a trace.Recorder.
func Run(ctx context.Context, subject program.Program, l *lesson.Lesson, script op.Script, limit time.Duration) (*Session, error) {
	if len(script) == 0 {
		return nil, errNoCommands
	}
	seen, err := subject.Run(ctx, l.Dialect.Text(script), limit)
	if err != nil {
		return nil, err
	}
	s := &Session{Lesson: l}
	traced, err := s.trace(ctx, subject, script, seen, limit)
	if err != nil {
		return nil, err
	}
	s.Start, s.Sources = traced.Start, traced.Sources
	for i, command := range slices.Collect(strings.Lines(s.Lesson.Dialect.Text(script))) {
		step := Step{Step: trace.Step{Command: strings.TrimSuffix(command, "\n")}}
		if i < len(traced.Steps) {
			step.Step = traced.Steps[i]
		}
		if l.Cache != nil {
			step.code, step.kind = l.Cache.Voice.Code(script[i]), script[i].Kind
		}
		s.Steps = append(s.Steps, step)
	}
	s.judge(script, seen)

	switch {
	case seen.Ending == program.Exited:
	case seen.Ending == program.Crashed && (!s.Steps[len(s.Steps)-1].unanswered() || s.crashesAtEndOfInput()):
		s.Notes = append(s.Notes, "At the end of its input, your program ends with "+seen.Detail+". That costs no points.")
	default:
		s.stopAtFault(script, seen, limit)
		s.findCrashPlace(ctx, subject, script, seen, limit)
	}
	if s.Fault == nil && len(traced.Steps) > 0 {
		s.noteEffectOfTracing(traced, seen, limit)
	}
	return s, nil
}

// findCrashPlace looks further for a crash whose message names none of the learner's lines.
func (s *Session) findCrashPlace(ctx context.Context, subject program.Program, script op.Script, seen program.Observation, limit time.Duration) {
	recorder, hasSource := subject.(trace.Recorder)
	if !hasSource || seen.Ending != program.Crashed || s.Fault.Place != nil {
		return
	}
	if place, found := trace.New(recorder).Crash(ctx, s.Lesson.Dialect.Text(script), limit); found {
		s.Fault.Place = &place
		if s.Sources == nil {
			s.Sources = map[string]string{}
		}
		s.Sources[place.File] = recorder.Sources()[place.File]
	}
}

// noteEffectOfTracing says so if the traced runs did not go as the plain one did.
func (s *Session) noteEffectOfTracing(traced trace.Trace, plain program.Observation, limit time.Duration) {
	command, ending, met := traced.LimitMet()
	switch {
	case met && ending == program.TimedOut:
		s.Notes = append(s.Notes, fmt.Sprintf("Tracing slows your program, and it met the time limit of %s. "+
			"So the lines and variables are incomplete from command %d on.", limit, max(command, 1)))
	case met:
		s.Notes = append(s.Notes, fmt.Sprintf("While it was traced, your program printed more than %d MiB, the limit. "+
			"So the lines and variables are incomplete from command %d on.", program.MaxOutput>>20, max(command, 1)))
	case differ(traced.Steps[len(traced.Steps)-1].Seen, plain):
		s.Notes = append(s.Notes, "Your program answered differently while it was traced, so the lines and variables may not "+
			"fit these replies. It may use the real clock, chance or memory that it never set.")
	}
}

// crashesAtEndOfInput reports whether the program reads the commands, and then crashes as it does with none.
func (s *Session) crashesAtEndOfInput() bool {
	last := s.Steps[len(s.Steps)-1]
	reads := len(last.Lines) > 0 || last.Seen.Stdout != s.Start.Seen.Stdout
	return reads && endAlike(s.Start, last.Step)
}

// differ overlooks the order of lines, which a listing may change from run to run.
func differ(a, b program.Observation) bool {
	return !slices.Equal(slices.Sorted(strings.Lines(a.Stdout)), slices.Sorted(strings.Lines(b.Stdout)))
}

// trace returns what can be had, which is nothing for an untraceable program that ended well.
func (s *Session) trace(ctx context.Context, subject program.Program, script op.Script, seen program.Observation, limit time.Duration) (trace.Trace, error) {
	endings := endingRecorder{Program: subject}
	if recorder, ok := subject.(trace.Recorder); ok {
		traced, err := trace.New(recorder).Trace(ctx, s.Lesson.Dialect.Text(script), limit, trace.Options{Variables: true})
		if !errors.Is(err, trace.ErrUnavailable) {
			return traced, err
		}
		s.Notes = append(s.Notes, "No lines are shown, because "+err.Error()+".")
		endings.sources = recorder.Sources()
	} else {
		s.Notes = append(s.Notes, "No lines are shown, because this program is no source file.")
	}
	if seen.Ending == program.Exited {
		return trace.Trace{}, nil
	}
	traced, err := trace.New(endings).Trace(ctx, s.Lesson.Dialect.Text(script), limit, trace.Options{})
	if errors.Is(err, trace.ErrUnavailable) {
		return trace.Trace{}, nil
	}
	return traced, err
}

// endingRecorder sees no lines, but still shows at which command a program starts to end badly.
type endingRecorder struct {
	program.Program
	sources map[string]string
}

func (e endingRecorder) Sources() map[string]string { return e.sources }

func (e endingRecorder) Record(ctx context.Context, inputs []string, limit time.Duration, _ trace.Options) ([]trace.Run, error) {
	seen, err := e.Run(ctx, inputs[0], limit)
	return []trace.Run{{Seen: seen}}, err
}

// stopAtFault finds the command from which on every run ends as the whole script's did, and drops the steps after it.
func (s *Session) stopAtFault(script op.Script, seen program.Observation, limit time.Duration) {
	runs := []trace.Step{s.Start}
	for _, step := range s.Steps {
		if !step.Skipped {
			runs = append(runs, step.Step)
		}
	}
	at, last := len(runs)-1, runs[len(runs)-1]
	for at > 0 && last.Seen.Ending != program.Exited && endAlike(runs[at-1], last) {
		at--
	}
	if last.Seen.Ending == program.Exited {
		// Tracing hid the fault, as it may one of memory.
		at = cmp.Or(1+slices.IndexFunc(s.Steps, Step.unanswered), len(s.Steps))
	} else if at > 0 && (seen.Ending == program.Flooded || len(seen.Stdout) < len(runs[at-1].Seen.Stdout)) {
		// A crash loses the replies that were still in a buffer, and a flood buries them.
		s.judge(script, program.Observation{Stdout: runs[at-1].Seen.Stdout, Ending: seen.Ending})
	}
	s.Fault = &Fault{Step: at, Message: explain.Fault(seen, false, limit).Message, Place: last.Crash, Detail: seen.StderrTail()}
	if at > 0 {
		s.Steps[at-1].Status = report.Fail
	}
	s.Steps = s.Steps[:at]
}

func endAlike(a, b trace.Step) bool {
	samePlace := a.Crash == b.Crash || a.Crash != nil && b.Crash != nil && *a.Crash == *b.Crash
	return samePlace && a.Seen.Ending == b.Seen.Ending && a.Seen.Detail == b.Seen.Detail
}
