package debug

import (
	"fmt"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// judge gives each step its reply, and judges it as a grade would: any legal reading and any choice at a tie is right.
func (s *Session) judge(script op.Script, seen program.Observation) {
	whole := judge.Read(s.Lesson, script, seen.Stdout, seen.Ending != program.Exited)
	fair, reason := s.Lesson.FairPrefixLen(script)
	if fair < len(script) {
		note := fmt.Sprintf("From command %d on, replies are not judged: %s.", fair+1, reason)
		if !slices.Contains(s.Notes, note) {
			s.Notes = append(s.Notes, note)
		}
	}
	for i, step := range whole.Steps(fair, catalog.Model{}) {
		s.Steps[i].Reply, s.Steps[i].Expected, s.Steps[i].Status = step.Printed, step.Expected, step.Status
	}
}
