package catalog

import (
	"cmp"
	"math"
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/decide"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// This file acts out the legal readings of the cache lesson.
//
// A cache may remove a dead key at any moment, and no call need show it. So a machine that explores
// keeps each dead key until its room is needed, and then tries both that it was gone and that it was not.

// foundDead is the deadline that an exploring machine gives a key once a call has found it dead.
const foundDead = decide.Never + 1

// cacheState follows from the script alone, so it is the same in every state that is explored.
type cacheState struct {
	// usualTTL is the cache's own, and ttls holds that of the latest write to each name.
	usualTTL int64
	ttls     map[string]int64
	calls    int64
	// roomy is set if the script has no more keys than fit, so that their order is of no account.
	roomy bool
	// forced, if set, is the deadline that setDeadline is giving a key.
	forced *int64
}

// Place tells the machine how many commands have come before, and how many keys the whole script names.
// A cache's clock gains a millisecond at each command.
func (m *Machine) Place(commands, keys int) {
	m.cache.calls, m.cache.roomy = int64(commands), m.Limit() == 0 || keys <= m.Limit()
}

// margin is how far from its deadline a key may be either alive or dead. A clock may count whole seconds.
func (m *Machine) margin() int64 { return op.Second + m.cache.calls }

func (m *Machine) patchCache() {
	m.cache.ttls = map[string]int64{}
	m.points.Touches = m.cacheTouches
	m.points.Dead = func(_ string, now, deadline int64) bool {
		return m.cache.forced == nil && (deadline == foundDead || m.chooser == nil && now >= deadline+m.lingering())
	}
	m.points.Reaps = func(command string) bool {
		return m.chooser == nil && (command == "SET" || command == "DELETE" || m.reaps(command))
	}
	m.points.Census = func(string) decide.Census {
		if m.departsAt(lesson.DeadInSize) {
			return decide.IncludeDead
		}
		return decide.HideDead
	}
	m.points.Deadline = m.cacheDeadline
	m.points.DeadFirst = func() bool { return m.chooser == nil && !m.takes(lesson.DeadCompetes) }
	m.patchVictim()
	oldest := m.points.Victim
	m.points.Victim = func(chosen string) string { return m.orDeadKey(m.orSoonest(oldest(chosen))) }
	m.wrap(named("GET", "HAS", "PEEK"), m.readCache)
	m.wrap(named("SET"), m.writeCache)
	m.wrap(named("SIZE"), m.countCache)
	m.wrap(named("NEW", "WAIT"), m.followCache)
}

// may reports whether the cache does something that it is free to do now and then, under the second option of a point.
func (m *Machine) may(p lesson.Point) bool {
	return m.lesson.LeavesOpen(p) && (m.chooser == nil || m.chooser.Pick(2) == 1) && m.departsAt(p)
}

// lingering is how long a fixed model keeps a dead key.
func (m *Machine) lingering() int64 {
	return m.cache.usualTTL * int64(m.readings[lesson.OnlyTimerRemoves])
}

func (m *Machine) cacheTouches(command string, _ decide.Use) bool {
	if m.cache.roomy {
		return false
	}
	switch command {
	case "GET":
		return !m.departsAt(lesson.ReadIsUse)
	case "SET":
		return !m.departsAt(lesson.OverwriteIsUse)
	case "HAS":
		return m.departsAt(lesson.HasIsUse)
	case "PEEK":
		return m.departsAt(lesson.PeekIsUse)
	}
	return command == "TOUCH"
}

func (m *Machine) cacheDeadline(command string, old, wanted int64) int64 {
	switch {
	case m.cache.forced != nil:
		return *m.cache.forced
	case command == "SET" && old != decide.Never && m.departsAt(lesson.OverwriteKeepsDeadline):
		return old
	}
	return wanted
}

// setDeadline gives a stored key a deadline, whether the key is dead or not.
func (m *Machine) setDeadline(name string, deadline int64) {
	m.cache.forced = &deadline
	m.Engine.Do("PEXPIRE", name, "1")
	m.cache.forced = nil
}

func (m *Machine) mayBeDead(key engine.Key) bool {
	return key.Expires && key.Deadline <= m.Now()+m.margin()
}

func (m *Machine) isSurelyDead(key engine.Key) bool {
	return key.Expires && key.Deadline < m.Now()-m.margin()
}

// settle decides, for a machine that explores, whether the key that a call names is dead by now.
func (m *Machine) settle(name string) (dead bool) {
	key, _ := m.Key(name)
	if m.chooser == nil || key.Dead || !m.mayBeDead(key) {
		return key.Dead
	}
	if m.isSurelyDead(key) {
		dead = key.Deadline+m.cache.ttls[name] < m.Now()-m.margin() || !m.may(lesson.OnlyTimerRemoves)
	} else {
		dead = m.chooser.Pick(2) == 0 == (key.Deadline <= m.Now())
	}
	if dead {
		m.setDeadline(name, foundDead)
	}
	return dead
}

func (m *Machine) readCache(args []string, next handler) engine.Reply {
	if len(args) != 2 {
		return next(args)
	}
	name := args[1]
	dead := m.settle(name)
	// A cache may move a key to the front before it sees that the key is dead. There it can do all that it
	// could further back, unless a write may take it over in its place.
	if dead && m.chooser != nil && m.cacheTouches(args[0], decide.Read) && (m.cacheTouches("SET", decide.Write) || m.chooser.Pick(2) == 1) {
		m.setDeadline(name, decide.Never)
		m.Engine.Do("TOUCH", name)
		m.setDeadline(name, foundDead)
	}
	reply := next(args)
	switch key, stored := m.Key(name); {
	case stored && !dead:
		if key.Expires && m.departsAt(lesson.ReadRenews) && (args[0] == "GET" || m.departsAt(lesson.LookRenews)) {
			m.setDeadline(name, m.Now()+m.cache.ttls[name])
		}
	case args[0] == "HAS" && dead && m.may(lesson.HasSeesDead):
		return integer(1)
	}
	return reply
}

func (m *Machine) writeCache(args []string, next handler) engine.Reply {
	o := m.lesson.Dialect.Op(args)
	// A cache that does not look at the old deadline writes over a dead key in its place.
	if m.settle(o.Key) && m.chooser != nil && !m.cache.roomy && m.departsAt(lesson.OverwriteIsUse) && m.chooser.Pick(2) == 1 {
		m.setDeadline(o.Key, decide.Never)
	}
	if m.chooser == nil && m.departsAt(lesson.WriteSweepsFirst) {
		m.sweep()
	}
	m.cache.ttls[o.Key] = cmp.Or(o.TTL, m.cache.usualTTL)
	return next(args)
}

func (m *Machine) followCache(args []string, next handler) engine.Reply {
	reply := next(args)
	switch o := m.lesson.Dialect.Op(args); {
	case o.Kind == op.Limit:
		m.cache.usualTTL = o.TTL
	case o.Kind == op.Wait && m.chooser == nil && m.departsAt(lesson.IdleSweepsFirst):
		m.sweep()
	}
	return reply
}

// countCache lets a machine that explores count any of the keys that may be dead.
func (m *Machine) countCache(args []string, next handler) engine.Reply {
	if m.chooser == nil || len(args) > 1 {
		return next(args)
	}
	keys := m.Keys()
	live := len(slices.DeleteFunc(slices.Clone(keys), m.mayBeDead))
	count := live + m.chooser.Pick(len(keys)-live+1)
	if count > len(slices.DeleteFunc(keys, m.isSurelyDead)) && !m.departsAt(lesson.DeadInSize) {
		count = live
	}
	return integer(int64(count))
}

// orSoonest returns the key that would die first, if the cache evicts by that.
func (m *Machine) orSoonest(oldest string) string {
	if !m.lesson.LeavesOpen(lesson.EvictsByDeadline) {
		return oldest
	}
	deadline := func(key engine.Key) int64 {
		if key.Expires {
			return key.Deadline
		}
		return math.MaxInt64
	}
	keys := m.Keys()
	soonest := slices.MinFunc(keys, func(a, b engine.Key) int { return cmp.Compare(deadline(a), deadline(b)) })
	// The creep of the real clock decides among those that seem to die together.
	keys = slices.DeleteFunc(keys, func(key engine.Key) bool { return deadline(key) != deadline(soonest) })
	if len(keys) == 1 && keys[0].Name == oldest || !m.departsAt(lesson.EvictsByDeadline) {
		return oldest
	}
	return keys[0].Name
}

// orDeadKey returns any key that may be gone already, or else the victim.
func (m *Machine) orDeadKey(victim string) string {
	if m.chooser == nil || !m.lesson.Cache.Expires() {
		return victim
	}
	dead := slices.DeleteFunc(m.Keys(), func(key engine.Key) bool { return !m.mayBeDead(key) })
	switch pick := m.chooser.Pick(len(dead) + 1); {
	case pick < len(dead):
		return dead[pick].Name
	case slices.ContainsFunc(dead, m.isSurelyDead) && !m.takes(lesson.DeadCompetes):
		return dead[0].Name
	}
	return victim
}
