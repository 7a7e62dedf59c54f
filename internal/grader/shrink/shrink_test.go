package shrink_test

import (
	"slices"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/testkit/fake"
)

func wrongReply(r *run.Run) int {
	if !r.Wrong() {
		return 0
	}
	return r.WrongIndex() + 1
}

func TestALongScriptComesDownToTheLinesThatMatter(t *testing.T) {
	for mistake, want := range map[string]string{
		"evicts-late":   "MAXKEYS 1; SET a 1; SET b 2; DBSIZE",
		"read-no-touch": "MAXKEYS 2; SET a 1; WAIT 1000; SET b 2; WAIT 1000; GET a; SET c 3; GET b",
	} {
		l := lru.Lesson
		runner := fake.Making(l, mistake).Runner(t.Context(), l)
		long := slices.Concat(l.Generate("limits", 3, "", 700, nil)...)
		test := shrink.OnProgram(runner, func(op.Script) bool { return true }, wrongReply)
		short, oddities := shrink.Plain(shrink.Script(long, test), test)
		if len(short) > len(l.Dialect.Script(want)) || !runner.Score(short).Wrong() || oddities != nil || short.Keys()[0] != "a" {
			t.Errorf("%s: want as short as %s, got %v and\n%s", mistake, want, oddities, l.Dialect.Text(short))
		}
	}
}

func TestAStartIsTakenOnlyIfItShowsTheFaultToo(t *testing.T) {
	script := dialect.Plain.Script("LIST; PUT a 1; NOW 5; GET b")
	// The test blames the first line, and is wrong about that.
	short := shrink.Script(script, shrink.Test{Shows: func(script op.Script) op.Script {
		if !script.Has(op.Set) {
			return nil
		}
		return script[:1]
	}})
	if got := dialect.Plain.Text(short); got != "PUT a 1\n" {
		t.Errorf("got %q", got)
	}
}

func TestWhatCannotBeMadePlainIsAnOddity(t *testing.T) {
	losesZero := fake.Making(ttl.Lesson).Misreading(func(o *op.Op) {
		if o.Value == "0" {
			o.Value = "lost"
		}
	})
	test := shrink.OnProgram(losesZero.Runner(t.Context(), ttl.Lesson), func(op.Script) bool { return true }, wrongReply)
	plain, oddities := shrink.Plain(dialect.Plain.Script("PUT Zed 0 977; GET Zed"), test)
	if got := dialect.Plain.Text(plain); got != "PUT a 0\nGET a\n" || len(oddities) != 1 || oddities[0].What != "the value is 0" {
		t.Errorf("got %q, %+v", got, oddities)
	}
}

func TestAScriptThatWillNotComeDownIsGivenUp(t *testing.T) {
	long, tests := slices.Concat(ttl.Lesson.Generate("crowd", 1, "", 700, nil)...), 0
	short := shrink.Script(long, shrink.Test{Shows: func(script op.Script) op.Script {
		if tests++; len(script) < len(long) {
			return nil
		}
		return script
	}})
	if !short.Equal(long) || tests > 300 {
		t.Errorf("%d tests left %d lines", tests, len(short))
	}
}
