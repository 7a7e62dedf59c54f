package catalog

import (
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
)

const (
	ruleDeadIsMissing = "A command answers for a dead key as it does for a missing one."
	rulePersist       = "PERSIST removes the deadline of a live key and answers 1. If there was none, it answers 0."
	rulePX            = "PX takes milliseconds, and every one of them counts."
	ruleKeepTTL       = "SET with KEEPTTL leaves the deadline of a live key as it is."
	earlierCommands   = "generated-earlier-commands"
)

// optionMistakes are those of the Redis commands and options that the expiry lesson brings.
var optionMistakes = []Mistake{
	{
		ID:      "persist-keeps-deadline",
		Message: "PERSIST answers 1, but leaves the deadline in place.",
		Rule:    rulePersist,
		Hint:    "See whether PERSIST changes the very deadline that the other commands read, or only a copy of it.",
		Checks:  []string{"persist", earlierCommands},
		shownBy: []string{"SET a 1 EX 5; PERSIST a; WAIT 9000; GET a", "SET a 1; EXPIRE a 5; PERSIST a; WAIT 9000; GET a"},
		patch: func(m *Machine, _ Variant) {
			m.changeDeadline(named("PERSIST"), func(old, _ int64) int64 { return old })
		},
	},
	{
		ID:      "persist-revives-dead",
		Message: "PERSIST brings a dead key back to life.",
		Rule:    ruleDeadIsMissing,
		Hint:    "A dead key may still be stored, deadline and all. Test that deadline before you remove it.",
		Checks:  []string{"persist", earlierCommands},
		shownBy: []string{"SET a 1 EX 5; WAIT 9000; PERSIST a", "SET a 1; EXPIRE a 5; WAIT 9000; PERSIST a"},
		patch:   func(m *Machine, _ Variant) { m.neverDeadIn(named("PERSIST")) },
	},
	{
		ID:      "persist-always-one",
		Message: "PERSIST answers 1 for a key that has no deadline.",
		Rule:    rulePersist,
		Hint:    "The answer is about the deadline, not about the key.",
		Checks:  []string{"persist", earlierCommands},
		shownBy: []string{"SET a 1; PERSIST a"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(named("PERSIST"), func(args []string, next handler) engine.Reply {
				reply := next(args)
				if key, stored := m.subject(args); stored && !key.Dead && reply.Kind == engine.Integer {
					return integer(1)
				}
				return reply
			})
		},
	},
	{
		ID:      "px-as-seconds",
		Message: "The number after PX is taken for seconds.",
		Rule:    rulePX,
		Hint:    "If EX and PX share their code, see whether the multiplication is shared too.",
		Checks:  []string{"keys-expire", earlierCommands},
		shownBy: []string{"SET a 1 PX 5000; WAIT 9000; GET a"},
		patch:   func(m *Machine, _ Variant) { m.changePX(func(millis int64) int64 { return millis * 1000 }) },
	},
	{
		ID:      "px-whole-seconds",
		Message: "The number after PX is cut down to whole seconds.",
		Rule:    rulePX,
		Hint:    "Look for a division of whole numbers between the argument and the deadline.",
		Checks:  []string{"ttl-replies", "generated-states", earlierCommands},
		shownBy: []string{"SET a 1 PX 5900; WAIT 5100; GET a"},
		patch:   func(m *Machine, _ Variant) { m.changePX(func(millis int64) int64 { return millis / 1000 * 1000 }) },
	},
	{
		ID:      "nx-sees-dead",
		Message: "SET with NX or XX takes a dead key for a live one.",
		Rule:    ruleDeadIsMissing,
		Hint:    "Being stored is not the same as being there. Test the deadline before you test the condition.",
		Checks:  []string{"set-options", earlierCommands},
		shownBy: []string{"SET a 1 EX 5; WAIT 9000; SET a 2 NX", "SET a 1; EXPIRE a 5; WAIT 9000; SET a 2 NX", "SET a 1 EX 5; WAIT 9000; SET a 2 XX"},
		where:   []string{"NX", "XX"},
		patch: func(m *Machine, v Variant) {
			m.neverDeadIn(func(string) bool { return v.in("NX") && m.given("NX") || v.in("XX") && m.given("XX") })
		},
	},
	{
		ID:      "nx-changes-deadline",
		Message: "A SET that NX refuses still changes the key's deadline.",
		Rule:    "A SET whose condition does not hold changes nothing.",
		Hint:    "Look at the order of things: read all of the options, test the condition, and only then write.",
		Checks:  []string{"set-options", earlierCommands},
		shownBy: []string{"SET a 1; SET a 2 EX 5 NX; WAIT 9000; GET a", "SET a 1 EX 5; SET a 2 NX; WAIT 9000; GET a"},
		styles:  2, // 0: sets or clears it; 1: only sets it; 2: only clears it
		patch: func(m *Machine, v Variant) {
			m.wrap(named("SET"), func(args []string, next handler) engine.Reply {
				reply := next(args)
				if reply.Kind != engine.Nil || !m.given("NX") {
					return reply
				}
				if millis := m.lesson.Dialect.Op(args).TTL; millis > 0 && v.style != 2 {
					m.Engine.Do("PEXPIRE", args[1], strconv.FormatInt(millis, 10))
				} else if v.style == 2 || millis == 0 && v.style == 0 {
					m.Engine.Do("PERSIST", args[1])
				}
				return reply
			})
		},
	},
	{
		ID:      "keepttl-keeps-dead",
		Message: "SET with KEEPTTL keeps the deadline of a dead key, so the new value is dead at once.",
		Rule:    ruleDeadIsMissing,
		Hint:    "A missing key has no deadline to keep. Test the old deadline before you copy it.",
		Checks:  []string{"set-options", earlierCommands},
		shownBy: []string{"SET a 1 EX 5; WAIT 9000; SET a 2 KEEPTTL; GET a", "SET a 1; EXPIRE a 5; WAIT 9000; SET a 2 KEEPTTL; GET a"},
		patch:   func(m *Machine, _ Variant) { m.neverDeadIn(func(string) bool { return m.given("KEEPTTL") }) },
	},
	{
		ID:      "keepttl-restarts",
		Message: "SET with KEEPTTL starts the old ttl again.",
		Rule:    ruleKeepTTL,
		Hint:    "What is kept is the deadline, not the length of life that the key was once given.",
		Checks:  []string{"set-options", earlierCommands},
		shownBy: []string{"SET a 1 EX 5; WAIT 3000; SET a 2 KEEPTTL; WAIT 3000; GET a"},
		patch: func(m *Machine, _ Variant) {
			m.renewAfter(func(command string) bool { return command == "SET" && m.given("KEEPTTL") })
		},
	},
	{
		ID:      "keys-shows-dead",
		Message: "KEYS lists keys that are dead.",
		Rule:    ruleDeadIsMissing,
		Hint:    "A key that nobody has read since its deadline is still in your store.",
		Checks:  []string{"dead-is-missing", earlierCommands},
		shownBy: []string{"SET a 1 EX 5; WAIT 9000; KEYS *", "SET a 1; EXPIRE a 5; WAIT 9000; KEYS *"},
		patch:   func(m *Machine, _ Variant) { m.neverDeadIn(named("KEYS")) },
	},
	{
		ID:      "only-string-keys",
		Message: "A command about keys sees only those that hold a string.",
		Rule:    "A list or a hash is a key like any other: it exists, it is counted, and it can have a deadline.",
		Hint:    "If each type has a map of its own, see which of them this command looks in.",
		Checks:  []string{"generated-states", "generated-accesses", "writes-keep-deadline"},
		shownBy: []string{
			"RPUSH a x; EXISTS a", "RPUSH a x; EXPIRE a 5", "RPUSH a x; TTL a", "RPUSH a x; DEL a", "RPUSH a x; TYPE a", "RPUSH a x; DBSIZE",
			"LPUSH a x; EXISTS a", "LPUSH a x; EXPIRE a 5", "HSET a f 1; EXISTS a", "HSET a f 1; EXPIRE a 5",
		},
		where: []string{"EXISTS", "EXPIRE", "TTL", "PTTL", "PERSIST", "DEL", "TYPE", "KEYS", "DBSIZE", "GET"},
		patch: func(m *Machine, v Variant) { m.wrap(v.in, m.seeOnlyStrings) },
	},
}

func (m *Machine) changePX(change func(millis int64) int64) {
	m.changeDeadline(func(string) bool { return m.given("PX") }, func(_, wanted int64) int64 { return m.Now() + change(wanted-m.Now()) })
}

func (m *Machine) seeOnlyStrings(args []string, next handler) engine.Reply {
	isOther := func(name string) bool {
		key, stored := m.Key(name)
		return stored && key.Type != "string"
	}
	if name, keyed := dialect.KeyOf(args); keyed && isOther(name) {
		return next(slices.Concat(args[:1], []string{noKey}, args[2:]))
	}
	reply := next(args)
	reply.Items = slices.DeleteFunc(reply.Items, func(item engine.Reply) bool { return isOther(item.Text) })
	if args[0] == "DBSIZE" {
		reply.Int -= int64(len(slices.DeleteFunc(m.Keys(), func(key engine.Key) bool { return key.Type == "string" || key.Dead })))
	}
	return reply
}
