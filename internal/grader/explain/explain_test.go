package explain_test

import (
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/testkit/fake"
)

func explained(t *testing.T, l *lesson.Lesson, subject fake.Program, text string) report.Finding {
	t.Helper()
	runner := subject.Runner(t.Context(), l)
	r := runner.Score(l.Dialect.Script(text))
	if !r.Wrong() {
		t.Fatalf("%s goes right", text)
	}
	c := explain.Case{Run: r, Mismatch: r.Verdict.Mismatch, Runner: runner, Present: l.Commands()}
	return c.Finding(c.Inspect()).Render()
}

func TestAWrongReplyIsToldInALearnersWords(t *testing.T) {
	for _, test := range []struct {
		l                    *lesson.Lesson
		mistake, script      string
		heading, why, store  string
		diverges, contrastAt int
	}{
		{
			ttl.Lesson, "keeps-old-deadline", "PUT a 1 5; PUT a 2; TTL a", "An overwrite leaves a key that dies although it should live on.",
			"its old deadline was cleared", "a now has 5 s left; in a correct store it has no deadline", 2, 2,
		},
		{
			lru.Lesson, "read-no-touch", "MAXKEYS 2; SET a 1; WAIT 1000; SET b 2; WAIT 1000; GET a; SET c 3; GET a", "After a read, the store evicts the wrong key.",
			"b was evicted: last used at 1 s, before a at 2 s", "your store evicted a; b should have gone", 7, 6,
		},
		{
			lru.Lesson, "evicts-early", "MAXKEYS 2; SET a 1; SET b 2; GET a", "The store evicts although it has room.",
			"there was room for it", "your store now holds b; a correct one holds a and b", 3, 3,
		},
		{expiry.Lesson, "nx-sees-dead", "SET a 1 EX 5; WAIT 9000; SET a 2 NX", "SET NX refuses to replace a dead key.", "a died at 5 s", "", 3, 1},
		{ttl.Lesson, "list-shows-dead", "PUT a 1 5; NOW 9; LIST", "LIST shows a dead key.", "it will die at 5 s", "", 3, 1},
		{ttl.Lesson, "missing-as-minus-two", "TTL a", "For a missing key, TTL answers -2 instead of <nil>.", "No key named a", "", 1, 1},
	} {
		f := explained(t, test.l, fake.Making(test.l, test.mistake), test.script)
		if f.Message != test.heading || !strings.Contains(f.Why, test.why) || !strings.Contains(f.Divergence, test.store) ||
			f.Diverges != test.diverges || f.ContrastLine != test.contrastAt {
			t.Errorf("%s: %+v", test.mistake, f)
		}
	}
}

func TestWithNoProgramNothingIsSaidOfItsStore(t *testing.T) {
	runner := run.None(ttl.Lesson)
	r := runner.Judge(dialect.Plain.Script("PUT a 1 5; PUT a 2; TTL a"), program.Observation{Stdout: "OK\nOK\n5\n"})
	c := explain.Case{Run: r, Mismatch: r.Verdict.Mismatch, Runner: runner}
	if f := c.Finding(c.Inspect()).Render(); f.Line != 3 || f.Diverges != 0 || f.Contrast != "" || f.Why == "" {
		t.Errorf("%+v", f)
	}
}
