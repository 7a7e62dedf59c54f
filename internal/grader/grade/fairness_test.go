package grade

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func randomReadings(random *rand.Rand, unstatedToo bool) (readings lesson.Readings) {
	for p := range lesson.PointCount {
		if unstatedToo || !p.Unstated() {
			readings[p] = uint8(random.IntN(len(p.Options())))
		}
	}
	return readings
}

func rounds(full int) uint64 {
	if !testenv.All() {
		return 2
	}
	return uint64(full)
}

func TestEveryLegalReadingPassesAndIsReportedTruly(t *testing.T) {
	t.Parallel()
	for _, l := range lessons.All {
		for seed := range rounds(16) {
			unstated := seed%2 == 1
			model := catalog.Model{Readings: randomReadings(rand.New(rand.NewPCG(seed, 7)), unstated)}
			graded := mustGrade(t, acting(l, model), Options{Lesson: l, Seed: seed + 1})
			if graded.Verdict != report.Pass || graded.Tally().Skipped > 0 {
				t.Fatalf("%s, readings %v: %q\n%s", l, model.Readings, graded.Notes, describe(graded))
			}
			for _, p := range l.StatedPoints() {
				seen, truth := graded.Readings[p.ID()], p.Options()[model.Readings[p]].ID
				// Whether TTL removes a dead key shows only if something else would have noticed that key.
				// Where a program may read the real clock, a dead key that it hides fits every reading.
				mayHide := l == lru.Lesson && p == lesson.TTLRemovesDead || l.RealClock && p != lesson.KeysOrder
				if !unstated && !slices.Contains(strings.Split(seen, " or "), truth) && (seen != "" || !mayHide) {
					t.Errorf("%s, seed %d: %s is %s, but was reported as %q", l, seed+1, p.ID(), truth, seen)
				}
			}
		}
	}
}

// lacking answers the commands that it lacks in one of the ways that programs do.
func lacking(absent []string, way string) *fake {
	return &fake{answer: func(script commands) (seen program.Observation) {
		store := lru.Lesson.NewStore()
		for _, args := range script {
			if args[0] == "SET" && slices.Contains(absent, "SET-EX") {
				args = args[:3]
			}
			switch _, known := engine.FindCommand(args[0]); {
			case known && !slices.Contains(absent, args[0]):
				seen.Stdout += lru.Lesson.Dialect.Spell(store.Do(args...))
			case way == "crash":
				return program.Observation{Ending: program.Crashed, Detail: "exit status 1"}
			case way == "hang":
				seen.Ending = program.TimedOut
				return seen
			default:
				seen.Stdout += way
			}
		}
		return seen
	}}
}

func TestAbsentCommandsSkipTheirChecks(t *testing.T) {
	t.Parallel()
	for _, way := range []string{"-ERR unknown command\r\n", "", "+OK\r\n", ":0\r\n", "$-1\r\n", "crash", "hang"} {
		for _, absent := range [][]string{lru.Lesson.Optional, {"DEL", "LPUSH", "HGET", "TTL", "SET-EX"}} {
			graded := mustGrade(t, lacking(absent, way), Options{Lesson: lru.Lesson})
			if graded.Verdict != report.Pass || statusOf(graded, "only-creation-evicts") != report.Skip || statusOf(graded, "eviction-off-by-one") != report.Pass {
				t.Errorf("lacking %v by %q: %+v\n%s", absent, way, graded.Checks, describe(graded))
			}
			if graded.Commands < 5000 {
				t.Errorf("lacking %v by %q: only %d commands were scored", absent, way, graded.Commands)
			}
			for _, command := range lru.Lesson.Optional {
				if (graded.Progress[command] == report.Missing) != slices.Contains(absent, command) {
					t.Errorf("lacking %v by %q: %s %s", absent, way, command, graded.Progress[command])
				}
			}
		}
	}
}

func TestAProgramMustKeepToOneReading(t *testing.T) {
	t.Parallel()
	subject := &fake{answer: func(script commands) program.Observation {
		var model catalog.Model
		if script[0][0] == "SET" {
			model.Readings[lesson.LoweredLimit] = 1
		}
		return program.Observation{Stdout: outputOf(model, lru.Lesson, script)}
	}}
	graded := mustGrade(t, subject, Options{Lesson: lru.Lesson})
	if statusOf(graded, "one-reading") != report.Fail || len(graded.Findings) != 1 || graded.Findings[0].Kind != report.KindUnexplained {
		t.Errorf("%+v\n%s", graded.Checks, describe(graded))
	}
}

func TestRequire(t *testing.T) {
	t.Parallel()
	var other catalog.Model
	other.Readings[lesson.LoweredLimit], other.Readings[lesson.Ties], other.Readings[lesson.ListOrder] = 1, 2, 1
	for _, test := range []struct {
		l       *lesson.Lesson
		subject *fake
		require string
		fails   string
	}{
		{lru.Lesson, acting(lru.Lesson, other), "Lowered-Limit=one-key, ties=last-created,all", ""},
		{lru.Lesson, acting(lru.Lesson, other), "lowered-limit=until-it-holds", "required-readings"},
		{lru.Lesson, acting(lru.Lesson, other), "ties=first-created", "required-readings"},
		{ttl.Lesson, acting(ttl.Lesson, other), "list-order=sorted", "required-readings"},
		{lru.Lesson, lacking([]string{"DEL"}, ""), "incr", ""},
		{lru.Lesson, lacking([]string{"DEL"}, ""), "del", "required-commands"},
	} {
		graded := mustGrade(t, test.subject, Options{Lesson: test.l, Require: []string{test.require}})
		if test.fails == "" && graded.Verdict == report.Pass {
			continue
		}
		if len(graded.Findings) != 1 || graded.Findings[0].Checks[0] != test.fails ||
			graded.Findings[0].Line == 0 || strings.Count(graded.Findings[0].Script, "\n") > 12 {
			t.Errorf("%s: want %q to fail:\n%s", test.require, test.fails, describe(graded))
		}
	}
	for _, bad := range []string{"FLY", "ties=never", "empty-list=nothing", "exists-touches=no,exists-touches=yes"} {
		if (Options{Lesson: lru.Lesson, Require: []string{bad}}).Check() == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestATieBreakThatTheCourseWouldFailGetsANote(t *testing.T) {
	t.Parallel()
	for option, wantNote := range map[string]bool{"last-created": true, "first-by-name": false} {
		var model catalog.Model
		model.Readings[lesson.Ties], _ = lesson.Ties.FindOption(option)
		graded := mustGrade(t, acting(lru.Lesson, model), Options{Lesson: lru.Lesson})
		if graded.Verdict != report.Pass || (len(graded.Notes) == 1) != wantNote {
			t.Errorf("%s: %s, notes %q", option, graded.Verdict, graded.Notes)
		}
	}
}

func TestTheLessonIsFoundFromTheProgram(t *testing.T) {
	t.Parallel()
	for want, subject := range map[*lesson.Lesson]*fake{
		expiry.Lesson: lacking([]string{"PUT", "MAXKEYS"}, "+OK\r\n"),
		lru.Lesson:    lacking([]string{"PUT"}, "-ERR unknown command 'PUT'\r\n"), ttl.Lesson: acting(ttl.Lesson, catalog.Model{}),
	} {
		if graded := mustGrade(t, subject, Options{}); graded.Lesson != string(want.Name) || graded.Verdict != report.Pass {
			t.Errorf("want %s, got %s %s", want, graded.Lesson, graded.Verdict)
		}
	}
	early := lacking([]string{"PUT", "MAXKEYS", "NOW", "LIST", "EXPIRE-COUNT"}, "-ERR unknown command\r\n")
	if graded := mustGrade(t, early, Options{}); !strings.Contains(strings.Join(graded.Notes, ""), "The lru lesson comes next") {
		t.Errorf("notes %q", graded.Notes)
	}
	if graded := mustGrade(t, early, Options{Lesson: ttl.Lesson}); !strings.Contains(strings.Join(graded.Notes, ""), "the course build-redis") {
		t.Errorf("notes %q", graded.Notes)
	}
	silent := &fake{answer: func(commands) program.Observation { return program.Observation{} }}
	if graded := mustGrade(t, silent, Options{}); graded.Verdict != report.Fail || len(graded.Notes) == 0 {
		t.Errorf("a silent program: %s, notes %q\n%s", graded.Verdict, graded.Notes, describe(graded))
	}
}
