// Package explain says what is wrong with a reply without knowing the mistake behind it: where the
// store went wrong, a nearby script that goes right, and why the expected reply is right.
// All of it comes from runs of the program and of a correct store.
package explain

import (
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Case is one wrong reply.
type Case struct {
	Run      *run.Run
	Mismatch *judge.Mismatch
	// Runner makes the experiments. If it has no program, only the parts that need no run are given.
	Runner *run.Runner
	// Model holds the readings that the program seems to take.
	Model    catalog.Model
	Present  []string
	Oddities []shrink.Oddity
}

// Script returns the lines up to the wrong reply.
func (c Case) Script() op.Script { return c.Run.Script[:c.Mismatch.Index+1] }

// correct returns a correct program that gives the replies before the wrong one, as the program did.
func (c Case) correct() catalog.Model {
	model, _ := c.Run.Following(catalog.Model{Readings: c.Model.Readings}, c.Mismatch.Index)
	return model
}

func (c Case) allows(script op.Script) bool { return c.Run.Lesson.Allows(script, c.Present) }

// Finding explains the wrong reply, given where the store went wrong.
func (c Case) Finding(divergence Divergence) *Finding {
	f := At(c.Run, c.Mismatch)
	told := telling{c, replay.Told(c.Run.Lesson, c.correct(), c.Script()), divergence}
	f.Words, f.Why = Words{told.heading(), told.rule(), told.hint()}, told.why()
	if c.Run.Lesson.Cache != nil {
		f.Words, f.Why = Words{told.headingOfCaches(), told.ruleOfCaches(), ""}, told.storyOfKey()
		if divergence.Kind.OfDeadline() || told.culprit().MovesClock() {
			divergence.Text = "" // it would only repeat the wrong result
		}
	}
	if told.isUnanswered() {
		f.Detail = c.Run.Seen.StderrTail()
	}
	if !c.Runner.HasProgram() {
		return f
	}
	f.Store, f.Contrast = &divergence, c.contrast(told.steps, divergence)
	for _, oddity := range c.Oddities {
		if c.Runner.Try(oddity.Without).Passed() {
			f.Conditions = append(f.Conditions, "It goes wrong only when "+oddity.What+", and not with "+oddity.Instead+".")
		}
	}
	return f
}
