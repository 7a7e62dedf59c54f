package process

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// Repeater runs one script after another in a program that stays up, and that forgets each by itself.
// It is safe for concurrent use: each run under way has a server to itself.
//
// A server reads each script as one line of JSON. It prints the run's output, and then endOfRun and a line of
// JSON with the error that ended the run, or "". It answers an empty script at once. A run that ends in any other way gives ErrNotForked.
type Repeater struct {
	Server *Process

	mu   sync.Mutex
	idle []*repeating
}

const endOfRun = '\x02'

type repeating struct {
	scripts, output *os.File
	stop            func()
	isUp            bool
}

// Run is Process.Run in a server.
func (r *Repeater) Run(ctx context.Context, script string, limit time.Duration) (seen program.Observation, err error) {
	server, err := r.take()
	if err != nil {
		return seen, err
	}
	// The server's start is no part of a run's time.
	if !server.isUp {
		if seen, err = server.run(ctx, "", program.DefaultTimeout); err != nil || seen.Ending != program.Exited {
			server.stop()
			return seen, cmp.Or(err, ErrNotForked)
		}
		server.isUp = true
	}
	if seen, err = server.run(ctx, script, limit); err == nil && seen.Ending != program.TimedOut {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.idle = append(r.idle, server)
	}
	return seen, err
}

// run stops the server unless it answers.
func (server *repeating) run(ctx context.Context, script string, limit time.Duration) (seen program.Observation, err error) {
	answered := make(chan struct{})
	var readErr error
	go func() {
		defer close(answered)
		go func() { _ = json.NewEncoder(server.scripts).Encode(script) }() // the reading shows a server that has gone
		output := bufio.NewReader(io.LimitReader(server.output, program.MaxOutput))
		if seen.Stdout, readErr = output.ReadString(endOfRun); readErr == nil {
			line, _ := output.ReadBytes('\n')
			readErr = json.Unmarshal(line, &seen.Stderr)
		}
	}()
	clock := startStopwatch()
	timedOut := outlasts(ctx, clock, limit, answered, nil)
	if timedOut || ctx.Err() != nil {
		server.stop()
	}
	<-answered
	seen.Stdout, seen.Elapsed = strings.TrimSuffix(seen.Stdout, string(endOfRun)), clock.read()
	switch {
	case timedOut:
		seen.Ending = program.TimedOut
		return seen, nil
	case readErr != nil || ctx.Err() != nil:
		server.stop()
		return seen, cmp.Or(ctx.Err(), ErrNotForked)
	case seen.Stderr != "":
		seen.Ending, seen.Detail = program.Crashed, ExitOf(1).String()
	}
	return seen, nil
}

func (r *Repeater) take() (*repeating, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if last := len(r.idle) - 1; last >= 0 {
		server := r.idle[last]
		r.idle = r.idle[:last]
		return server, nil
	}
	input, scripts, inputErr := os.Pipe()
	output, printed, outputErr := os.Pipe()
	defer input.Close()
	defer printed.Close()
	server, err := &repeating{scripts: scripts, output: output}, cmp.Or(inputErr, outputErr)
	var started *run
	if err == nil {
		started, err = r.Server.startRun([]*os.File{input, printed, printed})
	}
	if err != nil {
		scripts.Close()
		output.Close()
		return nil, err
	}
	go func() { _, _ = started.wait() }() // a plain run will show what went wrong
	server.stop = sync.OnceFunc(func() {
		started.end()
		scripts.Close()
		output.Close()
	})
	return server, nil
}

// Close ends the servers. No run may be under way.
func (r *Repeater) Close() {
	for _, server := range r.idle {
		server.stop()
	}
}
