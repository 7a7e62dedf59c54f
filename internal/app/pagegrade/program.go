package pagegrade

import (
	"context"
	"fmt"
	"path"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Recording says what a run in the sandbox logs.
type Recording string

const (
	nothing   Recording = "nothing"
	lines     Recording = "lines"
	variables Recording = "variables"
)

// Job asks the page's sandbox for one run.
type Job struct {
	Input        []byte    `json:"input"`
	Milliseconds float64   `json:"milliseconds"`
	Recording    Recording `json:"recording"`
	// Driven is set if the input is for the driver of a cache, which loads the program.
	Driven bool `json:"driven"`
	// Cold asks for an interpreter that has just started. Any other run may reuse what an earlier one started.
	Cold bool `json:"cold"`
	// Edited, if set, is a source to run in place of the learner's. Its loops may take Fuel turns.
	Edited string `json:"edited,omitempty"`
	Fuel   int    `json:"fuel,omitempty"`
}

// Sandbox is the page's function that does a job.
type Sandbox func(Job) (Observation, error)

// Program is a learner's one file in the page's sandbox. It is a program.Program, a trace.Recorder and a mend.Workshop.
// It ignores contexts: the page stops it by failing a run, or by ending the worker.
//
// An interpreter takes far longer to start than a script takes to run. So the first run of an input
// is warm, and only a second is cold, which shows whether the warm ones can be trusted.
type Program struct {
	settings Settings
	sandbox  Sandbox
	driven   bool
	// allCold rules warm runs out, and unsteady is set once a cold run has differed from a warm one.
	allCold, unsteady bool
	warm              map[string]program.Observation
	// hung is set once a run has used up the whole time limit.
	hung bool
}

// Run implements program.Program. The grader makes one run at a time.
func (p *Program) Run(_ context.Context, script string, limit time.Duration) (program.Observation, error) {
	warm, again := p.warm[script]
	limit = p.shortened(limit, script, 1)
	done, err := p.sandbox(p.job(script, limit, nothing, again || p.allCold))
	seen := done.forGrader()
	p.hung = p.hung || seen.Ending == program.TimedOut && limit >= p.wholeLimit()
	switch {
	case err != nil || p.allCold || seen.Ending == program.Flooded:
	case !again:
		p.warm[script] = seen
	case !warm.Stopped() && !seen.Stopped() && (seen.Ending != warm.Ending || seen.Stdout != warm.Stdout):
		p.unsteady = true
	}
	return seen, err
}

func (p *Program) job(input string, limit time.Duration, recording Recording, cold bool) Job {
	return Job{Input: []byte(input), Milliseconds: float64(limit.Milliseconds()), Recording: recording, Driven: p.driven, Cold: cold}
}

func (p *Program) wholeLimit() time.Duration {
	return program.LimitOrDefault(duration(p.settings.Milliseconds))
}

// shortened fits a limit to its script, since someone is waiting. The grader allows for its slowest run, which
// is of thousands of commands. The whole limit is never cut, and no program is first found to hang by any other.
func (p *Program) shortened(limit time.Duration, script string, slowdown time.Duration) time.Duration {
	const margin = 8
	least := p.wholeLimit() / 10
	if p.hung {
		least = p.wholeLimit() / 50
	}
	if limit >= p.wholeLimit() {
		return limit
	}
	for other, seen := range p.warm {
		if len(other) >= len(script) && !seen.Stopped() {
			limit = min(limit, slowdown*max(least, margin*seen.Elapsed))
		}
	}
	return limit
}

// Record implements trace.Recorder. It does one input, since the sandbox is no quicker with more.
func (p *Program) Record(_ context.Context, inputs []string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
	const tracingSlows = 4
	job := p.job(inputs[0], p.shortened(limit, inputs[0], tracingSlows), lines, p.allCold)
	if options.Variables {
		job.Recording = variables
	}
	seen, err := p.sandbox(job)
	if err != nil {
		return nil, fmt.Errorf("%w in this page (%w)", trace.ErrUnavailable, err)
	}
	run, err := trace.ReadLog(seen.Log)
	if err != nil {
		return nil, err
	}
	run.Seen = seen.forGrader()
	// Python names the file by its whole path.
	for i := range run.Places {
		run.Places[i].File = path.Base(run.Places[i].File)
	}
	for i := range run.Scopes {
		run.Scopes[i].File = path.Base(run.Scopes[i].File)
	}
	return []trace.Run{run}, nil
}

// Sources implements trace.Recorder.
func (p *Program) Sources() map[string]string {
	return map[string]string{p.settings.File: p.settings.Source}
}
