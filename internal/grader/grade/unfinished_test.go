package grade

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// without is a model that passes over some commands in silence.
func without(l *lesson.Lesson, model catalog.Model, commands ...string) *fake {
	return &fake{answer: func(script scored.Script) program.Observation {
		known := slices.DeleteFunc(slices.Clone(script), func(args []string) bool {
			return slices.Contains(commands, args[0]) || !slices.Contains(l.Commands(), args[0])
		})
		return program.Observation{Stdout: model.Output(l, known)}
	}}
}

func TestAMissingCommandHidesNoOtherMistake(t *testing.T) {
	t.Parallel()
	graded := mustGrade(t, without(ttl.Lesson, modelOf("keeps-old-deadline"), "LIST", "EXPIRE-COUNT"), Options{})
	if kinds(graded) != "missing mistake:keeps-old-deadline" || graded.Findings[0].Message != "LIST and EXPIRE-COUNT are missing." || graded.Next != "Write LIST." {
		t.Errorf("next %q\n%s", graded.Next, describe(graded))
	}
	for command, want := range map[string]report.Progress{"LIST": report.Missing, "PUT": report.Wrong, "GET": report.Works} {
		if graded.Progress[command] != want {
			t.Errorf("%s is %q, want %s", command, graded.Progress[command], want)
		}
	}
}

func TestAProgramThatAnswersNoScriptGetsOneFinding(t *testing.T) {
	t.Parallel()
	silent := func(scored.Script) program.Observation { return program.Observation{} }
	for _, test := range []struct {
		want, source string
		answer       func(scored.Script) program.Observation
	}{
		{"ends without printing anything", "for line in sys.stdin: pass", silent},
		{"defines the class Cache, but reads no commands", "class Cache:\n  pass", silent},
		{"only the first line", "", func(script scored.Script) program.Observation {
			return program.Observation{Stdout: catalog.Model{}.Output(lru.Lesson, script[:min(1, len(script))])}
		}},
		{"before it prints anything", "", func(scored.Script) program.Observation {
			return program.Observation{Ending: program.Crashed, Detail: "exit status 1", Stderr: "no module named redis"}
		}},
		{"listens on port 6379", "", func(scored.Script) program.Observation {
			return program.Observation{Ending: program.TimedOut, Listening: 6379}
		}},
		{"WAIT really sleeps", "", func(script scored.Script) program.Observation {
			m := catalog.Start(lru.Lesson, catalog.Model{})
			for _, args := range script {
				m.Do(args...)
			}
			if slept := time.Duration(m.Now()) * time.Millisecond; slept < program.DefaultTimeout {
				return program.Observation{Stdout: catalog.Model{}.Output(lru.Lesson, script), Elapsed: slept}
			}
			return program.Observation{Ending: program.TimedOut}
		}},
	} {
		graded := mustGrade(t, &fake{answer: test.answer}, Options{Lesson: lru.Lesson, Source: test.source})
		if len(graded.Findings) != 1 || !strings.Contains(graded.Findings[0].Message, test.want) {
			t.Errorf("want %q:\n%s", test.want, describe(graded))
		}
	}
}

func TestTheRealClockIsBlamedOnlyIfTheSourceReadsIt(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]bool{"deadline = time.time() + ttl": true, "deadline = now + ttl": false} {
		graded := mustGrade(t, acting(ttl.Lesson, modelOf("clock-stands-still")), Options{Source: source})
		if len(graded.Findings) != 1 || strings.Contains(graded.Findings[0].Message, "real clock") != want {
			t.Errorf("%s:\n%s", source, describe(graded))
		}
	}
}

func TestADebugPrintIsASlipAndNoOptionalCommand(t *testing.T) {
	t.Parallel()
	subject := &fake{answer: func(script scored.Script) (seen program.Observation) {
		store := lru.Lesson.NewStore()
		for _, args := range script {
			if name, keyed := scored.Key(args); keyed {
				seen.Stdout += name + "\n"
			}
			if !slices.Contains(lru.Lesson.Required, args[0]) {
				args = []string{"NONE"}
			}
			seen.Stdout += lru.Lesson.Dialect.Spell(store.Do(args[:min(len(args), 3)]...))
		}
		return seen
	}}
	graded := mustGrade(t, subject, Options{})
	if kinds(graded) != "format" || graded.Progress["DEL"] != report.Missing || graded.Progress["EXISTS"] != report.Missing {
		t.Errorf("%v\n%s", graded.Progress, describe(graded))
	}
}

func TestACrashInSetIsReportedUnderItsLesson(t *testing.T) {
	t.Parallel()
	subject := &fake{answer: func(script scored.Script) program.Observation {
		at := slices.IndexFunc(script, func(args []string) bool { return args[0] == "SET" })
		if at < 0 {
			return program.Observation{Stdout: catalog.Model{}.Output(lru.Lesson, script)}
		}
		return program.Observation{Stdout: catalog.Model{}.Output(lru.Lesson, script[:at]), Ending: program.Crashed, Stderr: "ValueError: min()"}
	}}
	graded := mustGrade(t, subject, Options{})
	if graded.Lesson != "lru" || kinds(graded) != "crash" || !strings.Contains(graded.Findings[0].Detail, "ValueError") {
		t.Errorf("lesson %s:\n%s", graded.Lesson, describe(graded))
	}
}

func TestAFaultMakesNoMissingCommandSeemPresent(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ faulty, reply, missing string }{
		{"EXPIRE", ":7\r\n", "TTL"},
		{"EXPIRE", ":7\r\n", "PTTL"},
		{"LPUSH", ":2\r\n", "LLEN"},
		{"RPUSH", ":2\r\n", "LLEN"},
		{"HSET", "$1\r\nv\r\n", "HGET"},
	} {
		subject := &fake{answer: func(script scored.Script) (seen program.Observation) {
			store := lru.Lesson.NewStore()
			for _, args := range script {
				if args[0] == test.missing {
					args = []string{"NONE"}
				}
				reply := lru.Lesson.Dialect.Spell(store.Do(args...))
				if args[0] == test.faulty {
					reply = test.reply
				}
				seen.Stdout += reply
			}
			return seen
		}}
		graded := mustGrade(t, subject, Options{Lesson: lru.Lesson})
		if graded.Progress[test.faulty] != report.Wrong || graded.Progress[test.missing] == report.Wrong {
			t.Errorf("%+v: %v\n%s", test, graded.Progress, describe(graded))
		}
	}
}

func TestAStoppedClockMakesNoMissingOptionSeemPresent(t *testing.T) {
	t.Parallel()
	for known, missing := range map[string]string{"EX": "SET-PX", "PX": "SET-EX"} {
		subject := &fake{answer: func(script scored.Script) (seen program.Observation) {
			store := expiry.Lesson.NewStore()
			for _, args := range script {
				switch {
				case args[0] == "WAIT":
					args = []string{"WAIT", "0"}
				case args[0] == "SET" && len(args) == 5:
					args = []string{"SET", args[1], args[2], known, args[4]}
				}
				seen.Stdout += expiry.Lesson.Dialect.Spell(store.Do(args...))
			}
			return seen
		}}
		graded := mustGrade(t, subject, Options{Lesson: expiry.Lesson})
		if kinds(graded) != "mistake:clock-stands-still" || graded.Progress[missing] != report.Missing {
			t.Errorf("with %s alone: %v\n%s", known, graded.Progress, describe(graded))
		}
	}
}
