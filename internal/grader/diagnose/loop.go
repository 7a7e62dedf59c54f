package diagnose

import (
	"cmp"
	"math"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// maxCauses bounds the scripts that are shrunk for one program. Several may turn out to be one cause.
const maxCauses = 12

// isolation takes a program's failures apart.
type isolation struct {
	Graded
	causes []*Cause
	// likeliest holds the readings of the model that came nearest to the whole program. Searches start there.
	likeliest catalog.Model
}

// causes returns the causes of the wrong replies and bad endings, and the failed runs that there was no time or room for.
func (g Graded) causes() (causes []*Cause, unexplained []*run.Run) {
	failing := slices.DeleteFunc(g.Checks.Runs(), func(r *run.Run) bool { return !r.Failed() })
	it := &isolation{Graded: g, likeliest: g.Model}
	it.add(g.unsteady())
	if !it.add(g.realClock(failing)) && !g.NoneOf {
		failing = it.nameAll(failing)
	}
	if !g.Runner.HasProgram() {
		if len(it.causes) == 0 && len(failing) > 0 {
			it.add(it.causeOf(failing[0], failing[0].Verdict.Mismatch, nil))
			it.blame(it.causes[0], failing[0])
		}
		return it.causes, nil
	}
	if slices.ContainsFunc(failing, func(r *run.Run) bool { return r.Wrong() || r.Seen.Ending == program.Crashed }) {
		it.causes = append(it.causes, g.unfinished()...)
	}
	known := len(it.causes)
	slices.SortStableFunc(failing, g.byBasicness)
	for i, failed := range failing {
		g.Runner.Prefetch(func() []op.Script { return it.maskAll(failing[i:]) })
		if !it.account(failed) {
			unexplained = append(unexplained, failed)
		}
	}
	// A name is tested on scripts that are free of every other cause, so it comes last.
	for _, c := range slices.Clone(it.causes[known:]) {
		it.name(c)
	}
	it.checkReadings()
	return merged(it.causes), unexplained
}

func (it *isolation) add(c *Cause) bool {
	if c != nil {
		it.causes = append(it.causes, c)
	}
	return c != nil
}

// byBasicness puts first the run that goes wrong with the fewest optional commands, and soonest.
func (g Graded) byBasicness(a, b *run.Run) int {
	needs := func(r *run.Run) int { return len(g.Lesson.Lacks(r.Script[:r.WrongIndex()+1], g.Lesson.OneOf)) }
	return cmp.Or(cmp.Compare(needs(a), needs(b)), cmp.Compare(a.WrongIndex(), b.WrongIndex()))
}

// account is the loop. It takes the situations of the known causes out of a failed script, and runs
// what is left. If that still fails, it has another cause, which is shrunk and inspected, and masked in
// its turn. account reports whether it came to the end of that.
func (it *isolation) account(failed *run.Run) bool {
	for r := failed; ; {
		if i := slices.IndexFunc(it.causes, func(c *Cause) bool { return c.covers != nil && c.covers(r) }); i >= 0 {
			it.blame(it.causes[i], failed)
			return true
		}
		if !it.avoids(r.Script, it.meetsAny) {
			var masked *run.Run
			if free := it.without(r.Script, it.meetsAny); len(free) > 0 {
				if masked = it.Runner.Try(free); masked == nil {
					return false
				}
			}
			mended := masked == nil || !masked.Failed()
			if mended || !it.failsAlike(r, masked) {
				it.blame(it.lastMet(r), failed)
			}
			if r = masked; mended {
				return true
			}
			continue
		}
		if len(it.causes) >= maxCauses {
			return false
		}
		c := it.isolate(r)
		it.add(c)
		it.blame(c, failed)
		if it.avoids(r.Script, it.meetsAny) {
			return true
		}
	}
}

// blame gives a failed run of the checks to a cause.
func (g Graded) blame(c *Cause, failed *run.Run) {
	c.Failed = append(c.Failed, failed)
	c.accountFor(g.Checks.With(func(other *run.Run) bool { return other == failed })...)
}

// meetsAny reports whether a situation brings on one of the causes found so far.
func (it *isolation) meetsAny(s replay.Situation) bool {
	return slices.ContainsFunc(it.causes, func(c *Cause) bool { return c.isMet(s) })
}

func (it *isolation) maskAll(failing []*run.Run) (scripts []op.Script) {
	for _, r := range failing {
		scripts = append(scripts, it.without(r.Script, it.meetsAny))
	}
	return scripts
}

// failsAlike reports whether a masked run goes wrong at the very line at which the whole one did.
func (it *isolation) failsAlike(whole, masked *run.Run) bool {
	kept := it.without(whole.Script[:whole.WrongIndex()+1], it.meetsAny)
	return len(kept) == masked.WrongIndex()+1 && kept[len(kept)-1].Equal(whole.Script[whole.WrongIndex()])
}

// lastMet returns the cause whose situation came last before a run's failure, on the same key if one did.
// If none came before, it is the first that came after: replies that are out of step hide where a run fails.
func (it *isolation) lastMet(r *run.Run) (last *Cause) {
	end := r.WrongIndex()
	if !r.Wrong() {
		end = len(r.Script) - 1 // output that was held back hides how far a crashed program got
	}
	var onKey *Cause
	for i, step := range replay.Script(it.Lesson, it.Model, r.Script) {
		met := slices.IndexFunc(it.causes, func(c *Cause) bool { return c.isMet(step.Situation) })
		if met < 0 || i > end && last != nil {
			continue
		}
		if last = it.causes[met]; step.Op.Key == r.Script[end].Key {
			onKey = last
		}
	}
	return cmp.Or(onKey, last)
}

// checkReadings gives the check of one reading to the cause that only made the program seem to change its mind.
func (it *isolation) checkReadings() {
	if !it.OneReading.Broken {
		return
	}
	for _, c := range it.causes {
		strays := func(r *run.Run) bool {
			return r.Legal() && r.Against(c.model) != nil && !judge.HasTies(it.Lesson, r.Script, it.Model)
		}
		if c.model.Mistakes != nil && !slices.ContainsFunc(it.Checks.Runs(), strays) {
			c.accountFor(it.OneReading)
			return
		}
	}
	var suspect *Cause
	free := slices.DeleteFunc(it.Checks.Runs(), func(r *run.Run) bool {
		met := it.lastMet(r)
		if r.Legal() {
			suspect = cmp.Or(suspect, met)
		}
		return met != nil
	})
	if seen := readings.Of(it.Runner, free); seen.Check().Broken {
		it.add(&Cause{describe: seen.Disagreement, rank: math.MaxInt, Checks: check.Results{it.OneReading}})
	} else if suspect != nil {
		suspect.accountFor(it.OneReading)
	}
}
