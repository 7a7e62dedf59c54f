// Package explain says what is wrong with a reply without knowing the mistake behind it: where the
// store went wrong, a nearby script that goes right, and why the expected reply is right.
// All of it comes from runs of the program and of a correct store.
package explain

import (
	"fmt"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/match"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// Case is one wrong reply.
type Case struct {
	Run      *observe.Run
	Mismatch *match.Mismatch
	// Observer is nil if the program cannot be run again. Then only the parts that need no run are given.
	Observer *observe.Observer
	// Model holds the readings that the program seems to take.
	Model    catalog.Model
	Present  []string
	Oddities []shrink.Oddity
}

// Script returns the lines up to the wrong reply.
func (c Case) Script() scored.Script { return c.Run.Script[:c.Mismatch.Index+1] }

// correct returns a correct program that gives the replies before the wrong one, as the program did.
func (c Case) correct() catalog.Model {
	model, _ := c.Run.Following(catalog.Model{Readings: c.Model.Readings}, c.Mismatch.Index)
	return model
}

// Finding explains the wrong reply, given where the store went wrong.
func (c Case) Finding(divergence Divergence) report.Finding {
	finding := Evidence(c.Run, c.Mismatch)
	steps, _ := replay.Script(c.Run.Lesson, c.correct(), c.Script())
	_, before := replay.Script(c.Run.Lesson, c.correct(), c.Run.Script[:c.Mismatch.Index])
	finding.Kind = report.KindUnexplained
	finding.Message, finding.Rule, finding.Hint = heading(steps, divergence), rule(steps, divergence), hint(steps, divergence)
	finding.Why = why(c.Run.Lesson, steps, before, c.Mismatch.Expected, c.Mismatch.Got)
	if c.Observer == nil {
		return finding
	}
	if c.Observer.OnRealClock() {
		c.rewordForServer(&finding, steps, divergence)
	}
	finding.Diverges, finding.Divergence, finding.Held = divergence.Index+1, divergence.Text, divergence.Held
	for _, oddity := range c.Oddities {
		if c.Observer.Observe(oddity.Without).Passed() {
			finding.Conditions = append(finding.Conditions, "It goes wrong only when "+oddity.What+", and not with "+oddity.Instead+".")
		}
	}
	if near, found := c.contrast(steps, divergence); found {
		finding.Contrast, finding.ContrastLine, finding.ContrastNote = near.script.String(), near.index+1, near.note
	}
	return finding
}

// rewordForServer points away from WAIT, which a server never sees, and tells of a reply that never came.
func (c Case) rewordForServer(finding *report.Finding, steps []replay.Step, divergence Divergence) {
	last := steps[len(steps)-1]
	if steps[divergence.Index].MovesClock() {
		finding.Hint = fmt.Sprintf("Line %d is only a pause. Look at how a deadline is stored, at any timer that runs meanwhile, and at how %s on line %d finds out that a key is dead.",
			divergence.Index+1, last.Command, len(steps))
	}
	if seen := c.Run.Seen; seen.Ending == program.Exited && seen.Detail != "" && c.Mismatch.Got == "" {
		finding.Message = Sentence(Phrase(last.Situation)) + " gets no reply: " + seen.Detail + "."
		finding.Detail = observe.StderrTail(seen.Stderr)
	}
}

// Kept cuts a program's output to what a finding keeps of it.
func Kept(output string) string { return output[:min(len(output), 4<<10)] }

// Evidence starts a finding on a run, at the reply that went wrong, if one did.
func Evidence(r *observe.Run, mismatch *match.Mismatch) report.Finding {
	finding := report.Finding{Script: r.Script.String(), Output: Kept(r.Seen.Stdout)}
	if mismatch != nil {
		finding.Line, finding.Expected = mismatch.Index+1, mismatch.Expected
		finding.Got = Kept(mismatch.Got)
	}
	return finding
}
