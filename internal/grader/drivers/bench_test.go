package drivers_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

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

// BenchmarkCache gives the time from a source to its report, with no places, in starts of a driver that only makes the cache.
// The targets are 25 starts to pass a correct cache and 60 to explain a wrong one.
func BenchmarkCache(b *testing.B) {
	correct := []fault{{name: "linked.py"}, {name: "timed.py"}, {name: "leetcode.js"}, {name: "timers.js"}}
	for i, f := range slices.Concat(correct, faults) {
		if filepath.Ext(f.name) == ".go" {
			continue
		}
		b.Run(fmt.Sprint(i, "/", f.name, "/", f.want), func(b *testing.B) {
			path := filepath.Join(files{f.name: sample(b, f.name, f.edit...)}.write(b), f.name)
			driven, graded := gradeFile(b, path, false)
			start := medianTime(21, func() { _, _ = driven.Run(b.Context(), "NEW 1 0\n", program.DefaultTimeout) })
			took := medianTime(5*b.N, func() { _, graded = gradeFile(b, path, false) })
			if (graded.Verdict == report.Pass) != (f.want == "") {
				b.Fatal(text(graded))
			}
			b.ReportMetric(float64(took), "ns/op")
			b.ReportMetric(float64(took)/float64(start), "starts")
		})
	}
}

// BenchmarkBesideFastCheck gives the same JavaScript caches to Mayfly, and to fast-check with a model. A folder with a number holds a wrong one.
func BenchmarkBesideFastCheck(b *testing.B) {
	paths, _ := filepath.Glob("testdata/peer/*/*")
	for _, path := range paths {
		folder := filepath.Base(filepath.Dir(path))
		family, _, _ := strings.Cut(folder, "-")
		path, _ = filepath.Abs(path)
		for side, fails := range map[string]func(*testing.B) bool{
			"mayfly": func(b *testing.B) bool {
				_, graded := gradeFile(b, path, false)
				return graded.Verdict == report.Fail
			},
			"fast-check": func(b *testing.B) bool {
				return exec.CommandContext(b.Context(), "node", "testdata/peer/model.mjs", family, path).Run() != nil
			},
		} {
			b.Run(side+"/"+folder, func(b *testing.B) {
				caught := 0.0
				for b.Loop() {
					if fails(b) {
						caught = 1
					}
				}
				if caught > 0 && folder == family {
					b.Fatal("a correct cache failed")
				}
				b.ReportMetric(caught, "caught")
			})
		}
	}
}
