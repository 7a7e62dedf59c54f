//go:build unix

// Package bench holds the benchmarks of docs/performance.md that start other programs.
// Run them through `make bench`, which builds what they measure.
package bench

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"
)

const mayfly = "../bin/mayfly"

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

type cost struct {
	wall, cpu  time.Duration
	peakMemory int64 // in the system's own unit
}

// run feeds a file to a program, drops what it prints, and returns what that cost.
func run(b *testing.B, input, program string, args ...string) cost {
	stdin, err := os.Open(input)
	must(b, err)
	defer stdin.Close()
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = stdin, os.Stderr
	start := time.Now()
	must(b, cmd.Run())
	state := cmd.ProcessState
	return cost{time.Since(start), state.UserTime() + state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss}
}

// scriptFile streams to disk, since Linux counts this process's peak memory into that of each child.
func scriptFile(b *testing.B, write func(io.Writer)) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "script"))
	must(b, err)
	defer file.Close()
	buffered := bufio.NewWriter(file)
	write(buffered)
	must(b, buffered.Flush())
	return file.Name()
}

func median[T cmp.Ordered](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}
