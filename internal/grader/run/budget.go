package run

import (
	"cmp"
	"maps"
	"math"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// Phase is a step of a grade. Each starts with a new allowance of runs.
type Phase int

// The phases, in their order.
const (
	Probing Phase = iota
	Scoring
	Diagnosing
)

const (
	// DefaultPatience lets every built-in check be run on a program that hangs in all of them.
	DefaultPatience = 60
	// experiments bounds the runs of a diagnosis. Most need under a tenth of it.
	experiments = 2000
	// probeStops lets a program hang on each command that it lacks, which costs it no marks.
	probeStops = 200
	// hopelessStops is for a program that does not end even with no input, and so fails every check.
	hopelessStops = 3
)

// budget says how many more runs may be made, and how long each may take. It counts runs and not
// seconds, so that a program gets the same report on every machine.
type budget struct {
	patience int
	// runs may still be made, and stops of them may hang or flood.
	runs, stops int
	// slowest is the longest time of a run that ended by itself.
	slowest time.Duration
	// hung is set once an input has run out of time twice, the second time with the whole limit.
	hung      bool
	hungInput string
	neverEnds bool
}

func newBudget(options Options) budget {
	return budget{patience: cmp.Or(options.Patience, DefaultPatience), runs: math.MaxInt, stops: probeStops}
}

// Begin starts a phase.
func (r *Runner) Begin(phase Phase) {
	r.mu.Lock()
	defer r.mu.Unlock()
	b := &r.budget
	if b.stops = b.patience; b.neverEnds {
		b.stops = hopelessStops
	}
	if phase == Diagnosing {
		b.runs = experiments
		r.server.beginDiagnosis(r.Limit)
		return
	}
	// A program may hang on a command that it lacks, so a hang in a probe may prove nothing.
	if !b.neverEnds && (r.Lesson == nil || !r.isScored(b.hungInput)) {
		b.hung = false
		maps.DeleteFunc(r.memo, func(_ string, e *entry) bool { return e.seen.Stopped() })
	}
}

func (r *Runner) isScored(input string) bool {
	script, err := r.Lesson.Dialect.Parse(input)
	return err == nil && r.Lesson.Allows(script, nil)
}

// NeverEnds reports whether the program has been seen to hang even with no input.
func (r *Runner) NeverEnds() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.budget.neverEnds
}

// firstLimit is enough for a run like those so far. Until the program is known to hang, a run that
// needs more is made again with the whole limit.
func (b *budget) firstLimit(limit time.Duration) time.Duration {
	least := limit / 5
	if b.neverEnds {
		least = limit / 10
	} else if b.hung {
		least = limit / 25
	}
	return min(max(8*b.slowest, least), limit)
}

// start makes a run within the budget.
func (r *Runner) start(input string, cheap bool) (program.Observation, bool) {
	if !r.HasProgram() {
		return program.Observation{}, false
	}
	r.turns <- struct{}{}
	defer func() { <-r.turns }()
	r.mu.Lock()
	before := r.budget
	r.budget.runs--
	refused := r.err != nil || before.runs <= 0 || before.stops <= 0 || r.server.outOfTime()
	r.mu.Unlock()
	if refused {
		return program.Observation{}, false
	}
	if !r.StartsAfresh() {
		return r.once(input, r.Limit, false) // it repeats its own hangs, and the clock bounds them
	}
	seen, made := r.once(input, before.firstLimit(r.Limit), cheap)
	if made && seen.Ending == program.TimedOut && !before.hung {
		return r.repeat(input, seen, before.slowest == 0)
	}
	if seen.Stopped() {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.budget.stops--
	}
	return seen, made
}

// repeat gives a run that timed out the whole limit, since the program may be slow or the machine may
// have stalled. If no run has ever ended, it first tries one with no input, which tells more.
func (r *Runner) repeat(input string, seen program.Observation, noneEnded bool) (_ program.Observation, made bool) {
	neverEnds := seen.Listening != 0
	if noneEnded && !neverEnds {
		empty, _ := r.once("", r.Limit, false)
		neverEnds = empty.Ending == program.TimedOut
	}
	if made = true; !neverEnds {
		seen, made = r.once(input, r.Limit, false)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if b := &r.budget; seen.Ending == program.TimedOut {
		b.hung, b.hungInput = true, input
		if b.neverEnds = neverEnds && b.slowest == 0; b.neverEnds {
			b.stops = min(b.stops, hopelessStops)
		}
	}
	return seen, made
}
