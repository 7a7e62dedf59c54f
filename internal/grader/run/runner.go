// Package run is the one place where the grader starts the program under test. It takes scripts, and
// returns judged runs. It remembers every run, keeps the budget, and says whose reply is whose.
package run

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Runner runs one program. It is safe for concurrent use.
type Runner struct {
	// Lesson must be set before a script is judged.
	Lesson *lesson.Lesson
	// Limit is the time that one run may take.
	Limit time.Duration

	ctx     context.Context
	program program.Program
	turns   chan struct{}
	// server is nil unless the program is one. Only realtime.go asks.
	server *realTime

	mu     sync.Mutex
	memo   map[string]*entry
	budget budget
	err    error
	// quick is nil if the program has no cheap way to run, or if that has differed from a plain run.
	quick program.Quick
	// replies is set once some run has had a reply.
	replies bool
}

// Options say how to run a program.
type Options struct {
	Limit time.Duration
	// Parallel is how many runs may be under way at once.
	Parallel int
	// Patience is how many runs the checks may have to stop, and how many more the diagnosis may.
	Patience int
}

// entry is what is remembered of one input.
type entry struct {
	once sync.Once
	seen program.Observation
	// made is set if the run was made, and cheap if that was not in a process of its own.
	made, cheap bool

	judged sync.Once
	run    *Run
}

// New returns a runner of a program.
func New(ctx context.Context, subject program.Program, options Options) *Runner {
	r := &Runner{Limit: options.Limit, ctx: ctx, program: subject, memo: map[string]*entry{}, budget: newBudget(options)}
	r.quick, _ = subject.(program.Quick)
	r.turns = make(chan struct{}, r.findServer(options.Parallel))
	return r
}

// None returns a runner that makes no runs, for a transcript whose program is not at hand.
func None(l *lesson.Lesson) *Runner {
	return &Runner{Lesson: l, memo: map[string]*entry{}}
}

// HasProgram reports whether there is a program to run.
func (r *Runner) HasProgram() bool { return r.program != nil }

// Err returns the first failure that is not the program's. No run is made after it.
func (r *Runner) Err() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

func (r *Runner) fail(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.err = cmp.Or(r.err, err)
}

// Raw gives the program any text, in a plain run. It reports false if no run could be made.
func (r *Runner) Raw(input string) (program.Observation, bool) {
	e := r.remembered(input, false)
	return e.seen, e.made
}

// Score makes a plain run of a script, and judges it. Like Try and Again, it returns nil if no run could be made.
func (r *Runner) Score(script op.Script) *Run { return r.judged(script, false) }

// Try is Score for an experiment, which may be run in a cheaper way. See Confirm.
func (r *Runner) Try(script op.Script) *Run { return r.judged(script, true) }

// TryAll tries some scripts at once.
func (r *Runner) TryAll(scripts []op.Script) []*Run { return inParallel(scripts, r.Try) }

// Again makes a new plain run of a script that may have been run before.
func (r *Runner) Again(script op.Script) *Run { return r.onTime(r.fresh(r.Paced(script))) }

func (r *Runner) fresh(script op.Script) *Run {
	seen, made := r.start(r.text(script), false)
	if !made {
		return nil
	}
	return r.Judge(script, seen)
}

// Runs returns every run that has been judged, in no order. No run may be under way.
func (r *Runner) Runs() (runs []*Run) {
	for _, e := range r.memo {
		if e.run != nil {
			runs = append(runs, e.run)
		}
	}
	return runs
}

// Patiently makes a new plain run with the whole time limit, even of a program that is known to hang.
func (r *Runner) Patiently(script op.Script) *Run {
	if seen, made := r.once(r.text(script), r.Limit, false); made {
		return r.Judge(script, seen)
	}
	return nil
}

// Confirm reports whether plain runs agree with some that may have been cheap. If one does not, the
// cheap runs are forgotten and no more are made, so the experiments can be done again.
func (r *Runner) Confirm(runs []*Run) bool {
	agree := inParallel(runs, func(cheap *Run) bool {
		if !cheap.cheap {
			return true
		}
		plain := r.Score(cheap.Script)
		return plain == nil || plain.Seen.Ending == cheap.Seen.Ending && slices.Equal(plain.Comparable(), cheap.Comparable())
	})
	if !slices.Contains(agree, false) {
		return true
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.quick = nil
	maps.DeleteFunc(r.memo, func(_ string, e *entry) bool { return e.cheap })
	return false
}

func (r *Runner) text(script op.Script) string { return r.Lesson.Dialect.Text(script) }

func (r *Runner) judged(script op.Script, mayBeCheap bool) *Run {
	script = r.Paced(script)
	e := r.remembered(r.text(script), mayBeCheap)
	if e.made {
		e.judged.Do(func() {
			if e.run = r.onTime(r.Judge(script, e.seen)); e.run != nil {
				e.run.cheap = e.cheap
			}
		})
	}
	return e.run
}

// remembered runs an input, unless it has had a run that will do.
func (r *Runner) remembered(input string, mayBeCheap bool) *entry {
	r.mu.Lock()
	e := r.memo[input]
	if e == nil || e.cheap && !mayBeCheap {
		e = &entry{cheap: mayBeCheap && r.quick != nil}
		r.memo[input] = e
	}
	r.mu.Unlock()
	e.once.Do(func() {
		if e.seen, e.made = r.start(input, e.cheap); !e.made {
			r.forget(input)
		}
	})
	return e
}

func (r *Runner) forget(input string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.memo, input)
}

// floodKept is how much of a flood is read for replies.
const floodKept = 64 << 10

// once starts the program one time.
func (r *Runner) once(input string, limit time.Duration, cheap bool) (program.Observation, bool) {
	r.mu.Lock()
	run := r.program.Run
	if cheap && r.quick != nil {
		run = r.quick.RunQuickly
	}
	r.mu.Unlock()
	seen, err := run(r.ctx, input, limit)
	if errors.Is(err, program.ErrAbandoned) {
		return seen, false
	}
	if err = cmp.Or(err, r.ctx.Err()); err != nil {
		r.fail(err)
		return seen, false
	}
	if seen.Ending == program.Flooded {
		// The copies let go of the megabytes.
		seen.Stdout = strings.Clone(seen.Stdout[:min(len(seen.Stdout), floodKept)])
		seen.Stderr = strings.Clone(seen.Stderr[:min(len(seen.Stderr), floodKept)])
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replies = r.replies || seen.Stdout != ""
	if !seen.Stopped() {
		r.budget.slowest = max(r.budget.slowest, seen.Elapsed, 1)
	}
	return seen, true
}

func inParallel[In, Out any](inputs []In, do func(In) Out) []Out {
	outputs := make([]Out, len(inputs))
	var running sync.WaitGroup
	for i, input := range inputs {
		running.Go(func() { outputs[i] = do(input) })
	}
	running.Wait()
	return outputs
}
