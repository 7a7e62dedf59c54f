package debug

import (
	"io"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

type jsonSession struct {
	Lesson  string        `json:"lesson"`
	Verdict report.Status `json:"verdict"`
	Finding string        `json:"finding,omitempty"`
	Start   jsonState     `json:"start"`
	Steps   []jsonStep    `json:"steps"`
	Fault   *Fault        `json:"fault,omitempty"`
	Notes   []string      `json:"notes"`
}

type jsonStep struct {
	Command  string        `json:"command"`
	Reply    string        `json:"reply"`
	Expected string        `json:"expected"`
	Status   report.Status `json:"status"`
	// For a cache, Example is the command as code. Returns and Returned are a read's Expected and Reply, as it spells them.
	Example  string `json:"example,omitempty"`
	Returns  string `json:"returns,omitempty"`
	Returned string `json:"returned,omitempty"`
	jsonState
}

type jsonState struct {
	Lines     []trace.Place      `json:"lines"`
	Variables map[string]string  `json:"variables"`
	Lists     []trace.LinkedList `json:"lists,omitempty"`
}

// JSON writes the session for a machine. No list or map in it is null.
func JSON(w io.Writer, s *Session) error {
	out := jsonSession{
		Verdict: report.Pass, Finding: s.Finding, Start: stateOf(s.Start),
		Steps: []jsonStep{}, Fault: s.Fault, Notes: append([]string{}, s.Notes...),
	}
	if s.Lesson != nil {
		out.Lesson = s.Lesson.String()
	}
	if s.Failed() {
		out.Verdict = report.Fail
	}
	for _, step := range s.Steps {
		written := jsonStep{
			Command: step.Command, Reply: step.Reply, Expected: step.Expected, Status: step.Status, Example: step.code, jsonState: stateOf(step.Step),
		}
		if step.kind.OnlyReads() && step.Reply != "" {
			written.Returns, written.Returned = s.Lesson.Result(step.kind, step.Expected), s.Lesson.Result(step.kind, step.Reply)
		}
		out.Steps = append(out.Steps, written)
	}
	return render.JSON(w, out)
}

func stateOf(step trace.Step) jsonState {
	state := jsonState{Lines: []trace.Place{}, Variables: map[string]string{}, Lists: step.Lists}
	for _, line := range step.Lines {
		state.Lines = append(state.Lines, line.Place)
	}
	for _, variable := range step.Variables {
		state.Variables[variable.Name] = variable.Text
	}
	return state
}
