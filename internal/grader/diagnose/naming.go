package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// A mistake is named only if the program does all that a model with that mistake predicts, on scripts
// that are free of its other causes, and on those that tell the mistake from similar ones.

// maxCandidates is how many mistakes a finding may list. More that fit alike say nothing.
const maxCandidates = 3

func (it *isolation) newSearch() *search {
	return &search{Lesson: it.Lesson, mistakes: catalog.Mistakes(it.Lesson)}
}

// stored returns those of a mistake's scripts that are allowed, as they would be run.
func (it *isolation) stored(mistake *catalog.Mistake, allowed func(op.Script) bool) (scripts []op.Script) {
	for _, script := range mistake.Scripts(it.Lesson) {
		// A program may have only the other way to spell a ttl.
		forms := []op.Script{script, script.InMillis()}
		if i := slices.IndexFunc(forms, allowed); i >= 0 {
			scripts = append(scripts, it.Runner.Paced(forms[i]))
		}
	}
	return scripts
}

// nameAll looks for known mistakes that give all of the program's replies. It returns the failed runs that they leave.
func (it *isolation) nameAll(failing []*run.Run) []*run.Run {
	if !slices.ContainsFunc(failing, (*run.Run).Wrong) {
		return failing
	}
	s := it.newSearch()
	s.add(it.Model, it.Checks.Runs()...)
	nearest, named := it.explainAll(s, it.runnable)
	it.likeliest = catalog.Model{Readings: nearest.Readings}
	if len(named) == 0 {
		return failing
	}
	it.causes, it.Model.Readings = append(it.causes, named...), named[0].model.Readings
	return slices.DeleteFunc(failing, func(r *run.Run) bool {
		explained := false
		for _, c := range named {
			if c.shows(r) {
				it.blame(c, r)
				explained = true
			}
		}
		return explained && r.Against(named[0].model) == nil && r.Seen.Ending != program.TimedOut
	})
}

// shows reports whether it takes a cause's mistake to give a run's replies.
func (c *Cause) shows(r *run.Run) bool {
	i := slices.IndexFunc(c.model.Mistakes, func(v catalog.Variant) bool { return v.Mistake == c.names[0] })
	return r.Wrong() && r.Reach(mended(c.model, i)) < r.Reach(c.model)
}

// Leaves reports whether a run is just what the program's other known mistakes give, once this cause's is mended.
func (c *Cause) Leaves(r *run.Run) bool {
	i := slices.IndexFunc(c.model.Mistakes, func(v catalog.Variant) bool { return v.Mistake == c.names[0] })
	return len(c.model.Mistakes) > 1 && i >= 0 && !r.Faulted() && r.Against(mended(c.model, i)) == nil
}

// explainAll returns the nearest model, and a cause for each of its mistakes if it gives all of the evidence.
// Only the scripts that are allowed may add to it.
func (it *isolation) explainAll(s *search, allowed func(op.Script) bool) (nearest catalog.Model, named []*Cause) {
	found, whole := s.find(it.likeliest)
	if whole && it.tellFromRivals(s, found, allowed) {
		if found = s.measureAll(found.model); !s.isWhole(found) {
			found, whole = s.find(it.likeliest)
		}
	}
	if !whole {
		return found.model, nil
	}
	for i, variant := range found.model.Mistakes {
		names := []*catalog.Mistake{variant.Mistake}
		for _, rival := range s.rivals(found, i) {
			names = append(names, lastMistake(rival))
		}
		if c := it.witness(s, found.model, i, allowed); c != nil && len(names) <= maxCandidates {
			c.names, c.model = names, found.model
			named = append(named, c)
		}
	}
	return found.model, named
}

// tellFromRivals runs the stored scripts on which a fit and its rivals differ, and reports whether there were any.
// Beside other causes a fit rests on less evidence, as it does on a cache's few calls. There it must also predict all of its own scripts.
func (it *isolation) tellFromRivals(s *search, found fit, allowed func(op.Script) bool) bool {
	var telling []op.Script
	for i := 0; i < len(found.model.Mistakes) && it.Runner.HasProgram(); i++ {
		own := it.stored(found.model.Mistakes[i].Mistake, allowed)
		if len(it.causes) > 1 || it.Lesson.Cache != nil {
			telling = append(telling, own...)
		}
		for _, rival := range s.rivals(found, i) {
			for _, script := range slices.Concat(own, it.stored(lastMistake(rival), allowed)) {
				if rival.Output(it.Lesson, script) != found.model.Output(it.Lesson, script) {
					telling = append(telling, script)
				}
			}
		}
	}
	s.add(it.Model, it.Runner.TryAll(telling)...)
	return len(telling) > 0
}

// longEvidence is how many generated scripts are run again to test a name: some thousands of commands.
const longEvidence = 3

// name looks for the known mistakes behind one cause, on scripts that are free of the others.
func (it *isolation) name(c *Cause) {
	if c.steps == nil || c.meets == nil {
		return
	}
	if c.crashes() {
		it.nameCrash(c)
		return
	}
	s := it.newSearch()
	s.add(it.Model, c.shown.Run)
	if !it.someMistakeGives(s, c.shown.Run) {
		return
	}
	own := situationsOf(c.steps, c.divergence)
	isOwnStep := func(situation replay.Situation) bool {
		return slices.ContainsFunc(c.steps, func(step replay.Step) bool { return step.Situation == situation })
	}
	avoided := func(situation replay.Situation) bool {
		return !own(situation) && !isOwnStep(situation) &&
			slices.ContainsFunc(it.causes, func(other *Cause) bool { return other != c && other.isMet(situation) })
	}
	var short, long []op.Script
	for _, r := range it.Checks.Runs() {
		free := it.without(r.Script, avoided)
		switch {
		case r.Passed(), len(it.causes) == 1 && len(r.Script) <= shortScript:
			s.add(it.Model, r)
		case it.avoids(free, own):
		case len(free) <= shortScript:
			short = append(short, free)
		default:
			long = append(long, free)
		}
	}
	if len(it.causes) == 1 {
		s.add(it.Model, it.Runner.TryAll(short)...)
	} else { // another cause may hang on a number or a name, which no situation tells
		s.addUnclean(it.likeliest, it.Runner.TryAll(short)...)
	}
	// A long script meets so much that it may show a cause which has not been isolated.
	s.addUnclean(it.likeliest, it.Runner.TryAll(long[max(0, len(long)-longEvidence):])...)
	_, named := it.explainAll(s, func(script op.Script) bool {
		return it.runnable(script) && it.avoids(script, avoided)
	})
	for _, other := range named {
		if c.names == nil && other.shows(c.shown.Run) {
			c.names, c.model = other.names, other.model
		}
	}
}

// someMistakeGives spares the runs that could name nothing.
func (it *isolation) someMistakeGives(s *search, r *run.Run) bool {
	return slices.ContainsFunc(s.additions(it.Model, (*catalog.Mistake).Variants), func(model catalog.Model) bool {
		_, follows := r.Following(model, len(r.Script))
		return follows
	})
}

// nameCrash looks for a mistake that leaves an access time behind, in a program that crashes just
// where an eviction would pick that ghost, and nowhere else.
func (it *isolation) nameCrash(c *Cause) {
	s := it.newSearch()
	predicts := func(model catalog.Model, r *run.Run) bool {
		m := catalog.Start(it.Lesson, model)
		for i, args := range it.Lesson.Dialect.Commands(r.Script) {
			if m.Do(args...); m.PickedGhost() {
				return r.Seen.Ending == program.Crashed && r.EndedEarly() && r.WrongIndex() <= i
			}
		}
		return r.Passed()
	}
	isOthers := func(situation replay.Situation) bool {
		return slices.ContainsFunc(it.causes, func(other *Cause) bool { return !other.crashes() && other.isMet(situation) })
	}
	runs := slices.DeleteFunc(it.Checks.Runs(), func(r *run.Run) bool {
		return len(r.Script) > shortScript || judge.HasTies(it.Lesson, r.Script, it.Model) ||
			!it.avoids(r.Script, isOthers)
	})
	var names []*catalog.Mistake
	for _, model := range s.additions(it.Model, (*catalog.Mistake).Variants) {
		mistake := lastMistake(model)
		if slices.Contains(names, mistake) || !predicts(model, c.shown.Run) {
			continue
		}
		telling := slices.Concat(runs, it.Runner.TryAll(it.stored(mistake, it.runnable)))
		if !slices.ContainsFunc(telling, func(r *run.Run) bool { return r == nil || !predicts(model, r) }) {
			names = append(names, mistake)
		}
	}
	if len(names) <= maxCandidates {
		c.names = names
	}
}
