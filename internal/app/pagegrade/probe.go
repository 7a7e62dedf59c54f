package pagegrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Diagnosis is the answer to what a learner brought back from a probe: a report, or why there is none.
type Diagnosis struct {
	Report  *Report `json:"report,omitempty"`
	Refusal string  `json:"refusal,omitempty"`
}

// Diagnose judges the output of a probe, unless it is plainly something else.
func Diagnose(l *lesson.Lesson, probe, output string) (Diagnosis, error) {
	if refusal := mixUp(l, probe, output); refusal != "" {
		return Diagnosis{Refusal: refusal}, nil
	}
	graded, err := grade.Transcript(l, probe, output)
	if err != nil {
		return Diagnosis{}, err
	}
	noteEarlyEnd(graded, l, probe, output)
	return Diagnosis{Report: ReportOf(graded)}, nil
}

// noteEarlyEnd says where an output stops, if it stops short. The replies that are not there are no wrong ones.
func noteEarlyEnd(graded *report.Report, l *lesson.Lesson, probe, output string) {
	commands := l.Dialect.Script(probe)
	outcomes := judge.Read(l, commands, strings.TrimPrefix(output, "\ufeff"), false).Outcomes(catalog.Model{})
	// An empty listing prints nothing, so it cannot be where the output stops.
	last := slices.IndexFunc(outcomes, func(o judge.Outcome) bool { return o.Got == nil && strings.TrimSpace(o.Expected) != "" })
	if last < 0 || graded.Verdict == report.Pass {
		return
	}
	where := fmt.Sprintf("line %d of %d, %s", last+1, len(commands), strings.TrimSpace(l.Dialect.Text(commands[last:last+1])))
	// The last reply may have been cut in two.
	at := slices.IndexFunc(graded.Findings, func(f report.Finding) bool {
		return f.Line == last+1 || f.Line == last && strings.HasPrefix(f.Expected, f.Got)
	})
	if at < 0 {
		graded.Note("The output has no replies from " + where + ". Your program may have crashed there, or may print nothing for some commands.")
		return
	}
	f := graded.Findings[at]
	graded.Findings[at] = report.Finding{
		Kind: report.KindCrash, Candidates: []string{}, Checks: f.Checks, Script: f.Script, Line: f.Line, Expected: f.Expected, Got: f.Got, Output: f.Output,
		Message: "The output stops before " + where + ". Your program probably crashed there.",
		Hint:    "Run it again, and read what it prints on standard error. If it keeps its replies in a buffer, it may have got further than this.",
	}
}

// mixUp says what a text is, if it is a probe itself or the output of another one.
func mixUp(chosen *lesson.Lesson, probe, text string) string {
	const enough = 64 << 10 // several times any probe's output
	text = strings.TrimPrefix(text[:min(len(text), enough)], "\ufeff")
	if answers(chosen, probe, text) {
		return ""
	}
	for _, l := range lessons.All {
		for _, other := range grade.Samples(l) {
			if strings.TrimSpace(strings.ReplaceAll(text, "\r", "")) == strings.TrimSpace(other.Script) {
				return "This is a probe script, and not a program's replies. Run your program on it, and bring back what that prints."
			}
			if answers(l, other.Script, text) {
				return fmt.Sprintf("This output answers another probe: %s-%s.in, of the lesson “%s”. "+
					"Choose that one in step 1, or run your program on the one that is chosen.", l, other.Name, l.Title)
			}
		}
	}
	return ""
}

// answers reports whether an output says OK where a script's replies do, and only there. No mistake
// about a key changes that pattern much, and no two probes share it.
func answers(l *lesson.Lesson, script, output string) bool {
	// Ten of each kind rule out chance, and a tenth may differ, as the replies to SET with NX can.
	const fewest, share = 10, 0.9
	asked, agreed := map[bool]float64{}, map[bool]float64{}
	for _, outcome := range judge.Read(l, l.Dialect.Script(script), output, false).Outcomes(catalog.Model{}) {
		if outcome.Got == nil {
			continue
		}
		wantsOK := outcome.Want.Text == "OK"
		asked[wantsOK]++
		if wantsOK == (outcome.Got.Text == "OK") {
			agreed[wantsOK]++
		}
	}
	agrees := func(onOK bool) bool { return asked[onOK] >= fewest && agreed[onOK] >= share*asked[onOK] }
	return agrees(true) && agrees(false)
}
