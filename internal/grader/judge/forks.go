package judge

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// forks walks through every way to answer the open points that some commands meet.
// They are run once for each way; path counts through them like an odometer.
type forks struct {
	readings Set
	path     []fork
	depth    int
	// worthTrying, if set, narrows the keys at a tie.
	worthTrying func(tied []engine.Key) []engine.Key
}

type fork struct{ taken, ways int }

// Victim implements catalog.Chooser.
func (f *forks) Victim(tied []engine.Key) engine.Key {
	if f.worthTrying != nil {
		tied = f.worthTrying(tied)
	}
	return tied[f.Pick(len(tied))]
}

// Pick implements catalog.Chooser.
func (f *forks) Pick(ways int) int {
	if ways == 1 {
		return 0
	}
	if f.depth == len(f.path) {
		f.path = append(f.path, fork{ways: ways})
	}
	f.depth++
	return f.path[f.depth-1].taken
}

// Reading implements catalog.Chooser. A reading, once taken, binds the rest of the transcript.
func (f *forks) Reading(p lesson.Point) uint8 {
	if p.Unstated() {
		return uint8(f.Pick(len(p.Options())))
	}
	options := f.readings.Options(p)
	if len(options) == 1 {
		return options[0]
	}
	option := options[f.Pick(len(options))]
	f.readings.Fix(lesson.Reading{Point: p, Option: option})
	return option
}

// see binds the reading that a right reply shows by its spelling, and reports whether any readings are left.
func (f *forks) see(fit dialect.Fit, want catalog.Expected) bool {
	switch fit {
	case dialect.NoLine:
		f.readings.Fix(lesson.EmptyListNothing)
	case dialect.BlankLine:
		f.readings.Fix(lesson.EmptyListLine)
	case dialect.Reordered, dialect.InRange:
		if want.Shows != nil {
			f.readings.Fix(*want.Shows)
		}
	default:
		return true
	}
	return !f.readings.Empty()
}

func (f *forks) atFirst() bool {
	return !slices.ContainsFunc(f.path, func(step fork) bool { return step.taken > 0 })
}

// advance moves to the next way, and reports false after the last.
func (f *forks) advance() bool {
	f.depth = 0
	for last := range slices.Backward(f.path) {
		f.path[last].taken++
		if f.path[last].taken < f.path[last].ways {
			return true
		}
		f.path = f.path[:last]
	}
	return false
}

// OneOutput reports whether every correct program prints the same bytes for a script.
// It gives up, and reports false, if there are too many ways through the script's open points.
func OneOutput(l *lesson.Lesson, script op.Script) bool {
	const maxWays = 256
	output, forks := catalog.Model{}.Output(l, script), new(forks)
	for range maxWays {
		forks.readings = Every(l)
		m, printed := catalog.Explore(l, forks), ""
		for _, args := range l.Dialect.Commands(script) {
			want := m.Expect(args)
			if l.Dialect.Varies(want.Expected) {
				return false
			}
			printed += l.Dialect.Spell(want.Reply)
		}
		if printed != output || !forks.advance() {
			return printed == output
		}
	}
	return false
}
