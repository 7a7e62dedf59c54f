package grade

import (
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grade/catalog"
	"github.com/mayfly-kv/mayfly/internal/grade/scored"
)

func kinds(report *Report) string {
	var found []string
	for _, f := range report.Findings {
		found = append(found, strings.Join(append([]string{string(f.Kind)}, f.Candidates...), ":"))
	}
	return strings.Join(found, " ")
}

func TestASlipOfFormatFailsAndTheLogicIsStillNamed(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		lesson         engine.Lesson
		old, with, got string
	}{
		{engine.LRU, "\r\n", "\n", "\n"},
		{engine.LRU, "\r\n", "\r\r\n", "\r\r\n"},
		{engine.LRU, "$1\r", "$3\r", "$3"},
		{engine.LRU, "$16\r\nkeys:0,maxkeys:0", "$18\r\nkeys:0,maxkeys:0\r\n", "$18"},
		{engine.LRU, "+OK", "debug: done\n+OK", "debug"},
		{engine.TTL, "<nil>", "None", "None"},
		{engine.TTL, "\n", "\n> ", "> "},
		{engine.TTL, "-1\n", "-1.0\n", "-1.0"},
	} {
		model := modelOf("keeps-old-deadline")
		program := &fake{answer: func(script scored.Script) Observation {
			printed := strings.ReplaceAll(model.Output(test.lesson, script), test.old, test.with)
			if test.got == "> " {
				printed = "> " + printed
			}
			return Observation{Stdout: printed}
		}}
		report := mustGrade(t, program, Options{Lesson: test.lesson})
		if f := report.Findings; kinds(report) != "format mistake:keeps-old-deadline" ||
			!strings.Contains(f[0].Got, test.got) || strings.Count(f[0].Script, "\n") > 4 {
			t.Errorf("%q for %q:\n%s", test.with, test.old, describe(report))
		}
	}
}

// stopsAt ends in some way at a sweep that finds a dead key. If it buffers, its earlier replies are lost.
func stopsAt(ending Ending, buffers bool) *fake {
	return &fake{answer: func(script scored.Script) (seen Observation) {
		store := engine.New(engine.Options{})
		for _, args := range script {
			reply := store.Do(args...)
			if args[0] == "EXPIRE-COUNT" && reply.Int > 0 {
				if seen.Ending, seen.Stderr = ending, "changed size during iteration\n"; buffers {
					seen.Stdout = ""
				}
				break
			}
			seen.Stdout += string(reply.Append(nil, engine.TTL))
		}
		return seen
	}}
}

func TestAFaultIsTracedToItsCommand(t *testing.T) {
	t.Parallel()
	for ending, kind := range map[Ending]Kind{Crashed: KindCrash, TimedOut: KindTimeout, Flooded: KindOutputLimit} {
		for _, buffers := range []bool{false, true} {
			report := mustGrade(t, stopsAt(ending, buffers), Options{Lesson: engine.TTL, Parallel: 1})
			f := report.Findings[0]
			if kinds(report) != string(kind) || f.Line != 3 || !strings.HasSuffix(f.Script, "EXPIRE-COUNT\n") ||
				!strings.Contains(f.Detail, "iteration") || statusOf(report, "clock") != Pass {
				t.Errorf("%s, buffering %v:\n%s", kind, buffers, describe(report))
			}
		}
	}
}

func TestEndingBadlyAfterTheLastReply(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		model  catalog.Model
		ending Ending
		want   string
	}{
		{catalog.Model{}, Crashed, ""},
		{modelOf("silent-now"), Crashed, "mistake:silent-now"},
		{catalog.Model{}, TimedOut, "timeout"},
	} {
		program := &fake{answer: func(script scored.Script) Observation {
			return Observation{Stdout: test.model.Output(engine.TTL, script), Ending: test.ending, Stderr: "EOFError\n"}
		}}
		report := mustGrade(t, program, Options{Lesson: engine.TTL})
		if kinds(report) != test.want || test.want == "" && !strings.Contains(strings.Join(report.Notes, ""), "EOFError") {
			t.Errorf("want %q: notes %q\n%s", test.want, report.Notes, describe(report))
		}
	}
}

func TestMissingRepliesAreNotBlamedOnACrashAtTheEnd(t *testing.T) {
	t.Parallel()
	program := &fake{answer: func(script scored.Script) Observation {
		seen, store := Observation{Ending: Crashed, Stderr: "EOFError\n"}, engine.New(engine.Options{Lesson: engine.LRU})
		for _, args := range script {
			if reply := store.Do(args...); args[0] != "MAXKEYS" {
				seen.Stdout += string(reply.Append(nil, engine.LRU))
			}
		}
		return seen
	}}
	report := mustGrade(t, program, Options{Lesson: engine.LRU})
	if kinds(report) != "unexplained" || !strings.HasPrefix(report.Findings[0].Rule, "MAXKEYS") || strings.Count(report.Findings[0].Script, "\n") > 3 {
		t.Error(describe(report))
	}
}

func TestAProgramThatOnlyHangsIsSoonGivenUp(t *testing.T) {
	t.Parallel()
	program := &fake{answer: func(scored.Script) Observation { return Observation{Ending: TimedOut} }}
	report := mustGrade(t, program, Options{Lesson: engine.LRU, Parallel: 1})
	if kinds(report) != "timeout" || program.runs.Load() > 5 || report.Findings[0].Line != 1 || report.Score != 0 {
		t.Errorf("%d runs, score %v:\n%s", program.runs.Load(), report.Score, describe(report))
	}
}

func TestTiesThatVaryAreNondeterministic(t *testing.T) {
	t.Parallel()
	calls := map[string]uint8{}
	program := &fake{answer: func(script scored.Script) Observation {
		var model catalog.Model
		calls[script.String()]++
		model.Readings[catalog.Ties] = calls[script.String()] % 5
		return Observation{Stdout: model.Output(engine.LRU, script)}
	}}
	report := mustGrade(t, program, Options{Lesson: engine.LRU, Parallel: 1})
	if kinds(report) != "nondeterministic" || strings.Count(report.Findings[0].Script, "\n") > 12 {
		t.Error(describe(report))
	}
}

func TestWindowsLineEndingsAndAChangingListOrderPassWithNotes(t *testing.T) {
	t.Parallel()
	calls := map[string]uint8{}
	program := &fake{answer: func(script scored.Script) Observation {
		var model catalog.Model
		calls[script.String()]++
		model.Readings[catalog.ListOrder] = calls[script.String()] % 2
		return Observation{Stdout: strings.ReplaceAll(model.Output(engine.TTL, script), "\n", "\r\n")}
	}}
	if report := mustGrade(t, program, Options{Lesson: engine.TTL, Parallel: 1}); report.Verdict != Pass || len(report.Notes) != 2 {
		t.Errorf("notes %q\n%s", report.Notes, describe(report))
	}
}

func TestABuildFailureFailsEveryCheck(t *testing.T) {
	report := BuildFailure(Options{Lesson: engine.TTL}, "main.c:1: error")
	if kinds(report) != "build" || report.Score != 0 || !slices.Contains(report.Findings[0].Checks, "ttl-overwrite") {
		t.Errorf("%+v", report)
	}
}
