//go:build unix

package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	smallSize = 100_000
	// A scan would make the ratio 100. Cache misses and a logarithm push a linear job somewhat past 10.
	linearEnough = 20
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
	{"`DBSIZE` after each command", func(w io.Writer, n int) {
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
	{"`APPEND` to one value", func(w io.Writer, n int) { each(w, n, "APPEND text %[1]d") }},
	{"`volatile-lru` with few deadlines", fewDeadlines("volatile-lru")},
	{"`volatile-lfu` with few deadlines", fewDeadlines("volatile-lfu")},
	{"`volatile-random` with few deadlines", fewDeadlines("volatile-random")},
	{"`volatile-ttl` with few deadlines", fewDeadlines("volatile-ttl")},
	{"`KEYS` with 30 stars, on many keys", func(w io.Writer, n int) {
		each(w, n, "SET "+strings.Repeat("a", 40)+"%[1]d v")
		fmt.Fprintln(w, "KEYS", strings.Repeat("*a", 30)+"b")
	}},
	{"`KEYS` with 30 stars, on one long key", func(w io.Writer, n int) {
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

func measureScaling(scratch string) error {
	header("Shape", "CPU at n = 100,000", "At ten times", "Ratio", "Peak memory", "At ten times", "Ratio", "Target")
	script := filepath.Join(scratch, "shape")
	for _, s := range shapes {
		err := compareSizes(s.name, smallSize, func(n int) (cost, error) {
			if err := writeFile(script, func(w io.Writer) { s.write(w, n) }); err != nil {
				return cost{}, err
			}
			return typicalCost(func() (cost, error) { return run(script, mayfly, "run") })
		})
		if err != nil {
			return err
		}
	}
	return compareSizes("`mayfly class`, with n = 3 submissions", 3, func(n int) (cost, error) { return gradeClass(scratch, n) })
}

func compareSizes(name string, n int, measure func(n int) (cost, error)) error {
	small, err := measure(n)
	if err != nil {
		return err
	}
	large, err := measure(10 * n)
	if err != nil {
		return err
	}
	timeRatio, memoryRatio := large.cpu.Seconds()/small.cpu.Seconds(), float64(large.peakBytes)/float64(small.peakBytes)
	fmt.Printf("| %s | %d ms | %d ms | %.1f | %d MiB | %d MiB | %.1f | %s |\n", name,
		small.cpu.Milliseconds(), large.cpu.Milliseconds(), timeRatio, small.peakBytes>>20, large.peakBytes>>20, memoryRatio,
		verdict(fmt.Sprint("under ", linearEnough), max(timeRatio, memoryRatio) < linearEnough))
	return nil
}

func typicalCost(measure func() (cost, error)) (cost, error) {
	var cpus []time.Duration
	var peaks []int64
	for range 3 {
		c, err := measure()
		if err != nil {
			return cost{}, err
		}
		cpus, peaks = append(cpus, c.cpu), append(peaks, c.peakBytes)
	}
	return cost{cpu: median(cpus), peakBytes: median(peaks)}, nil
}

func gradeClass(scratch string, n int) (cost, error) {
	solution, err := os.ReadFile("examples/solutions/ttl/correct.py")
	if err != nil {
		return cost{}, err
	}
	folder, err := os.MkdirTemp(scratch, "class")
	if err != nil {
		return cost{}, err
	}
	for i := range n {
		unique := fmt.Appendf(nil, "%s\n# %s %d\n", solution, folder, i)
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("learner%d.py", i)), unique, 0o644); err != nil {
			return cost{}, err
		}
	}
	return run(os.DevNull, mayfly, "class", "--no-sandbox", "--lesson", "ttl", folder)
}
