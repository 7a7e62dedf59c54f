package diagnose_test

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/testkit/fake"
)

func diagnosed(t *testing.T, l *lesson.Lesson, runner *run.Runner) diagnose.Diagnosis {
	t.Helper()
	cases, err := check.Cases(l)
	if err != nil {
		t.Fatal(err)
	}
	checks, err := check.RunCases(check.Subject{Runner: runner, Present: l.Optional, Seed: check.DefaultSeed, StepDone: func() {}}, cases, nil)
	if err != nil {
		t.Fatal(err)
	}
	seen := readings.Of(runner, checks.Runs())
	g := diagnose.Graded{Lesson: l, Runner: runner, Present: l.Optional, OneReading: seen.Check(), Format: check.Format(checks.Runs()), Model: seen.Model()}
	g.Checks = checks.Add(g.OneReading, g.Format)
	return diagnose.Diagnose(g)
}

func names(d diagnose.Diagnosis) (names []string) {
	for _, finding := range d.Findings() {
		shown := finding.Render()
		names = append(names, append(shown.Candidates, string(shown.Kind))[0])
	}
	return slices.Sorted(slices.Values(names))
}

func clipsLongTTLs(o *op.Op) { o.TTL = min(o.TTL, 99*op.Second) }

func TestEachCauseGetsOneFinding(t *testing.T) {
	l := ttl.Lesson
	for want, subject := range map[string]fake.Program{
		"":                                 fake.Making(l),
		"keeps-old-deadline late-deadline": fake.Making(l, "keeps-old-deadline", "late-deadline"),
		"unexplained":                      fake.Making(l).Misreading(clipsLongTTLs),
		"list-shows-dead unexplained":      fake.Making(l, "list-shows-dead").Misreading(clipsLongTTLs),
	} {
		d := diagnosed(t, l, subject.Runner(t.Context(), l))
		if got := strings.Join(names(d), " "); got != want || d.More {
			t.Errorf("want %q, got %q", want, got)
		}
		for _, c := range d.Causes {
			if len(c.Script) > shrink.Short || len(c.Failed) == 0 || len(c.Wrong) == 0 {
				t.Errorf("%s: %+v", want, c)
			}
		}
	}
}

// unfaithful makes one more mistake in its cheap runs than in its plain ones.
type unfaithful struct{ cheapRuns atomic.Int64 }

func (*unfaithful) Run(_ context.Context, text string, _ time.Duration) (program.Observation, error) {
	script, err := dialect.Plain.Parse(text)
	return fake.Making(ttl.Lesson).Misreading(clipsLongTTLs)(script), err
}

func (u *unfaithful) RunQuickly(_ context.Context, text string, _ time.Duration) (program.Observation, error) {
	u.cheapRuns.Add(1)
	script, err := dialect.Plain.Parse(text)
	return fake.Making(ttl.Lesson, "missing-as-zero").Misreading(clipsLongTTLs)(script), err
}

func TestWhatOnlyACheapRunShowsIsNotReported(t *testing.T) {
	subject := new(unfaithful)
	runner := run.New(t.Context(), subject, run.Options{Limit: time.Second, Parallel: 1})
	runner.Lesson = ttl.Lesson
	d := diagnosed(t, ttl.Lesson, runner)
	if subject.cheapRuns.Load() == 0 || len(d.Causes) != 1 || !d.Causes[0].Script.HasDeadlines() {
		t.Errorf("%d cheap runs found %q", subject.cheapRuns.Load(), names(d))
	}
}
