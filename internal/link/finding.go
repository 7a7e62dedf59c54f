package link

import (
	"github.com/mayfly-kv/mayfly/internal/grade"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// AddTo points each of a report's findings at the playground served at base.
func AddTo(report *grade.Report, base string) {
	for i, finding := range report.Findings {
		report.Findings[i].Link = ToFinding(base, report, finding)
	}
}

// ToFinding returns the address that opens a finding in the playground at base, or "" if it has nothing to show.
func ToFinding(base string, report *grade.Report, finding grade.Finding) string {
	if finding.Script == "" || report.Lesson == "" {
		return ""
	}
	state := scene{Lesson: report.Lesson, Script: finding.Script, Output: &finding.Output, Readings: report.Readings}
	if len(finding.Candidates) > 0 {
		state.Mistake = finding.Candidates[0]
	}
	// A teacher's script may have comments and blank lines, which are no steps.
	for _, command := range script.Parse(finding.Script) {
		if command.Line <= finding.Line {
			state.Step++
		}
	}
	return encode(base, state)
}
