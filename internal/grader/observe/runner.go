package observe

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

const (
	// patience is how many full time limits a hanging program may cost, added over all its runs.
	patience = 5
	// floodKept is how much of a flood is read for replies.
	floodKept = 64 << 10
	// maxFloods bounds the runs that may flood, each of which moves megabytes.
	maxFloods = 60
	// sharingAPause is how many scripts a server may have under way: all that one grade has.
	sharingAPause = 2048
)

// Runner runs one program, some scripts at a time. Once the program has timed out, and so has failed
// whatever follows, it gets less time for each run, and in the end no more runs.
type Runner struct {
	// Timeout limits each run.
	Timeout time.Duration
	// Server is the program, if it is one on the real clock.
	Server program.Server

	ctx     context.Context
	subject program.Program
	turns   chan struct{}
	haste   *haste // if set, it decides the time limits

	mu       sync.Mutex
	err      error
	slowest  time.Duration // of the runs that ended by themselves
	lost     time.Duration // in runs that timed out
	floods   int
	answered bool      // some run has printed something
	hung     bool      // some script has timed out twice
	ended    bool      // some run has ended by itself
	stopAt   time.Time // if set, Run makes no run after it
}

// NewRunner returns a runner that lets some runs be under way at once.
func NewRunner(ctx context.Context, subject program.Program, timeout time.Duration, parallel int) *Runner {
	server, isServer := subject.(program.Server)
	if isServer {
		parallel = sharingAPause
	}
	return &Runner{Timeout: timeout, Server: server, ctx: ctx, subject: subject, turns: make(chan struct{}, parallel)}
}

// Parallel returns how many runs may be under way at once.
func (r *Runner) Parallel() int { return cap(r.turns) }

// Err returns the first failure that is not the program's. No run is made after it.
func (r *Runner) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// Try is a run that is not held against the program if it hangs. It is made even after Run has given up.
func (r *Runner) Try(script string, limit time.Duration) (program.Observation, bool) {
	r.turns <- struct{}{}
	defer func() { <-r.turns }()
	if r.haste != nil {
		return r.tryInHaste(script, limit)
	}
	if r.neverEnds() {
		return r.runFor(script, min(limit, r.Timeout/10))
	}
	return r.runSurely(script, limit)
}

// runSurely repeats a run that timed out, since the machine may have stalled.
func (r *Runner) runSurely(script string, limit time.Duration) (program.Observation, bool) {
	seen, ok := r.runFor(script, limit)
	if seen.Ending == program.TimedOut && seen.Listening == 0 {
		seen, ok = r.runFor(script, limit)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hung = r.hung || seen.Ending == program.TimedOut
	return seen, ok
}

// neverEnds reports whether the program has hung on one script twice, and has ended on none.
func (r *Runner) neverEnds() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.hung && !r.ended
}

// Run reports false if the script was not run.
func (r *Runner) Run(script string) (program.Observation, bool) {
	r.turns <- struct{}{}
	defer func() { <-r.turns }()
	limit, worthIt := r.nextLimit()
	if !worthIt {
		return program.Observation{}, false
	}
	run := r.runFor
	if r.haste != nil {
		run = r.runInHaste
	} else if limit == r.Timeout && !r.neverEnds() {
		run = r.runSurely
	}
	seen, ok := run(script, limit)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.answered = r.answered || seen.Stdout != ""
	switch seen.Ending {
	case program.TimedOut:
		r.lost += limit
	case program.Flooded:
		r.floods++
	default:
		r.slowest = max(r.slowest, seen.Elapsed, 1)
	}
	return seen, ok
}

func (r *Runner) runFor(script string, limit time.Duration) (program.Observation, bool) {
	if r.Err() != nil {
		return program.Observation{}, false
	}
	seen, err := r.subject.Run(r.ctx, script, limit)
	if errors.Is(err, program.ErrAbandoned) {
		return program.Observation{}, false
	}
	if err == nil {
		err = r.ctx.Err()
	}
	if err != nil {
		r.fail(err)
		return program.Observation{}, false
	}
	if seen.Ending != program.TimedOut {
		r.mu.Lock()
		r.ended = true
		r.mu.Unlock()
	}
	if seen.Ending == program.Flooded {
		// The copies let go of the megabytes.
		seen.Stdout = string([]byte(seen.Stdout[:min(len(seen.Stdout), floodKept)]))
		seen.Stderr = string([]byte(seen.Stderr[:min(len(seen.Stderr), floodKept)]))
	}
	return seen, true
}

func (r *Runner) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err == nil {
		r.err = err
	}
}

// AllowMoreRuns allows a few more short runs, to find the command at fault.
func (r *Runner) AllowMoreRuns() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lost, r.floods, r.answered = min(r.lost, (patience-1)*r.Timeout), min(r.floods, maxFloods/2), true
	if r.haste != nil {
		r.haste.lost = 0
	}
}

// StopRunsAfter bounds the time for further runs.
func (r *Runner) StopRunsAfter(length time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopAt = time.Now().Add(length)
}

func (r *Runner) nextLimit() (time.Duration, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case r.err != nil || r.floods >= maxFloods || !r.stopAt.IsZero() && time.Now().After(r.stopAt):
		return 0, false
	case r.haste != nil:
		return r.haste.glance(), r.haste.lost < r.haste.patience()
	case r.lost >= patience*r.Timeout:
		return 0, false
	case r.lost == 0:
		return r.Timeout, true
	case r.slowest == 0:
		return r.Timeout / 10, r.answered
	}
	return min(max(8*r.slowest, r.Timeout/25), r.Timeout), true
}

// TryAll tries some scripts at once, each with the whole time limit.
func (r *Runner) TryAll(scripts ...string) []program.Observation {
	seen := make([]program.Observation, len(scripts))
	var running sync.WaitGroup
	for i, script := range scripts {
		running.Go(func() { seen[i], _ = r.Try(script, r.Timeout) })
	}
	running.Wait()
	return seen
}
