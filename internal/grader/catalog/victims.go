package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// The options of Ties.
const (
	firstCreated = iota
	leastRecent
	lastCreated
	firstByName
	lastByName
)

// victims holds what patches add to the choice of a victim.
type victims struct {
	// rank puts the keys in order, the victim lowest. If nil, it is the access time.
	rank func(key engine.Key) int64
	// ghosts are names that are stamped but not stored.
	ghosts      map[string]engine.Key
	onGhost     func(name string)
	deadOnly    bool
	pickedGhost bool
	history     map[string]*history
	moment      int64
}

// history is what a program may know of a key beyond its access time. Moments count events.
type history struct {
	created, used int64
	reads, writes int64
}

func (m *Machine) patchVictim() {
	if m.readings[lesson.Ties] == leastRecent {
		m.keepHistory()
	}
	m.points.Victim = func(chosen string) string {
		v := &m.victims
		if m.chooser == nil && m.readings[lesson.Ties] == firstCreated && v.rank == nil && v.ghosts == nil && !v.deadOnly {
			return chosen
		}
		name := m.breakTie(m.candidates()).Name
		v.deadOnly = false
		_, isGhost := v.ghosts[name]
		v.pickedGhost = v.pickedGhost || isGhost
		if isGhost && v.onGhost != nil {
			v.onGhost(name)
		}
		return name
	}
}

// candidates returns the keys that have an equal claim to go.
func (m *Machine) candidates() []engine.Key {
	keys := m.Keys()
	if m.victims.deadOnly && slices.ContainsFunc(keys, isDead) {
		keys = slices.DeleteFunc(keys, func(key engine.Key) bool { return !key.Dead })
		if m.chooser != nil {
			return keys
		}
	} else {
		for _, ghost := range m.victims.ghosts {
			keys = append(keys, ghost)
		}
	}
	least := m.rank(slices.MinFunc(keys, func(a, b engine.Key) int { return cmp.Compare(m.rank(a), m.rank(b)) }))
	return slices.DeleteFunc(keys, func(key engine.Key) bool { return m.rank(key) != least })
}

func (m *Machine) rank(key engine.Key) int64 {
	if m.victims.rank == nil {
		return key.Access
	}
	return m.victims.rank(key)
}

// rankBy replaces the order of eviction. The new rank may build on the one that it replaces.
func (m *Machine) rankBy(rank func(key engine.Key, before int64) int64) {
	m.keepHistory()
	before := m.victims.rank
	if before == nil {
		before = func(key engine.Key) int64 { return key.Access }
	}
	m.victims.rank = func(key engine.Key) int64 { return rank(key, before(key)) }
}

func (m *Machine) breakTie(keys []engine.Key) engine.Key {
	if len(keys) == 1 {
		return keys[0]
	}
	m.note(lesson.Ties)
	if m.chooser != nil {
		return m.chooser.Victim(keys)
	}
	if m.victims.history != nil {
		slices.SortFunc(keys, m.byCreation)
	}
	byName := func(a, b engine.Key) int { return strings.Compare(a.Name, b.Name) }
	switch m.readings[lesson.Ties] {
	case leastRecent:
		return slices.MinFunc(keys, func(a, b engine.Key) int {
			return cmp.Compare(m.historyOf(a.Name).used, m.historyOf(b.Name).used)
		})
	case lastCreated:
		return keys[len(keys)-1]
	case firstByName:
		return slices.MinFunc(keys, byName)
	case lastByName:
		return slices.MaxFunc(keys, byName)
	}
	return keys[0]
}

// byCreation needs keepHistory.
func (m *Machine) byCreation(a, b engine.Key) int {
	return cmp.Or(cmp.Compare(m.historyOf(a.Name).created, m.historyOf(b.Name).created), strings.Compare(a.Name, b.Name))
}

// noteTie sees the ties that the engine breaks by itself.
func (m *Machine) noteTie(event engine.Event) {
	if event.Spared != nil && event.Spared.Access == event.Access && m.lesson.LeavesOpen(lesson.Ties) {
		m.note(lesson.Ties)
	}
}

func (m *Machine) historyOf(name string) *history {
	if m.victims.history[name] == nil {
		m.victims.history[name] = new(history)
	}
	return m.victims.history[name]
}

func (m *Machine) keepHistory() {
	if m.victims.history != nil {
		return
	}
	m.victims.history = map[string]*history{}
	m.listen(func(event engine.Event) {
		m.victims.moment++
		moment := m.victims.moment
		switch h := m.historyOf(event.Key); event.Kind {
		case engine.Created:
			*h = history{created: moment, used: moment}
		case engine.Read:
			h.used, h.reads = moment, h.reads+1
		case engine.Written:
			h.used, h.writes = moment, h.writes+1
		}
	})
}

// leaveGhost leaves a stamp under a name, until a key of that name is created.
func (m *Machine) leaveGhost(name string, access int64) {
	m.victims.ghosts[name] = engine.Key{Name: name, Access: access}
}

// stampGhost stamps a name that is not stored. At a tie, it counts as created by its first such stamp.
func (m *Machine) stampGhost(name string) {
	m.victims.moment++
	h := m.historyOf(name)
	if _, isGhost := m.victims.ghosts[name]; !isGhost {
		h.created = m.victims.moment
	}
	h.used = m.victims.moment
	m.leaveGhost(name, m.Now())
}

func (m *Machine) allowGhosts() {
	if m.victims.ghosts != nil {
		return
	}
	m.keepHistory()
	m.victims.ghosts = map[string]engine.Key{}
	m.listen(func(event engine.Event) {
		if event.Kind == engine.Created {
			delete(m.victims.ghosts, event.Key)
		}
	})
}
