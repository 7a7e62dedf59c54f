package grade

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// DefaultSeed is the seed that hosts use unless they are given another.
const DefaultSeed = check.DefaultSeed

// Options say how to grade.
type Options struct {
	// Lesson, if nil, is found by trying the program.
	Lesson *lesson.Lesson
	// Among holds the lessons that it may be found to be. If empty, it holds all of them.
	Among []*lesson.Lesson
	Seed  uint64
	// Timeout limits each run. If 0, it is DefaultTimeout.
	Timeout time.Duration
	// Parallel is how many runs may be under way at once. If 0, it is the number of processors.
	Parallel int
	// Patience is how many runs the checks may have to stop before the rest are given up. If 0, it is run.DefaultPatience.
	Patience int
	Weights  report.Weights
	// Require holds optional commands that must be present, "all" for all of them, and readings as POINT=OPTION.
	Require []string
	// Cases and Pairs are run beside the lesson's own cases.
	Cases []*check.Case
	Pairs []check.Pair
	// CoursePairs, if set, returns the cases that the program's own repository holds for a lesson.
	CoursePairs func(*lesson.Lesson) ([]check.Pair, error)
	// PairsOnly runs the Pairs alone, byte for byte, for a lesson that Mayfly does not know.
	PairsOnly bool
	// Language and Source, if known, let a finding give its cure as code and name what the source does.
	Language, Source string
	// Recorder, if set, returns what traces the program, or nil. It is called only if there is a finding to locate.
	Recorder func() trace.Recorder
	// EditRuns bounds the search for an edit that proves a place, if the Recorder is a mend.Workshop. With 0 there is none.
	EditRuns int
	// ShowFix puts each proven edit in the report.
	ShowFix bool
	// Found, if set, is given the report as it stands before the places are sought.
	Found func(*report.Report)
	// Driver runs the cases. If nil, their verbs are called directly.
	Driver check.Driver
	// Progress is told of each step that ends, one call at a time.
	Progress func(done, total int)
}

func (o Options) parallel() int { return cmp.Or(o.Parallel, runtime.GOMAXPROCS(0)) }

// Check finds what is wrong with the options before any program runs.
// With no lesson, it accepts what any lesson would.
func (o Options) Check() (err error) {
	for _, l := range lessons.All {
		if _, _, err = o.plan(cmp.Or(o.statedLesson(), l)); err == nil {
			break
		}
	}
	return err
}

// statedLesson returns the lesson that the options or their cases name, or nil.
func (o Options) statedLesson() *lesson.Lesson {
	if o.Lesson == nil && len(o.Cases) > 0 {
		return o.Cases[0].Lesson
	}
	return o.Lesson
}

// findLesson tries the program. It moves on in the course if only a later lesson has what is required.
func (g *grading) findLesson() {
	l, note := g.suitToServer(g.Options.statedLesson()), ""
	if l == nil {
		among := g.Options.Among
		if len(among) == 0 {
			among = lessons.All
		}
		l, note = probe.Lesson(g.Runner, among)
		if _, err := readings.ParseDemands(l, g.Options.Require); err != nil && lessons.After(l) != nil {
			l, note = lessons.After(l), ""
		}
	}
	g.Lesson, g.Runner.Lesson, g.notes = l, l, append(g.notes, note)
}

// pairs puts the repository's own cases before any that the user gave, which may be the very same.
func (o Options) pairs(l *lesson.Lesson) ([]check.Pair, error) {
	if o.CoursePairs == nil {
		return o.Pairs, nil
	}
	own, err := o.CoursePairs(l)
	own = slices.DeleteFunc(own, func(pair check.Pair) bool {
		return slices.ContainsFunc(o.Pairs, func(given check.Pair) bool { return given.Input == pair.Input && given.Output == pair.Output })
	})
	return append(own, o.Pairs...), err
}

// plan returns what a program is held to in a lesson.
func (o Options) plan(l *lesson.Lesson) (cases []*check.Case, demands readings.Demands, err error) {
	if cases, err = check.Cases(l); err != nil {
		return nil, demands, err
	}
	for _, c := range o.Cases {
		if c.Lesson.Name != l.Name {
			return nil, demands, fmt.Errorf("case %s is for the %s lesson, not %s", script.Quote(c.Name), c.Lesson.Name, l.Name)
		}
		if err := c.Verify(); err != nil {
			return nil, demands, err
		}
	}
	demands, err = readings.ParseDemands(l, o.Require)
	return append(cases, o.Cases...), demands, err
}

// counter returns a function that tells Progress of one more step in a total.
func (o Options) counter(total int) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		if o.Progress != nil {
			o.Progress(done, total)
		}
	}
}
