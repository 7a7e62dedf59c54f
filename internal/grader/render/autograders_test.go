package render_test

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// checked returns a report with a check for each letter: p passes, f fails and s is skipped. They are named from c0.
func checked(statuses string, weights report.Weights) *report.Report {
	r := report.New(1)
	for i, letter := range statuses {
		status := map[rune]report.Status{'p': report.Pass, 'f': report.Fail, 's': report.Skip}[letter]
		check := report.Check{Name: fmt.Sprint("c", i), Status: status}
		if status != report.Skip {
			check.Weight = weights.Of(check.Name)
		}
		if status == report.Pass {
			check.Earned = check.Weight
		}
		r.Checks = append(r.Checks, check)
	}
	r.Verdict = report.Pass
	if strings.Contains(statuses, "f") {
		r.Verdict = report.Fail
	}
	r.AddUp()
	return r
}

func TestPointsAreSharedByWeight(t *testing.T) {
	for _, c := range []struct {
		statuses                string
		weights                 report.Weights
		points                  int
		gradescope, classroom50 string
	}{
		{"fpps", nil, 100, "{66.6667 [{0 33.3333} {33.3333 33.3333} {33.3333 33.3333} {0 0}]}", "{66 [{0 34} {33 33} {33 33}]}"},
		{"pfs", report.Weights{"c0": 29, "c1": 71, "c2": 50}, 100, "{29 [{29 29} {0 71} {0 0}]}", "{29 [{29 29} {0 71}]}"},
		{"ppf", nil, 1, "{0.6667 [{0.3333 0.3333} {0.3333 0.3333} {0 0.3333}]}", "{0 [{0 0} {0 0} {0 1}]}"},
		{"pf", report.Weights{"c1": 0}, 10, "{10 [{10 10} {0 0}]}", "{10 [{10 10} {0 0}]}"},
		{"f", report.Weights{"c0": 0}, 10, "{0 [{0 0}]}", "{0 [{0 0}]}"},
		{"p", report.Weights{"c0": 0}, 10, "{10 [{0 0}]}", "{10 [{0 0}]}"},
	} {
		r := checked(c.statuses, c.weights)
		for want, write := range map[string]func(io.Writer) error{
			"gradescope " + c.gradescope: func(w io.Writer) error { return render.Gradescope(w, r, render.Style{}, float64(c.points)) },
			"classroom50 " + c.classroom50: func(w io.Writer) error {
				return render.Classroom50(w, r, render.Style{}, render.Classroom50Submission{}, c.points)
			},
		} {
			var got struct {
				Score float64
				Tests []struct{ Score, Max float64 }
			}
			text := strings.NewReplacer("max_score", "max", "max-score", "max").Replace(written(t, write))
			if err := json.Unmarshal([]byte(text), &got); err != nil || !strings.HasSuffix(want, fmt.Sprint(" ", got)) {
				t.Errorf("%s with %v: got %v, %v; want %s", c.statuses, c.weights, got, err, want)
			}
		}
	}
}

func TestAFindingIsShownOnceUnderItsClosestCheck(t *testing.T) {
	r := checked("fffp", nil)
	r.Findings = []report.Finding{{Message: "First.", Checks: []string{"c1", "c0"}}, {Message: "Second."}}
	var got struct{ Tests []struct{ Output string } }
	text := written(t, func(w io.Writer) error { return render.Gradescope(w, r, render.Style{}, 100) })
	if err := json.Unmarshal([]byte(text), &got); err != nil || strings.Count(text, "First.") != 1 || strings.Count(text, "Second.") != 1 {
		t.Fatalf("%v in %s", err, text)
	}
	for i, want := range []string{"See the finding under c1.", "First.", "See the finding under c0."} {
		if !strings.Contains(got.Tests[i].Output, want) {
			t.Errorf("c%d lacks %q: %s", i, want, got.Tests[i].Output)
		}
	}
}
