package process

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"

	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
)

// GuestID is the user and group nobody.
const GuestID = 65534

// Isolation keeps a process from the rest of the machine: in a sandbox, or else as the guest user.
type Isolation interface {
	// IsGuest reports whether its commands are to be run as GuestID. Otherwise they start a keeper.
	IsGuest() bool
	// Command returns what starts the process, in one of the keeper's modes. Tidy is for after it has ended.
	Command(p *Process, mode string) (cmd *exec.Cmd, tidy func(), err error)
	// Pool returns where to keep a sandbox that a run has left as it found it, with no file and no process.
	// Making one takes half as long as a run of a Python program. It is nil if the process runs too seldom.
	Pool() *Pool
}

// Isolated reports whether the program runs in a sandbox, where it has every port to itself.
func (p *Process) Isolated() bool { return p.Isolation != nil && !p.Isolation.IsGuest() }

// SandboxError is the error for what a sandbox printed as it failed.
func SandboxError(output string) error {
	return fmt.Errorf("bubblewrap could not run a program: %.4096s", strings.TrimSpace(output))
}

// startIsolated has a keeper start the program on the three streams.
func (p *Process) startIsolated(streams []*os.File) (*run, error) {
	pool := p.Isolation.Pool()
	sandbox := pool.take(p)
	if sandbox == nil {
		mode := keeper.Run
		if p.InMemory {
			mode = keeper.RunInMemory
		}
		var err error
		if sandbox, err = p.start(mode); err != nil {
			return nil, err
		}
	}
	sandbox.line.sendFiles(streams)
	var clean atomic.Bool
	wait := func() (*Exit, error) {
		if exit := parseExit(sandbox.line.awaitRun()); exit != nil {
			clean.Store(true)
			return exit, nil
		}
		<-sandbox.Exited()
		return sandbox.State(), sandbox.SandboxFailure()
	}
	end := func() {
		if clean.Load() && pool != nil {
			pool.keep(p, sandbox)
		} else {
			sandbox.Stop()
		}
	}
	return &run{sandbox.tree, wait, end}, nil
}
