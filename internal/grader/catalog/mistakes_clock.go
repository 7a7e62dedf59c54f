package catalog

import (
	"strconv"

	"github.com/mayfly-kv/mayfly/engine"
)

var clockMistakes = []Mistake{
	{
		ID:      "clock-adds",
		Message: "NOW adds its argument to the clock.",
		Rule:    "NOW t sets the clock to t.",
		Hint:    "The first NOW works either way. Follow the second.",
		Checks:  []string{"clock"},
		shownBy: []string{"NOW 10; PUT a 1 50; NOW 20; TTL a"},
		patch: func(m *Machine, _ Variant) {
			m.changeNumber("NOW", func(seconds int64) int64 { return m.Now()/1000 + seconds })
		},
	},
	{
		ID: "clock-stands-still", OfSimulatedClock: true,
		Message: "The clock never moves.",
		Rule:    "The clock moves when the script says so, and only then. Nothing reads real time.",
		Hint:    "Check that the variable you change is the one that the other commands read.",
		Checks:  []string{"clock", "keys-expire", "evicts-least-recent"},
		shownBy: []string{
			"PUT a 1 5; NOW 9; GET a",
			"SET a 1 EX 5; WAIT 9000; GET a", "MAXKEYS 2; SET a 1; SET b 2; WAIT 1000; GET a; SET c 3; GET a",
		},
		patch: func(m *Machine, _ Variant) {
			m.changeNumber("NOW", func(int64) int64 { return 0 })
			m.changeNumber("WAIT", func(int64) int64 { return 0 })
		},
	},
	{
		ID:      "clock-purges",
		Message: "NOW removes the dead keys.",
		Rule:    "Moving the clock visits no key. A dead key stays stored until a command finds it or a sweep runs.",
		Hint:    "A real store is not told that time has passed. Look at what NOW does beyond setting the clock.",
		Checks:  []string{"sweep-accounting", "clock"},
		shownBy: []string{"PUT a 1 5; NOW 9; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(named("NOW"), func(args []string, next handler) engine.Reply {
				defer m.sweep()
				return next(args)
			})
		},
	},
	{
		ID:      "silent-now",
		Message: "NOW prints no reply.",
		Rule:    "NOW answers OK.",
		Hint:    "With one reply missing, each later one is read as the answer to the command before it.",
		Checks:  []string{"clock"},
		shownBy: []string{"NOW 5"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(named("NOW"), func(args []string, next handler) engine.Reply {
				next(args)
				return engine.Reply{Kind: engine.Array}
			})
		},
	},
	{
		ID: "wait-sets-clock", OfSimulatedClock: true,
		Message: "WAIT sets the clock to its argument.",
		Rule:    "WAIT ms moves the clock forward by ms.",
		Hint:    "The first WAIT works either way. Follow the second.",
		Checks:  []string{"evicts-least-recent", "keys-expire"},
		shownBy: []string{
			"MAXKEYS 2; WAIT 5000; SET a 1; WAIT 1000; SET b 2; SET c 3; GET a",
			"SET a 1 EX 5; WAIT 3000; WAIT 3000; GET a",
		},
		patch: func(m *Machine, _ Variant) {
			m.wrap(named("WAIT"), func(args []string, next handler) engine.Reply {
				m.Engine.Do("NOW", "0")
				return next(args)
			})
		},
	},
	{
		ID:      "coarse-stamps",
		Message: "Access times are kept in whole seconds, so uses within one second look equal.",
		Rule:    "The clock and the access times are in milliseconds.",
		Hint:    "Look for a division or a rounding between the clock and the stamp.",
		Checks:  []string{"evicts-least-recent"},
		shownBy: []string{"MAXKEYS 2; SET a 1; WAIT 1; SET b 2; WAIT 1; GET a; SET c 3; GET a"},
		patch: func(m *Machine, _ Variant) {
			m.rankBy(func(_ engine.Key, access int64) int64 { return access / 1000 })
		},
	},
}

// changeNumber changes the one number that a command is given.
func (m *Machine) changeNumber(command string, change func(int64) int64) {
	m.wrap(named(command), func(args []string, next handler) engine.Reply {
		n, err := strconv.ParseInt(args[len(args)-1], 10, 32)
		if err != nil || len(args) != 2 {
			return next(args)
		}
		return next([]string{command, strconv.FormatInt(change(n), 10)})
	})
}
