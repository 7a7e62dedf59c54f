//go:build unix

package bench

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A shape writes a script whose size grows with n, of a kind that tempts an engine to scan.
type shape struct {
	name  string
	write func(w io.Writer, n int)
}

// each writes format n times, with the round's number for each %[1]d.
func each(w io.Writer, n int, format string) {
	for i := range n {
		fmt.Fprintf(w, format+"\n", i+1)
	}
}

var shapes = []shape{
	{"Evictions with every key at one tick", func(w io.Writer, n int) {
		fmt.Fprintln(w, "MAXKEYS", n)
		each(w, 2*n, "SET k%[1]d v")
	}},
	{"Keys touched in reverse at one tick, then evicted", func(w io.Writer, n int) {
		fmt.Fprintln(w, "MAXKEYS", n)
		each(w, n, "SET k%[1]d v")
		fmt.Fprintln(w, "WAIT 1")
		for i := n; i > 0; i-- {
			fmt.Fprintf(w, "GET k%d\n", i)
		}
		each(w, n, "SET new%[1]d v")
	}},
	{"A clock that jumps back and forth between evictions", func(w io.Writer, n int) {
		fmt.Fprintln(w, "MAXKEYS", n/2)
		each(w, n, "NOW %[1]d\nSET k%[1]d v\nNOW 0\nSET j%[1]d v")
	}},
	{"A sweep after each command", func(w io.Writer, n int) {
		each(w, n, "PUT k%[1]d v %[1]d\nEXPIRE-COUNT")
		each(w, n, "NOW %[1]d\nEXPIRE-COUNT")
	}},
	{"DBSIZE after each command", func(w io.Writer, n int) {
		each(w, n, "SET k%[1]d v EX %[1]d\nDBSIZE")
	}},
	{"A list pushed and popped at its head", func(w io.Writer, n int) {
		each(w, n, "LPUSH list %[1]d")
		each(w, n, "LPOP list\nLPUSH list %[1]d\nLPOP list")
	}},
	{"A hash and a set filled and emptied", func(w io.Writer, n int) {
		each(w, n, "HSET hash f%[1]d v\nSADD set m%[1]d")
		each(w, n, "HDEL hash f%[1]d\nSREM set m%[1]d")
	}},
	{"APPEND to one value", func(w io.Writer, n int) { each(w, n, "APPEND text %[1]d") }},
	{"volatile-lru with few deadlines", fewDeadlines("volatile-lru")},
	{"volatile-lfu with few deadlines", fewDeadlines("volatile-lfu")},
	{"volatile-random with few deadlines", fewDeadlines("volatile-random")},
	{"volatile-ttl with few deadlines", fewDeadlines("volatile-ttl")},
	{"KEYS with 30 stars, on many keys", func(w io.Writer, n int) {
		each(w, n, "SET "+strings.Repeat("a", 40)+"%[1]d v")
		fmt.Fprintln(w, "KEYS", strings.Repeat("*a", 30)+"b")
	}},
	{"KEYS with 30 stars, on one long key", func(w io.Writer, n int) {
		fmt.Fprintln(w, "SET", strings.Repeat("a", n), "v")
		each(w, 100, "KEYS "+strings.Repeat("*a", 30)+"%[1]d*")
	}},
}

func fewDeadlines(policy string) func(io.Writer, int) {
	return func(w io.Writer, n int) {
		fmt.Fprintf(w, "CONFIG SET maxmemory-policy %s\nMAXKEYS %d\n", policy, n+10)
		each(w, n, "SET k%[1]d v")
		each(w, n, "SET brief%[1]d v EX 100")
	}
}

func BenchmarkScaling(b *testing.B) {
	for _, s := range shapes {
		b.Run(s.name, func(b *testing.B) {
			compareSizes(b, 100_000, func(n int) cost {
				return run(b, scriptFile(b, func(w io.Writer) { s.write(w, n) }), mayfly, "run")
			})
		})
	}
	b.Run("A class", func(b *testing.B) { compareSizes(b, 3, func(n int) cost { return gradeClass(b, n) }) })
}

// compareSizes reports what ten times the work costs, as medians of three. A scan would make a ratio 100.
func compareSizes(b *testing.B, n int, measure func(n int) cost) {
	var times, memories []float64
	for range 3 {
		small, large := measure(n), measure(10*n)
		times = append(times, large.cpu.Seconds()/small.cpu.Seconds())
		memories = append(memories, float64(large.peakMemory)/float64(small.peakMemory))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times), "times-CPU")
	b.ReportMetric(median(memories), "times-memory")
}

func gradeClass(b *testing.B, n int) cost {
	solution, err := os.ReadFile("../examples/solutions/ttl/correct.py")
	must(b, err)
	folder := b.TempDir()
	for i := range n {
		unique := fmt.Appendf(nil, "%s\n# %s %d\n", solution, folder, i)
		must(b, os.WriteFile(filepath.Join(folder, fmt.Sprintf("learner%d.py", i)), unique, 0o644))
	}
	return run(b, os.DevNull, mayfly, "class", "--no-sandbox", "--lesson", "ttl", folder)
}
