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
	// Caches names those in the file, if it has several.
	Caches []string `json:"caches,omitempty"`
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
	// Calls is the Code of the finding's scene.
	Calls map[string]string `json:"calls,omitempty"`
}

// ReportOf prepares a report for the page.
func ReportOf(graded *report.Report) *Report {
	prepare := func(findings []report.Finding) []Finding {
		prepared := make([]Finding, len(findings))
		for i, finding := range findings {
			scene := link.SceneOf(graded, finding)
			prepared[i] = Finding{Finding: finding, Step: scene.Step, Calls: scene.Code, Shown: render.ShownLines(finding)}
			if expected, got, ok := render.Values(finding, render.DialectOf(graded)); ok {
				prepared[i].Values = []string{expected, got}
			}
		}
		return prepared
	}
	return &Report{Report: graded, Findings: prepare(graded.Findings), Warnings: prepare(graded.Warnings)}
}
