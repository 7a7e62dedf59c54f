//go:build unix

package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	mayfly = "bin/mayfly"
	// rounds is how often a figure is taken, in turn with its peer's. The median is printed.
	rounds = 5
)

type cost struct {
	wall, cpu time.Duration
	peakBytes int64
}

// run feeds a file to a program, drops what it prints, and returns what that cost.
func run(input, program string, args ...string) (cost, error) {
	stdin, err := os.Open(input)
	if err != nil {
		return cost{}, err
	}
	defer stdin.Close()
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = stdin, os.Stderr
	start := time.Now()
	if err := cmd.Run(); err != nil {
		return cost{}, fmt.Errorf("%s: %w", cmd, err)
	}
	state := cmd.ProcessState
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	return cost{time.Since(start), state.UserTime() + state.SystemTime(), peak}, nil
}

func output(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	printed, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", cmd, err, printed)
	}
	return strings.TrimSpace(string(printed)), nil
}

func show(program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}

// writeFile streams, since Linux counts this process's peak memory into that of each child.
func writeFile(path string, write func(io.Writer)) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(file)
	write(buffered)
	return errors.Join(buffered.Flush(), file.Close())
}

// inTurn takes each measurement once per round, so that a busy moment weighs on all alike,
// and returns their medians.
func inTurn(measurements ...func() (float64, error)) ([]float64, error) {
	samples := make([][]float64, len(measurements))
	for range rounds {
		for i, measure := range measurements {
			sample, err := measure()
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]float64, len(samples))
	for i := range samples {
		medians[i] = median(samples[i])
	}
	return medians, nil
}

func median[T cmp.Ordered](samples []T) T {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

func header(columns ...string) {
	fmt.Printf("| %s |\n%s|\n", strings.Join(columns, " | "), strings.Repeat("|---", len(columns)))
}

func verdict(target string, holds bool) string {
	if holds {
		return target + ": holds"
	}
	return target + ": MISSED"
}
