package catalog

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/decide"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// creators are the scored commands that can create a key.
var creators = []string{"SET", "INCR", "LPUSH", "RPUSH", "HSET"}

func (m *Machine) patchReadings() {
	if m.lesson.Cache != nil {
		m.patchCache()
		return
	}
	m.points.Reaps = m.reaps
	m.wrap(named("LIST"), m.spellList)
	m.wrap(named("KEYS"), m.spellKeys)
	m.points.Census = m.census
	if m.lesson.LeavesOpen(lesson.SetRefusesOtherType) {
		m.wrap(named("SET"), m.refuseOtherType)
	}
	if m.lesson.LeavesOpen(lesson.DeadAtDeadline) {
		m.patchInstant()
	}
	if !m.lesson.Evicts() {
		return
	}
	touches, full := m.points.Touches, m.points.Full
	m.points.Touches = func(command string, use decide.Use) bool {
		if p, open := accessPoint(command, use); open && m.departsAt(p) {
			return !touches(command, use)
		}
		return touches(command, use)
	}
	m.points.Full = func(command string, count, limit, gone int) bool {
		return full(command, count, limit, gone) && (gone == 0 || !m.takes(lesson.EvictsOneKey))
	}
	m.points.DeadFirst = func() bool {
		goFirst := !m.takes(lesson.DeadCompetes)
		m.victims.deadOnly = goFirst && m.departsAt(lesson.OneDeadAtATime)
		return goFirst && !m.victims.deadOnly
	}
	m.patchVictim()
	m.wrap(func(command string) bool { return command != "DBSIZE" && command != "INFO" }, m.sweepFirst)
}

func (m *Machine) reaps(command string) bool {
	switch {
	case command == "TTL":
		return m.takes(lesson.TTLRemoves)
	case command == "PTTL":
		return m.departsAt(lesson.LookLeavesDead)
	case command == "GET":
		return !m.departsAt(lesson.GetLeavesDead)
	case slices.Contains(creators, command):
		return !m.departsAt(lesson.WriteReusesDead)
	}
	return !m.departsAt(lesson.LookLeavesDead)
}

func accessPoint(command string, use decide.Use) (lesson.Point, bool) {
	switch command {
	case "EXISTS":
		return lesson.ExistsTouches, true
	case "TYPE":
		return lesson.TypeTouches, true
	case "TTL":
		return lesson.TTLTouches, true
	case "EXPIRE":
		return lesson.ExpireTouches, use == decide.Write
	case "HGET":
		return lesson.MissingFieldTouches, use == decide.MissingField
	}
	return 0, false
}

func (m *Machine) census(command string) decide.Census {
	if m.onCensus != nil {
		m.onCensus()
		return decide.IncludeDead
	}
	switch command {
	case "KEYS":
		if m.departsAt(lesson.LookLeavesDead) {
			return decide.HideDead
		}
	case "DBSIZE":
		if m.chooser != nil && !m.lesson.Evicts() {
			return decide.HideDead // whoever explores reads this point off the output
		}
		return decide.Census(m.ask(lesson.DeadInDBSize))
	case "INFO":
		return decide.Census(m.ask(lesson.DeadInInfo))
	}
	return decide.RemoveDead
}

// sweepFirst acts out a program that removes every dead key before a command. The counts have readings
// of their own, and a sweep must agree with the readings of TTL and of making room.
func (m *Machine) sweepFirst(args []string, next handler) engine.Reply {
	command, creates := args[0], slices.Contains(creators, args[0])
	point := lesson.LookSweepsFirst
	if creates {
		point = lesson.WriteSweepsFirst
	} else if command == "WAIT" || command == "MAXKEYS" {
		point = lesson.IdleSweepsFirst
	}
	// With no dead key the answer changes nothing, and to ask would only fork the search.
	if m.chooser != nil && !m.holdsDead() || !m.departsAt(point) {
		return next(args)
	}
	keepsDead := creates && m.takes(lesson.DeadCompetes) || command == "TTL" && !m.takes(lesson.TTLRemoves)
	if !keepsDead {
		m.sweep()
	}
	return next(args)
}

func isDead(key engine.Key) bool { return key.Dead }

func (m *Machine) spellList(args []string, next handler) engine.Reply {
	reply := next(args)
	switch {
	case reply.Kind != engine.Array || m.chooser != nil:
		// Whoever explores reads these two points off the output.
	case len(reply.Items) == 0 && m.takes(lesson.EmptyListLine):
		reply.Items = []engine.Reply{{Kind: engine.Bulk}}
	case len(reply.Items) > 1 && m.takes(lesson.ListUnsorted):
		slices.Reverse(reply.Items)
	}
	return reply
}

func (m *Machine) spellKeys(args []string, next handler) engine.Reply {
	reply := next(args)
	if m.chooser == nil && len(reply.Items) > 1 && m.takes(lesson.KeysUnsorted) {
		slices.Reverse(reply.Items)
	}
	return reply
}

// MayAsk reports whether a command could meet an open point. If not, it has one outcome.
func (m *Machine) MayAsk(args []string) bool {
	key, stored := m.subject(args)
	replacesOtherType := stored && key.Type != "string" && args[0] == "SET"
	switch {
	case m.lesson.Cache != nil:
		return stored || args[0] != "WAIT" && (args[0] != "SET" || m.Limit() > 0 && m.Len() >= m.Limit())
	case m.lesson.RealClock:
		return replacesOtherType || len(m.leads(args)) > 1
	case !m.lesson.Evicts():
		return key.Dead
	}
	_, mayTouch := accessPoint(args[0], decide.Write)
	isFull := m.Limit() > 0 && m.Len() >= m.Limit()
	needsNoRoom := slices.Contains([]string{"GET", "WAIT", "DBSIZE", "INFO"}, args[0]) || stored && slices.Contains(creators, args[0])
	return replacesOtherType || mayTouch || args[0] == "HGET" || isFull && !needsNoRoom || m.holdsDead()
}

// holdsDead asks the engine, which takes a census only while a dead key is stored.
func (m *Machine) holdsDead() (found bool) {
	m.onCensus = func() { found = true }
	m.Engine.Do("DBSIZE")
	m.onCensus = nil
	return found
}

// refuseOtherType acts out a SET that will not replace a list or a hash, which is beyond the lessons.
func (m *Machine) refuseOtherType(args []string, next handler) engine.Reply {
	if key, stored := m.subject(args); stored && !key.Dead && key.Type != "string" && m.departsAt(lesson.SetRefusesOtherType) {
		return m.Engine.Do("STRLEN", key.Name)
	}
	return next(args)
}
