package record_test

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// BenchmarkTrace traces five scripts of twelve commands that share no prefix. The instrumented build is counted.
func BenchmarkTrace(b *testing.B) {
	var scripts []string
	for start := range 5 {
		scripts = append(scripts, fmt.Sprintf("NOW %d\nPUT a 1 5\nPUT b 2\nGET a\nTTL a\nNOW 50\nGET a\nLIST\nPUT c 3 1\nNOW 60\nGET c\nLIST\n", start))
	}
	for _, name := range []string{"heap.py", "map.js", "sorted.go", "linked.c", "index.cpp"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.StopTimer()
				built, err := record.Build(b.Context(), toolchain.Source{Entry: filepath.Join(testenv.Root(b), "testdata", "programs", "ttl", name), Alone: true})
				if err != nil {
					b.Fatal(err)
				}
				b.StartTimer()
				_, err = trace.New(built).TraceAll(b.Context(), scripts, time.Minute, trace.Options{})
				built.Close()
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
