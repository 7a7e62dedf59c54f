package playground

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// comparison sets other replies beside the correct ones, step by step.
type comparison struct {
	fromProgram bool
	replies     []string
	differs     []bool
}

func (c *comparison) add(reply string, same bool) {
	c.replies, c.differs = append(c.replies, reply), append(c.differs, !same)
}

// firstDifference returns a step, or 0 if there is none.
func (c *comparison) firstDifference() int { return slices.Index(c.differs, true) + 1 }

func (s *Session) compareRun(other *run) *comparison {
	c := new(comparison)
	for step := 1; step <= len(other.steps); step++ {
		reply := other.reply(step)
		c.add(reply, reply == s.correct.reply(step))
	}
	return c
}

// compareOutput shares out what a program printed among the commands, and marks what the grader would.
func (s *Session) compareOutput(output string) *comparison {
	c := &comparison{fromProgram: true}
	script := s.lesson.Dialect.Of(s.commands)
	for i, step := range judge.Read(s.lesson, script, output, false).Steps(len(script), s.correct.model) {
		c.add(step.Printed, step.Printed == s.correct.reply(i+1) || step.Status == report.Pass)
	}
	return c
}
