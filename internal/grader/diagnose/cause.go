package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Ranks put the most basic causes first.
const (
	rankMissing = iota
	rankFormat
	rankFault
	rankLogic // plus the lines that its script needs, and these
)

const (
	eachOptionalCommand = 1_000
	// offSubject is for a fault that has nothing to do with deadlines or eviction, and keeps neither from being judged.
	offSubject = 100_000
)

// Cause is one thing wrong with a program.
type Cause struct {
	// Finding is nil for a cause that is not reported.
	Finding *explain.Finding
	// Checks and Failed are the checks that it accounts for, and their runs that it made fail.
	Checks check.Results
	Failed []*run.Run
	// Script is the shortest that shows it, if it is about one.
	Script op.Script
	// Missing and Wrong hold the commands that it is about.
	Missing, Wrong []string

	// describe makes the Finding. That takes more runs, so it waits until the cause is known to be reported.
	describe func() *explain.Finding
	rank     int
	// meets picks out the situations that bring the cause on. A script without them is free of it.
	meets func(replay.Situation) bool
	// covers, if set, picks out the failed runs that need no further look.
	covers func(*run.Run) bool
	// isStrayText is set for the cause that strayText returns.
	isStrayText bool
	// resembles is an earlier cause that this one looks like.
	resembles *Cause
	// shown is the run of Script, with its steps on a correct store.
	shown      explain.Case
	steps      []replay.Step
	divergence explain.Divergence
	// crash is the standard error of that run, if it ends in a crash.
	crash string
	// names holds the known mistakes that explain it, and model the program with the first of them.
	names []*catalog.Mistake
	model catalog.Model
}

func (c *Cause) isMet(s replay.Situation) bool { return c.meets != nil && c.meets(s) }

func (c *Cause) accountFor(results ...*check.Result) {
	for _, result := range results {
		if !slices.Contains(c.Checks, result) {
			c.Checks = append(c.Checks, result)
		}
	}
}

// culprit returns the step after which the store is wrong, or else that of the wrong reply.
func (c *Cause) culprit() replay.Step { return c.steps[c.divergence.Index] }

func (c *Cause) crashes() bool {
	return c.steps != nil && !c.shown.Run.Wrong() && c.shown.Run.Faulted()
}

// causeOf finds out where a short script goes wrong, and in which situations.
func (g Graded) causeOf(r *run.Run, mismatch *judge.Mismatch, oddities []shrink.Oddity) *Cause {
	c := &Cause{shown: explain.Case{Run: r, Mismatch: mismatch, Runner: g.Runner, Model: g.Model, Present: g.Present, Oddities: oddities}}
	c.Script = c.shown.Script()
	c.steps, c.divergence = replay.Script(g.Lesson, g.Model, c.Script), c.shown.Inspect()
	c.Wrong = []string{g.Lesson.NameOf(c.blamed().Op)}
	c.meets = situationsOf(c.steps, c.divergence)
	// To set a deadline or to ask for it may take an optional command, which makes a script no less basic.
	optional := g.Lesson.Lacks(c.Script.Where(func(o op.Op) bool { return o.Kind != op.TTL }), g.Lesson.OneOf)
	if c.culprit().Key == replay.Dead {
		optional = nil // whichever command it is, that is the lesson's own subject
	}
	c.rank = rankLogic + eachOptionalCommand*len(optional) + len(c.Script)
	isBasic := !slices.ContainsFunc(c.Script, func(o op.Op) bool { return o.Kind != op.Set && o.Kind != op.Get && !o.Kind.MovesClock() })
	if !isBasic && !c.Script.HasDeadlines() && !c.divergence.Kind.Evicts() {
		c.rank += offSubject
	}
	c.describe = func() *explain.Finding { return c.shown.Finding(c.divergence) }
	return c
}

// blamed returns the step whose command counts as wrong. Time that passes only brings out the fault of a
// later read, and an eviction that of an earlier use.
func (c *Cause) blamed() replay.Step {
	if c.culprit().MovesClock() {
		return c.steps[len(c.steps)-1]
	}
	for _, step := range slices.Backward(c.steps[:c.divergence.Index]) {
		if c.divergence.Kind.Evicts() && c.culprit().SetsScene() && !step.SetsScene() {
			return step
		}
	}
	return c.culprit()
}

// situationsOf picks the situations of a shrunk script that a longer one can do without. Each line
// is needed for the fault, so these are the lines up to the culprit that do more than set the scene.
func situationsOf(steps []replay.Step, divergence explain.Divergence) func(replay.Situation) bool {
	// Whether there is a limit matters only to a fault of eviction, and only where a key is made:
	// any other command may do its harm before the limit is set.
	general := func(s replay.Situation) replay.Situation {
		s.Full = s.Full && divergence.Kind.Evicts() && s.SetsScene()
		s.Limited = s.Limited && divergence.Kind.Evicts() && s.SetsScene()
		return s
	}
	var situations []replay.Situation
	for _, step := range steps[:divergence.Index+1] {
		if !step.SetsScene() {
			situations = append(situations, general(step.Situation))
		}
	}
	culprit := steps[divergence.Index].Situation
	switch {
	case situations != nil:
	case culprit.MovesClock() && divergence.Kind != explain.OnlyReply:
		return replay.Situation.GivesDeadline
	default:
		situations = append(situations, general(culprit))
	}
	// A dead key counts as missing, so a fault on a missing key shows on a dead one too.
	for _, s := range situations {
		if s.Key == replay.Missing {
			s.Key = replay.Dead
			situations = append(situations, s)
		}
	}
	return func(s replay.Situation) bool { return slices.Contains(situations, general(s)) }
}
