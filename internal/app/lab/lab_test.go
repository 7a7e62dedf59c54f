package lab

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
)

type numbers = map[string]float64

// columns runs a spec, and returns each column by its name.
func columns(t *testing.T, spec Spec) map[string][]float64 {
	t.Helper()
	result, err := Run(t.Context(), spec, nil)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string][]float64{result.X.Name: result.X.Values}
	for _, chart := range result.Charts {
		for _, series := range chart.Series {
			byName[series.Name] = series.Values
		}
	}
	return byName
}

func TestExactLRUAgreesWithGolangLRUHitForHit(t *testing.T) {
	spec, _ := Spec{Numbers: numbers{"keys": 10_000, "requests": 60_000, "rate": 1000}}.complete()
	trace, _ := Trace(spec)
	for _, capacity := range []int{1, 100, 1000, 5000} {
		peer, _ := simplelru.NewLRU[string, bool](capacity, nil)
		c, hits := newCache(spec, nil), 0
		c.Do("MAXKEYS", strconv.Itoa(capacity))
		for i, key := range trace {
			_, want := peer.Get(key)
			peer.Add(key, true)
			if hit := c.request(spec.timeOf(i), key); hit != want {
				t.Fatalf("capacity %d, request %d: hit is %v", capacity, i, hit)
			} else if hit {
				hits++
			}
		}
		t.Logf("capacity %d: both hit %d of %d", capacity, hits, len(trace))
	}
}

// bestHits tries every choice of victim.
func bestHits(trace, stored []string, capacity int) int {
	switch {
	case len(trace) == 0:
		return 0
	case slices.Contains(stored, trace[0]):
		return 1 + bestHits(trace[1:], stored, capacity)
	case len(stored) < capacity:
		return bestHits(trace[1:], append(slices.Clone(stored), trace[0]), capacity)
	}
	best := 0
	for victim := range stored {
		next := slices.Clone(stored)
		next[victim] = trace[0]
		best = max(best, bestHits(trace[1:], next, capacity))
	}
	return best
}

func TestTheOptimumIsTheBestOfAllChoices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		trace, capacity := make([]string, 14), 1+random.IntN(3)
		for i := range trace {
			trace[i] = strconv.Itoa(random.IntN(6))
		}
		nextUse, _ := nextUses(trace)
		if got, want := optimalHits(nextUse, capacity), bestHits(trace, nil, capacity); got != want {
			t.Fatalf("%v at capacity %d: got %d, want %d", trace, capacity, got, want)
		}
	}
}

func TestEachWorkloadShowsItsFinding(t *testing.T) {
	type ratios = map[string]float64
	for workload, holds := range map[string]func(ratios) bool{
		"zipf": func(r ratios) bool {
			return r["lfu"] > r["exact_lru"]+2 && r["exact_lru"] > r["random"]+2 && r["exact_lru"] < r["sampled_lru_5"]+1
		},
		"uniform": func(r ratios) bool {
			return max(r["lfu"], r["exact_lru"], r["random"]) < min(r["lfu"], r["exact_lru"], r["random"])+1.5
		},
		"loop":  func(r ratios) bool { return r["exact_lru"] == 0 && r["random"] > 0 },
		"scan":  func(r ratios) bool { return r["lfu"] > r["exact_lru"]+5 },
		"shift": func(r ratios) bool { return r["exact_lru"] > r["lfu"]+5 },
	} {
		table := columns(t, Spec{Workload: workload, Numbers: numbers{"keys": 500, "requests": 8000}})
		delete(table, "capacity")
		atAFifth := ratios{}
		for name, values := range table {
			atAFifth[name] = values[3]
			for i, value := range values {
				if ceiling := table["optimum"][i]; value > ceiling || i == len(values)-1 && value != ceiling {
					t.Errorf("%s: %s has %v against an optimum of %v", workload, name, value, ceiling)
				}
			}
		}
		if !holds(atAFifth) {
			t.Errorf("%s: %v", workload, atAFifth)
		}
	}
}

func TestTheSeedDecides(t *testing.T) {
	run := func(seed float64) []float64 {
		return columns(t, Spec{Workload: "loop", Numbers: numbers{"keys": 100, "requests": 500, "seed": seed}})["random"]
	}
	if first := run(1); !slices.Equal(first, run(1)) || slices.Equal(first, run(2)) {
		t.Error("the numbers should depend on the seed, and on nothing else")
	}
}

func TestExpiryTradesDeadKeysForWork(t *testing.T) {
	table := columns(t, Spec{Experiment: Expiry})
	end := func(name string) float64 { return table[name][intervals] }
	if end("seconds") != 120 || end("lazy_work") != 60_000 || table["sweep_dead"][intervals-9] > end("sweep_dead")/5 ||
		end("cycle_dead") == 0 || end("cycle_dead") > end("lazy_dead")/5 || min(end("cycle_work"), end("sweep_work")) <= end("lazy_work") {
		t.Errorf("got %v", table)
	}
}

func TestAScriptKeepsItsOwnClockAndDeadlines(t *testing.T) {
	table := columns(t, Spec{Experiment: Expiry, Workload: Own, Text: "NOW 50\nPUT a 1 2\nPUT b 1 15\nNOW 62\nEXPIRE-COUNT\nGET a\nNOW 170"})
	for name, want := range map[string][]float64{ // at 1, 2, 11, 12, 19 and 20 seconds
		"lazy_dead": {0, 1, 1, 1, 1, 1}, "cycle_dead": {0, 0, 0, 0, 0, 0}, "sweep_dead": {0, 1, 0, 0, 1, 1},
		"lazy_mean": {0, 0, 1, 1, 1, 1},
		"lazy_work": {2, 2, 2, 3, 3, 3}, "sweep_work": {2, 2, 4, 5, 5, 6},
	} {
		if v := table[name]; !slices.Equal([]float64{v[1], v[2], v[11], v[12], v[19], v[20]}, want) {
			t.Errorf("%s: got %v", name, v[:21])
		}
	}
}

func TestDeadKeysAreCountedBetweenThePlottedTimes(t *testing.T) {
	// Every plotted time falls on a sweep.
	table := columns(t, Spec{Experiment: Expiry, Numbers: numbers{"rate": 50, "requests": 6000, "ttl": 5, "sweep": 1}})
	for row := 20; row <= intervals; row++ {
		if most, mean := table["sweep_dead"][row], table["sweep_mean"][row]; mean == 0 || mean >= most {
			t.Fatalf("at %d s: a mean of %v and at most %v", row, mean, most)
		}
	}
}

func TestTheLogOfDeadKeysAgreesWithACountAtEveryMillisecond(t *testing.T) {
	spec, _ := Spec{Experiment: Expiry, Numbers: numbers{"keys": 60, "requests": 300, "rate": 70, "ttl": 1, "sweep": 1}}.complete()
	plan := traceSchedule(spec, generate(spec))
	for _, s := range strategies {
		r, counts := newExpiryRun(spec, plan, s), []float64{}
		for at := range int64(4001) {
			_ = r.runUntil(at, &meter{ctx: t.Context()})
			dead := slices.DeleteFunc(r.Keys(), func(key engine.Key) bool { return !key.Dead })
			counts = append(counts, float64(len(dead)))
		}
		r.logRemainingDead()
		most, mean := r.dead.measure([]int64{0, 1000, 2000, 3000, 4000})
		for i := 2; i <= 4; i++ {
			second, sum := counts[1000*i-999:1000*i+1], 0.0
			for _, count := range second {
				sum += count
			}
			if most[i] != slices.Max(second) || math.Abs(mean[i]-sum/1000) > 0.0051 || sum == 0 {
				t.Errorf("%s, second %d: got %v and %v, want %v and %v", s.name, i, most[i], mean[i], slices.Max(second), sum/1000)
			}
		}
	}
}

func TestMonitorOutputKeepsItsClockAndDeadlines(t *testing.T) {
	table := columns(t, Spec{Experiment: Expiry, Workload: Own, Text: `OK
1700000000.000000 [0 lua] "set" "a" "1" "exat" "1700000002"
1700000000.000000 [1 lua] "set" "a" "1" "ex" "4"
1700000000.000000 [0 lua] "set" "b" "1" "ex" "4"
1700000001.000000 [0 lua] "wait" "0" "5000"
1700000000.900000 [0 lua] "unlink" "b"
1700000120.000000 [0 lua] "get" "c"`})
	if dead := table["lazy_dead"]; !slices.Equal(dead[:6], []float64{0, 0, 1, 1, 2, 2}) || table["seconds"][intervals] != 120 {
		t.Errorf("got %v", table)
	}
}

func TestASettingWithNoEffectIsNamed(t *testing.T) {
	expiry := func(given numbers) Spec { return Spec{Experiment: Expiry, Numbers: given} }
	for note, spec := range map[string]Spec{
		"the rate and the seconds to live have no effect": {Experiment: Expiry, Workload: Own, Text: "PUT a 1 1\nNOW 20"},
		"Mayfly lacks are left out: ZADD":                 {Experiment: Expiry, Workload: Own, Text: "1.000 [0 lua] \"zadd\" \"z\"\n1.000 [0 lua] \"get\" \"a\"\n2.000 [0 lua] \"get\" \"a\""},
		"before the first sweep, at 10 s":                 expiry(numbers{"requests": 1000, "ttl": 1}),
		"expiry has no effect":                            expiry(numbers{"requests": 1000, "sweep": 1}),
		"A capacity of 2 keys holds them all":             {Workload: Own, Text: "a b a", Numbers: numbers{"capacity": 3}},
		"nothing can hit":                                 {Workload: "loop", Numbers: numbers{"requests": 50}},
		"":                                                expiry(numbers{"requests": 1000, "ttl": 1, "sweep": 1}),
	} {
		result, err := Run(t.Context(), spec, nil)
		if err != nil {
			t.Fatal(err)
		}
		if notes := strings.Join(result.Notes, " "); !strings.Contains(notes, note) || note == "" && notes != "" {
			t.Errorf("got %q, want %q", notes, note)
		}
	}
}

func TestKeysThatAreAskedForAsTheyDieAreExplained(t *testing.T) {
	loop := func(keys, requests float64) Spec {
		return Spec{Experiment: Expiry, Workload: "loop", Numbers: numbers{"keys": keys, "requests": requests, "ttl": 1, "sweep": 1}}
	}
	own := func(text string) Spec { return Spec{Experiment: Expiry, Workload: Own, Text: text} }
	for _, c := range []struct {
		spec Spec
		want bool
	}{
		{loop(100, 2000), true},
		{loop(99, 2000), false},
		{loop(100, 500), false}, // The first key dies as the run ends.
		{own("PUT a 1 5\nNOW 5\nGET a\nNOW 20"), true},
		{own("PUT a 1 5\nPUT b 1 5\nNOW 5\nGET a\nNOW 20"), false},
	} {
		result, err := Run(t.Context(), c.spec, nil)
		if err != nil {
			t.Fatal(err)
		}
		notes := strings.Join(result.Notes, " ")
		if strings.Contains(notes, "in that very millisecond") != c.want || strings.Contains(notes, "expiry has no effect") {
			t.Errorf("%+v: got %q", c.spec, notes)
		}
	}
}

func TestOwnWorkloadsAsPeopleSaveThem(t *testing.T) {
	for _, text := range []string{
		"list\nit's\nlist\né", "\ufeff# my keys\r\nlist\r\n\r\n it's\r\nlist\r\né\r\n", "list, it's,list\té",
		"MAXKEYS 2\nmset list 1 \"it's\" 2\nWAIT 5\nMGET list é", "SET list 1\n*2\n$3\nGET\n$4\nit's\nLLEN list\nHGET é f",
	} {
		if got, err := Trace(Spec{Workload: Own, Text: text}); !slices.Equal(got, []string{"list", "it's", "list", "é"}) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	text := func(s string) Spec { return Spec{Experiment: Expiry, Workload: Own, Text: s} }
	for cause, spec := range map[string]Spec{
		"unknown experiment":        {Experiment: "x"},
		"unknown workload":          {Workload: "x"},
		"unknown parameter":         {Numbers: numbers{"x": 1}},
		"from 1 to 1000000":         {Numbers: numbers{"requests": 1e12}},
		"keys must be a whole":      {Numbers: numbers{"keys": 10.5}},
		"names no key":              text("# nothing\n"),
		"8 MiB":                     text(strings.Repeat("k", own.MaxText+1)),
		"1,000,000 requests":        text(strings.Repeat("k ", maxRequests+1)),
		"1,000,000 commands":        text(strings.Repeat("GET k\n", 1_000_001)),
		"line 2: unclosed quote":    text("GET a\nGET \"b"),
		"line 2: unknown command":   text("GET a\nGTE b"),
		"line 2: ERR":               text("GET a\nWAIT soon"),
		"line 3: to be plotted":     text("NOW 5\nPUT a 1\nNOW 4"),
		"line 4: to be plotted":     text("\nNOW -9223372036854775\nPUT a 1\nNOW 9223372036854775"),
		"no time passes":            text("NOW 5\nPUT a 1 5"),
		"limit of 1,000,000 sweeps": text("PUT a 1\nWAIT 31557600000000"),
	} {
		if _, err := Run(t.Context(), spec, nil); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestARunReportsProgressAndCanBeCancelled(t *testing.T) {
	for _, experiment := range []string{Eviction, Expiry} {
		ctx, cancel := context.WithCancel(t.Context())
		reports := 0
		_, err := Run(ctx, Spec{Experiment: experiment}, func(done, total int) {
			if reports++; done > total/20 {
				cancel()
			}
		})
		cancel()
		if !errors.Is(err, context.Canceled) || reports < 4 || reports > 11 {
			t.Errorf("%s: %v after %d reports", experiment, err, reports)
		}
	}
}
