package process

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
)

// Running is a program that stays up until it is stopped.
type Running struct {
	*launch
	exited chan struct{}
	stop   func()
	output tail
	// These two are set before exited is closed.
	exit       *Exit
	unreported bool
}

// Start starts the program and leaves it running.
func (p *Process) Start() (*Running, error) {
	if len(p.Argv) == 0 {
		return nil, errors.New("no command to run")
	}
	return p.start(keeper.Serve)
}

// start takes the keeper's mode, for a process that is isolated.
func (p *Process) start(mode string) (_ *Running, err error) {
	stdin := p.Stdin
	if stdin == nil {
		if stdin, err = os.Open(os.DevNull); err != nil {
			return nil, err
		}
		defer stdin.Close()
	}
	output, programsOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer programsOutput.Close()
	r := &Running{exited: make(chan struct{})}
	drained := make(chan struct{})
	go func() {
		_, _ = io.Copy(&r.output, output) // any error is the end of the stream
		output.Close()
		close(drained)
	}()
	if p.Isolated() {
		r.launch, err = p.prepareIsolated(mode)
	} else {
		r.launch, err = p.preparePlain()
	}
	if err == nil {
		err = r.start(stdin, programsOutput, programsOutput)
	}
	if err != nil {
		return nil, err
	}
	go func() {
		r.exit, r.unreported = r.wait()
		select {
		case <-drained:
		case <-time.After(keeper.LingerTime):
		}
		close(r.exited)
	}()
	r.stop = sync.OnceFunc(func() {
		r.dismissKeeper()
		r.tree.end()
		<-r.exited
		r.tidy()
	})
	return r, nil
}

// dismissKeeper lets a sandbox end itself. Once it has, none of its processes is left, not even unreaped.
func (r *Running) dismissKeeper() {
	if r.line == nil {
		return
	}
	r.line.Close()
	select {
	case <-r.exited:
	case <-time.After(drainTime):
	}
}

// Dial connects to an address as the program would see it.
func (r *Running) Dial(ctx context.Context, address string, limit time.Duration) (net.Conn, error) {
	if r.line == nil {
		return (&net.Dialer{Timeout: limit}).DialContext(ctx, "tcp", address)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return r.line.dial(address)
}

// SandboxFailure returns an error if it was the sandbox that ended, and not the program.
func (r *Running) SandboxFailure() error {
	if r.State() == nil || !r.unreported {
		return nil
	}
	return SandboxError(cmp.Or(r.TakeOutput(), r.exit.String()))
}

// Stop ends the program and all that it started.
func (r *Running) Stop() { r.stop() }

// Exited is closed once the program has ended, and its output has been read.
func (r *Running) Exited() <-chan struct{} { return r.exited }

// State says how the program ended. It is nil until then.
func (r *Running) State() *Exit {
	select {
	case <-r.exited:
		return r.exit
	default:
		return nil
	}
}

// Port returns the lowest port on which the program listens, or 0. Only Linux tells.
func (r *Running) Port() int { return r.tree.listeningPort() }

// Work returns a number that changes while the program and its children use the processor. Only Linux tells.
func (r *Running) Work() (ticks uint64, known bool) { return r.tree.processorTicks() }

// TakeOutput returns the end of what the program has printed on both streams since the last call.
func (r *Running) TakeOutput() string {
	r.output.mutex.Lock()
	defer r.output.mutex.Unlock()
	text := string(r.output.kept)
	r.output.kept = nil
	return text
}

// tail keeps the end of what is written to it. A server may log as much as it likes.
type tail struct {
	mutex sync.Mutex
	kept  []byte
}

func (t *tail) Write(p []byte) (int, error) {
	const most = 16 << 10
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(0, len(t.kept)-most):]
	return len(p), nil
}
