package grade

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

func kinds(graded *report.Report) string {
	var found []string
	for _, f := range graded.Findings {
		found = append(found, strings.Join(append([]string{string(f.Kind)}, f.Candidates...), ":"))
	}
	return strings.Join(found, " ")
}

func TestASlipOfFormatFailsAndTheLogicIsStillNamed(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		l              *lesson.Lesson
		old, with, got string
	}{
		{lru.Lesson, "\r\n", "\n", "\n"},
		{lru.Lesson, "\r\n", "\r\r\n", "\r\r\n"},
		{lru.Lesson, "$1\r", "$3\r", "$3"},
		{lru.Lesson, "$16\r\nkeys:0,maxkeys:0", "$18\r\nkeys:0,maxkeys:0\r\n", "$18"},
		{lru.Lesson, "+OK", "debug: done\n+OK", "debug"},
		{ttl.Lesson, "<nil>", "None", "None"},
		{ttl.Lesson, "\n", "\n> ", "> "},
		{ttl.Lesson, "-1\n", "-1.0\n", "-1.0"},
	} {
		model := modelOf("keeps-old-deadline")
		subject := &fake{answer: func(script commands) program.Observation {
			printed := strings.ReplaceAll(outputOf(model, test.l, script), test.old, test.with)
			if test.got == "> " {
				printed = "> " + printed
			}
			return program.Observation{Stdout: printed}
		}}
		graded := mustGrade(t, subject, Options{Lesson: test.l})
		if f := graded.Findings; kinds(graded) != "format mistake:keeps-old-deadline" ||
			!strings.Contains(f[0].Got, test.got) || strings.Count(f[0].Script, "\n") > 4 {
			t.Errorf("%q for %q:\n%s", test.with, test.old, describe(graded))
		}
	}
}

// stopsAt ends in some way at a sweep that finds a dead key. If it buffers, its earlier replies are lost.
func stopsAt(ending program.Ending, buffers bool) *fake {
	return &fake{answer: func(script commands) (seen program.Observation) {
		store := engine.New(engine.Options{})
		for _, args := range script {
			reply := store.Do(args...)
			if args[0] == "EXPIRE-COUNT" && reply.Int > 0 {
				if seen.Ending, seen.Stderr = ending, "changed size during iteration\n"; buffers {
					seen.Stdout = ""
				}
				break
			}
			seen.Stdout += ttl.Lesson.Dialect.Spell(reply)
		}
		return seen
	}}
}

func TestAFaultIsTracedToItsCommand(t *testing.T) {
	t.Parallel()
	for ending, kind := range map[program.Ending]report.Kind{program.Crashed: report.KindCrash, program.TimedOut: report.KindTimeout, program.Flooded: report.KindOutputLimit} {
		for _, buffers := range []bool{false, true} {
			graded := mustGrade(t, stopsAt(ending, buffers), Options{Lesson: ttl.Lesson, Parallel: 1})
			f := graded.Findings[0]
			if kinds(graded) != string(kind) || f.Line != 3 || !strings.HasSuffix(f.Script, "EXPIRE-COUNT\n") ||
				!strings.Contains(f.Detail, "iteration") || statusOf(graded, "clock") != report.Pass {
				t.Errorf("%s, buffering %v:\n%s", kind, buffers, describe(graded))
			}
		}
	}
}

func TestAFaultInACommandThatPrintsNothingIsNotBlamedOnTheNext(t *testing.T) {
	t.Parallel()
	for ending, kind := range map[program.Ending]report.Kind{program.Crashed: report.KindCrash, program.TimedOut: report.KindTimeout} {
		subject := &fake{answer: func(script commands) (seen program.Observation) {
			if i := slices.IndexFunc(script, func(args []string) bool { return args[0] == "LIST" }); i >= 0 {
				script, seen.Ending = script[:i], ending
			}
			seen.Stdout = outputOf(catalog.Model{}, ttl.Lesson, script)
			return seen
		}}
		graded := mustGrade(t, subject, Options{Lesson: ttl.Lesson, Parallel: 1})
		if f := graded.Findings[0]; kinds(graded) != string(kind) || !strings.HasSuffix(f.Script, "LIST\n") ||
			!strings.HasSuffix(f.Message, " at LIST.") || graded.Progress["PUT"] == graded.Progress["LIST"] {
			t.Errorf("%s:\n%s", kind, describe(graded))
		}
	}
}

func TestEndingBadlyAfterTheLastReply(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		model  catalog.Model
		ending program.Ending
		want   string
	}{
		{catalog.Model{}, program.Crashed, ""},
		{modelOf("silent-now"), program.Crashed, "mistake:silent-now"},
		{catalog.Model{}, program.TimedOut, "timeout"},
	} {
		subject := &fake{answer: func(script commands) program.Observation {
			return program.Observation{Stdout: outputOf(test.model, ttl.Lesson, script), Ending: test.ending, Stderr: "EOFError\n"}
		}}
		graded := mustGrade(t, subject, Options{Lesson: ttl.Lesson})
		if kinds(graded) != test.want || test.want == "" && !strings.Contains(strings.Join(graded.Notes, ""), "EOFError") {
			t.Errorf("want %q: notes %q\n%s", test.want, graded.Notes, describe(graded))
		}
	}
}

func TestMissingRepliesAreNotBlamedOnACrashAtTheEnd(t *testing.T) {
	t.Parallel()
	subject := &fake{answer: func(script commands) program.Observation {
		seen, store := program.Observation{Ending: program.Crashed, Stderr: "EOFError\n"}, lru.Lesson.NewStore()
		for _, args := range script {
			if reply := store.Do(args...); args[0] != "MAXKEYS" {
				seen.Stdout += lru.Lesson.Dialect.Spell(reply)
			}
		}
		return seen
	}}
	graded := mustGrade(t, subject, Options{Lesson: lru.Lesson})
	if kinds(graded) != "unexplained" || graded.Findings[0].Message != "MAXKEYS prints nothing." || strings.Count(graded.Findings[0].Script, "\n") > 3 {
		t.Error(describe(graded))
	}
}

func TestAProgramThatOnlyHangsIsSoonGivenUp(t *testing.T) {
	t.Parallel()
	subject := &fake{answer: func(commands) program.Observation { return program.Observation{Ending: program.TimedOut} }}
	graded := mustGrade(t, subject, Options{Lesson: lru.Lesson, Parallel: 1})
	waited := time.Duration(subject.allowed.Load())
	if kinds(graded) != "timeout" || waited > 5*program.DefaultTimeout || graded.Findings[0].Line != 1 || graded.Score != 0 {
		t.Errorf("waited %s, score %v:\n%s", waited, graded.Score, describe(graded))
	}
}

func TestTiesThatVaryAreNondeterministic(t *testing.T) {
	t.Parallel()
	calls := map[string]uint8{}
	subject := &fake{answer: func(script commands) program.Observation {
		var model catalog.Model
		calls[text(script)]++
		model.Readings[lesson.Ties] = calls[text(script)] % 5
		return program.Observation{Stdout: outputOf(model, lru.Lesson, script)}
	}}
	graded := mustGrade(t, subject, Options{Lesson: lru.Lesson, Parallel: 1})
	if kinds(graded) != "nondeterministic" || strings.Count(graded.Findings[0].Script, "\n") > 12 {
		t.Error(describe(graded))
	}
}

func TestWindowsLineEndingsAndAChangingListOrderPassWithNotes(t *testing.T) {
	t.Parallel()
	calls := map[string]uint8{}
	subject := &fake{answer: func(script commands) program.Observation {
		var model catalog.Model
		calls[text(script)]++
		model.Readings[lesson.ListOrder] = calls[text(script)] % 2
		return program.Observation{Stdout: strings.ReplaceAll(outputOf(model, ttl.Lesson, script), "\n", "\r\n")}
	}}
	if graded := mustGrade(t, subject, Options{Lesson: ttl.Lesson, Parallel: 1}); graded.Verdict != report.Pass || len(graded.Notes) != 2 {
		t.Errorf("notes %q\n%s", graded.Notes, describe(graded))
	}
}

func TestABuildFailureFailsEveryCheck(t *testing.T) {
	graded := BuildFailure(Options{Lesson: ttl.Lesson}, "main.c:1: error")
	if kinds(graded) != "build" || graded.Score != 0 || !slices.Contains(graded.Findings[0].Checks, "ttl-overwrite") {
		t.Errorf("%+v", graded)
	}
}
