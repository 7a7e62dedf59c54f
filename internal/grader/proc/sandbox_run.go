package proc

import (
	"os"
	"sync/atomic"

	"github.com/mayfly-kv/mayfly/internal/grader/proc/keeper"
)

// Making a sandbox takes half as long as a run of a Python program. So one that a run has left as it
// found it, with no file and no process, serves the next run of the same program.

// startIsolated has a keeper start the program on the three streams.
func (p *Process) startIsolated(streams []*os.File) (*run, error) {
	sandbox := p.view.takeIdle(p)
	if sandbox == nil {
		var err error
		if sandbox, err = p.start(keeper.Run); err != nil {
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
		if clean.Load() && p.view.lasts {
			p.view.keepIdle(p, sandbox)
		} else {
			sandbox.Stop()
		}
	}
	return &run{sandbox.tree, wait, end}, nil
}

// takeIdle returns a sandbox that waits to run the process again, or nil.
func (c *Cell) takeIdle(p *Process) *Running {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	idle := c.idle[p]
	if len(idle) == 0 {
		return nil
	}
	c.idle[p] = idle[1:]
	return idle[0]
}

func (c *Cell) keepIdle(p *Process, sandbox *Running) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.idle[p] = append(c.idle[p], sandbox)
}
