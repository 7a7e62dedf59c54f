package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// reruns is how often a script is run again to see it vary: one run shows a fair coin only half of the time.
const reruns = 3

// unsteady returns a cause if a second run of a script gave other replies than the first.
func (g Graded) unsteady() *Cause {
	results := slices.DeleteFunc(slices.Clone(g.Checks), func(r *check.Result) bool { return r.Unsteady == nil })
	if len(results) == 0 {
		return nil
	}
	// differing holds the latest two runs that were seen to differ, which are of the shortest script.
	differing := results[0].Unsteady
	shrink.Script(differing[0].Script, shrink.Test{Shows: func(script op.Script) op.Script {
		first := g.Runner.Score(script)
		for i := 0; i < reruns && first != nil; i++ {
			if again := g.Runner.Again(script); again != nil && !slices.Equal(again.Comparable(), first.Comparable()) {
				differing = []*run.Run{first, again}
				return script[:firstDifference(first, again)+1]
			}
		}
		return nil
	}})
	c := g.varying(differing[0], differing[1])
	c.accountFor(results...)
	return c
}

// varying is the cause of two runs of one script that differ. No experiment on such a program can be
// trusted, so it accounts for every wrong reply that no known mistake gives.
func (g Graded) varying(a, b *run.Run) *Cause {
	index := firstDifference(a, b)
	first, second := a.Steps(index+1, g.Model)[index], b.Steps(index+1, g.Model)[index]
	if first.Status != report.Pass {
		first, second, b = second, first, a
	}
	mismatch := &judge.Mismatch{Index: index, Expected: first.Printed, Got: second.Printed}
	message := "This script goes wrong in some runs, and right in others."
	if first.Status != report.Pass {
		mismatch.Expected, message = second.Expected, "Two runs of the same script gave different replies, and both were wrong."
	}
	finding := explain.At(b, mismatch).Saying(report.KindNondeterministic, message,
		"The same script always gives the same replies. At a tie any of the oldest keys may go, but always the same one.",
		"Look for a random number, the real clock, a loop over a hash map or a set, or a buffer that keeps bytes of an earlier command.")
	if !g.Runner.StartsAfresh() {
		finding.Rule = "A key is dead from its deadline on, whether or not anything has removed it yet."
		finding.Hint = "If a timer or a thread removes the dead keys, see what these commands do when they come before it."
	}
	return &Cause{Finding: finding, Script: b.Script[:index+1], rank: rankFault, covers: (*run.Run).Wrong, Wrong: []string{g.Lesson.NameOf(b.Script[index])}}
}

// firstDifference returns the index of the first command on which two runs of one script differ.
func firstDifference(a, b *run.Run) (index int) {
	first, second := a.Comparable(), b.Comparable()
	for index < len(first)-1 && first[index] == second[index] {
		index++
	}
	return index
}
