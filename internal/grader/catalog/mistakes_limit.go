package catalog

import (
	"strconv"

	"github.com/mayfly-kv/mayfly/engine"
)

const (
	ruleLimit       = "Just before a key is created, one is evicted if count >= limit. So the store fills to the limit exactly."
	ruleOnlyCreates = "Only a command that creates a key evicts."
	hintOffByOne    = "Check your comparison, and whether the new key is already counted when you make it."
)

var limitMistakes = []Mistake{
	{
		ID:      "evicts-late",
		Message: "The store holds one key more than the limit.",
		Rule:    ruleLimit,
		Hint:    hintOffByOne,
		Checks:  []string{"eviction-off-by-one"},
		shownBy: []string{"MAXKEYS 2; SET a 1; SET b 2; SET c 3; DBSIZE"},
		where:   creators,
		patch:   func(m *Machine, v Variant) { m.miscount(v.in, -1) },
	},
	{
		ID:      "evicts-early",
		Message: "The store holds one key fewer than the limit.",
		Rule:    ruleLimit,
		Hint:    hintOffByOne,
		Checks:  []string{"eviction-off-by-one"},
		shownBy: []string{"MAXKEYS 2; SET a 1; SET b 2; DBSIZE"},
		where:   creators,
		styles:  2, // 0: checks before it stores; 1: after it stores a new key; 2: after every write
		patch: func(m *Machine, v Variant) {
			m.miscount(func(command string) bool { return v.in(command) || m.trimming }, 1)
			if v.style > 0 {
				m.evictAfter(v.in, v.style == 2)
			}
		},
	},
	{
		ID:      "never-evicts",
		Message: "No key is ever evicted.",
		Rule:    ruleLimit,
		Hint:    "Follow the number from MAXKEYS to the place where a new key is stored.",
		FirstStep: "Write eviction: before SET puts a new key into a full store, " +
			"remove the key that has gone unused for longest.",
		Checks:  []string{"eviction-off-by-one"},
		shownBy: []string{"MAXKEYS 1; SET a 1; SET b 2; SET c 3; DBSIZE"},
		patch: func(m *Machine, _ Variant) {
			m.points.Full = func(string, int, int, int) bool { return false }
		},
	},
	{
		ID:      "evicts-only-at-limit",
		Message: "A key is evicted when the count equals the limit, but not when it is above it.",
		Rule:    ruleLimit,
		Hint:    "MAXKEYS can set the limit below the count. See what your test for a full store makes of that.",
		Checks:  []string{"lowered-limit"},
		shownBy: []string{
			"SET a 1; SET b 2; MAXKEYS 1; SET c 3; DBSIZE",
			"SET a 1; WAIT 1000; SET b 2; MAXKEYS 1; SET c 3; GET a", // the same reply under every reading
		},
		patch: func(m *Machine, _ Variant) {
			full := m.points.Full
			m.points.Full = func(command string, count, limit, gone int) bool {
				return count <= limit && full(command, count, limit, gone)
			}
		},
	},
	{
		ID:      "overwrite-evicts",
		Message: "Writing to a key that is already there evicts one.",
		Rule:    "An overwrite never evicts: it adds no key.",
		Hint:    "Before you make room, ask whether this write needs any.",
		Checks:  []string{"overwrite-never-evicts", "lowered-limit"},
		shownBy: []string{
			"MAXKEYS 2; SET a 1; WAIT 1000; SET b 2; SET b 3; DBSIZE",
			"SET a 1; WAIT 1000; SET b 2; MAXKEYS 1; SET b 3; DBSIZE",
		},
		where:  creators,
		styles: 2, // 0: makes room before each write; 1: trims to the limit after it; 2: as 0, once the write is known to work
		patch: func(m *Machine, v Variant) {
			if v.style == 1 {
				m.evictAfter(v.in, true)
				return
			}
			var fails bool
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				fails = v.style == 2 && m.wouldFail(args)
				return next(args)
			})
			m.roomFirst(func(command string, stored bool) bool { return stored && v.in(command) && !fails })
		},
	},
	{
		ID:      "noop-write-evicts",
		Message: "A write that creates nothing evicts a key.",
		Rule:    ruleOnlyCreates,
		Hint:    "A write to a missing key does not always create it. Make room at the place where the key is added.",
		Checks:  []string{"only-creation-evicts"},
		shownBy: []string{"MAXKEYS 1; SET a 1; DEL b; GET a", "MAXKEYS 1; SET a 1; EXPIRE b 5; GET a"},
		where:   []string{"DEL", "EXPIRE", "INCR", "LPUSH", "RPUSH", "HSET"},
		styles:  3, // DEL and EXPIRE evict for a missing key, or in style 1 for any; the others in style 2 when they fail, in 3 on a bad integer
		patch: func(m *Machine, v Variant) {
			var failed bool
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				reply := next(args)
				if failed = reply.Kind == engine.Error && (v.style == 2 || v.style == 3 && reply.Text[0] != 'W'); failed {
					m.writeNothing()
					failed = false
				}
				return reply
			})
			m.roomFirst(func(command string, stored bool) bool {
				return failed || v.in(command) && (command == "DEL" || command == "EXPIRE") && (!stored || v.style == 1)
			})
		},
	},
	{
		ID:      "only-set-evicts",
		Message: "A command other than SET creates a key without making room.",
		Rule:    "Every command that creates a key makes room first.",
		Hint:    "List the places where a key can come into being. One shared way to add a key covers them all.",
		Checks:  []string{"every-creator-evicts"},
		shownBy: []string{
			"MAXKEYS 1; SET a 1; LPUSH b x; DBSIZE", "MAXKEYS 1; SET a 1; RPUSH b x; DBSIZE",
			"MAXKEYS 1; SET a 1; HSET b f 1; DBSIZE", "MAXKEYS 1; SET a 1; INCR b; DBSIZE",
		},
		where: []string{"INCR", "LPUSH", "RPUSH", "HSET"},
		patch: func(m *Machine, v Variant) { m.neverFullIn(v.in) },
	},
	{
		ID:      "zero-limit-evicts",
		Message: "A limit of 0 is enforced.",
		Rule:    "MAXKEYS 0 means that there is no limit.",
		Hint:    "Every count is at least 0. See what your test for a full store makes of that.",
		Checks:  []string{"no-limit"},
		shownBy: []string{"MAXKEYS 0; SET a 1; SET b 2; DBSIZE"},
		styles:  5, // even: the limit also starts at 0; odd: only once MAXKEYS has set it; from 2: the written key goes too; from 4: only if it is new
		patch: func(m *Machine, v Variant) {
			enforced, full := v.style%2 == 0, m.points.Full
			m.wrap(named(creators...), func(args []string, next handler) engine.Reply {
				_, stored := m.subject(args)
				reply := next(args)
				if v.style >= 2 && (v.style < 4 || !stored) && enforced && m.Limit() == 0 {
					m.Engine.Do("FLUSHALL")
				}
				return reply
			})
			m.wrap(named("MAXKEYS"), func(args []string, next handler) engine.Reply {
				enforced = true
				return next(args)
			})
			m.points.Full = func(command string, count, limit, gone int) bool {
				if limit == 0 && enforced {
					return full(command, count+1, 1, gone)
				}
				return full(command, count, limit, gone)
			}
		},
	},
	{
		ID:      "zero-limit-ignored",
		Message: "MAXKEYS 0 leaves the old limit in force.",
		Rule:    "MAXKEYS 0 means that there is no limit.",
		Hint:    "See whether 0 gets past the place where you store the limit.",
		Checks:  []string{"no-limit"},
		shownBy: []string{"MAXKEYS 1; MAXKEYS 0; SET a 1; SET b 2; DBSIZE"},
		patch: func(m *Machine, _ Variant) {
			m.changeNumber("MAXKEYS", func(limit int64) int64 {
				if limit == 0 {
					return int64(m.Limit())
				}
				return limit
			})
		},
	},
	{
		ID:      "limit-evicts-at-once",
		Message: "MAXKEYS evicts keys by itself.",
		Rule:    "MAXKEYS only sets the limit. The next new key enforces it.",
		Hint:    "Redis does evict as soon as its limit is lowered, but this lesson does not.",
		Checks:  []string{"lowered-limit"},
		shownBy: []string{"SET a 1; SET b 2; MAXKEYS 1; DBSIZE"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(named("MAXKEYS"), func(args []string, next handler) engine.Reply {
				defer m.trim()
				return next(args)
			})
		},
	},
}

// wouldFail reports whether a write meets a live key that it cannot work on.
func (m *Machine) wouldFail(args []string) bool {
	key, stored := m.subject(args)
	if !stored || key.Dead {
		return false
	}
	switch args[0] {
	case "INCR":
		_, err := strconv.Atoi(key.Value)
		return err != nil
	case "LPUSH", "RPUSH":
		return key.Type != "list"
	case "HSET":
		return key.Type != "hash"
	}
	return false
}

func (m *Machine) miscount(in func(string) bool, by int) {
	full := m.points.Full
	m.points.Full = func(command string, count, limit, gone int) bool {
		if in(command) {
			count += by
		}
		return full(command, count, limit, gone)
	}
}

func (m *Machine) neverFullIn(in func(string) bool) {
	full := m.points.Full
	m.points.Full = func(command string, count, limit, gone int) bool {
		return !in(command) && full(command, count, limit, gone)
	}
}

func (m *Machine) roomFirst(when func(command string, stored bool) bool) {
	before := m.points.RoomFirst
	m.points.RoomFirst = func(command string, stored bool) bool { return when(command, stored) || before(command, stored) }
}

// evictAfter makes commands store first and trim afterwards.
func (m *Machine) evictAfter(in func(string) bool, overwritesToo bool) {
	m.neverFullIn(in)
	m.wrap(in, func(args []string, next handler) engine.Reply {
		old, stored := m.subject(args)
		reply := next(args)
		if reply.Kind != engine.Error && (overwritesToo || !stored || old.Dead) {
			m.trim()
		}
		return reply
	})
}
