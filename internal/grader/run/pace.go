package run

import (
	"math"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/op"
)

// This file fits a script to the real clock. It keeps the order of the reads and the deadlines
// where it can, and makes the times as short as a margin between them allows.
// The result is judged as the script that it is, so a lost order costs only power, never fairness.

// Margin is the least time, in milliseconds, between a read and a deadline of its key.
type Margin int64

// The margins, from the usual one to one that outlasts a clock which counts whole seconds.
const (
	Narrow Margin = 100
	Wide   Margin = 400
	Widest Margin = 1200
)

// shortestTTL leaves room for a read or two before the deadline.
func (m Margin) shortestTTL(unit int64) int64 { return roundUp(min(4*int64(m), int64(m)+1000), unit) }

// overshoot is how far a wait goes past a deadline. A timer needs some of that to fire.
func (m Margin) overshoot() int64 { return int64(m) + 50 }

// longest is the time in which two keys can die, one after the other.
func (m Margin) longest() int64 { return 2*(m.shortestTTL(1000)+m.overshoot()) + 2*int64(m) }

func roundUp(n, unit int64) int64 { return (n + unit - 1) / unit * unit }

// gaps returns the least time by which a command comes before a deadline that its key has had, and after one.
func gaps(script op.Script) (before, after int64) {
	before, after = math.MaxInt64, math.MaxInt64
	now, deadlines := int64(0), map[string][]int64{}
	for _, o := range script {
		if now += o.Time; o.Kind == op.Wait {
			continue
		}
		for name, times := range deadlines {
			for _, deadline := range times {
				switch {
				case o.Key != "" && name != o.Key:
				case deadline > now:
					before = min(before, deadline-now)
				default:
					after = min(after, now-deadline)
				}
			}
		}
		if o.TTL > 0 {
			deadlines[o.Key] = append(deadlines[o.Key], now+o.TTL)
		}
	}
	return before, after
}

// Script returns the script itself if it is short and keeps the margin, or else one with other times that does.
func (m Margin) Script(script op.Script) op.Script {
	if before, after := gaps(script); min(before, after) >= int64(m) && script.Duration() <= m.longest() {
		return script
	}
	p := pacer{Margin: m, ratio: m.ratio(script), end: script.Duration()}
	return script.Changed(func(o *op.Op) {
		if o.Kind == op.Wait {
			o.Time = p.wait(o.Time)
		} else if o.TTL > 0 {
			o.TTL = p.ttl(o.TTL, o.Unit())
		}
	})
}

// Start returns as much of a script, paced, as takes no longer than any other.
func (m Margin) Start(script op.Script) op.Script {
	paced := m.Script(script)
	for paced.Duration() > m.longest() {
		paced = paced[:len(paced)-1]
	}
	return paced
}

// ratio returns the real time for each millisecond of the script's. It makes the shortest ttl that
// runs out as short as can be, unless that would leave the longest one too long.
func (m Margin) ratio(script op.Script) float64 {
	left, ratio, most := script.Duration(), 0.0, math.Inf(1)
	for _, o := range script {
		if left -= o.Time; o.TTL > 0 && o.TTL <= left {
			ratio = max(ratio, float64(m.shortestTTL(o.Unit()))/float64(o.TTL))
			most = min(most, float64(2*m.shortestTTL(1000))/float64(o.TTL))
		}
	}
	if ratio == 0 { // no key dies, so only the time left can show
		return min(1, float64(m.shortestTTL(1000)+m.overshoot())/float64(max(script.Duration(), 1)))
	}
	return min(ratio, most)
}

// instant is one moment on both clocks.
type instant struct{ written, real int64 }

type pacer struct {
	Margin
	ratio float64
	// end is the written time at which the script ends.
	end       int64
	now       instant
	deadlines []instant
}

func (p *pacer) ttl(written, unit int64) int64 {
	step := max(unit, 50) // round numbers are easier to read
	scaled := float64(written) * p.ratio / float64(step)
	if p.now.written+written > p.end {
		scaled = math.Ceil(scaled + 0.01) // it must outlast those that run out
	}
	ttl := max(int64(math.Round(scaled))*step, p.shortestTTL(unit))
	p.deadlines = append(p.deadlines, instant{p.now.written + written, p.now.real + ttl})
	return ttl
}

func (p *pacer) wait(written int64) int64 {
	const least = 10
	from, to := p.now, p.now.written+written
	earliest, latest, crosses := from.real+least, int64(math.MaxInt64), false
	for _, deadline := range p.deadlines {
		if deadline.written <= to {
			earliest, crosses = max(earliest, deadline.real+p.overshoot()), crosses || deadline.written > from.written
		} else {
			latest = min(latest, deadline.real-int64(p.Margin))
		}
	}
	stop := earliest
	if !crosses && latest < math.MaxInt64 {
		stop = max(earliest, min(latest, from.real+roundUp(int64(float64(written)*p.ratio), least)))
	}
	for slices.ContainsFunc(p.deadlines, func(d instant) bool { return max(d.real-stop, stop-d.real) < int64(p.Margin) }) {
		stop += least
	}
	p.now = instant{to, stop}
	return stop - from.real
}
