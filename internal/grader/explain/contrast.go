package explain

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/nearby"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Contrast is a script that the program gets right, and that differs from the failing one at one line.
type Contrast struct {
	Run   *run.Run
	Index int
	Note  string
}

// contrast finds the nearest script that the program gets right.
func (c Case) contrast(steps []replay.Step, divergence Divergence) *Contrast {
	for _, near := range c.changes(steps, divergence) {
		if r := c.Runner.Try(near.Script); r.Passed() {
			note := near.Note + ", your program is right"
			if len(r.Slips) > 0 {
				note += " but for its format"
			}
			return &Contrast{r, near.Index, note}
		}
	}
	return nil
}

// changes returns the scripts that are one line or one argument away, the most telling first.
func (c Case) changes(steps []replay.Step, divergence Divergence) (changes []nearby.Change) {
	script, last, spelling := c.Script(), c.Mismatch.Index, c.Run.Lesson.Dialect
	for _, oddity := range c.Oddities {
		changes = append(changes, nearby.Change{Script: oddity.Without, Index: oddity.Line, Note: "with " + oddity.Instead})
	}
	name := script[last].Key
	// A line that only sets the scene is needed for a plain reason, so it tells less when it goes.
	var telling, clock, others []nearby.Change
	untimed := nearby.WithoutTTLs(script)
	for i, step := range slices.Backward(steps[:last]) {
		switch without := nearby.WithoutLine(script, i); {
		case step.MovesClock():
			clock = append(clock, without)
		case !step.SetsScene(), name != "" && step.Op.Key != name && !steps[last].Limited:
			telling = append(telling, without)
		case i == divergence.Index && divergence.Kind.Evicts():
			untimed = append(untimed, without)
		default:
			others = append(others, without)
		}
	}
	changes = slices.Concat(changes, telling, untimed, clock, others)
	if c.Run.Lesson.Cache != nil { // the notes of the others quote commands
		return slices.DeleteFunc(changes, func(near nearby.Change) bool { return !c.allows(near.Script) })
	}
	changes = append(changes,
		// A command that goes wrong on an empty store may go right on a key.
		nearby.After(spelling, script, last, op.Write(cmp.Or(name, "a"), "1")),
		nearby.Instead(spelling, script, last, op.Read("a")),
		nearby.WithoutLine(script, last),
	)
	return slices.DeleteFunc(changes, func(near nearby.Change) bool { return !c.allows(near.Script) })
}
