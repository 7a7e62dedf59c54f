package pagegrade

import (
	"fmt"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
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
	return Diagnosis{Report: ReportOf(graded)}, nil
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
