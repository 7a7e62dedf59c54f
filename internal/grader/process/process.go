// Package process starts programs, limits their time and output, and ends all that they start.
// It is the only package of the product that starts a process. Package sandbox supplies the Isolation.
package process

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// drainTime bounds the wait for a pipe that something outside the process tree holds open.
const drainTime = 2 * time.Second

// LeftMemory is the Detail of a run that InMemory has ended.
const LeftMemory = "signal: bad system call"

// Process is a program.Program that starts a command for each run. It is safe for concurrent use.
type Process struct {
	Argv []string
	Env  []string // added to InheritedEnv
	Dir  string
	// Fresh gives each run an empty folder of its own under Dir, so that files which
	// the program saves reach neither the learner's folder nor the next run.
	Fresh bool
	// InMemory ends the program, with LeftMemory, before it connects to anything or changes a file.
	// It guards against accidents, and only where keeper.CanConfine says so.
	InMemory bool
	// Stdin, if set, is the standard input of a program that is started to stay.
	Stdin *os.File
	// Isolation is nil for a process that has the user's rights.
	Isolation Isolation
	// FindLack, if set, implements Lack.
	FindLack func(output string) error
}

// Lack returns an error if what the program printed as it failed shows that the machine is to blame.
func (p *Process) Lack(output string) error {
	if p.FindLack == nil {
		return nil
	}
	return p.FindLack(output)
}

// Run implements program.Program. When it returns, the program and all that it started have been ended.
func (p *Process) Run(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	if len(p.Argv) == 0 {
		return program.Observation{}, errors.New("no command to run")
	}
	seen, err := observe(ctx, script, limit, p.startRun)
	if err == nil && seen.Ending == program.Crashed {
		err = p.Lack(seen.Stderr)
	}
	return seen, err
}

// observe makes one run of whatever start puts on the three streams.
func observe(ctx context.Context, script string, limit time.Duration, start func(streams []*os.File) (*run, error)) (program.Observation, error) {
	if err := ctx.Err(); err != nil {
		return program.Observation{}, err
	}
	streams, err := connect(script)
	if err != nil {
		return program.Observation{}, err
	}
	defer streams.close()
	started, err := start(streams.childs)
	streams.closeChildEnds()
	if err != nil {
		return program.Observation{}, err
	}
	seen, err := supervise(ctx, started, streams, limit)
	return seen, cmp.Or(ctx.Err(), err)
}

// run is a run in progress.
type run struct {
	tree *tree
	// wait returns how the program ended. Its error is the machine's fault.
	wait func() (*Exit, error)
	// end kills what is left of it, and tidies up.
	end func()
}

func (p *Process) startRun(streams []*os.File) (*run, error) {
	if p.Isolated() {
		return p.startIsolated(streams)
	}
	l, err := p.preparePlain()
	if err != nil {
		return nil, err
	}
	if err := l.start(streams[0], streams[1], streams[2]); err != nil {
		return nil, err
	}
	exited := make(chan struct{})
	wait := func() (*Exit, error) {
		defer close(exited)
		exit, _ := l.wait()
		return exit, nil
	}
	end := func() {
		l.tree.end()
		<-exited
		l.tidy()
	}
	return &run{l.tree, wait, end}, nil
}

// supervise waits for the first reason to stop, ends the tree, and collects what it printed.
func supervise(ctx context.Context, r *run, streams *streams, limit time.Duration) (program.Observation, error) {
	var exit *Exit
	var waitErr, fault error
	exited := make(chan struct{})
	go func() {
		exit, waitErr = r.wait()
		close(exited)
	}()

	var seen program.Observation
	clock := startStopwatch()
	timedOut := outlasts(ctx, clock, limit, exited, streams.overflow)
	seen.Elapsed = clock.read()
	select {
	case <-exited:
		fault = waitErr
		if exit.Code != 0 {
			seen.Ending, seen.Detail = program.Crashed, exit.String()
		}
		streams.wait(keeper.LingerTime)
	default:
		if timedOut {
			seen.Ending, seen.Listening = program.TimedOut, r.tree.listeningPort()
		}
	}

	r.end()
	<-exited
	streams.wait(drainTime)
	streams.close()
	<-streams.drained

	seen.Stdout, seen.Stderr = streams.stdout.text.String(), streams.stderr.text.String()
	for _, s := range []*capture{&streams.stderr, &streams.stdout} {
		if s.flooded {
			seen.Ending, seen.Detail = program.Flooded, s.name
		}
	}
	return seen, fault
}

// outlasts waits for a run to end, overflow or be cancelled, and reports whether the limit came first.
func outlasts(ctx context.Context, clock *stopwatch, limit time.Duration, exited, overflow <-chan struct{}) bool {
	for clock.read() < limit {
		select {
		case <-clock.lap(limit):
			continue
		case <-exited:
		case <-overflow:
		case <-ctx.Done():
		}
		return false
	}
	return true
}

// StartError words the failure to start a program.
func StartError(subject string, err error) error {
	if errors.Is(err, exec.ErrNotFound) || errors.Is(err, os.ErrNotExist) {
		if _, statErr := os.Stat(subject); statErr == nil && !strings.ContainsAny(subject, `/\`) {
			return fmt.Errorf("no such program on PATH: %s (for the file in this folder, write ./%[1]s)", subject)
		}
		return fmt.Errorf("no such program: %s", subject)
	}
	return fmt.Errorf("cannot start %s: %w", subject, err)
}
