package pagegrade

import (
	"github.com/mayfly-kv/mayfly/internal/app/link"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// Report is a report whose findings say how the page is to show them.
type Report struct {
	*report.Report
	Findings []Finding `json:"findings"`
	Warnings []Finding `json:"warnings,omitempty"`
}

// Finding adds what only the page needs. A saved report leaves that out.
type Finding struct {
	report.Finding
	// Step is the one at which the finding opens.
	Step int `json:"step,omitempty"`
	// Shown holds the numbers of the script's lines that are shown at first.
	Shown []int `json:"shown,omitempty"`
	// Values holds Expected and Got as values, unless their bytes are the point.
	Values []string `json:"values,omitempty"`
}

// ReportOf prepares a report for the page.
func ReportOf(graded *report.Report) *Report {
	prepare := func(findings []report.Finding) []Finding {
		prepared := make([]Finding, len(findings))
		for i, finding := range findings {
			prepared[i] = Finding{Finding: finding, Step: link.SceneOf(graded, finding).Step, Shown: render.ShownLines(finding)}
			if expected, got, ok := render.Values(finding, render.DialectOf(graded)); ok {
				prepared[i].Values = []string{expected, got}
			}
		}
		return prepared
	}
	return &Report{graded, prepare(graded.Findings), prepare(graded.Warnings)}
}
