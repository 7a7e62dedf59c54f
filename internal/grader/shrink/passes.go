package shrink

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/op"
)

// Each function here returns smaller scripts to try.

// onLastKey keeps only the commands on the key of the last line, and the clock. Most faults of expiry need no more.
func onLastKey(script op.Script) []op.Script {
	last := script[len(script)-1].Key
	if last == "" || len(script) <= Short/2 {
		return nil
	}
	return []op.Script{joinClocks(script.Where(func(o op.Op) bool { return o.Key == last || o.Kind.MovesClock() || o.Kind == op.Limit && o.TTL > 0 }))}
}

// tails returns ever longer ends of a long script, since what went wrong is most often recent.
func tails(script op.Script) (candidates []op.Script) {
	for keep := Short; keep < len(script)*2/3; keep *= 2 {
		candidates = append(candidates, without(script, 0, len(script)-keep))
	}
	return candidates
}

// without drops some lines. Of a run of several it keeps the effect on the limit and the clock.
func without(script op.Script, from, to int) op.Script {
	var kept op.Script
	if dropped := script[from:to]; len(dropped) > 2 {
		limits := dropped.Where(func(o op.Op) bool { return o.Kind == op.Limit })
		kept = slices.Concat(limits[max(0, len(limits)-1):], joinClocks(dropped.Where(func(o op.Op) bool { return o.Kind.MovesClock() })))
	}
	return slices.Concat(script[:from], kept, script[to:])
}

// joinClocks folds moves of the clock that stand side by side into one.
func joinClocks(script op.Script) (joined op.Script) {
	for _, o := range script {
		if last := len(joined) - 1; last >= 0 && o.Kind.MovesClock() && joined[last].Kind == o.Kind {
			joined[last].Time = o.ClockAfter(joined[last].Time)
		} else {
			joined = append(joined, o)
		}
	}
	return joined
}

// withWaitsJoined folds each wait into the next one.
func withWaitsJoined(script op.Script) (candidates []op.Script) {
	previous := -1
	for i, o := range script {
		if o.Kind != op.Wait {
			continue
		}
		if previous >= 0 {
			candidates = append(candidates, script.With(i, op.Pause(script[previous].Time+o.Time)).With(previous))
		}
		previous = i
	}
	return candidates
}

// withoutKeys drops every command on one key. A full store stays full only if its limit drops too.
func withoutKeys(script op.Script) (candidates []op.Script) {
	for _, name := range script.Keys() {
		rest := joinClocks(script.Where(func(o op.Op) bool { return o.Key != name }))
		lowered := rest.Changed(func(o *op.Op) {
			if o.MaxKeys > 1 {
				o.MaxKeys--
			}
		})
		if !lowered.Equal(rest) {
			candidates = append(candidates, lowered)
		}
		candidates = append(candidates, rest)
	}
	return candidates
}

// withLowerLimits returns the script with each limit at 2, at half, and one lower. A small store fills sooner.
func withLowerLimits(script op.Script) (candidates []op.Script) {
	for i, o := range script {
		for _, lower := range slices.Compact([]int{2, (o.MaxKeys + 1) / 2, o.MaxKeys - 1}) {
			if o.MaxKeys > 2 {
				candidates = append(candidates, script.With(i, op.Op{Kind: op.Limit, MaxKeys: lower, TTL: o.TTL}))
			}
		}
	}
	return candidates
}
