package proc

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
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
	mutex   sync.Mutex
	idle    []*forkServer
}

type forkServer struct {
	*run
	line *keeperLine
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
func (f *Forker) Close() {
	for server := f.takeIdle(); server != nil; server = f.takeIdle() {
		server.stop()
	}
}

func (f *Forker) fork(ctx context.Context, streams []*os.File) (_ *run, err error) {
	server := f.takeIdle()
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
		if !answered.Load() {
			server.stop()
			return
		}
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.idle = append(f.idle, server)
	}
	return &run{server.tree, wait, end}, nil
}

func (f *Forker) takeIdle() (server *forkServer) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if len(f.idle) > 0 {
		server, f.idle = f.idle[0], f.idle[1:]
	}
	return server
}

// startServer waits until the server is ready, so that its start is no part of a run's time.
func (f *Forker) startServer(ctx context.Context) (*forkServer, error) {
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
	server := &forkServer{started, line}
	ctx, cancel := context.WithTimeout(ctx, program.DefaultTimeout)
	defer cancel()
	defer context.AfterFunc(ctx, func() { line.Close() })()
	if line.awaitRun() != "0" {
		server.stop()
		return nil, cmp.Or(ctx.Err(), ErrNotForked)
	}
	return server, nil
}

func (s *forkServer) stop() {
	s.line.Close()
	s.end()
}

// ExitOf takes an exit status, or minus a signal.
func ExitOf(status int) *Exit {
	if status < 0 {
		return &Exit{-1, "signal: " + syscall.Signal(-status).String()}
	}
	return &Exit{status, "exit status " + strconv.Itoa(status)}
}
