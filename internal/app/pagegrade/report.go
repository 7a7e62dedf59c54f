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
}

// ReportOf prepares a report for the page.
func ReportOf(graded *report.Report) *Report {
	prepare := func(findings []report.Finding) []Finding {
		prepared := make([]Finding, len(findings))
		for i, finding := range findings {
			prepared[i] = Finding{finding, link.SceneOf(graded, finding).Step, render.ShownLines(finding)}
		}
		return prepared
	}
	return &Report{graded, prepare(graded.Findings), prepare(graded.Warnings)}
}
