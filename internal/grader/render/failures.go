package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// FailureTexts returns what is shown under each failed check. A finding stands under the closest check
// that it accounts for, and the others point there.
func FailureTexts(r *report.Report, style Style) map[string]string {
	var failed []string
	for _, check := range r.Checks {
		if check.Status == report.Fail {
			failed = append(failed, check.Name)
		}
	}
	parts := map[string][]string{}
	for _, finding := range r.Findings {
		checks := slices.DeleteFunc(slices.Clone(finding.Checks), func(name string) bool { return !slices.Contains(failed, name) })
		if len(checks) == 0 {
			checks = failed
		}
		text := FindingText(r, finding, style)
		for _, name := range checks {
			parts[name] = append(parts[name], text)
			text = fmt.Sprintf("See the finding under %s.\n", OneLine(checks[0]))
		}
	}
	texts := map[string]string{}
	for _, check := range r.Checks {
		if check.Status == report.Fail {
			shown := slices.Compact(parts[check.Name])
			if style.Verbose || len(shown) == 0 {
				shown = slices.Insert(shown, 0, Inert(check.Rule)+"\n")
			}
			texts[check.Name] = strings.TrimSpace(strings.Join(shown, "\n"))
		}
	}
	return texts
}

// forStudent is a style for a mark. It has no folder, since where an autograder keeps a submission means nothing to its author.
func (s Style) forStudent() Style {
	return Style{Links: s.Links, Verbose: s.Verbose, Marked: true, NoSeed: true}
}

func refusalText(why error) string {
	return "This submission could not be graded: " + strings.TrimSpace(Inert(why.Error()))
}
