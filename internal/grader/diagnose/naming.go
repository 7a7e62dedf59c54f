package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/match"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// A name is earned in one way only: the program does all that a model with that mistake foretells, on
// scripts that are free of its other causes, and those that tell the mistake from its rivals among them.

// maxCandidates is how many mistakes a finding may list. More that fit alike say nothing.
const maxCandidates = 3

func (it *isolation) newSearch() *search {
	return &search{Lesson: it.Lesson, realClock: it.Observer.OnRealClock()}
}

// stored returns those of a mistake's scripts that are allowed, as they would be run.
func (it *isolation) stored(mistake *catalog.Mistake, allowed func(scored.Script) bool) (scripts []scored.Script) {
	for _, text := range mistake.Scripts(it.Lesson) {
		forms := []scored.Script{scored.Words(text)}
		if it.Observer.OnRealClock() {
			forms = slices.Insert(forms, 0, forms[0].InMilliseconds()) // which takes less time
		}
		for _, script := range forms {
			if allowed(script) {
				scripts = append(scripts, it.Observer.Paced(script))
			}
		}
	}
	return scripts
}

// nameAll looks for known mistakes that give all of the program's replies. It returns the failed runs that they leave.
func (it *isolation) nameAll(failing []*observe.Run) []*observe.Run {
	if !slices.ContainsFunc(failing, (*observe.Run).Wrong) {
		return failing
	}
	s := it.newSearch()
	s.add(it.Model, it.Checks.Runs()...)
	nearest, named := it.earn(s, it.runnable)
	it.likeliest = catalog.Model{Readings: nearest.Readings}
	if len(named) == 0 {
		return failing
	}
	it.causes, it.Model.Readings = append(it.causes, named...), named[0].model.Readings
	return slices.DeleteFunc(failing, func(r *observe.Run) bool {
		explained := false
		for _, c := range named {
			if c.shows(r) {
				c.accountFor(it.resultsOf(r)...)
				explained = true
			}
		}
		return explained && r.Against(named[0].model) == nil && r.Seen.Ending != program.TimedOut
	})
}

// shows reports whether it takes a cause's mistake to give a run's replies.
func (c *cause) shows(r *observe.Run) bool {
	i := slices.IndexFunc(c.model.Mistakes, func(v catalog.Variant) bool { return v.Mistake == c.names[0] })
	return r.Wrong() && r.Reach(without(c.model, i)) < r.Reach(c.model)
}

// earn returns the nearest model, and a cause for each of its mistakes if it gives all of the evidence.
// Only the scripts that are allowed may add to it.
func (it *isolation) earn(s *search, allowed func(scored.Script) bool) (nearest catalog.Model, named []*cause) {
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
// Beside other causes a fit rests on less evidence, so there it must also foretell all of its own scripts.
func (it *isolation) tellFromRivals(s *search, found fit, allowed func(scored.Script) bool) bool {
	var telling []scored.Script
	for i := 0; i < len(found.model.Mistakes) && it.Observer != nil; i++ {
		own := it.stored(found.model.Mistakes[i].Mistake, allowed)
		if len(it.causes) > 1 && !s.realClock {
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
	s.add(it.Model, it.Observer.ObserveAll(telling)...)
	return len(telling) > 0
}

// longEvidence is how many generated scripts are run again to test a name: some thousands of commands.
const longEvidence = 3

// name looks for the known mistakes behind one cause, on scripts that are free of the others.
func (it *isolation) name(c *cause) {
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
			slices.ContainsFunc(it.causes, func(other *cause) bool { return other != c && other.meets != nil && other.meets(situation) })
	}
	var short, long []scored.Script
	for _, r := range it.Checks.Runs() {
		free := replay.Without(it.Lesson, it.Model, r.Script, avoided)
		switch {
		case r.Passed(), len(it.causes) == 1 && len(r.Script) <= shortScript:
			s.add(it.Model, r)
		case len(replay.Without(it.Lesson, it.Model, free, own)) == len(free):
		case len(free) <= shortScript:
			short = append(short, free)
		default:
			long = append(long, free)
		}
	}
	if len(it.causes) == 1 {
		s.add(it.Model, it.Observer.ObserveAll(short)...)
	} else { // another cause may hang on a number or a name, which no situation tells
		s.addUnclean(it.likeliest, it.Observer.ObserveAll(short)...)
	}
	// A long script meets so much that it may show a cause which has not been isolated.
	s.addUnclean(it.likeliest, it.Observer.ObserveAll(long[max(0, len(long)-longEvidence):])...)
	_, named := it.earn(s, func(script scored.Script) bool {
		return it.runnable(script) && len(replay.Without(it.Lesson, it.Model, script, avoided)) == len(script)
	})
	for _, other := range named {
		if c.names == nil && other.shows(c.shown.Run) {
			c.names, c.model = other.names, other.model
		}
	}
}

// someMistakeGives spares the runs that could name nothing.
func (it *isolation) someMistakeGives(s *search, r *observe.Run) bool {
	return slices.ContainsFunc(s.additions(it.Model, (*catalog.Mistake).Variants), func(model catalog.Model) bool {
		_, follows := r.Following(model, len(r.Script))
		return follows
	})
}

// nameCrash looks for a mistake that leaves an access time behind, in a program that crashes just
// where an eviction would pick that ghost, and nowhere else.
func (it *isolation) nameCrash(c *cause) {
	s := it.newSearch()
	foretells := func(model catalog.Model, r *observe.Run) bool {
		m := catalog.Start(it.Lesson, model)
		for i, args := range r.Script {
			if m.Do(args...); m.PickedGhost() {
				return r.Seen.Ending == program.Crashed && r.EndedEarly() && wrongIndex(r) <= i
			}
		}
		return r.Passed()
	}
	isOthers := func(situation replay.Situation) bool {
		return slices.ContainsFunc(it.causes, func(other *cause) bool { return !other.crashes() && other.meets != nil && other.meets(situation) })
	}
	runs := slices.DeleteFunc(it.Checks.Runs(), func(r *observe.Run) bool {
		return len(r.Script) > shortScript || match.HasTies(it.Lesson, r.Script, it.Model) ||
			len(replay.Without(it.Lesson, it.Model, r.Script, isOthers)) < len(r.Script)
	})
	var names []*catalog.Mistake
	for _, model := range s.additions(it.Model, (*catalog.Mistake).Variants) {
		mistake := lastMistake(model)
		if slices.Contains(names, mistake) || !foretells(model, c.shown.Run) {
			continue
		}
		telling := slices.Concat(runs, it.Observer.ObserveAll(it.stored(mistake, it.runnable)))
		if !slices.ContainsFunc(telling, func(r *observe.Run) bool { return r == nil || !foretells(model, r) }) {
			names = append(names, mistake)
		}
	}
	if len(names) <= maxCandidates {
		c.names = names
	}
}
