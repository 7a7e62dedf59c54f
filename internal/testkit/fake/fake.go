// Package fake makes programs that run in a test's own process.
package fake

import (
	"context"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Program answers a script as a function says.
type Program func(op.Script) program.Observation

// Runner returns a runner of the program, which reads scripts in a lesson's dialect.
func (p Program) Runner(ctx context.Context, l *lesson.Lesson) *run.Runner {
	runner := run.New(ctx, reading{p, l}, run.Options{Limit: program.DefaultTimeout, Parallel: 1})
	runner.Lesson = l
	return runner
}

type reading struct {
	answer Program
	lesson *lesson.Lesson
}

func (r reading) Run(_ context.Context, text string, _ time.Duration) (program.Observation, error) {
	script, err := r.lesson.Dialect.Parse(text)
	return r.answer(script), err
}

// Making returns a program that makes some known mistakes, and is otherwise correct.
func Making(l *lesson.Lesson, mistakes ...string) Program {
	var model catalog.Model
	for _, id := range mistakes {
		model.Mistakes = append(model.Mistakes, catalog.FindMistake(id).Typical())
	}
	return func(script op.Script) program.Observation {
		return program.Observation{Stdout: model.Output(l, script)}
	}
}

// Misreading returns the program with each operation changed before it is run.
func (p Program) Misreading(change func(*op.Op)) Program {
	return func(script op.Script) program.Observation { return p(script.Changed(change)) }
}
