package catalog

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/decide"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

const (
	ruleDeadAtDeadline = "A key is dead from the instant of its deadline: now >= deadline."
	ruleFixedDeadline  = "A write with a ttl sets the deadline to now + ttl, whatever it was before."
	ruleChangeInPlace  = "A command that changes a value in place leaves its deadline alone."
)

var lookups = []string{"GET", "TTL", "PTTL", "PERSIST", "KEYS", "EXISTS", "TYPE", "DEL", "EXPIRE", "INCR", "LPUSH", "RPUSH", "LLEN", "HSET", "HGET"}

var deadlineMistakes = []Mistake{
	{
		ID:      "keeps-old-deadline",
		Message: "A plain overwrite keeps the old deadline.",
		Rule:    "Storing a value with no ttl makes the key permanent.",
		Hint:    "Look at where you overwrite an existing key: its deadline must go too.",
		Checks:  []string{"ttl-overwrite", "set-clears-deadline"},
		shownBy: []string{
			"PUT a 1 5; PUT a 2; TTL a", "PUT a 1 5; PUT a 2; NOW 9; GET a", "PUT a 1 5; NOW 9; PUT a 2; GET a",
			"SET a 1 EX 5; SET a 2; WAIT 9000; GET a", "SET a 1; EXPIRE a 5; SET a 2; WAIT 9000; GET a",
		},
		styles: 2, // 0: any old deadline; 1: only a live key's; 2: only a dead key's
		patch: func(m *Machine, v Variant) {
			overwrites := named("PUT", "SET")
			if v.style != 1 {
				m.neverDeadIn(func(command string) bool { return overwrites(command) && !m.given("NX") && !m.given("XX") })
			}
			m.changeDeadline(overwrites, func(old, wanted int64) int64 {
				// A cache may give a ttl of its own to a write that brings none.
				isPlain := wanted == decide.Never || m.lesson.Cache != nil && old != decide.Never && !m.given("EX")
				if isPlain && (v.style != 2 || old <= m.Now()) {
					return old
				}
				return wanted
			})
		},
	},
	{
		ID:      "old-timer-fires",
		Message: "When an old deadline comes, the key is removed, although it has since been written again.",
		Rule:    "SET replaces the key's deadline: the old one no longer counts.",
		Hint:    "A timer, a thread or an entry in a queue outlives the value that it was made for. Cancel it, or let it check the key's present deadline.",
		Checks:  []string{"set-clears-deadline"},
		shownBy: []string{"SET a 1 EX 5; SET a 2; WAIT 9000; GET a", "SET a 1 EX 5; SET a 2 EX 50; WAIT 9000; GET a"},
		where:   []string{"SET", "EXPIRE"},
		styles:  1, // 0: no timer is ever cancelled; 1: a deletion cancels the key's latest
		patch: func(m *Machine, v Variant) {
			var timers []engine.Event
			m.wrap(named("DEL", "DELETE"), func(args []string, next handler) engine.Reply {
				for i, timer := range slices.Backward(timers) {
					if v.style == 1 && slices.Contains(args[1:], timer.Key) {
						timers = slices.Delete(timers, i, i+1)
						break
					}
				}
				return next(args)
			})
			m.listen(func(event engine.Event) {
				if event.Kind == engine.DeadlineSet && v.in(event.Command) {
					timers = append(timers, event)
				}
			})
			m.wrap(named("WAIT"), func(args []string, next handler) engine.Reply {
				reply := next(args)
				timers = slices.DeleteFunc(timers, func(timer engine.Event) bool {
					if timer.Deadline <= m.Now() {
						m.Engine.Do("DEL", timer.Key)
					}
					return timer.Deadline <= m.Now()
				})
				return reply
			})
		},
	},
	{
		ID:      "ignores-ttl",
		Message: "PUT stores the value and ignores its ttl.",
		Rule:    ruleFixedDeadline,
		Hint:    "Follow the third argument of PUT to where a deadline is stored.",
		FirstStep: "Give keys deadlines: make PUT store the clock plus its ttl, make TTL answer the time left, " +
			"and make GET treat a key as missing once the clock reaches its deadline.",
		Checks:  []string{"deadline-from-write"},
		shownBy: []string{"PUT a 1 5; TTL a", "PUT a 1 5; NOW 9; GET a"},
		patch: func(m *Machine, _ Variant) {
			m.changeDeadline(named("PUT"), func(_, _ int64) int64 { return decide.Never })
		},
	},
	{
		ID:      "ignores-new-ttl",
		Message: "A new ttl does not replace the deadline that a key already has.",
		Rule:    ruleFixedDeadline,
		Hint:    "Look at what happens when a key that has a deadline is given another, earlier or later.",
		Checks:  []string{"ttl-overwrite", "set-clears-deadline"},
		shownBy: []string{
			"PUT a 1 5; PUT a 2 9; TTL a", "PUT a 1 9; PUT a 2 5; TTL a",
			"SET a 1 EX 5; SET a 2 EX 9; WAIT 7000; GET a", "SET a 1; EXPIRE a 9; EXPIRE a 5; WAIT 7000; GET a",
		},
		where:  []string{"PUT", "SET", "EXPIRE"},
		styles: 2, // 0: keeps the first; 1: the later; 2: the earlier
		patch: func(m *Machine, v Variant) {
			m.changeDeadline(v.in, func(old, wanted int64) int64 {
				if old == decide.Never || wanted == decide.Never {
					return wanted
				}
				return [...]int64{old, max(old, wanted), min(old, wanted)}[v.style]
			})
		},
	},
	{
		ID:      "ttl-adds-to-deadline",
		Message: "A new ttl is added to the old deadline.",
		Rule:    ruleFixedDeadline,
		Hint:    "Check what you add the ttl to when the key is already there.",
		Checks:  []string{"ttl-overwrite", "set-clears-deadline"},
		shownBy: []string{
			"PUT a 1 5; PUT a 2 3; TTL a",
			"SET a 1 EX 5; SET a 2 EX 3; WAIT 4000; GET a", "SET a 1; EXPIRE a 5; EXPIRE a 3; WAIT 4000; GET a",
		},
		where: []string{"PUT", "SET", "EXPIRE"},
		patch: func(m *Machine, v Variant) {
			m.changeDeadline(v.in, func(old, wanted int64) int64 {
				if old == decide.Never || wanted == decide.Never {
					return wanted
				}
				return old + wanted - m.Now()
			})
		},
	},
	{
		ID:      "ttl-as-deadline",
		Message: "The ttl is stored as if it were the deadline.",
		Rule:    "A ttl counts from the write: the deadline is now + ttl.",
		Hint:    "It works while the clock reads 0. Look at what you store when it does not.",
		Checks:  []string{"deadline-from-write", "keys-expire"},
		shownBy: []string{
			"NOW 10; PUT a 1 5; GET a",
			"WAIT 10000; SET a 1 EX 5; GET a", "WAIT 10000; SET a 1; EXPIRE a 5; GET a",
		},
		where: []string{"PUT", "SET", "EXPIRE"},
		patch: func(m *Machine, v Variant) {
			m.changeDeadline(v.in, func(_, wanted int64) int64 {
				if wanted == decide.Never {
					return wanted
				}
				return wanted - m.Now()
			})
		},
	},
	{
		ID:      "seconds-as-milliseconds",
		Message: "A ttl in seconds is taken as milliseconds.",
		Rule:    "EX and EXPIRE take seconds.",
		Hint:    "Pick one unit for the clock and the deadlines, and convert where a command comes in.",
		Checks:  []string{"keys-expire"},
		shownBy: []string{"SET a 1 EX 5; WAIT 1000; GET a", "SET a 1; EXPIRE a 5; WAIT 1000; GET a"},
		where:   []string{"SET", "EXPIRE"},
		patch: func(m *Machine, v Variant) {
			m.changeDeadline(v.in, func(_, wanted int64) int64 {
				if wanted == decide.Never || m.given("PX") {
					return wanted
				}
				return m.Now() + (wanted-m.Now())/1000
			})
		},
	},
	{
		ID:      "late-deadline",
		Message: "A key is still alive at the instant of its deadline.",
		Rule:    ruleDeadAtDeadline,
		Hint:    "Look at each place where you compare the clock with a deadline, and ask what happens when they are equal.",
		Checks:  []string{"exact-deadline", "keys-expire"},
		shownBy: []string{
			"PUT a 1 5; NOW 5; GET a", "PUT a 1 5; NOW 5; TTL a",
			"PUT a 1 5; PUT b 2; NOW 5; LIST", "PUT a 1 5; NOW 5; EXPIRE-COUNT",
			"SET a 1 EX 5; WAIT 5000; GET a", "SET a 1; EXPIRE a 5; WAIT 5000; GET a",
		},
		where:  append([]string{"LIST", "EXPIRE-COUNT", "PUT", "SET", "DBSIZE", "INFO"}, lookups...),
		except: func(l *lesson.Lesson) bool { return l.LeavesOpen(lesson.DeadAtDeadline) },
		patch:  func(m *Machine, v Variant) { m.shiftDeath(v.in, 1) },
	},
	{
		ID:      "early-deadline",
		Message: "A key dies one second before its deadline.",
		Rule:    "A key lives until the instant of its deadline.",
		Hint:    "Follow a key with one second left through your test for death.",
		Checks:  []string{"exact-deadline", "keys-expire"},
		shownBy: []string{
			"PUT a 1 5; NOW 4; GET a", "PUT a 1 5; NOW 4; TTL a", "PUT a 1 5; NOW 4; LIST", "PUT a 1 5; NOW 4; EXPIRE-COUNT",
			"SET a 1 EX 5; WAIT 4000; GET a", "SET a 1; EXPIRE a 5; WAIT 4000; GET a",
		},
		where: append([]string{"LIST", "EXPIRE-COUNT", "SET", "DBSIZE", "INFO"}, lookups...),
		patch: func(m *Machine, v Variant) { m.shiftDeath(v.in, -1000) },
	},
	{
		ID:      "serves-dead-key",
		Message: "A command uses a key whose deadline has passed.",
		Rule:    ruleDeadIsMissing,
		Hint:    "Each command that looks a key up must test its deadline first. One shared lookup makes that hard to forget.",
		Checks:  []string{"lazy-expiry", "dead-is-missing", "keys-expire"},
		shownBy: []string{
			"PUT a 1 5; NOW 9; GET a",
			"SET a 1 EX 5; WAIT 9000; GET a", "SET a 1; EXPIRE a 5; WAIT 9000; GET a",
		},
		where:  []string{"GET", "EXISTS", "TYPE", "DEL", "EXPIRE", "INCR", "LPUSH", "RPUSH", "LLEN", "HSET", "HGET"},
		styles: 1, // 0: never tests the deadline; 1: tests it after it has answered
		patch: func(m *Machine, v Variant) {
			m.neverDeadIn(v.in)
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				reply := next(args)
				if key, _ := m.subject(args); v.style == 1 && key.Expires && key.Deadline <= m.Now() {
					m.Engine.Do("DELETE", key.Name)
				}
				return reply
			})
		},
	},
	{
		ID:      "read-renews-deadline",
		Message: "Reading a key starts its ttl again.",
		Rule:    "The deadline is fixed at the write. No read moves it.",
		Hint:    "Look at everything that GET changes when it finds a live key.",
		Checks:  []string{"deadline-from-write", "keys-expire", "ttl-replies"},
		shownBy: []string{
			"PUT a 1 5; NOW 3; GET a; TTL a",
			"SET a 1 EX 5; WAIT 3000; GET a; WAIT 3000; GET a", "SET a 1; EXPIRE a 5; WAIT 3000; GET a; WAIT 3000; GET a",
		},
		patch: func(m *Machine, _ Variant) { m.renewAfter(named("GET")) },
	},
	{
		ID:      "read-clears-deadline",
		Message: "Reading a live key makes it permanent.",
		Rule:    "The deadline is fixed at the write. No read moves it.",
		Hint:    "Look at what you remove when the key turns out to be alive.",
		Checks:  []string{"deadline-from-write", "keys-expire", "ttl-replies"},
		shownBy: []string{
			"PUT a 1 5; GET a; TTL a", "PUT a 1 5; TTL a; TTL a",
			"SET a 1 EX 5; GET a; WAIT 9000; GET a", "SET a 1; EXPIRE a 5; GET a; WAIT 9000; GET a",
		},
		where: []string{"GET", "TTL"},
		patch: func(m *Machine, v Variant) {
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				reply := next(args)
				if key, stored := m.subject(args); stored && !key.Dead {
					m.Engine.Do("PERSIST", key.Name)
				}
				return reply
			})
		},
	},
	{
		ID:      "incr-clears-ttl",
		Message: "INCR drops the key's deadline.",
		Rule:    ruleChangeInPlace,
		Hint:    "If INCR stores its result the way SET does, it also does what SET does to the deadline.",
		Checks:  []string{"writes-keep-deadline"},
		shownBy: []string{"SET a 1 EX 5; INCR a; WAIT 9000; GET a", "SET a 1; EXPIRE a 5; INCR a; WAIT 9000; GET a"},
		patch: func(m *Machine, _ Variant) {
			m.changeDeadline(named("INCR"), func(_, _ int64) int64 { return decide.Never })
		},
	},
	{
		ID:      "collection-clears-ttl",
		Message: "Adding to a list or a hash drops the key's deadline.",
		Rule:    ruleChangeInPlace,
		Hint:    "Only SET replaces a key whole. See whether your list and hash writes share its code.",
		Checks:  []string{"writes-keep-deadline"},
		shownBy: []string{
			"LPUSH a x; EXPIRE a 5; LPUSH a y; WAIT 9000; GET a", "RPUSH a x; EXPIRE a 5; RPUSH a y; WAIT 9000; GET a",
			"HSET a f 1; EXPIRE a 5; HSET a g 2; WAIT 9000; GET a",
		},
		where: []string{"LPUSH", "RPUSH", "HSET"},
		patch: func(m *Machine, v Variant) {
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				reply := next(args)
				if key, _ := m.subject(args); reply.Kind != engine.Error && key.Expires {
					m.Engine.Do("PERSIST", key.Name)
				}
				return reply
			})
		},
	},
}
