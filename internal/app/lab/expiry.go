package lab

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const (
	intervals = 120 // between the plotted times
	maxSweeps = 1_000_000
)

type strategy struct {
	name, label    string
	cycles, sweeps bool
}

var strategies = []strategy{
	{name: "lazy", label: "Lazy alone"},
	{name: "cycle", label: "Sampled cycle", cycles: true},
	{name: "sweep", label: "Full sweep", sweeps: true},
}

func compareExpiry(spec Spec, requests own.Workload, m *meter) (*Result, error) {
	plan, err := scheduleOf(spec, requests)
	if err != nil {
		return nil, err
	}
	x := Series{Name: "seconds", Label: "Seconds"}
	var times []int64
	for at, step := int64(0), (plan.duration+intervals-1)/intervals; at < plan.duration+step; at += step {
		times = append(times, min(at, plan.duration))
		x.Values = append(x.Values, float64(min(at, plan.duration))/1000)
	}
	m.total = len(plan.times) * len(strategies)
	most := Chart{Title: "Dead keys still stored, at most"}
	work := Chart{Title: "Work: keys looked at so far"}
	mean := Chart{Title: "Dead keys still stored, on average"}
	var anyDied, anyStayed, anyCaught bool
	for _, s := range strategies {
		r := newExpiryRun(spec, plan, s)
		var lookedAt []float64
		for _, at := range times {
			if err := r.runUntil(at, m); err != nil {
				return nil, err
			}
			lookedAt = append(lookedAt, float64(int64(r.served)+r.swept+r.sampled()))
		}
		r.logRemainingDead()
		mostDead, meanDead := r.dead.measure(times)
		anyDied = anyDied || len(r.dead.deaths) > 0
		// A key that dies as the run ends has had no time to stay.
		anyStayed = anyStayed || slices.ContainsFunc(r.dead.deaths, func(at int64) bool { return at < plan.duration })
		anyCaught = anyCaught || r.caught
		most.Series = append(most.Series, Series{s.name + "_dead", s.label, mostDead})
		work.Series = append(work.Series, Series{s.name + "_work", s.label, lookedAt})
		mean.Series = append(mean.Series, Series{s.name + "_mean", s.label, meanDead})
	}
	seconds := strconv.FormatFloat(float64(plan.duration)/1000, 'f', -1, 64) + " s"
	result := &Result{Summary: count(len(plan.times), "request") + " in " + seconds + ".", X: x, Charts: []Chart{most, work, mean}}

	if requests.Commands != nil {
		result.note("It runs with its own clock and deadlines, so the rate and the seconds to live have no effect.", "rate", "ttl")
	}
	if len(plan.unknown) > 0 {
		result.note("Commands that Mayfly lacks are left out: " + script.List(plan.unknown, "and") + ".")
	}
	switch {
	case anyCaught && !anyStayed:
		result.note(caughtNote(spec, requests))
	case !anyDied:
		result.note("No key outlasts its time to live in these " + seconds + ", so expiry has no effect. Use shorter lives, or a longer run.")
	}
	if plan.duration < 1000*int64(spec.whole("sweep")) {
		result.note("The run ends before the first sweep, at "+strconv.Itoa(spec.whole("sweep"))+" s, so sweeping has no effect.", "sweep")
	}
	return result, nil
}

// caughtNote explains a run in which keys die, and yet none is seen dead.
func caughtNote(spec Spec, requests own.Workload) string {
	const effect = "Every key that dies before the end is removed by a request in that very millisecond, so dead keys never pile up."
	if requests.Commands != nil {
		return effect
	}
	return effect + " Each is asked for again exactly " + strconv.Itoa(spec.whole("ttl")) +
		" s after it was stored, which is its time to live. Try another workload, rate or time to live."
}

func scheduleOf(spec Spec, requests own.Workload) (schedule, error) {
	if requests.Commands == nil {
		return traceSchedule(spec, requests.Keys), nil
	}
	plan, err := scriptSchedule(requests.Commands)
	if err == nil && plan.duration/1000/int64(spec.whole("sweep")) > maxSweeps {
		err = errors.New("the clock runs so far that it is over the limit of 1,000,000 sweeps")
	}
	return plan, err
}

// expiryRun is one strategy on its way through a schedule.
type expiryRun struct {
	*cache
	plan                   schedule
	start                  int64 // the engine's clock at the schedule's time 0
	served                 int
	sweepPeriod, nextSweep int64 // 0 for a strategy with no sweep
	swept                  int64 // a full sweep looks at every stored key
	dead                   deadLog
	caught                 bool // a request removed a key in the millisecond of its death
}

func newExpiryRun(spec Spec, plan schedule, s strategy) *expiryRun {
	r := &expiryRun{plan: plan}
	r.cache = newCache(spec, r.logRemoval)
	for _, args := range plan.opening {
		r.Do(args...)
	}
	r.start = r.Now()
	if s.cycles {
		r.Do("CONFIG", "SET", "active-expire", "yes")
	}
	if s.sweeps {
		r.sweepPeriod = 1000 * int64(spec.whole("sweep"))
		r.nextSweep = r.sweepPeriod
	}
	return r
}

// diedAt allows for a key that was stored with a deadline in the past.
func (r *expiryRun) diedAt(deadline, access int64) int64 { return max(deadline, access) - r.start }

func (r *expiryRun) logRemoval(event engine.Event) {
	if event.Kind != engine.Removed || !event.Expires || event.Deadline > event.At {
		return
	}
	if died, removed := r.diedAt(event.Deadline, event.Access), event.At-r.start; died < removed {
		r.dead.add(died, removed)
	} else if event.Cause != engine.Swept && event.Cause != engine.Sampled {
		r.caught = true
	}
}

// logRemainingDead adds the dead keys that nothing removed before the end.
func (r *expiryRun) logRemainingDead() {
	for _, key := range r.Keys() {
		if key.Dead {
			r.dead.add(r.diedAt(key.Deadline, key.Access), math.MaxInt64)
		}
	}
}

func (r *expiryRun) runUntil(end int64, m *meter) error {
	for ; r.served < len(r.plan.times) && r.plan.times[r.served] <= end; r.served++ {
		r.sweepUntil(r.plan.times[r.served])
		r.plan.request(r.cache, r.served)
		if err := m.count(1); err != nil {
			return err
		}
	}
	r.sweepUntil(end)
	return nil
}

func (r *expiryRun) sweepUntil(end int64) {
	for ; r.sweepPeriod > 0 && r.nextSweep <= end; r.nextSweep += r.sweepPeriod {
		r.waitUntil(r.nextSweep)
		r.swept += int64(r.Len())
		r.Do("EXPIRE-COUNT")
	}
	r.waitUntil(end)
}

func (r *expiryRun) sampled() int64 {
	_, rest, _ := strings.Cut(r.Do("INFO", "stats").Text, "expire_cycle_sampled_keys:")
	sampled, _ := strconv.ParseInt(strings.Fields(rest)[0], 10, 64)
	return sampled
}
