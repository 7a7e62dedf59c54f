package check

import (
	"hash/fnv"
	"math/rand/v2"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// DefaultSeed runs the written scripts just as their files show them.
const DefaultSeed = 1

// varied gives a written script other keys, values and times, so that its replies cannot be stored in advance.
// The script tests what it did before: names keep their order and letter case, equal values stay equal,
// and the reads and deadlines keep their order.
func varied(l *lesson.Lesson, written op.Script, seed uint64) op.Script {
	if seed == DefaultSeed {
		return written
	}
	stream := fnv.New64a()
	_, _ = stream.Write([]byte(l.Dialect.Text(written)))
	random := rand.New(rand.NewPCG(seed, stream.Sum64()))
	prefix, offset := string(rune('a'+random.IntN(26)))+strconv.Itoa(random.IntN(100)), 1+random.IntN(900)

	script := written.Retimed(func(gap int64) int64 {
		// A read that is aimed at a second before or after a deadline stays that close.
		// A cache's one ttl is shared by all its keys, so it keeps its times.
		if l.Cache != nil || gap < op.Second || gap == op.Second && written.HasDeadlines() {
			return gap
		}
		return gap + op.Second*random.Int64N(5)
	})
	return script.Renamed(func(name string) string { return prefix + name }).Changed(func(o *op.Op) {
		if o.Kind.Stores() {
			o.Value = variedValue(o.Value, offset)
		}
	})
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
