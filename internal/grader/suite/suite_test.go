package suite

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// store is a program in the test's own process. It lacks INCR, and crashes on BOOM.
type store struct {
	lesson *lesson.Lesson
	model  catalog.Model
}

func (s store) Run(_ context.Context, input string, _ time.Duration) (seen program.Observation, err error) {
	commands, err := dialect.RESP.Parse(input)
	m := catalog.Start(s.lesson, s.model)
	for _, args := range dialect.RESP.Commands(commands) {
		switch args[0] {
		case "BOOM":
			seen.Ending, seen.Detail, seen.Stderr = program.Crashed, "exit status 1", "boom\n"
			return seen, nil
		case "INCR":
			seen.Stdout += s.lesson.Dialect.Spell(engine.Reply{Kind: engine.Error, Text: "ERR unknown command 'INCR'"})
		default:
			seen.Stdout += s.lesson.Dialect.Spell(m.Do(args...))
		}
	}
	return seen, err
}

func gradeCase(t *testing.T, text string) (*report.Report, error) {
	c, err := check.ParseCase("own.txtar", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return grade.Grade(t.Context(), store{lesson: c.Lesson}, grade.Options{Seed: 1, Cases: []*check.Case{c}, Driver: Driver})
}

func TestTestscriptDecidesTheCheck(t *testing.T) {
	const two = "-- two --\nPUT b 1\nPUT a 2\nLIST\n"
	const one = "-- one --\nSET a 1\n"
	for text, want := range map[string]report.Status{
		"lesson ttl\nrun two\ncmp stdout sorted\n! stdout '<nil>'\n" + two + "-- sorted --\nOK\nOK\na=2\nb=1\n": report.Pass,
		"lesson ttl\nrun two\ncmp stdout other\n" + two + "-- other --\nOK\n":                                   report.Fail,
		"\ufeffLesson ttl\r\n  RUN two\r\n! Stdout a=2\r\n" + two:                                               report.Fail,
		"lesson ttl\ncheck two\nstdout -count=2 OK\n" + two:                                                     report.Pass,
		"lesson ttl\n! check two\n" + two:                                                                       report.Fail,
		"lesson ttl\n! run it\nstderr boom\n-- it --\nBOOM\n":                                                   report.Pass,
		"lesson ttl\nrun it\n-- it --\nBOOM\n":                                                                  report.Fail,
		"lesson ttl\n[!has:DELETE] skip\n[has:FLY] stdout never\nrun two\n" + two:                               report.Pass,
		"lesson lru\n[!has:INCR] skip 'needs INCR'\nrun one\n" + one:                                            report.Skip,
		"lesson lru\n[has:del] run one\nunix2dos ok\ncmp stdout ok\n" + one + "-- ok --\n+OK\n":                 report.Pass,
		"lesson lru\n[has:INCR] check one\n" + one:                                                              report.Skip,
	} {
		graded, err := gradeCase(t, text)
		if err != nil {
			t.Fatalf("%q: %v", text, err)
		}
		own := graded.Checks[slices.IndexFunc(graded.Checks, func(c report.Check) bool { return c.Name == "own" })]
		explained := len(graded.Findings) == 1 && slices.Equal(graded.Findings[0].Checks, []string{"own"})
		if own.Status != want || explained != (want == report.Fail) || strings.Contains(own.Log, "FAIL: own.txtar:") != explained {
			t.Errorf("%q: want %s, got %+v with %+v", text, want, own, graded.Findings)
		}
	}
}

func TestASlipInACaseCostsNoMarks(t *testing.T) {
	for line, want := range map[string]string{
		"cmp stdout":         "line 3: usage",
		"cmp stdout nothing": "no such file",
		"stdout '('":         "error parsing regexp",
		"[hass:DEL] stop":    "has:COMMAND",
	} {
		if _, err := gradeCase(t, "lesson ttl\nrun it\n"+line+"\n-- it --\nGET a\n"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", line, want, err)
		}
	}
}

func TestThePagesDirectPathGivesTheSameReports(t *testing.T) {
	for _, l := range lessons.All {
		for _, model := range []catalog.Model{{}, catalog.Mistakes(l)[0].Model()} {
			var reports []string
			for _, driver := range []check.Driver{nil, Driver} {
				graded, err := grade.Grade(t.Context(), store{l, model}, grade.Options{Lesson: l, Seed: 1, Driver: driver})
				if err != nil {
					t.Fatal(err)
				}
				text, _ := json.Marshal(graded)
				reports = append(reports, string(text))
			}
			if reports[0] != reports[1] || strings.Contains(reports[0], `"verdict":"pass"`) != (model.Mistakes == nil) {
				t.Errorf("directly:\n%s\nthrough testscript:\n%s", reports[0], reports[1])
			}
		}
	}
}
