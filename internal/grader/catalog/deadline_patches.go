package catalog

import (
	"strconv"

	"github.com/mayfly-kv/mayfly/engine"
)

func (m *Machine) changeDeadline(in func(string) bool, change func(old, wanted int64) int64) {
	before := m.points.Deadline
	m.points.Deadline = func(command string, old, wanted int64) int64 {
		wanted = before(command, old, wanted)
		if in(command) && !m.given("KEEPTTL") {
			return change(old, wanted)
		}
		return wanted
	}
}

func (m *Machine) neverDeadIn(in func(string) bool) {
	dead := m.points.Dead
	m.points.Dead = func(command string, now, deadline int64) bool { return !in(command) && dead(command, now, deadline) }
}

func (m *Machine) shiftDeath(in func(string) bool, millis int64) {
	dead := m.points.Dead
	m.points.Dead = func(command string, now, deadline int64) bool {
		if in(command) {
			now -= millis
		}
		return dead(command, now, deadline)
	}
}

// keepLifetimes returns a map that holds the ttl, in milliseconds, that each key was last given.
func (m *Machine) keepLifetimes() map[string]int64 {
	lifetimes := map[string]int64{}
	m.wrap(named("PUT", "SET", "EXPIRE"), func(args []string, next handler) engine.Reply {
		reply := next(args)
		if millis := m.lesson.Dialect.Op(args).TTL; millis > 0 && reply.Kind != engine.Nil {
			lifetimes[args[1]] = millis
		}
		return reply
	})
	return lifetimes
}

// renewAfter makes some commands start the ttl of their key again.
func (m *Machine) renewAfter(in func(string) bool) {
	lifetimes := m.keepLifetimes()
	m.wrap(in, func(args []string, next handler) engine.Reply {
		reply := next(args)
		if key, _ := m.subject(args); key.Expires && !key.Dead && reply.Kind != engine.Error {
			m.Engine.Do("PEXPIRE", key.Name, strconv.FormatInt(lifetimes[key.Name], 10))
		}
		return reply
	})
}
