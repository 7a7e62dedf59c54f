package engine_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

const cycleOn = "CONFIG SET active-expire yes;"

func TestTheCycleRunsEveryHundredMilliseconds(t *testing.T) {
	var times []int64
	e := engine.New(engine.Options{Lesson: engine.LRU, OnEvent: func(event engine.Event) {
		if event.Cause == engine.Sampled {
			times = append(times, event.At)
		}
	}})
	run(t, e, cycleOn+"NOW -1; SET a 1 PX 150; SET b 1 PX 1200; SET c 1 PX 1201; SET d 1; WAIT 199")
	if e.Len() != 4 {
		t.Errorf("a went before the cycle after its deadline")
	}
	run(t, e, "WAIT 5000; EXPIRE-COUNT -> 0; KEYS * -> [d]")
	// Three keys were sampled twice, two keys ten times, one key once; and each removal but the last set off a repeat.
	if sampled := stat(t, e, "expire_cycle_sampled_keys"); !slices.Equal(times, []int64{-800, 200, 300}) || e.Now() != 4199 || sampled != 6+20+1+2+1 {
		t.Errorf("removals at %v, clock at %d, %d keys sampled", times, e.Now(), sampled)
	}
	run(t, e, "CONFIG SET active-expire no; SET a 1 PX 1; WAIT 5000; EXPIRE-COUNT -> 1")
}

func TestTheThresholdDecidesWhetherACycleRepeats(t *testing.T) {
	for threshold, left := range map[string]int{"25": 0, "99": 0, "100": 980} {
		e := newLRU()
		fill(e, 1000, "SET k# v PX 50")
		run(t, e, cycleOn+"CONFIG SET active-expire-threshold "+threshold+"; WAIT 100; EXPIRE-COUNT -> "+strconv.Itoa(left))
	}
}

func TestAClockSetBackRevivesWhatTheCycleMissed(t *testing.T) {
	e := newLRU()
	fill(e, 1000, "SET live# v EX 900")
	fill(e, 100, "SET brief# v EX 5")
	run(t, e, cycleOn+"NOW 5")
	left := strconv.Itoa(e.Len())
	run(t, e, "NOW 4; DBSIZE -> "+left+"; NOW 4; WAIT 999; DBSIZE -> "+left+"; WAIT 1; DBSIZE -> 1000")
}

// Were every cycle run, or every live key visited for each death, this would take hours.
func TestALongWaitCostsOnlyWhatItRemoves(t *testing.T) {
	e := newLRU()
	fill(e, 100_000, "SET k# v EX 1#00000")
	run(t, e, cycleOn+"SET last v PXAT 9223372036854775807; WAIT 31557600000000")
	if e.Len() != 1 {
		t.Errorf("%d keys outlived a thousand years", e.Len())
	}
	for range 60 {
		run(t, e, "NOW -9223372036854775; NOW 9223372036854775")
	}
	if sampled := stat(t, e, "expire_cycle_sampled_keys"); sampled != math.MaxInt64 {
		t.Errorf("the count of sampled keys wrapped to %d", sampled)
	}
}

// naiveCycles runs every cycle as it is described, and returns the keys left and the keys sampled.
func naiveCycles(random *rand.Rand, deadlines []int, until int) (left, sampled int) {
	for now := 100; now <= until; now += 100 {
		for again := true; again; {
			size := min(20, len(deadlines))
			for i := range size {
				j := i + random.IntN(len(deadlines)-i)
				deadlines[i], deadlines[j] = deadlines[j], deadlines[i]
			}
			live := slices.DeleteFunc(deadlines[:size], func(deadline int) bool { return deadline <= now })
			deadlines = append(live, deadlines[size:]...)
			sampled, again = sampled+size, (size-len(live))*4 > size
		}
	}
	return len(deadlines), sampled
}

func TestSkippingCyclesKeepsTheOdds(t *testing.T) {
	const runs = 400
	for _, test := range []struct{ live, dying, gap, until int }{{300, 3, 1, 1500}, {200, 12, 330, 4500}, {100, 150, 2, 500}} {
		var deadlines []int
		for i := range test.dying {
			deadlines = append(deadlines, 1+i*test.gap)
		}
		deadlines = append(deadlines, slices.Repeat([]int{1e9}, test.live)...)
		// The sums of the differences, in keys left and in keys sampled, and of their squares.
		var sums, squares [2]float64
		for seed := range uint64(runs) {
			e := engine.New(engine.Options{Lesson: engine.LRU, Seed: seed})
			for i, deadline := range deadlines {
				e.Do("SET", strconv.Itoa(i), "v", "PXAT", strconv.Itoa(deadline))
			}
			run(t, e, cycleOn+"WAIT "+strconv.Itoa(test.until))
			left, sampled := naiveCycles(rand.New(rand.NewPCG(seed, 1)), slices.Clone(deadlines), test.until)
			for i, gap := range []int{e.Len() - left, stat(t, e, "expire_cycle_sampled_keys") - sampled} {
				sums[i], squares[i] = sums[i]+float64(gap), squares[i]+float64(gap*gap)
			}
		}
		for i, sum := range sums {
			if math.Abs(sum) > 4*math.Sqrt(squares[i]) {
				t.Errorf("%+v: figure %d is off by %.2f on average, over four standard errors", test, i, sum/runs)
			}
		}
	}
}

func TestABoundedEngineLimitsTheKeysThatAClockRevives(t *testing.T) {
	e := engine.New(engine.Options{Bounded: true})
	fill(e, 10_000, "SET k# v PX 9")
	run(t, e, cycleOn+"CONFIG SET active-expire-threshold 100;"+strings.Repeat("WAIT 100; NOW 0;", 112))
	run(t, e, "WAIT 100; NOW 0 -> ERR setting the clock back; DBSIZE -> 0; NOW 0 -> OK")
}
