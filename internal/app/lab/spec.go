package lab

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
)

// The experiments.
const (
	Eviction = "eviction"
	Expiry   = "expiry"
)

// Spec says what to run. Share links and drafts hold it as JSON. What is left out takes its default.
type Spec struct {
	Experiment string `json:"experiment"`
	Workload   string `json:"workload"`
	// Numbers holds values for the Parameters, by name.
	Numbers map[string]float64 `json:"numbers"`
	// Text is the workload Own. The fields after it say how to read it, and are guessed if empty: see own.Choices.
	Text      string `json:"text"`
	ReadAs    string `json:"readAs"`
	Separator string `json:"separator"`
	Header    string `json:"header"`
	Column    string `json:"column"`
}

func (s Spec) choices() own.Choices {
	return own.Choices{Format: s.ReadAs, Separator: s.Separator, Header: s.Header, Column: s.Column}
}

// Parameter describes one number of a Spec. The page's form and the command's flags are made from these.
type Parameter struct {
	Name  string  `json:"name"`
	Label string  `json:"label"`
	Min   float64 `json:"min"`
	Max   float64 `json:"max"`
	Whole bool    `json:"whole"`
	// Defaults has an entry for each experiment that uses the parameter.
	Defaults map[string]float64 `json:"defaults"`
	// Workloads names those that use it.
	Workloads []string `json:"workloads"`
}

const (
	maxKeys     = 100_000
	maxRequests = own.MaxRequests
	day         = 86_400
)

// Parameters returns every parameter.
func Parameters() []Parameter {
	all := WorkloadNames()
	generated := slices.DeleteFunc(WorkloadNames(), func(name string) bool { return name == Own })
	both := func(eviction, expiry float64) map[string]float64 {
		return map[string]float64{Eviction: eviction, Expiry: expiry}
	}
	return []Parameter{
		{"keys", "Keys", 10, maxKeys, true, both(1000, 20_000), generated},
		{"requests", "Requests", 1, maxRequests, true, both(20_000, 60_000), generated},
		{"skew", "Zipf exponent", 0, 3, false, both(0.99, 0.99), []string{"zipf"}},
		// At most one request a millisecond, so that no two keys tie.
		{"rate", "Requests a second", 1, 1000, true, both(20, 500), all},
		{"capacity", "Top capacity, or 0 for all keys", 0, maxRequests, true, map[string]float64{Eviction: 0}, all},
		{"ttl", "Seconds to live", 1, day, true, map[string]float64{Expiry: 10}, all},
		{"sweep", "Seconds between sweeps", 1, day, true, map[string]float64{Expiry: 10}, all},
		{"seed", "Seed", 0, math.MaxUint32, true, both(1, 1), all},
	}
}

// complete fills in the defaults, drops the numbers that have no effect, and refuses what is unknown or out of range.
func (s Spec) complete() (Spec, error) {
	s.Experiment, s.Workload = cmp.Or(s.Experiment, Eviction), cmp.Or(s.Workload, "zipf")
	if s.Experiment != Eviction && s.Experiment != Expiry {
		return s, fmt.Errorf("unknown experiment %.40q: choose %s or %s", s.Experiment, Eviction, Expiry)
	}
	if !slices.Contains(WorkloadNames(), s.Workload) {
		return s, fmt.Errorf("unknown workload %.40q: choose from %s", s.Workload, strings.Join(WorkloadNames(), ", "))
	}
	given := maps.Clone(s.Numbers)
	s.Numbers = map[string]float64{}
	for _, p := range Parameters() {
		value, isGiven := given[p.Name]
		delete(given, p.Name)
		usual, used := p.Defaults[s.Experiment]
		if !used || !slices.Contains(p.Workloads, s.Workload) {
			continue
		}
		if !isGiven {
			value = usual
		}
		if err := p.check(value); err != nil {
			return s, err
		}
		s.Numbers[p.Name] = value
	}
	if len(given) > 0 {
		return s, fmt.Errorf("unknown parameter %.40q", slices.Sorted(maps.Keys(given))[0])
	}
	return s, nil
}

func (p Parameter) check(value float64) error {
	if value >= p.Min && value <= p.Max && (!p.Whole || value == math.Trunc(value)) {
		return nil
	}
	kind := "number"
	if p.Whole {
		kind = "whole number"
	}
	return fmt.Errorf("%s must be a %s from %.0f to %.0f", p.Name, kind, p.Min, p.Max)
}

func (s Spec) whole(name string) int { return int(s.Numbers[name]) }

func (s Spec) seed() uint64 { return uint64(s.Numbers["seed"]) }

// timeOf returns the millisecond at which a request arrives.
func (s Spec) timeOf(request int) int64 { return int64(request) * 1000 / int64(s.whole("rate")) }
