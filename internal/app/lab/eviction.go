package lab

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
)

var contenders = []struct{ name, label, policy, samples string }{
	{"exact_lru", "Exact LRU", "exact-lru", "5"},
	{"sampled_lru_3", "LRU, 3 samples", "allkeys-lru", "3"},
	{"sampled_lru_5", "LRU, 5 samples", "allkeys-lru", "5"},
	{"sampled_lru_10", "LRU, 10 samples", "allkeys-lru", "10"},
	{"lfu", "LFU", "allkeys-lfu", "5"},
	{"random", "Random", "allkeys-random", "5"},
}

func compareEviction(spec Spec, requests own.Workload, m *meter) (*Result, error) {
	trace := requests.Keys
	nextUse, keys := nextUses(trace)
	capacities := capacitiesUpTo(cmp.Or(spec.whole("capacity"), keys))
	m.total = len(trace) * len(capacities) * (1 + len(contenders))
	percent := func(hits int) float64 { return math.Round(float64(hits)*10_000/float64(len(trace))) / 100 }

	x, optimum := Series{Name: "capacity", Label: "Capacity in keys"}, Series{Name: "optimum", Label: "Bélády’s optimum"}
	for _, capacity := range capacities {
		x.Values = append(x.Values, float64(capacity))
		optimum.Values = append(optimum.Values, percent(optimalHits(nextUse, capacity)))
		if err := m.count(len(trace)); err != nil {
			return nil, err
		}
	}
	chart := Chart{Title: "Hit ratio, %", Series: []Series{optimum}}
	for _, contender := range contenders {
		series := Series{Name: contender.name, Label: contender.label}
		for _, capacity := range capacities {
			c := newCache(spec, nil)
			c.Do("MAXKEYS", strconv.Itoa(capacity))
			c.Do("CONFIG", "SET", "maxmemory-policy", contender.policy, "maxmemory-samples", contender.samples)
			hits, err := c.serve(spec, trace, m)
			if err != nil {
				return nil, err
			}
			series.Values = append(series.Values, percent(hits))
		}
		chart.Series = append(chart.Series, series)
	}
	summary := count(len(trace), "request") + " for " + count(keys, "different key") + ", from an empty cache."
	result := &Result{Summary: summary, X: x, Charts: []Chart{chart}}
	if requests.Commands != nil {
		result.note("Each key that a command names is one request, at the pace of the rate. Its clock, deadlines and limits are not used.")
	}
	if keys == len(trace) {
		result.note("No key is asked for twice, so nothing can hit, whatever the settings.")
	} else if spec.whole("capacity") > keys {
		result.note("A capacity of " + count(keys, "key") + " holds them all, so more has no effect.")
	}
	return result, nil
}

func (c *cache) serve(spec Spec, trace []string, m *meter) (hits int, err error) {
	for i, key := range trace {
		if c.request(spec.timeOf(i), key) {
			hits++
		}
		if err := m.count(1); err != nil {
			return 0, err
		}
	}
	return hits, nil
}

// request reads a key, and stores it if that was a miss.
func (c *cache) request(at int64, key string) (hit bool) {
	c.waitUntil(at)
	if hit = c.Do("GET", key).Text != ""; !hit {
		c.Do("SET", key, "v")
	}
	return hit
}

// capacitiesUpTo lies closest together at the small end, where the curves bend.
func capacitiesUpTo(largest int) []int {
	var capacities []int
	for _, percent := range []int{2, 5, 10, 20, 30, 45, 60, 75, 90, 100} {
		capacities = append(capacities, (largest*percent+99)/100)
	}
	return slices.Compact(capacities)
}
