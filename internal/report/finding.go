package report

import (
	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grade"
)

// FindingText is the plain text of one of a report's findings.
func FindingText(r *grade.Report, finding grade.Finding) string {
	p := &page{lesson: engine.Lesson(r.Lesson)}
	p.finding(finding)
	return p.String()
}
