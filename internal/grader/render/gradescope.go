package render

import (
	"cmp"
	"io"
	"math"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// gradescopeResults is Gradescope's results.json. Its output is HTML unless the format says text.
type gradescopeResults struct {
	Score        float64          `json:"score"`
	Output       string           `json:"output"`
	OutputFormat string           `json:"output_format"`
	Tests        []gradescopeTest `json:"tests"`
}

// gradescopeTest has no score when it is skipped.
type gradescopeTest struct {
	Name         string   `json:"name"`
	Score        *float64 `json:"score,omitempty"`
	MaxScore     *float64 `json:"max_score,omitempty"`
	Status       string   `json:"status,omitempty"`
	Output       string   `json:"output"`
	OutputFormat string   `json:"output_format"`
}

// Gradescope writes the report as results.json. The checks share the points by their weights.
func Gradescope(w io.Writer, r *report.Report, style Style, points float64) error {
	style = style.forStudent()
	results := gradescopeResults{Score: rounded(r.Score * points), Output: Summary(r, style), OutputFormat: "text", Tests: []gradescopeTest{}}

	_, total := r.Weight()
	failures := FailureTexts(r, style)
	for _, check := range r.Checks {
		test := gradescopeTest{Name: OneLine(check.Name), Output: Inert(check.Rule), OutputFormat: "text"}
		if check.Weight > 0 || check.Status != report.Skip {
			test.Score, test.MaxScore = new(rounded(points*check.Earned/cmp.Or(total, 1))), new(rounded(points*check.Weight/cmp.Or(total, 1)))
		}
		switch check.Status {
		case report.Pass:
			test.Status = "passed"
		case report.Fail:
			test.Status, test.Output = "failed", failures[check.Name]
		default:
			test.Name, test.Output = test.Name+" (skipped)", Inert(check.Reason)
		}
		results.Tests = append(results.Tests, test)
	}
	return JSON(w, results)
}

// GradescopeRefusal writes the results.json of a submission that could not be graded, so that its author learns why.
func GradescopeRefusal(w io.Writer, why error) error {
	return JSON(w, gradescopeResults{Output: refusalText(why), OutputFormat: "text", Tests: []gradescopeTest{}})
}

func rounded(points float64) float64 { return math.Round(points*1e4) / 1e4 }
