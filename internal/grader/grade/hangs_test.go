package grade

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

// pagePatience is what the page asks for.
const pagePatience = 5

// timed is a program that gives the right replies on a clock of its own, so that no test waits.
type timed struct {
	lesson *lesson.Lesson
	// takes is the time that a run takes, given its number from 1.
	takes func(run int) time.Duration
	// hangsAt returns how many commands it answers before it hangs, or -1.
	hangsAt func(commands) int

	mu   sync.Mutex
	runs int
	// lost adds up the runs that timed out.
	lost time.Duration
}

func (p *timed) Run(_ context.Context, text string, limit time.Duration) (program.Observation, error) {
	script, _ := parse(text) // to it, a RESP array is no command
	p.mu.Lock()
	defer p.mu.Unlock()
	p.runs++
	seen := program.Observation{Ending: program.TimedOut, Elapsed: limit}
	switch answered := p.hangsAt(script); {
	case p.takes(p.runs) > limit:
	case answered >= 0:
		seen.Stdout = outputOf(catalog.Model{}, p.lesson, script[:answered])
	default:
		return program.Observation{Stdout: outputOf(catalog.Model{}, p.lesson, script), Elapsed: p.takes(p.runs)}, nil
	}
	p.lost += limit
	return seen, nil
}

func always(length time.Duration) func(int) time.Duration {
	return func(int) time.Duration { return length }
}

func atCommand(names ...string) func(commands) int {
	return func(script commands) int {
		return slices.IndexFunc(script, func(args []string) bool { return slices.Contains(names, args[0]) })
	}
}

func TestLittlePatienceReportsAHangInTwoTimeLimits(t *testing.T) {
	t.Parallel()
	atOnce := func(commands) int { return 0 }
	atTheEnd := func(script commands) int { return len(script) }
	atAnEviction := func(script commands) int {
		store := lru.Lesson.NewStore()
		return slices.IndexFunc(script, func(args []string) bool {
			isNew, before := args[0] == "SET" && len(args) == 3 && store.Do("EXISTS", args[1]).Int == 0, store.Do("DBSIZE").Int
			store.Do(args...)
			return isNew && store.Do("DBSIZE").Int == before
		})
	}
	for _, test := range []struct {
		l       *lesson.Lesson
		hangsAt func(commands) int
		message string
	}{
		{ttl.Lesson, atOnce, "did not finish"},
		{ttl.Lesson, atTheEnd, "did not end"},
		{lru.Lesson, atTheEnd, "did not end"},
		{ttl.Lesson, atCommand("PUT"), " at PUT"},
		{ttl.Lesson, atCommand("LIST"), " at LIST"},
		{ttl.Lesson, atCommand("EXPIRE-COUNT"), " at EXPIRE-COUNT"},
		{lru.Lesson, atCommand("MAXKEYS"), " at MAXKEYS"},
		{lru.Lesson, atAnEviction, " at SET"},
	} {
		subject := &timed{lesson: test.l, takes: always(30 * time.Millisecond), hangsAt: test.hangsAt}
		graded := mustGrade(t, subject, Options{Patience: pagePatience, Parallel: 1})
		if kinds(graded) != "timeout" || graded.Lesson != test.l.String() || !strings.Contains(graded.Findings[0].Message, test.message) ||
			strings.Count(graded.Findings[0].Script, "\n") > 4 || subject.lost > 2*program.DefaultTimeout {
			t.Errorf("want %q: lost %s on %s\n%s", test.message, subject.lost, graded.Lesson, describe(graded))
		}
	}
}

func TestLittlePatienceGradesOnceIfOnlyALateRunIsSlow(t *testing.T) {
	t.Parallel()
	steady := &timed{lesson: ttl.Lesson, takes: always(time.Millisecond), hangsAt: atCommand("")}
	mustGrade(t, steady, Options{Patience: pagePatience, Parallel: 1})
	// The last run looks for a bug beyond the lesson.
	slowAtLast := &timed{lesson: ttl.Lesson, hangsAt: atCommand(""), takes: func(run int) time.Duration {
		if run >= steady.runs {
			return time.Second
		}
		return time.Millisecond
	}}
	if mustGrade(t, slowAtLast, Options{Patience: pagePatience, Parallel: 1}); slowAtLast.runs != steady.runs {
		t.Errorf("%d runs, not %d", slowAtLast.runs, steady.runs)
	}
}

func TestLittlePatienceChangesNothingForACorrectProgram(t *testing.T) {
	t.Parallel()
	const quick, nearlyTheLimit = 30 * time.Millisecond, program.DefaultTimeout - time.Millisecond
	stallsAt := func(stalled int) func(int) time.Duration {
		return func(run int) time.Duration {
			if run == stalled {
				return time.Hour
			}
			return quick
		}
	}
	slowsDown := func(run int) time.Duration { return min(quick<<(run/4*2%32), nearlyTheLimit) }
	for name, subject := range map[string]*timed{
		"slow to start":                    {takes: always(nearlyTheLimit), hangsAt: atCommand("")},
		"slower and slower":                {takes: slowsDown, hangsAt: atCommand("")},
		"stalled in the first probe":       {takes: stallsAt(1), hangsAt: atCommand("")},
		"stalled in the second probe":      {takes: stallsAt(2), hangsAt: atCommand("")},
		"stalled in a check":               {takes: stallsAt(20), hangsAt: atCommand("")},
		"hangs on another lesson's write":  {takes: always(400 * time.Millisecond), hangsAt: atCommand("PUT")},
		"hangs on a command that it lacks": {takes: always(quick), hangsAt: atCommand("DEL", dialect.MadeUp("DEL"))},
	} {
		subject.lesson = lru.Lesson
		graded := mustGrade(t, subject, Options{Patience: pagePatience, Parallel: 1})
		lacksDel := subject.hangsAt(dialect.Words("DEL a")) == 0
		if graded.Verdict != report.Pass || graded.Lesson != "lru" || graded.Tally().Skipped > 0 && !lacksDel {
			t.Errorf("%s: %+v on %s\n%s", name, graded.Tally(), graded.Lesson, describe(graded))
		}
	}
}
