package grade

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// without is a model that passes over some commands in silence.
func without(l *lesson.Lesson, model catalog.Model, absent ...string) *fake {
	return &fake{answer: func(script commands) program.Observation {
		known := slices.DeleteFunc(slices.Clone(script), func(args []string) bool {
			return slices.Contains(absent, args[0]) || !slices.Contains(l.Commands(), args[0])
		})
		return program.Observation{Stdout: outputOf(model, l, known)}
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
	silent := func(commands) program.Observation { return program.Observation{} }
	for _, test := range []struct {
		want, source string
		answer       func(commands) program.Observation
	}{
		{"ends without printing anything", "for line in sys.stdin: pass", silent},
		{"defines the class Cache, but reads no commands", "class Cache:\n  pass", silent},
		{"only the first line", "", func(script commands) program.Observation {
			return program.Observation{Stdout: outputOf(catalog.Model{}, lru.Lesson, script[:min(1, len(script))])}
		}},
		{"before it prints anything", "", func(commands) program.Observation {
			return program.Observation{Ending: program.Crashed, Detail: "exit status 1", Stderr: "no module named redis"}
		}},
		{"listens on port 6379", "", func(commands) program.Observation {
			return program.Observation{Ending: program.TimedOut, Listening: 6379}
		}},
		{"WAIT really sleeps", "", func(script commands) program.Observation {
			m := catalog.Start(lru.Lesson, catalog.Model{})
			for _, args := range script {
				m.Do(args...)
			}
			if slept := time.Duration(m.Now()) * time.Millisecond; slept < program.DefaultTimeout {
				return program.Observation{Stdout: outputOf(catalog.Model{}, lru.Lesson, script), Elapsed: slept}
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
	subject := &fake{answer: func(script commands) (seen program.Observation) {
		store := lru.Lesson.NewStore()
		for _, args := range script {
			if name, keyed := dialect.KeyOf(args); keyed {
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
	subject := &fake{answer: func(script commands) program.Observation {
		at := slices.IndexFunc(script, func(args []string) bool { return args[0] == "SET" })
		if at < 0 {
			return program.Observation{Stdout: outputOf(catalog.Model{}, lru.Lesson, script)}
		}
		return program.Observation{Stdout: outputOf(catalog.Model{}, lru.Lesson, script[:at]), Ending: program.Crashed, Stderr: "ValueError: min()"}
	}}
	graded := mustGrade(t, subject, Options{})
	if graded.Lesson != "lru" || kinds(graded) != "crash" || !strings.Contains(graded.Findings[0].Detail, "ValueError") {
		t.Errorf("lesson %s:\n%s", graded.Lesson, describe(graded))
	}
}

func TestAFaultMakesNoMissingCommandSeemPresent(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	for _, test := range []struct{ faulty, reply, missing string }{
		{"EXPIRE", ":7\r\n", "TTL"},
		{"EXPIRE", ":7\r\n", "PTTL"},
		{"LPUSH", ":2\r\n", "LLEN"},
		{"RPUSH", ":2\r\n", "LLEN"},
		{"HSET", "$1\r\nv\r\n", "HGET"},
	} {
		subject := &fake{answer: func(script commands) (seen program.Observation) {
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

func TestBrokenIsNotMissing(t *testing.T) {
	t.Parallel()
	for broken, alter := range map[string]func(args []string) []string{
		"DEL":    func(args []string) []string { return []string{"EXISTS", args[1]} },
		"EXPIRE": func(args []string) []string { return []string{"EXISTS", args[1]} },
		"TYPE":   func([]string) []string { return []string{"ECHO", "string"} },
		"SET-EX": func(args []string) []string { return slices.Concat(args[:3], []string{"PX"}, args[4:]) },
		"SET-NX": func(args []string) []string { return append(args[:3], "GET") },
	} {
		graded := mustGrade(t, altered(expiry.Lesson, catalog.Model{}, func(_ *catalog.Machine, args []string) []string {
			if dialect.Is(args, broken) {
				return alter(args)
			}
			return args
		}), Options{Lesson: expiry.Lesson})
		// Nobody requires the command, so the program scores as if it lacked it.
		if graded.Verdict != report.Fail || graded.Progress[broken] != report.Wrong || graded.Score != 1 {
			t.Errorf("%s is %s, and the score %v:\n%s", broken, graded.Progress[broken], graded.Score, describe(graded))
		}
	}
}

func TestACommandThatCrashesIsNotMissing(t *testing.T) {
	t.Parallel()
	subject := &fake{answer: func(script commands) program.Observation {
		at := slices.IndexFunc(script, func(args []string) bool { return args[0] == "PERSIST" })
		if at < 0 {
			return program.Observation{Stdout: outputOf(catalog.Model{}, expiry.Lesson, script)}
		}
		return program.Observation{Ending: program.Crashed, Detail: "exit status 1", Stderr: "KeyError"}
	}}
	if graded := mustGrade(t, subject, Options{Lesson: expiry.Lesson}); kinds(graded) != "crash" || graded.Progress["PERSIST"] != report.Wrong {
		t.Errorf("%v\n%s", graded.Progress, describe(graded))
	}
}

func TestAnOptionThatIsIgnoredGetsAWarning(t *testing.T) {
	t.Parallel()
	graded := mustGrade(t, altered(expiry.Lesson, catalog.Model{}, func(_ *catalog.Machine, args []string) []string {
		return slices.DeleteFunc(args, func(word string) bool { return word == "XX" })
	}), Options{Lesson: expiry.Lesson})
	if graded.Verdict != report.Pass || len(graded.Warnings) != 1 || !strings.Contains(graded.Warnings[0].Message, "SET … XX") || !strings.Contains(graded.Untested, "XX") {
		t.Errorf("%+v", graded)
	}
}

func TestAReplyIsNeverGivenToAnotherCommand(t *testing.T) {
	t.Parallel()
	for want, reply := range map[string]func(command, right string) string{
		"PUT prints nothing.": func(command, right string) string { return map[bool]string{false: right}[command == "PUT"] },
		"LIST is missing.": func(command, right string) string {
			if !slices.Contains(ttl.Lesson.Required, command) || command == "LIST" {
				return "ERR unknown command\n"
			}
			return right
		},
	} {
		subject := &fake{answer: func(script commands) (seen program.Observation) {
			store := ttl.Lesson.NewStore()
			for _, args := range script {
				seen.Stdout += reply(args[0], ttl.Lesson.Dialect.Spell(store.Do(args...)))
			}
			return seen
		}}
		if graded := mustGrade(t, subject, Options{Lesson: ttl.Lesson}); len(graded.Findings) != 1 || !strings.Contains(graded.Findings[0].Message, want) {
			t.Errorf("want %q:\n%s", want, describe(graded))
		}
	}
}

func TestALoopThatPrintsIsNoWrongReply(t *testing.T) {
	t.Parallel()
	subject := &fake{answer: func(script commands) program.Observation {
		at := slices.IndexFunc(script, func(args []string) bool { return args[0] == "LIST" })
		if at < 0 {
			return program.Observation{Stdout: outputOf(catalog.Model{}, ttl.Lesson, script)}
		}
		return program.Observation{Stdout: outputOf(catalog.Model{}, ttl.Lesson, script[:at]) + strings.Repeat("a=1\n", 900), Ending: program.TimedOut}
	}}
	if graded := mustGrade(t, subject, Options{Lesson: ttl.Lesson}); kinds(graded) != "timeout" || !strings.HasSuffix(graded.Findings[0].Message, " at LIST.") {
		t.Error(describe(graded))
	}
}

func TestACommandThatSeesNoKeyMakesNoIgnoredTTLSeemToWork(t *testing.T) {
	t.Parallel()
	for _, faulty := range []string{"DBSIZE", "EXISTS"} {
		subject := altered(lru.Lesson, catalog.Model{}, func(_ *catalog.Machine, args []string) []string {
			switch args[0] {
			case faulty:
				return []string{"EXISTS", "no-such-key"}
			case "SET":
				return args[:min(3, len(args))]
			}
			return args
		})
		graded := mustGrade(t, subject, Options{Lesson: lru.Lesson})
		if graded.Progress[faulty] != report.Wrong || graded.Progress["SET-EX"] == report.Wrong {
			t.Errorf("%s: %v\n%s", faulty, graded.Progress, describe(graded))
		}
	}
}
