// Package mend proves which line of a program is at fault: it tries small edits on a copy, until one passes the
// checks. It starts no process: a Workshop runs the edited programs.
//
// The edits are made from an outline of the source, and ordered by how suspect their lines are. Nearly all of
// them fail the finding's own short script, so only a few cost more than one run.
package mend

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Workshop runs edited copies of a program, where they can change no file and reach no network.
type Workshop interface {
	// Sources returns the text of the learner's files, by their names in an Edit.
	Sources() map[string]string
	// Edited returns the program with each of some edits, in a Fuelled source. It is nil for an edit that is known not to build.
	Edited(ctx context.Context, edits []Edit) ([]program.Program, error)
}

// Test is something that a mended program passes. Its Cost is in runs of a short script.
type Test struct {
	Cost   int
	Passes func(program.Program) bool
}

// Fault is one finding of a program.
type Fault struct {
	Suspicion Suspicion
	// Recurs reports whether an unedited copy shows the fault. If not, no copy can be trusted.
	Recurs func(program.Program) bool
	// Script is the finding's own. Kept holds the short tests that the program passes already, and Rest the remainder of the proof.
	Script     Test
	Kept, Rest []Test
}

// Result is what the edits showed of a fault.
type Result struct {
	// Proven is the edit that passed every test, or nil.
	Proven *Edit
	// Promising holds the lines at which an edit mended the finding's script, and broke none of the tests that were Kept.
	Promising map[trace.Place]bool
}

// Budget bounds a search by counts, so that it ends alike on every machine.
type Budget struct{ Runs, Parallel int }

const (
	// batch is how many edits are given the finding's script before any of them is tested further.
	batch = 32
	// secondLook is the runs that follow the proof of an edit which only drops code. That code may be sound, and merely bring out a fault elsewhere.
	secondLook = 600
	// waitCost is the runs that one counts as if it has to be stopped.
	waitCost = 200
	// unbuilt is how many edits are offered for each run, since in a typed language most do not build.
	unbuilt = 2
)

// Search returns a result for each fault. The first may use most of the budget, since a report shows it whole.
func Search(ctx context.Context, workshop Workshop, faults []Fault, budget Budget) []Result {
	edits, starts, shares := []Edit{{}}, []int{1}, make([]int, len(faults))
	for i, fault := range faults {
		if shares[i] = budget.Runs; len(faults) > 1 {
			shares[i] = budget.Runs / 2 / max(1, min(i, 1)*(len(faults)-1))
		}
		found := candidates(workshop.Sources(), fault.Suspicion)
		for _, c := range found[:min(len(found), unbuilt*shares[i])] {
			edits = append(edits, c.Edit)
		}
		starts = append(starts, len(edits))
	}
	results := make([]Result, len(faults))
	if len(edits) == 1 {
		return results
	}
	programs, err := workshop.Edited(ctx, edits)
	for i, fault := range faults {
		if err == nil && programs[0] != nil && fault.Recurs(programs[0]) {
			s := &search{Fault: fault, parallel: budget.Parallel}
			s.left.Store(int64(shares[i]))
			results[i] = s.run(ctx, edits[starts[i]:starts[i+1]], programs[starts[i]:starts[i+1]])
		}
	}
	return results
}

type search struct {
	Fault
	parallel int
	left     atomic.Int64
}

// charged is an edited program whose waits come out of a search's budget.
type charged struct {
	program.Program
	left *atomic.Int64
}

func (c charged) Run(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
	seen, err := c.Program.Run(ctx, input, limit)
	if seen.Ending == program.TimedOut {
		c.left.Add(-waitCost)
	}
	return seen, err
}

func (s *search) try(test Test, edited program.Program) bool {
	s.left.Add(-int64(test.Cost))
	return test.Passes(charged{edited, &s.left})
}

func (s *search) run(ctx context.Context, edits []Edit, programs []program.Program) Result {
	result := Result{Promising: map[trace.Place]bool{}}
	for start := 0; start < len(edits) && s.left.Load() > 0 && ctx.Err() == nil; start += batch {
		for i, mends := range s.tryScript(programs[start:min(start+batch, len(edits))]) {
			edit, edited := edits[start+i], programs[start+i]
			if !mends || s.left.Load() <= 0 || edit.drops && result.Proven != nil || !s.passes(edited, s.Kept) {
				continue
			}
			result.Promising[trace.Place{File: edit.File, Line: edit.Line}] = true
			if s.passes(edited, s.Rest) {
				if result.Proven = &edit; !edit.drops {
					return result
				}
				s.left.Store(min(s.left.Load(), secondLook))
			}
		}
	}
	return result
}

func (s *search) tryScript(programs []program.Program) []bool {
	passed, turns := make([]bool, len(programs)), make(chan struct{}, s.parallel)
	var running sync.WaitGroup
	for i, edited := range programs {
		if edited != nil {
			turns <- struct{}{}
			running.Go(func() {
				passed[i] = s.try(s.Script, edited)
				<-turns
			})
		}
	}
	running.Wait()
	return passed
}

// passes moves a test that fails to the front, if it is no dearer than that one: it is likely to stop the next edit too.
func (s *search) passes(edited program.Program, tests []Test) bool {
	for i, test := range tests {
		if !s.try(test, edited) {
			front := slices.IndexFunc(tests, func(other Test) bool { return 2*other.Cost >= test.Cost })
			copy(tests[front+1:], tests[front:i])
			tests[front] = test
			return false
		}
	}
	return true
}
