package run_test

import (
	"slices"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/testkit/fake"
)

// printing answers as a correct store does, but with its own text for one kind of operation.
func printing(kind op.Kind, text string) fake.Program {
	return func(script op.Script) (seen program.Observation) {
		store := ttl.Lesson.NewStore()
		for _, o := range script {
			if reply := dialect.Plain.Spell(store.Do(dialect.Plain.Command(o)...)); o.Kind != kind {
				seen.Stdout += reply
			} else {
				seen.Stdout += text
			}
		}
		return seen
	}
}

func TestAReplyBelongsToTheCommandThatPrintedIt(t *testing.T) {
	for _, test := range []struct {
		subject     fake.Program
		script, got string
		line        int
	}{
		{printing(op.Set, ""), "LIST; PUT a 1; LIST", "", 2},
		{printing(op.List, "b=2\n"), "PUT a 1; LIST; PUT b 2", "b=2\n", 2},
		{printing(op.Now, ""), "NOW 1; PUT a 1; PUT b 2; GET a", "", 1},
	} {
		runner := test.subject.Runner(t.Context(), ttl.Lesson)
		first := runner.FirstWrong(runner.Score(dialect.Plain.Script(test.script)))
		if m := first.Verdict.Mismatch; m == nil || m.Index+1 != test.line || len(first.Script) != test.line || m.Got != test.got {
			t.Errorf("%s: %+v", test.script, m)
		}
	}
}

func TestAScriptIsRunOnce(t *testing.T) {
	runs := 0
	runner := fake.Program(func(op.Script) program.Observation {
		runs++
		return program.Observation{Stdout: "<nil>\n"}
	}).Runner(t.Context(), ttl.Lesson)
	script := op.Script{op.Read("a")}
	runner.Raw("GET a\n")
	if runner.Score(script) != runner.Try(script) || runs != 1 || runner.Again(script) == nil || runs != 2 {
		t.Errorf("%d runs", runs)
	}
}

func TestProbesGoOnAfterACrashInOneBatch(t *testing.T) {
	runs := 0
	runner := fake.Program(func(script op.Script) program.Observation {
		runs++
		at := slices.IndexFunc(script, func(o op.Op) bool { return o.Kind == op.Delete || o.Kind == op.Other && o.Words[0] != "SET" })
		if at < 0 {
			return fake.Making(lru.Lesson)(script)
		}
		return program.Observation{Stdout: fake.Making(lru.Lesson)(script[:at]).Stdout, Ending: program.Crashed}
	}).Runner(t.Context(), lru.Lesson)
	present, _ := probe.Commands(runner)
	if lacking := present.Lacks(slices.Concat(lru.Lesson.Optional, lru.Lesson.Earlier)); !slices.Equal(lacking, []string{"DEL"}) || runs > 9 {
		t.Errorf("%d runs found that it lacks %v", runs, lacking)
	}
}
