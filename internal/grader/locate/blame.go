package locate

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/replay"
)

// What each clue does to the odds that a line of the script ran the fault. These factors and those
// of rank.go are rounded from a log-linear fit to about 200 programs with one known fault each,
// most of them from testdata/programs/edits.
const (
	notCulprit = 0.2
	// seenWrong is for the line after which reads first show a wrong store, unless it only moves the clock.
	seenWrong = 4
	// differsInContrast is for the line that the nearest right script changes.
	differsInContrast = 2
	// setsScene is for a line that any script needs, whatever the fault.
	setsScene = 0.15
	// makesRoom is for an eviction, which shows the faults of every command that keeps the order of use.
	makesRoom = 0.4
	// oddClock is for a move of the clock that no deadline calls for.
	oddClock = 2
)

// blame rates one of the failing steps.
func (e *evidence) blame(i int) float64 {
	s := e.failing[i]
	beforeAnyKey := !slices.ContainsFunc(e.failing[:i], func(earlier step) bool { return earlier.Key != replay.NoKey })
	return factor(!e.isCulprit(i), notCulprit) *
		factor(i == e.store.Index && e.store.Text != "" && !s.MovesClock(), seenWrong) *
		factor(e.finding.Contrast != nil && i == e.finding.Contrast.Index, differsInContrast) *
		factor(s.SetsScene(), setsScene) *
		factor(s.Full, makesRoom) *
		factor(s.MovesClock() && (beforeAnyKey || !e.hasDeadlines()), oddClock)
}

// isCulprit reports whether a step is a prime suspect. A shrunk script needs each of its lines, so one that
// does more than set the scene is as suspect as the line after which the store is seen to be wrong.
func (e *evidence) isCulprit(i int) bool {
	// A store that goes wrong as time passes has a wrong deadline, or a wrong test of one in the read that shows it.
	byTime := e.failing[e.store.Index].MovesClock()
	switch {
	case i == e.store.Index:
		return !byTime && !e.revealsEarlierFault(i)
	case i > e.store.Index:
		return byTime && i == len(e.failing)-1
	}
	return !e.failing[i].SetsScene()
}

// revealsEarlierFault reports whether a step may only bring out what an earlier one did. Reads show
// neither access times nor a program's own counters: those show in an eviction, or in a reply alone.
func (e *evidence) revealsEarlierFault(i int) bool {
	hidden := e.failing[i].Full || e.store.Text == ""
	return hidden && slices.ContainsFunc(e.failing[:i], func(s step) bool { return !s.SetsScene() })
}

// mostBlamed returns the indexes of the failing steps, the most suspect first.
func (e *evidence) mostBlamed() []int {
	order := make([]int, len(e.failing))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(e.blame(b), e.blame(a)) })
	return order
}

func (e *evidence) hasDeadlines() bool {
	return slices.ContainsFunc(e.failing, func(s step) bool { return s.GivesDeadline() })
}

func (e *evidence) evicts() bool {
	return slices.ContainsFunc(e.failing, func(s step) bool { return s.Full })
}

// factor is 1 for a clue that does not hold.
func factor(holds bool, value float64) float64 {
	if holds {
		return value
	}
	return 1
}
