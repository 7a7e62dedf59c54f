package catalog

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// realClock is what a lesson allows a program that adds the real time to its clock.
type realClock struct {
	// drift is the most that the program's clock can be ahead, in milliseconds.
	drift int64
	// lead is how far ahead the command being run sees deadlines come.
	lead int64
	// timed holds every name that has had a deadline.
	timed map[string]bool
}

// AllowDrift says how long the program ran. That is how far a real clock can be ahead of the script's.
func (m *Machine) AllowDrift(millis int64) {
	if m.lesson.RealClock {
		m.clock.drift = millis
	}
}

// patchInstant acts out the lessons that leave the instant of a deadline open.
func (m *Machine) patchInstant() {
	m.clock.timed = map[string]bool{}
	m.points.Dead = func(_ string, now, deadline int64) bool { return deadline <= now+m.clock.lead }
	m.wrap(func(string) bool { return true }, func(args []string, next handler) engine.Reply {
		if len(args) > 2 && (args[0] == "EXPIRE" || dialect.Is(args, "SET-EX") || dialect.Is(args, "SET-PX")) {
			m.clock.timed[args[1]] = true
		}
		m.clock.lead = m.lead(args)
		return next(args)
	})
}

// leads returns how far ahead of the script's clock a command may see deadlines come: 0, then -1 if a
// key can live through the instant of its deadline, and up to the drift if the real time can carry it past.
func (m *Machine) leads(args []string) []int64 {
	var keys []engine.Key
	if _, keyed := dialect.KeyOf(args); keyed {
		for _, name := range args[1:] {
			key, _ := m.Key(name)
			keys = append(keys, key)
		}
	} else if args[0] != m.lesson.Clock {
		keys = m.Keys()
	}
	leads := []int64{0}
	for _, key := range keys {
		lead := key.Deadline - m.Now()
		if !key.Expires || lead < 0 || lead > m.clock.drift {
			continue
		}
		if lead = cmp.Or(lead, -1); !slices.Contains(leads, lead) {
			leads = append(leads, lead)
		}
	}
	return leads
}

// Races reports whether a mistake has put a deadline so near a command that the real time decides which comes first.
func (m *Machine) Races(args []string) bool {
	const margin = 100 // the least that a server's scripts keep from the right deadlines
	return m.lesson.Pauses && slices.ContainsFunc(m.leads(args), func(lead int64) bool { return lead > 0 && lead < margin })
}

func (m *Machine) lead(args []string) (lead int64) {
	if m.chooser != nil {
		leads := m.leads(args)
		lead = leads[m.chooser.Pick(len(leads))]
	} else if slices.Contains(m.leads(args), -1) {
		lead = -1
	}
	if lead < 0 && !m.takes(lesson.AliveAtDeadline) {
		return 0
	}
	return lead
}
