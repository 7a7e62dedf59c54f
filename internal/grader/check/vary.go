package check

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// DefaultSeed runs the written scripts just as their files show them.
const DefaultSeed = 1

// varied gives a written script other keys, values and times, so that its replies cannot be stored in advance.
// The script tests what it did before: names keep their order and letter case, equal values stay equal,
// and the reads and deadlines keep their order.
func varied(l *lesson.Lesson, written scored.Script, seed uint64) scored.Script {
	if seed == DefaultSeed {
		return written
	}
	stream := fnv.New64a()
	_, _ = stream.Write([]byte(written.String()))
	random := rand.New(rand.NewPCG(seed, stream.Sum64()))
	prefix, offset := string(rune('a'+random.IntN(26)))+strconv.Itoa(random.IntN(100)), 1+random.IntN(900)

	script := withLongerGaps(l, written, random)
	for i, args := range script {
		if name, keyed := scored.Key(args); keyed {
			script = script.WithWord(i, 1, prefix+name)
		}
		if at := scored.ValueAt(args); at >= 0 {
			script = script.WithWord(i, at, variedValue(args[at], offset))
		}
	}
	return script
}

// variedValue keeps a number a number, and keeps 0, which some languages take for false.
func variedValue(value string, offset int) string {
	switch n, err := strconv.Atoi(value); {
	case err != nil:
		return value + strconv.Itoa(offset%100)
	case n != 0:
		return strconv.Itoa(n + offset)
	}
	return value
}

// withLongerGaps adds whole seconds between the instants at which the clock stands or a key dies.
// A read that is aimed at a second before or after a deadline stays that close.
func withLongerGaps(l *lesson.Lesson, script scored.Script, random *rand.Rand) scored.Script {
	nows, deadlines, now := make([]int64, len(script)), map[int]int64{}, int64(0)
	instants := []int64{0}
	for i, args := range script {
		n, _ := strconv.ParseInt(args[len(args)-1], 10, 64)
		if ttl, timed := scored.TTL(args); timed {
			deadlines[i], instants = now+ttl, append(instants, now+ttl)
		} else if args[0] == "NOW" {
			now = n * 1000
		} else if args[0] == "WAIT" {
			now += n
		}
		nows[i], instants = now, append(instants, now)
	}
	slices.Sort(instants)
	instants = slices.Compact(instants)
	moved := map[int64]int64{0: 0}
	for i, instant := range instants[1:] {
		gap := instant - instants[i]
		if gap > 1000 || gap == 1000 && len(deadlines) == 0 {
			gap += 1000 * random.Int64N(5)
		}
		moved[instant] = moved[instants[i]] + gap
	}
	before := int64(0)
	for i, args := range script {
		if at, unit := scored.TTLAt(args); at >= 0 {
			script = script.WithWord(i, at, strconv.FormatInt((moved[deadlines[i]]-moved[nows[i]])/unit, 10))
		} else if args[0] == l.Clock {
			script = script.With(i, l.MoveClock(moved[before], moved[nows[i]]))
		}
		before = nows[i]
	}
	return script
}
