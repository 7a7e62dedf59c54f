package catalog

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

const ruleSweep = "EXPIRE-COUNT removes every dead key that is still stored, and answers how many this sweep removed."

var sweepChecks = []string{"sweep-accounting"}

func isSweep(command string) bool { return command == "EXPIRE-COUNT" }

var sweepMistakes = []Mistake{
	{
		ID:      "sweep-counts-lazy",
		Message: "EXPIRE-COUNT also counts dead keys that an earlier command should have removed.",
		Rule:    ruleSweep,
		Hint:    "Either that command leaves the key or a trace of it stored, or a count outlives it.",
		Checks:  sweepChecks,
		shownBy: []string{
			"PUT a 1 5; NOW 9; GET a; EXPIRE-COUNT", "PUT a 1 5; PUT b 2; NOW 9; LIST; EXPIRE-COUNT",
			"PUT a 1 5; NOW 9; EXPIRE-COUNT; EXPIRE-COUNT", "PUT a 1 5; NOW 9; PUT a 2; EXPIRE-COUNT",
		},
		where:  []string{"GET", "LIST", "TTL", "EXPIRE-COUNT", "PUT"},
		styles: 1, // 0: keeps a counter; 1: leaves the key's deadline behind, until the key is written again
		patch: func(m *Machine, v Variant) {
			var counter int64
			left := map[string]bool{}
			m.listen(func(event engine.Event) {
				if event.Kind == engine.Created {
					delete(left, event.Key)
				} else if event.Kind == engine.Removed && v.in(event.Command) {
					counter++
					left[event.Key] = true
				}
			})
			m.wrap(isSweep, func(args []string, next handler) engine.Reply {
				earlier := [...]int64{counter, int64(len(left))}[v.style]
				if !v.in("EXPIRE-COUNT") {
					counter = 0
					clear(left)
				}
				reply := next(args)
				reply.Int += earlier
				return reply
			})
		},
	},
	{
		ID:      "sweep-keeps-keys",
		Message: "EXPIRE-COUNT counts the dead keys but leaves them stored.",
		Rule:    ruleSweep,
		Hint:    "A second sweep straight after the first should find nothing.",
		Checks:  sweepChecks,
		shownBy: []string{"PUT a 1 5; NOW 9; EXPIRE-COUNT; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(isSweep, func([]string, handler) engine.Reply { return integer(int64(len(m.due()))) })
		},
	},
	{
		ID:      "sweep-counts-nothing",
		Message: "EXPIRE-COUNT always answers 0.",
		Rule:    ruleSweep,
		Hint:    "See whether the dead keys are still there at the moment when you count them.",
		Checks:  sweepChecks,
		shownBy: []string{"PUT a 1 5; NOW 9; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(isSweep, func(args []string, next handler) engine.Reply {
				next(args)
				return integer(0)
			})
		},
	},
	{
		ID:      "sweep-counts-survivors",
		Message: "EXPIRE-COUNT answers how many keys are left.",
		Rule:    ruleSweep,
		Hint:    "Count what goes, not what stays.",
		Checks:  sweepChecks,
		shownBy: []string{"PUT a 1; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(isSweep, func(args []string, next handler) engine.Reply {
				next(args)
				return integer(int64(m.Len()))
			})
		},
	},
	{
		ID:      "sweep-counts-live",
		Message: "EXPIRE-COUNT also counts the live keys that have a deadline.",
		Rule:    ruleSweep,
		Hint:    "Count a key where you remove it, not where you look at it.",
		Checks:  sweepChecks,
		shownBy: []string{"PUT a 1 5; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(isSweep, func(args []string, next handler) engine.Reply {
				reply := next(args)
				reply.Int += int64(len(slices.DeleteFunc(m.Keys(), func(key engine.Key) bool { return !key.Expires || key.Dead })))
				return reply
			})
		},
	},
	{
		ID:      "sweep-stops-early",
		Message: "EXPIRE-COUNT removes only one of the dead keys.",
		Rule:    ruleSweep,
		Hint:    "Look at what ends your loop over the keys.",
		Checks:  sweepChecks,
		shownBy: []string{"PUT a 1 5; PUT b 2 5; NOW 9; EXPIRE-COUNT", "PUT a 1 5; PUT b 2 5; PUT c 3 5; PUT d 4 5; NOW 9; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			m.keepHistory()
			m.wrap(isSweep, func([]string, handler) engine.Reply {
				due := m.due()
				if len(due) == 0 {
					return integer(0)
				}
				m.Engine.Do("DEL", slices.MinFunc(due, m.byCreation).Name)
				return integer(1)
			})
		},
	},
	{
		ID:      "sweep-removes-live",
		Message: "EXPIRE-COUNT removes every key that has a deadline, dead or not.",
		Rule:    ruleSweep,
		Hint:    "Having a deadline is not the same as having reached it.",
		Checks:  sweepChecks,
		shownBy: []string{"PUT a 1 5; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			dead := m.points.Dead
			m.points.Dead = func(command string, now, deadline int64) bool {
				return isSweep(command) || dead(command, now, deadline)
			}
		},
	},
	{
		ID:      "sweep-uses-old-deadline",
		Message: "A sweep removes a key by a deadline that a later PUT replaced.",
		Rule:    "A PUT replaces the key's deadline: the old one no longer counts.",
		Hint:    "If you keep deadlines in a queue or a heap, an entry may be out of date by the time it comes up.",
		Checks:  []string{"sweep-accounting", "ttl-overwrite"},
		shownBy: []string{"PUT a 1 5; PUT a 2 50; NOW 9; EXPIRE-COUNT", "PUT a 1 5; PUT a 2; NOW 9; EXPIRE-COUNT"},
		where:   []string{"EXPIRE-COUNT", "LIST"},
		patch: func(m *Machine, v Variant) {
			var queue []engine.Event
			m.listen(func(event engine.Event) {
				if event.Kind == engine.DeadlineSet {
					queue = append(queue, event)
				}
			})
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				before := m.Len()
				queue = slices.DeleteFunc(queue, func(queued engine.Event) bool {
					due := m.points.Dead(args[0], m.Now(), queued.Deadline)
					if due {
						m.Engine.Do("DEL", queued.Key)
					}
					return due
				})
				removed := before - m.Len()
				reply := next(args)
				reply.Int += int64(removed)
				return reply
			})
		},
	},
	{
		ID:      "command-purges",
		Message: "A command about one key also removes the other dead keys.",
		Rule:    "Lazy expiry removes only the key that a command names. The others wait for LIST or a sweep.",
		Hint:    "Look for a clean-up of the whole store where a test of one key would do.",
		Checks:  []string{"lazy-expiry", "sweep-accounting"},
		shownBy: []string{
			"PUT a 1 5; NOW 9; GET b; EXPIRE-COUNT", "PUT a 1 5; NOW 9; PUT b 2; EXPIRE-COUNT",
			"PUT a 1 5; NOW 9; TTL b; EXPIRE-COUNT",
		},
		where: []string{"GET", "PUT", "TTL"},
		patch: func(m *Machine, v Variant) {
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				m.sweep()
				return next(args)
			})
		},
	},
	{
		ID:      "get-keeps-dead",
		Message: "GET hides a dead key but leaves it stored.",
		Rule:    "GET removes its key if it finds it dead, so a later sweep does not count it.",
		Hint:    "Answering <nil> is half of lazy expiry. The other half frees the memory.",
		Checks:  []string{"sweep-accounting", "lazy-expiry"},
		shownBy: []string{"PUT a 1 5; NOW 9; GET a; EXPIRE-COUNT"},
		patch:   keepDeadAfterGet,
	},
	{
		// No script tells this from the one above, so a finding lists both.
		ID:      "get-leaves-deadline",
		Message: "GET removes a dead key's value but leaves its deadline, which a later sweep counts.",
		Rule:    "GET removes its key if it finds it dead, so a later sweep does not count it.",
		Hint:    hintOneRemoval,
		Checks:  []string{"sweep-accounting", "lazy-expiry"},
		shownBy: []string{"PUT a 1 5; NOW 9; GET a; EXPIRE-COUNT"},
		patch:   keepDeadAfterGet,
	},
	{
		ID:      "list-keeps-dead",
		Message: "LIST hides the dead keys but leaves them stored.",
		Rule:    "LIST removes every dead key, so a later sweep does not count them.",
		Hint:    "Leaving a key out of the listing does not take it out of the store.",
		Checks:  []string{"sweep-accounting", "list-live-keys"},
		shownBy: []string{"PUT a 1 5; PUT b 2; NOW 9; LIST; EXPIRE-COUNT"},
		patch: func(m *Machine, _ Variant) {
			m.points.Census = func(string) decide.Census { return decide.HideDead }
		},
	},
	{
		ID:      "list-shows-dead",
		Message: "LIST prints keys that are dead.",
		Rule:    "LIST prints the live keys only.",
		Hint:    "A key that nobody has read since its deadline is still in your store.",
		Checks:  []string{"list-live-keys"},
		shownBy: []string{"PUT a 1 5; PUT b 2; NOW 9; LIST"},
		styles:  1, // 0: and leaves them; 1: and then removes them
		patch: func(m *Machine, v Variant) {
			m.points.Census = func(string) decide.Census { return decide.IncludeDead }
			m.wrap(named("LIST"), func(args []string, next handler) engine.Reply {
				reply := next(args)
				if v.style == 1 {
					m.sweep()
				}
				return reply
			})
		},
	},
}

func keepDeadAfterGet(m *Machine, _ Variant) {
	reaps := m.points.Reaps
	m.points.Reaps = func(command string) bool { return command != "GET" && reaps(command) }
}

// due returns the keys that a sweep would remove.
func (m *Machine) due() []engine.Key {
	return slices.DeleteFunc(m.Keys(), func(key engine.Key) bool {
		return !key.Expires || !m.points.Dead("EXPIRE-COUNT", m.Now(), key.Deadline)
	})
}
