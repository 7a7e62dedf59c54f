package link

import (
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// AddTo points each of a report's findings and warnings at the playground served at base.
func AddTo(graded *report.Report, base string) {
	for i, finding := range graded.Findings {
		graded.Findings[i].Link = ToFinding(base, graded, finding)
	}
	for i, warning := range graded.Warnings {
		graded.Warnings[i].Link = ToFinding(base, graded, warning)
	}
}

// ToFinding returns the address that opens a finding in the playground at base, or "" if it has nothing to show.
func ToFinding(base string, graded *report.Report, finding report.Finding) string {
	if finding.Script == "" || graded.Lesson == "" {
		return ""
	}
	return Encode(base, SceneOf(graded, finding))
}

// SceneOf returns a finding's script, with what the program printed and held.
func SceneOf(graded *report.Report, finding report.Finding) Scene {
	state := Scene{Lesson: graded.Lesson, Script: finding.Script, Output: &finding.Output, Held: finding.Held, Readings: graded.Readings, Code: codeOf(finding)}
	if len(finding.Candidates) > 0 {
		state.Mistake = finding.Candidates[0]
	}
	// A teacher's script may have comments and blank lines, which are no steps.
	for _, command := range script.Parse(finding.Script) {
		if command.Line <= finding.Line {
			state.Step++
		}
	}
	return state
}

// codeOf returns a Scene's Code, which is nil unless the finding is a cache's.
func codeOf(finding report.Finding) map[string]string {
	commands, calls := strings.Split(finding.Script, "\n"), strings.Split(finding.Example, "\n")
	if finding.Example == "" || len(commands) != len(calls) {
		return nil
	}
	code := map[string]string{}
	for i, command := range commands[:len(commands)-1] {
		code[command] = calls[i]
	}
	if finding.Returned != "" {
		name, _, _ := strings.Cut(commands[finding.Line-1], " ")
		code[name+" "+finding.Expected], code[name+" "+finding.Got] = finding.Returns, finding.Returned
	}
	return code
}
