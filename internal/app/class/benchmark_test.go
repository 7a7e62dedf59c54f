package class_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/class"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/suite"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// BenchmarkClass grades Python submissions, of both lessons and a third of them wrong, as `mayfly class`
// does without isolation and then with it. Two sizes show how time and memory grow.
func BenchmarkClass(b *testing.B) {
	testenv.Need(b, "python3", "apt-get install python3")
	for _, size := range []int{20, 200} {
		var plain float64
		b.Run(fmt.Sprint(size, "/plain"), func(b *testing.B) { plain = timeClass(b, size, nil) })
		b.Run(fmt.Sprint(size, "/isolated"), func(b *testing.B) {
			testenv.NeedIsolation(b)
			sandbox, err := sandbox.New(b.Context(), sandbox.DefaultMemory)
			if err != nil {
				b.Fatal(err)
			}
			if isolated := timeClass(b, size, sandbox); plain > 0 {
				b.ReportMetric(isolated/plain, "x-plain") // the target is at most 1.25
			}
		})
	}
}

func timeClass(b *testing.B, size int, sandbox *sandbox.Sandbox) (seconds float64) {
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	folder, wrong := submissions(b, size)
	var peak uint64
	options := class.Options{
		Settings: course.Settings{Options: grade.Options{Seed: grade.DefaultSeed, Timeout: time.Minute, Driver: suite.Driver}, Sandbox: sandbox},
		Jobs:     runtime.GOMAXPROCS(0),
		Progress: func(int, int) {
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			peak = max(peak, memory.Sys)
		},
	}
	for b.Loop() {
		results, err := class.Grade(b.Context(), folder, options)
		if err != nil {
			b.Fatal(err)
		}
		results.Forget()
		if results.Failed != wrong || results.Passed != size-wrong {
			b.Fatalf("%d passed and %d failed, but %d are wrong", results.Passed, results.Failed, wrong)
		}
	}
	seconds = b.Elapsed().Seconds() / float64(b.N)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(seconds, "s")
	b.ReportMetric(float64(peak)/(1<<20), "MiB")
	return seconds
}

func submissions(b *testing.B, size int) (folder string, wrong int) {
	folder = b.TempDir()
	for i := range size {
		name := "correct.py"
		if i%3 == 0 {
			name = "wrong.py"
			wrong++
		}
		source, err := os.ReadFile(filepath.Join(testenv.Root(b), "examples", "solutions", []string{"ttl", "lru"}[i%2], name))
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, fmt.Sprintf("student-%03d.py", i)), source, 0o644)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	return folder, wrong
}
