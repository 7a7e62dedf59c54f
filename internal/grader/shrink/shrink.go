// Package shrink cuts a script down to the few lines that make a program go wrong.
package shrink

import (
	"math"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
)

const (
	// Short is the length at which a script is easy to read.
	Short = 12
	// maxTests ends the search in a script that will not come down, such as one that needs many keys.
	maxTests = 300
)

// Test says whether scripts show a fault.
type Test struct {
	// Shows returns the start of the script that is thought to be enough, or nil if the fault does not show.
	Shows func(op.Script) op.Script
	// Prefetch, if set, is told of scripts that may be tested next.
	Prefetch func(func() []op.Script)
	// Names are the plainest names for keys. If nil, they are the letters.
	Names []string
}

// OnProgram returns the test that runs a script, if it is allowed. shows is given each run, and returns
// how many of its lines it takes to show the fault, or 0.
func OnProgram(runner *run.Runner, allowed func(op.Script) bool, shows func(*run.Run) int) Test {
	return Test{
		Names: runner.Lesson.PlainNames(),
		Shows: func(script op.Script) op.Script {
			if !allowed(script) {
				return nil
			}
			if r := runner.Try(script); r != nil {
				if lines := min(shows(r), len(script)); lines > 0 {
					return r.Script[:lines]
				}
			}
			return nil
		},
		Prefetch: func(scripts func() []op.Script) {
			runner.Prefetch(func() []op.Script {
				return slices.DeleteFunc(scripts(), func(script op.Script) bool { return !allowed(script) })
			})
		},
	}
}

// Run returns the shortest run that it can find in which a fault still shows.
func Run(runner *run.Runner, from *run.Run, shows func(*run.Run) int) *run.Run {
	l := runner.Lesson
	test := OnProgram(runner, func(script op.Script) bool { return l.Cache == nil || l.Allows(script, l.Commands()) }, shows)
	if shortest := runner.Try(Script(from.Script, test)); shortest != nil && shows(shortest) > 0 {
		return shortest
	}
	return from
}

type shrinker struct {
	script op.Script
	test   Test
	tests  int
}

// Script returns a script that is no longer than the given one, which must show the fault.
func Script(script op.Script, test Test) op.Script {
	s := &shrinker{script: script, test: test}
	s.accept(script)
	s.first(onLastKey(s.script))
	s.first(tails(s.script))
	for lines := len(s.script) / 2; lines > 2 && len(s.script) > 2*Short; lines = min(lines, len(s.script)) / 2 {
		s.dropRuns(lines)
	}
	for before := math.MaxInt; size(s.script) < before; {
		before = size(s.script)
		for shrunk := true; shrunk; {
			shrunk = s.first(withoutKeys(s.script)) >= 0 || s.first(withLowerLimits(s.script)) >= 0
		}
		if len(s.script) > Short {
			s.dropRuns(2)
		}
		s.dropRuns(1)
		s.first(withWaitsJoined(s.script))
	}
	return s.script
}

// accept goes on with a script if it shows the fault, or with as much of it as does.
func (s *shrinker) accept(script op.Script) bool {
	s.tests++
	start := s.test.Shows(script)
	if start == nil {
		return false
	}
	// A script's start need not fail as the whole did: the wrong reply may be a later line's.
	if s.script = script; len(start) < len(script) && s.test.Shows(start) != nil {
		s.script = start
	}
	return true
}

// first accepts the first smaller candidate that shows the fault, and returns its index, or -1.
func (s *shrinker) first(candidates []op.Script) int {
	if s.test.Prefetch != nil {
		s.test.Prefetch(func() []op.Script { return slices.Clone(candidates) })
	}
	return slices.IndexFunc(candidates, func(script op.Script) bool {
		return s.tests < maxTests && len(script) > 0 && size(script) < size(s.script) && s.accept(script)
	})
}

// dropRuns tries to drop each run of some lines, from the last to the first.
func (s *shrinker) dropRuns(lines int) {
	for end := len(s.script); end > 0; {
		var candidates []op.Script
		for to := end; to > 0; to -= lines {
			candidates = append(candidates, without(s.script, max(0, to-lines), to))
		}
		taken := s.first(candidates)
		if taken < 0 {
			return
		}
		end = min(end-(taken+1)*lines, len(s.script))
	}
}

// size orders scripts: the shorter first, and then that with the lower limits.
func size(script op.Script) int {
	total := len(script) << 20
	for _, o := range script {
		total += min(o.MaxKeys, 1<<10)
	}
	return total
}
