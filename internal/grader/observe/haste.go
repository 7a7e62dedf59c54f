package observe

import (
	"context"
	"errors"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// errTooHasty ends the runs of a hasty grade that must be made again.
var errTooHasty = errors.New("a probe was given too little time")

// haste keeps short the wait for a program that hangs. Each run gets a glance: a little more time than the slowest
// so far took. No program fails by that alone. A scored script is run again with the whole time limit, and a probe
// that was cut short voids the grade, unless some scored script does prove to hang.
//
// Its Runner's turn guards it, since runs are made one at a time.
type haste struct {
	limit    time.Duration
	slowest  time.Duration // of the runs that ended by themselves
	timeouts int
	printed  bool          // some run has printed something
	guessed  bool          // some probe was cut short
	scoring  bool          // the probes are over
	proven   bool          // some scored script has used up the whole limit
	lost     time.Duration // in scored runs that timed out after that
}

// NewHastyRunner returns a runner for someone who waits, and has one run at a time. See Runner.Misjudged.
func NewHastyRunner(ctx context.Context, subject program.Program, timeout time.Duration) *Runner {
	r := NewRunner(ctx, subject, timeout, 1)
	r.haste = &haste{limit: timeout}
	return r
}

// Misjudged reports whether haste may have changed the verdict, so that the grade must be made again without it.
func (r *Runner) Misjudged() bool {
	err := r.Err()
	return r.haste != nil && r.haste.guessed && !r.haste.proven && (err == nil || errors.Is(err, errTooHasty))
}

func (h *haste) glance() time.Duration {
	least := h.limit / 25
	if h.slowest == 0 {
		// Nothing is known of its speed. Each timeout makes it likelier that it never ends.
		return max(h.limit/5>>h.timeouts, least)
	}
	return min(max(4*h.slowest, least), h.limit)
}

// patience is what a proven hang may cost in the other checks, and again in being shrunk.
func (h *haste) patience() time.Duration {
	if h.lifeless() {
		return h.glance() // every further run would show the same
	}
	return max(h.limit/4, 3*h.glance())
}

// lifeless reports whether the program has had several runs, and has neither printed nor ended in any.
func (h *haste) lifeless() bool {
	const several = 3
	return h.timeouts >= several && h.slowest == 0 && !h.printed
}

func (r *Runner) runNoting(script string, limit time.Duration) (program.Observation, bool) {
	seen, ok := r.runFor(script, limit)
	r.haste.printed = r.haste.printed || seen.Stdout != ""
	if seen.Ending == program.TimedOut {
		r.haste.timeouts++
	} else if ok && seen.Ending != program.Flooded {
		r.haste.slowest = max(r.haste.slowest, seen.Elapsed, 1)
	}
	return seen, ok
}

func (r *Runner) tryInHaste(script string, limit time.Duration) (program.Observation, bool) {
	h := r.haste
	if h.scoring && !h.proven {
		return r.runSurely(script, limit) // this experiment is not about a hang
	}
	if h.lifeless() {
		h.guessed = true
		return program.Observation{Ending: program.TimedOut}, false
	}
	allowed := h.glance()
	if h.proven && h.slowest > 0 {
		// An experiment asks for time in order to tell a slow run from an endless one.
		allowed = max(allowed, limit/3)
	}
	seen, ok := r.runNoting(script, min(allowed, limit))
	h.guessed = h.guessed || seen.Ending == program.TimedOut
	return seen, ok
}

func (r *Runner) runInHaste(script string, glance time.Duration) (program.Observation, bool) {
	h := r.haste
	h.scoring = true
	seen, ok := r.runNoting(script, glance)
	if seen.Ending != program.TimedOut {
		return seen, ok
	}
	if h.proven {
		h.lost += glance
		return seen, ok
	}
	seen, ok = r.runNoting(script, h.limit)
	h.proven = seen.Ending == program.TimedOut
	if ok && !h.proven && h.guessed {
		// The program is slow, so the probes were wrong to give up on it.
		r.fail(errTooHasty)
	}
	return seen, ok
}
