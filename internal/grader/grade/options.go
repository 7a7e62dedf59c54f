package grade

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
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
	// Hasty reports a hang in about two time limits, not five or more. It makes one run at a time,
	// and after a hang it leaves more of the checks unmade. It is not for a server.
	Hasty bool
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
	// Driver runs the cases. If nil, their verbs are called directly.
	Driver check.Driver
	// Progress is told of each step that ends, one call at a time.
	Progress func(done, total int)
}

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
func (o Options) findLesson(runner *observe.Runner) (l *lesson.Lesson, note string) {
	if l = o.statedLesson(); l != nil {
		return l, ""
	}
	if runner.Server != nil {
		return lessons.OfServers(), ""
	}
	if len(o.Among) == 0 {
		o.Among = lessons.All
	}
	l, note = probe.Lesson(runner, o.Among)
	if _, err := readings.ParseDemands(l, o.Require); err != nil && lessons.After(l) != nil {
		return lessons.After(l), ""
	}
	return l, note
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
		if c.Lesson != l {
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

func (o Options) source() diagnose.Source {
	return diagnose.Source{Language: o.Language, Text: o.Source}
}
