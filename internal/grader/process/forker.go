package process

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// ErrNotForked says that a script needs a plain run.
var ErrNotForked = errors.New("the program cannot be run in a fork")

// Forker runs scripts in forks of a server that stays up, such as an interpreter with a program loaded.
// It is safe for concurrent use: each run under way has a server to itself. Only Linux has them.
//
// A server's standard streams are one socket. It sends 0 when it is ready. Each request carries the three
// streams of a run, and the answer is the run's exit status, or minus its signal.
// Once any server has exited or said anything else, every run gives ErrNotForked.
type Forker struct {
	// Server starts one. It is limited, isolated and ended like any program, with all its forks.
	Server *Process

	givenUp atomic.Bool
	idle    Pool
}

// Run is Process.Run in a fork.
func (f *Forker) Run(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	if f.givenUp.Load() {
		return program.Observation{}, ErrNotForked
	}
	seen, err := observe(ctx, script, limit, func(streams []*os.File) (*run, error) { return f.fork(ctx, streams) })
	if err != nil && ctx.Err() == nil {
		f.givenUp.Store(true)
		return seen, ErrNotForked
	}
	return seen, err
}

// Close ends the servers. No run may be under way.
func (f *Forker) Close() { f.idle.Close() }

func (f *Forker) fork(ctx context.Context, streams []*os.File) (_ *run, err error) {
	server := f.idle.take(f.Server)
	if server == nil {
		if server, err = f.startServer(ctx); err != nil {
			return nil, err
		}
	}
	server.line.sendFiles(streams)
	var answered atomic.Bool
	wait := func() (*Exit, error) {
		status, err := strconv.Atoi(server.line.awaitRun())
		answered.Store(err == nil)
		return ExitOf(status), err
	}
	end := func() {
		if answered.Load() {
			f.idle.keep(f.Server, server)
		} else {
			server.Stop()
		}
	}
	return &run{server.tree, wait, end}, nil
}

// startServer waits until the server is ready, so that its start is no part of a run's time.
func (f *Forker) startServer(ctx context.Context) (*Running, error) {
	line, serversEnd, err := newKeeperLine()
	if err != nil {
		return nil, err
	}
	started, err := f.Server.startRun([]*os.File{serversEnd, serversEnd, serversEnd})
	serversEnd.Close()
	if err != nil {
		line.Close()
		return nil, err
	}
	go func() {
		_, _ = started.wait() // a plain run will show what went wrong
		line.Close()
	}()
	server := &Running{launch: &launch{tree: started.tree, line: line}, stop: started.end}
	ctx, cancel := context.WithTimeout(ctx, program.DefaultTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { line.Close() })()
	if line.awaitRun() != "0" {
		server.Stop()
		return nil, cmp.Or(ctx.Err(), ErrNotForked)
	}
	return server, nil
}
