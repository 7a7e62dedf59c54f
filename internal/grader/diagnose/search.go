package diagnose

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

const (
	maxMistakes = 8
	// wholeBonus is what explaining a whole transcript is worth, in replies. It only steers the search.
	wholeBonus = 40
	// shortScript is the length up to which a transcript is cheap enough to try every idea on.
	shortScript = 80
	// finalists is how many models go on from the short transcripts to the long ones.
	finalists = 8
	// pairSearches is how often two changes are tried at once, which costs fifty times as much as one.
	pairSearches = 2
)

// evidence is one run of the program.
type evidence struct {
	*run.Run
	// tied is set if its script has ties. A program may break them in a way that no model does,
	// so no model is blamed for failing to follow it.
	tied bool
	// right is set if the run may show causes that nobody is looking for. It holds a correct program's
	// replies: a model is then blamed only for a wrong reply that it predicts where the program gives the right one.
	right []judge.Outcome
}

// Reach returns how many commands a model answers as the program did, or Whole.
func (e evidence) Reach(model catalog.Model) int {
	if e.right == nil {
		return e.Run.Reach(model)
	}
	if m := e.Against(model); m != nil && m.Index < len(e.right) && m.Expected != e.right[m.Index].Expected && e.right[m.Index].Fit != dialect.Wrong {
		return m.Index
	}
	return e.Whole()
}

func (e evidence) isShort() bool { return len(e.Script) <= shortScript }

// fit is a model, and how far it follows each piece of the evidence.
type fit struct {
	model catalog.Model
	reach []int
	score int
}

// search looks for a model that behaves as a program does: a legal reading, one fixed way to break
// ties, and as few known mistakes as will do. It runs no program.
type search struct {
	Lesson     *lesson.Lesson
	mistakes   []*catalog.Mistake
	evidence   []evidence
	pairsTried int
}

// add takes the runs that have replies to follow.
func (s *search) add(readings catalog.Model, runs ...*run.Run) {
	for _, r := range runs {
		known := slices.ContainsFunc(s.evidence, func(e evidence) bool { return e.Run == r })
		if r != nil && !known && r.Seen.Ending != program.Flooded {
			s.evidence = append(s.evidence, evidence{Run: r, tied: judge.HasTies(s.Lesson, r.Script, catalog.Model{Readings: readings.Readings})})
		}
	}
}

// addUnclean takes runs that can only refute what a mistake predicts.
func (s *search) addUnclean(readings catalog.Model, runs ...*run.Run) {
	known := len(s.evidence)
	s.add(readings, runs...)
	for i := known; i < len(s.evidence); i++ {
		s.evidence[i].right = s.evidence[i].Outcomes(catalog.Model{Readings: readings.Readings})
	}
}

// find returns a model that gives every reply of the evidence, if it can find one.
func (s *search) find(start catalog.Model) (fit, bool) {
	best := s.mendEach(s.measureAll(start))
	if !s.isWhole(best) {
		return best, false
	}
	return s.prune(best), true
}

func (s *search) isWhole(f fit) bool {
	for i, e := range s.evidence {
		if f.reach[i] < e.Whole() && !e.tied {
			return false
		}
	}
	return true
}

// mendEach mends the earliest reply that a model gets wrong, again and again. It tries another reading
// before it tries a mistake, which might only mimic that reading.
func (s *search) mendEach(current fit) fit {
	// givenUp holds, for each transcript, a reach that no change improved on.
	givenUp := map[int]int{}
	// One change may have to wait for another, but two replies that resist every change end the search.
	for resisting := 0; resisting < 2; {
		target := s.earliestFailure(current, givenUp)
		if target < 0 {
			break
		}
		if better, found := s.improve(current, target); found {
			current, resisting = better, 0
			continue
		}
		givenUp[target] = current.reach[target]
		if !s.evidence[target].tied {
			resisting++
		}
	}
	return current
}

// improve looks for a model that gets further in one transcript, the cheapest changes first.
func (s *search) improve(current fit, target int) (fit, bool) {
	e, reach := s.evidence[target], current.reach[target]
	better, found := s.bestOf(current, target, current.model.Rereadings(s.Lesson))
	if found || e.tied && !e.Wrong() {
		return better, found
	}
	better, found = s.bestOf(current, target, s.mistakeChanges(current.model))
	if !found && !e.tied && (e.Legal() || e.Wrong() && reach < e.Verdict.Mismatch.Index) {
		better, found = s.bestOf(current, target, s.pairsOfReadings(current.model))
	}
	if !found && !e.tied && reach < shortScript && s.pairsTried < pairSearches {
		s.pairsTried++
		better, found = s.bestOf(current, target, s.pairsOfChanges(current.model))
	}
	return better, found
}

func (s *search) measureAll(model catalog.Model) fit {
	f := fit{model: model, reach: make([]int, len(s.evidence))}
	s.measure(&f, true)
	s.measure(&f, false)
	return f
}

// measure adds the short transcripts to a fit, or the long ones.
func (s *search) measure(f *fit, short bool) {
	for i, e := range s.evidence {
		if e.isShort() != short {
			continue
		}
		f.reach[i] = e.Reach(f.model)
		f.score += f.reach[i]
		if f.reach[i] == e.Whole() {
			f.score += wholeBonus
		}
	}
}

func (s *search) earliestFailure(f fit, givenUp map[int]int) int {
	target := -1
	for i, e := range s.evidence {
		if reach, tried := givenUp[i]; f.reach[i] == e.Whole() || tried && reach == f.reach[i] {
			continue
		}
		if target < 0 || f.reach[i] < f.reach[target] {
			target = i
		}
	}
	return target
}

// bestOf returns the best of the models that get further in the target, if it beats the current fit.
func (s *search) bestOf(current fit, target int, models []catalog.Model) (fit, bool) {
	// Whether a model gets further is settled by the next reply, so the rest is not run.
	start := s.evidence[target].Transcript
	start = start.Start(min(current.reach[target]+1, len(start.Script)))
	var contenders []fit
	for _, model := range models {
		if start.Reach(model) > current.reach[target] {
			contender := fit{model: model, reach: make([]int, len(s.evidence))}
			s.measure(&contender, true)
			contenders = append(contenders, contender)
		}
	}
	slices.SortStableFunc(contenders, byMerit)
	best, found := current, false
	for i, contender := range contenders {
		if i >= finalists && (found || contender.score < contenders[0].score) {
			break
		}
		s.measure(&contender, false)
		if byMerit(contender, best) < 0 && contender.score > current.score {
			best, found = contender, true
		}
	}
	return best, found
}

// byMerit puts the fit that explains more first, and then the one with fewer mistakes.
func byMerit(a, b fit) int {
	return cmp.Or(b.score-a.score, len(a.model.Mistakes)-len(b.model.Mistakes))
}

// prune drops each mistake that the model does as well without, and lets one mistake stand for two.
func (s *search) prune(f fit) fit {
	for i := range f.model.Mistakes {
		simpler := mended(f.model, i)
		models := append(simpler.Rereadings(s.Lesson), simpler)
		if len(simpler.Mistakes) > 0 {
			models = append(models, judge.Climb(s.Lesson, simpler, func(model catalog.Model) int { return s.measureAll(model).score }))
		}
		for j := i; j < len(simpler.Mistakes); j++ {
			models = append(models, s.additions(mended(simpler, j), (*catalog.Mistake).Variants)...)
		}
		for _, model := range models {
			if s.asGood(model, f) {
				return s.prune(s.measureAll(model))
			}
		}
	}
	return f
}

// asGood reports whether a model follows each transcript at least as far as a fit does.
// It asks the transcripts in the order in which they are likeliest to say no soon.
func (s *search) asGood(model catalog.Model, f fit) bool {
	for _, short := range []bool{true, false} {
		for _, wrong := range []bool{true, false} {
			for i, e := range s.evidence {
				due := e.isShort() == short && e.Wrong() == wrong
				if due && (wrong || !e.tied) && e.Reach(model) < f.reach[i] {
					return false
				}
			}
		}
	}
	return true
}

// rivals returns the models that do as well as a fit, each with another mistake in the place of its i-th.
func (s *search) rivals(f fit, i int) (rivals []catalog.Model) {
	found := []*catalog.Mistake{f.model.Mistakes[i].Mistake}
	for _, model := range s.additions(mended(f.model, i), (*catalog.Mistake).Variants) {
		if rival := lastMistake(model); !slices.Contains(found, rival) && s.asGood(model, f) {
			found, rivals = append(found, rival), append(rivals, model)
		}
	}
	return rivals
}

func lastMistake(model catalog.Model) *catalog.Mistake {
	return model.Mistakes[len(model.Mistakes)-1].Mistake
}
