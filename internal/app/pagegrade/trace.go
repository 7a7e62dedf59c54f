package pagegrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/debug"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Trace is one script on one program, as the page steps through it. No list or map in it is null.
type Trace struct {
	// Steps begins with what the program does before any command, so Steps[k] is command k.
	// It ends early at a Fault.
	Steps []Step       `json:"steps"`
	Fault *debug.Fault `json:"fault,omitempty"`
	// Sources holds the text of each file that ran.
	Sources map[string]string `json:"sources"`
	Notes   []string          `json:"notes"`
	// Calls spells a cache's calls and their results, as the Code of a link's scene does.
	Calls map[string]string `json:"calls,omitempty"`
}

// Step is what the program did for one command.
type Step struct {
	Reply     string             `json:"reply"`
	Status    report.Status      `json:"status"`
	Lines     []trace.Place      `json:"lines"`
	Variables []Variable         `json:"variables"`
	Lists     []trace.LinkedList `json:"lists,omitempty"`
	// Cut is set if the traced run met a limit in this step or before, so that its variables could not be read.
	Cut bool `json:"cut"`
}

// Variable is one of the program's, after a step.
type Variable struct {
	trace.Variable
	Changed bool `json:"changed"`
	// Was is its text before the step, if it changed and is not new.
	Was string `json:"was,omitempty"`
}

// TraceOf gives a debugger's session as the page takes it.
func TraceOf(s *debug.Session) Trace {
	start := debug.Step{Step: s.Start, Status: report.Skip}
	t := Trace{Steps: []Step{stepOf(start, start.Variables)}, Fault: s.Fault, Sources: s.Sources, Notes: append([]string{}, s.Notes...)}
	if t.Sources == nil {
		t.Sources = map[string]string{}
	}
	before := start.Variables
	for _, step := range s.Steps {
		t.Steps = append(t.Steps, stepOf(step, before))
		before = step.Variables
	}
	// Nothing else that was noted of the traced runs holds if they did not finish.
	if cut := slices.IndexFunc(t.Steps, func(step Step) bool { return step.Cut }); cut >= 0 && s.Fault == nil {
		t.Notes = []string{cutNote(cut)}
	}
	return t
}

func callsOf(s *debug.Session, commands op.Script) map[string]string {
	l, calls := s.Lesson, map[string]string{}
	for i, o := range commands {
		calls[strings.TrimSpace(l.Dialect.Text(op.Script{o}))] = l.Cache.Voice.Code(o)
		if i < len(s.Steps) && o.Kind.OnlyReads() {
			for _, reply := range []string{s.Steps[i].Expected, s.Steps[i].Reply} {
				calls[l.Dialect.Word(o.Kind)+" "+reply] = l.Result(o.Kind, reply)
			}
		}
	}
	return calls
}

func cutNote(step int) string {
	where := "before its first command"
	if step > 0 {
		where = fmt.Sprintf("at step %d", step)
	}
	return "Tracing slows a program down, and yours then met the limit on time or output " + where +
		". The replies come from a run without tracing. For the lines and variables, raise the time limit."
}

func stepOf(step debug.Step, before []trace.Variable) Step {
	shown := Step{Reply: step.Reply, Status: step.Status, Lines: []trace.Place{}, Variables: []Variable{}, Lists: step.Lists}
	shown.Cut = step.Skipped || step.Seen.Ending == program.TimedOut || step.Seen.Ending == program.Flooded
	for _, line := range step.Lines {
		shown.Lines = append(shown.Lines, line.Place)
	}
	for _, now := range step.Variables {
		variable := Variable{Variable: now, Changed: !slices.Contains(before, now)}
		if old := slices.IndexFunc(before, func(old trace.Variable) bool { return old.Name == now.Name }); old >= 0 && variable.Changed {
			variable.Was = before[old].Text
		}
		shown.Variables = append(shown.Variables, variable)
	}
	return shown
}

// Opened is what `mayfly grade --open` gives the page: a finding, and its script traced.
type Opened struct {
	Finding report.Finding `json:"finding"`
	Trace   Trace          `json:"trace"`
}
