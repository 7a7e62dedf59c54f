package grade

import (
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// wantShort checks that a report with at most one finding fits a small terminal, also with a place, which a fake has none of.
func wantShort(t *testing.T, graded report.Report) {
	t.Helper()
	if len(graded.Findings) > 1 {
		return
	}
	graded.Findings = slices.Clone(graded.Findings)
	for i := range graded.Findings {
		graded.Findings[i].Code = []report.Place{{File: "main.py", Line: 1, End: 5, Excerpt: make([]string, 5)}}
	}
	var text strings.Builder
	if err := render.Text(&text, &graded, render.Style{Step: "mayfly debug"}); err != nil || strings.Count(text.String(), "\n") > render.ShortLines {
		t.Errorf("the report is too long (%v):\n%s", err, &text)
	}
}
