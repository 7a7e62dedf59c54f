package catalog

import "github.com/mayfly-kv/mayfly/engine"

const ruleVictim = "The victim is the key with the oldest access time."

var orderMistakes = []Mistake{
	{
		ID:      "fifo",
		Message: "The key that was created first is evicted, however recently it was used.",
		Rule:    ruleVictim,
		Hint:    "First in, first out is not least recently used. Something must change when a key is used again.",
		Checks:  []string{"evicts-least-recent", "reads-are-accesses"},
		shownBy: []string{
			"MAXKEYS 2; SET a 1; WAIT 1000; SET b 2; WAIT 1000; GET a; SET c 3; GET a",
			"MAXKEYS 2; SET a 1; WAIT 1000; SET b 2; WAIT 1000; SET a 3; SET c 4; GET a",
		},
		patch: func(m *Machine, _ Variant) {
			m.rankBy(func(key engine.Key, _ int64) int64 { return m.historyOf(key.Name).created })
		},
	},
	{
		ID:      "mru",
		Message: "The most recently used key is evicted.",
		Rule:    ruleVictim,
		Hint:    "Check which end of your order you take the victim from.",
		Checks:  []string{"evicts-least-recent"},
		shownBy: []string{"MAXKEYS 2; SET a 1; WAIT 1000; SET b 2; SET c 3; GET a"},
		styles:  2, // 0: by access time; 1: by order of use; 2: the new key itself
		patch: func(m *Machine, v Variant) {
			m.rankBy(func(key engine.Key, access int64) int64 {
				if v.style == 0 {
					return -access
				}
				return -m.historyOf(key.Name).used
			})
			if v.style == 2 {
				m.evictAfter(named(creators...), false)
			}
		},
	},
	{
		ID:      "evicts-by-name",
		Message: "The key that comes first by name is evicted.",
		Rule:    ruleVictim,
		Hint:    "When you look for the least of your access times, check that you compare the times and not the names.",
		Checks:  []string{"evicts-least-recent", "reads-are-accesses"},
		shownBy: []string{"MAXKEYS 3; SET b 1; WAIT 1000; SET a 2; SET c 3; SET d 4; GET a"},
		patch: func(m *Machine, _ Variant) {
			m.rankBy(func(key engine.Key, _ int64) (rank int64) {
				for _, letter := range []byte((key.Name + "\x00\x00\x00\x00\x00\x00\x00")[:7]) {
					rank = rank<<8 | int64(letter)
				}
				return rank
			})
		},
	},
	{
		ID:      "lifo",
		Message: "The key that was created last is evicted.",
		Rule:    ruleVictim,
		Hint:    "See whether your choice of a victim looks at access times at all.",
		Checks:  []string{"evicts-least-recent"},
		shownBy: []string{"MAXKEYS 3; SET a 1; WAIT 1000; SET b 2; SET c 3; WAIT 1000; GET b; SET d 4; GET c"},
		patch: func(m *Machine, _ Variant) {
			m.rankBy(func(key engine.Key, _ int64) int64 { return -m.historyOf(key.Name).created })
		},
	},
	{
		ID:      "lfu",
		Message: "The least often used key is evicted.",
		Rule:    ruleVictim,
		Hint:    "What matters is when a key was last used, not how many times.",
		Checks:  []string{"evicts-least-recent"},
		shownBy: []string{"MAXKEYS 2; SET a 1; GET a; GET a; WAIT 1000; SET b 2; SET c 3; GET b"},
		styles:  3, // odd: counts reads only; 2 and 3: equal counts go by access time
		patch: func(m *Machine, v Variant) {
			m.rankBy(func(key engine.Key, access int64) int64 {
				h := m.historyOf(key.Name)
				uses := h.reads + h.writes*int64(1-v.style%2)
				return uses<<40 + access*int64(v.style/2)
			})
		},
	},
	// With every eviction a tie, this looks like whichever of the above the program breaks ties by. They are likelier, so come first.
	{
		ID:      "wait-touches",
		Message: "WAIT stamps every key.",
		Rule:    "WAIT moves the clock, and is an access to no key.",
		Hint:    "If every key looks freshly used, the choice of a victim is blind. Look at what WAIT does beyond the clock.",
		Checks:  []string{"evicts-least-recent", "reads-are-accesses"},
		shownBy: []string{
			"MAXKEYS 2; SET a 1; SET b 2; WAIT 1000; GET a; WAIT 1000; SET c 3; GET a",
			"MAXKEYS 2; SET a 1; SET b 2; WAIT 1000; GET b; WAIT 1000; SET c 3; GET b",
		},
		patch: func(m *Machine, _ Variant) { m.rankBy(func(engine.Key, int64) int64 { return 0 }) },
	},
}
