package engine

import "math"

// Every cyclePeriod milliseconds, the active expiry cycle looks at cycleSample keys that have a deadline.
// It draws them at random, as Redis 5 did. Since version 6, Redis walks them with a cursor.
//
// Running each cycle would make a long WAIT take for ever, so this file draws how many cycles in a
// row find nothing, and runs only the next. The odds are those of running them all, though two
// short waits may not draw what one long wait does. Floats are only multiplied, divided and compared,
// which gives the same bits on every platform.
const (
	cyclePeriod = 100
	cycleSample = 20
)

// runCycles runs the cycles that fall after now and up to the given time, and moves the clock with them.
func (e *Engine) runCycles(until int64) {
	last := floorDiv(until, cyclePeriod)
	for cycle := floorDiv(e.now, cyclePeriod) + 1; cycle <= last && len(e.keys.Expiring()) > 0; {
		e.now = cycle * cyclePeriod
		e.keys.MarkDue(e.isDead)
		// The odds stay the same until another key dies.
		alike := last - cycle + 1
		if next := e.keys.Pending(); next != nil {
			alike = min(alike, max(floorDiv(next.Deadline()-1, cyclePeriod)+1-cycle, 1))
		}
		misses, luck := streak(e.missOdds(), e.random.fraction(), alike)
		e.countSampled(misses * int64(e.sampleSize()))
		if cycle += misses; misses < alike {
			e.now = cycle * cyclePeriod
			for e.sampleOnce(luck) {
				luck = e.random.fraction()
			}
			cycle++
		}
	}
}

func (e *Engine) sampleSize() int { return min(cycleSample, len(e.keys.Expiring())) }

// missOdds returns the chance that a sample holds no dead key.
func (e *Engine) missOdds() float64 {
	all, dead, odds := len(e.keys.Expiring()), len(e.keys.Due()), 1.0
	for i := 0; dead > 0 && i < e.sampleSize(); i++ {
		odds *= float64(max(all-dead-i, 0)) / float64(all-i)
	}
	return odds
}

// streak turns a random fraction into the number of times in a row, up to most, that something
// with those odds happens. What is left of the luck is still random, and above odds if the streak broke.
func streak(odds, luck float64, most int64) (length int64, left float64) {
	if most == 0 || luck > odds {
		return 0, luck
	}
	pairs, luck := streak(odds*odds, luck, most/2)
	if length = 2 * pairs; length < most && luck <= odds {
		return length + 1, luck / odds
	}
	return length, luck
}

// sampleOnce draws a sample key by key, removes the dead ones, and reports whether so many were
// dead that the cycle repeats. A live key needs no visit: only its being drawn counts.
func (e *Engine) sampleOnce(luck float64) (again bool) {
	size, removed := e.sampleSize(), 0
	live := len(e.keys.Expiring()) - len(e.keys.Due())
	for range size {
		dead := e.keys.Due()
		if odds := float64(live) / float64(live+len(dead)); luck <= odds || len(dead) == 0 {
			luck /= odds
			live--
		} else {
			e.remove(dead[e.random.below(len(dead))], Sampled)
			luck = e.random.fraction()
			removed++
		}
	}
	e.countSampled(int64(size))
	return removed*100 > e.config.repeatPercent*size
}

func (e *Engine) countSampled(keys int64) {
	e.stats.sampled += min(keys, math.MaxInt64-e.stats.sampled)
}
