package proof

import (
	"context"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// counted hides the program's recorder, so a grade finds no places.
type counted struct {
	built           *record.Built
	runs, quickRuns atomic.Int64
}

func (c *counted) Run(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	c.runs.Add(1)
	return c.built.Run(ctx, script, limit)
}

func (c *counted) RunQuickly(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	c.quickRuns.Add(1)
	return c.built.RunQuickly(ctx, script, limit)
}

func medianTime(times int, do func()) time.Duration {
	took := make([]time.Duration, times)
	for i := range took {
		began := time.Now()
		do()
		took[i] = time.Since(began)
	}
	slices.Sort(took)
	return took[times/2]
}

// BenchmarkGrade gives the time of a grade in starts of the same Python program on empty input.
// The targets are 25 starts to pass a correct program and 60 to explain a wrong one.
func BenchmarkGrade(b *testing.B) {
	sources := map[string]string{}
	for _, v := range variants(b) {
		sources[v.Name] = v.Source
	}
	for _, each := range []struct{ file, variant string }{
		{"ttl/scan.py", ""}, {"lru/stamps.py", ""}, {"lru/ordered.py", ""},
		{"ttl/scan.py", "keeps-old-deadline"}, {"ttl/scan.py", "three-named-checks"}, {"ttl/scan.py", "times-compared-as-text"},
		{"lru/stamps.py", "evicts-late"}, {"lru/stamps.py", "four-published-lru-mistakes"}, {"lru/stamps.py", "stamps-compared-as-text"},
	} {
		name, want, target := "pass/"+each.file, report.Pass, 25.0
		if each.variant != "" {
			name, want, target = "diagnose/"+each.variant, report.Fail, 60
		}
		b.Run(name, func(b *testing.B) {
			subject := &counted{built: build(b, Solution{File: each.file}).(*record.Built)}
			if each.variant != "" {
				built, err := Build(b.Context(), b.TempDir(), each.file, sources[each.variant])
				if err != nil {
					b.Fatal(err)
				}
				defer built.Close()
				subject.built = built
			}
			start := medianTime(21, func() {
				if _, err := subject.Run(b.Context(), "", program.DefaultTimeout); err != nil {
					b.Fatal(err)
				}
			})
			var graded *report.Report
			took := medianTime(5*b.N, func() {
				subject.runs.Store(0)
				subject.quickRuns.Store(0)
				graded = gradeOf(b, subject, LessonOf(each.file), *seed)
			})
			if graded.Verdict != want {
				b.Fatalf("the verdict is %s:\n%s", graded.Verdict, Describe(graded))
			}
			b.ReportMetric(float64(took), "ns/op")
			b.ReportMetric(float64(took)/float64(start), "starts")
			b.ReportMetric(target, "starts-allowed")
			b.ReportMetric(float64(subject.runs.Load()), "runs")
			b.ReportMetric(float64(subject.quickRuns.Load()), "quick-runs")
			b.ReportMetric(float64(graded.Commands), "commands")
		})
	}
}
