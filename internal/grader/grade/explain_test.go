package grade

import (
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

func TestAWrongVictimIsExplainedWithoutAName(t *testing.T) {
	t.Parallel()
	graded := mustGrade(t, altered(lru.Lesson, catalog.Model{}, evictsSecondOldest), Options{Lesson: lru.Lesson})
	f := graded.Findings[0]
	if f.Divergence != "your store evicted b; a should have gone" || dialect.Words(f.Script)[f.Diverges-1][1] != "c" ||
		f.Contrast == "" || !strings.Contains(f.Why, "a was evicted") || len(f.Held) == 0 {
		t.Errorf("%+v", f)
	}
}

func TestWhatIsLeftOddInAScriptIsSaidToMatter(t *testing.T) {
	t.Parallel()
	losesZero := func(_ *catalog.Machine, args []string) []string {
		if args[0] == "PUT" && args[2] == "0" {
			return []string{"DELETE", args[1]}
		}
		return args
	}
	graded := mustGrade(t, altered(ttl.Lesson, catalog.Model{}, losesZero), Options{})
	if f := graded.Findings; len(f) != 1 || !strings.HasPrefix(f[0].Script, "PUT a 0\n") || !strings.Contains(strings.Join(f[0].Conditions, ""), "only when the value is 0") {
		t.Error(describe(graded))
	}
}

func TestAQuirkAndAKnownMistakeAreTwoFindings(t *testing.T) {
	t.Parallel()
	typeOfMissing := func(m *catalog.Machine, args []string) []string {
		if _, stored := m.Key(args[len(args)-1]); args[0] == "TYPE" && !stored {
			return []string{"GET", args[1]}
		}
		return args
	}
	graded := mustGrade(t, altered(lru.Lesson, modelOf("incr-clears-ttl"), typeOfMissing), Options{})
	if kinds(graded) != "mistake:incr-clears-ttl unexplained" || slices.Contains(graded.Findings[1].Checks, "writes-keep-deadline") {
		t.Error(describe(graded))
	}
}

func TestExpiryIsCheckedThroughGetAlone(t *testing.T) {
	t.Parallel()
	graded := mustGrade(t, without(expiry.Lesson, modelOf("read-renews-deadline"), "TTL", "PTTL", "EXISTS"), Options{Lesson: expiry.Lesson})
	if kinds(graded) != "mistake:read-renews-deadline" {
		t.Error(describe(graded))
	}
}

func TestABugBeyondTheLessonOnlyWarns(t *testing.T) {
	t.Parallel()
	cutsValues := func(_ *catalog.Machine, args []string) []string {
		if args[0] == "PUT" {
			args[2] = args[2][:min(len(args[2]), 255)]
		}
		return args
	}
	graded := mustGrade(t, altered(ttl.Lesson, catalog.Model{}, cutsValues), Options{})
	if graded.Score != 1 || len(graded.Warnings) != 1 || !strings.Contains(graded.Warnings[0].Message, "300 bytes") {
		t.Errorf("%+v", graded)
	}
}

func TestOneStallChangesNothing(t *testing.T) {
	t.Parallel()
	for _, stalled := range []int64{1, 2, 4, 7, 20} {
		var runs atomic.Int64
		subject := &fake{answer: func(script commands) program.Observation {
			if runs.Add(1) == stalled {
				return program.Observation{Ending: program.TimedOut}
			}
			return program.Observation{Stdout: outputOf(catalog.Model{}, lru.Lesson, script)}
		}}
		graded := mustGrade(t, subject, Options{Parallel: 1})
		if graded.Verdict != report.Pass || graded.Lesson != "lru" || graded.Tally().Skipped > 0 {
			t.Errorf("run %d stalled: %s on %s\n%s", stalled, graded.Verdict, graded.Lesson, describe(graded))
		}
	}
}

func TestNoTieExcusesAnImpossibleReply(t *testing.T) {
	t.Parallel()
	script := dialect.Words("MAXKEYS 10")
	for _, name := range "abcdefghijklmnopqrst" {
		script = append(script, []string{"SET", string(name), "1"})
	}
	before := outputOf(catalog.Model{}, lru.Lesson, script)
	ten := lru.Lesson.Dialect.Spell(engine.Reply{Kind: engine.Integer, Int: 10})
	for reply, want := range map[string]report.Status{ten: report.Pass, ":20\r\n": report.Fail, "banana\r\n": report.Fail} {
		graded, err := Transcript(nil, text(script)+"DBSIZE\n", before+reply)
		if err != nil || graded.Verdict != want {
			t.Errorf("%q: %+v, %v", reply, graded, err)
		}
	}
}
