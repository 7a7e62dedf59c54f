package judge

import (
	"cmp"
	"encoding/binary"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// maxWork bounds the keys copied for one transcript. Scored scripts need less than a tenth of it.
const maxWork = 5_000_000

// maxWorlds bounds the states that are kept at once.
const maxWorlds = 1024

// Verdict says whether some legal reading gives a transcript.
type Verdict struct {
	// Mismatch is the first reply that no legal reading gives, or nil.
	Mismatch *Mismatch
	// Readings holds those that give the transcript.
	Readings Set
	// Inconclusive is set if there were too many possibilities to follow. Then the transcript is neither right nor wrong.
	Inconclusive bool
}

// world is one state that the program may be in, with the readings that lead to it.
type world struct {
	engine   *engine.Engine
	readings Set
	at       int
	previous place
}

// Judge holds a transcript against the allowed readings.
func (t *Transcript) Judge(allowed Set) Verdict {
	verdict := t.explore(allowed, nil)
	if verdict.Inconclusive && t.Lesson.LeavesOpen(lesson.Ties) {
		return t.judgeManyTies(allowed)
	}
	return verdict
}

// explore keeps every possible state, forks each at every open point, and drops those that a reply contradicts.
func (t *Transcript) explore(allowed Set, ahead *foresight) Verdict {
	forks, index, keys := new(forks), 0, len(t.Script.Keys())
	if ahead != nil {
		forks.worthTrying = func(tied []engine.Key) []engine.Key { return ahead.worthTrying(tied, index) }
	}
	m := catalog.Explore(t.Lesson, forks)
	m.AllowDrift(t.Drift)
	worlds, next, work := []world{{engine: m.Engine, readings: allowed}}, []world(nil), 0
	for ; index < len(t.Script); index++ {
		var failed, previous place
		args := t.commands[index]
		m.Engine = worlds[0].engine
		m.Place(index, keys)
		next = next[:0]
		for w := range worlds {
			from := &worlds[w]
			m.Engine = from.engine
			mayFork := m.MayAsk(args)
			for more := true; more; more = forks.advance() {
				if mayFork {
					m.Engine = from.engine.Clone()
					work += from.engine.Len() + 1
				}
				if work > cmp.Or(t.MaxWork, maxWork) || len(next) > maxWorlds {
					return Verdict{Readings: allowed, Inconclusive: true}
				}
				forks.readings = from.readings
				want := m.Expect(args)
				here := place{index, from.at, want.Reply}
				at, fit := t.compare(from.at, want)
				if fit != dialect.Wrong && forks.see(fit, want) {
					next = append(next, world{m.Engine, forks.readings, at, here})
				} else if failed.index != index || w == 0 && forks.atFirst() {
					failed, previous = here, from.previous
				}
			}
		}
		if len(next) == 0 {
			return Verdict{Mismatch: t.blame(failed, previous)}
		}
		worlds, next = merge(t.Lesson, next), worlds
	}
	return t.verdictAtEnd(worlds)
}

// verdictAtEnd keeps the worlds that leave no output over.
func (t *Transcript) verdictAtEnd(worlds []world) Verdict {
	verdict := Verdict{Readings: Set{masks: worlds[0].readings.masks}}
	for i := range worlds {
		if t.usedUp(worlds[i].at) {
			verdict.Readings.unite(&worlds[i].readings)
		}
	}
	if verdict.Readings.Empty() {
		verdict.Mismatch = t.blame(place{index: len(t.Script), at: worlds[0].at}, worlds[0].previous)
	}
	return verdict
}

// merge joins the worlds that are in the same state.
func merge(l *lesson.Lesson, worlds []world) []world {
	if len(worlds) == 1 {
		return worlds
	}
	seen := make(map[string]int, len(worlds))
	merged := worlds[:0]
	var state []byte
	for i := range worlds {
		state = catalog.AppendState(l, binary.AppendVarint(state[:0], int64(worlds[i].at)), worlds[i].engine)
		if twin, found := seen[string(state)]; found {
			merged[twin].readings.unite(&worlds[i].readings)
		} else {
			seen[string(state)] = len(merged)
			merged = append(merged, worlds[i])
		}
	}
	return merged
}

// Start returns the transcript of the first commands, whose output may go on.
func (t *Transcript) Start(commands int) *Transcript {
	start := *t
	start.Script, start.OpenEnded = t.Script[:commands], t.OpenEnded || commands < len(t.Script)
	return &start
}
