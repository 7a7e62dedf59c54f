package engine

import (
	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

// Commands reach keys only through this file and room.go, so that expiry, stamps, eviction and events hold for all of them.

type entry = keyspace.Entry

func (e *Engine) isDead(key *entry) bool {
	return key.Expires() && e.decide.Dead(e.command, e.now, key.Deadline())
}

// find returns the live key of that name, or nil. This is lazy expiry.
func (e *Engine) find(name string) *entry {
	key := e.keys.Find(name)
	if key != nil && e.isDead(key) {
		if e.decide.Reaps(e.command) {
			e.remove(key, FoundDead)
		} else {
			e.emit(SeenDead, key)
		}
		key = nil
	}
	if e.reading {
		e.stats.countLookup(key != nil)
	}
	return key
}

// findKind is find for a command that works on one type. It reports false for a key of another.
func (e *Engine) findKind(name string, kind keyspace.Kind) (key *entry, ok bool) {
	key = e.find(name)
	if key != nil && key.Kind() != kind {
		e.use(key, decide.Failed)
		return nil, false
	}
	return key, true
}

// read is findKind for a command that cannot fail once it has its key.
func (e *Engine) read(name string, kind keyspace.Kind) (key *entry, ok bool) {
	if key, ok = e.findKind(name, kind); key != nil {
		e.use(key, decide.Read)
	}
	return key, ok
}

// peek is find for a command that does not use the key's value.
func (e *Engine) peek(name string) *entry {
	key := e.find(name)
	if key != nil {
		e.use(key, decide.Peek)
	}
	return key
}

// use records what a command did with a key, and stamps the key if that counts as an access.
func (e *Engine) use(key *entry, use decide.Use) {
	if !e.decide.Touches(e.command, use) {
		e.emit(Untouched, key)
		return
	}
	if e.config.policy.countsUses {
		e.countUse(key)
	}
	e.keys.Touch(key, e.stamp())
	if use == decide.Write {
		e.emit(Written, key)
	} else {
		e.emit(Read, key)
	}
}

// create stores a key that find did not return, after making room for it.
func (e *Engine) create(name string, kind keyspace.Kind, text string) *entry {
	if e.hasDead() {
		// A dead key that find left stored gives up its place.
		if old := e.keys.Find(name); old != nil {
			e.remove(old, Overwritten)
			e.roomMade = true
		}
	}
	if !e.roomMade {
		e.makeRoom()
	}
	e.roomMade = false
	key := e.keys.Add(name, kind, text, e.stamp())
	key.Frequency = firstFrequency
	e.emit(Created, key)
	return key
}

// writable returns the key of that name, new if need be, with room for it to grow; or nil and an error.
// growth gives the bytes that the write will add to what find returned.
func (e *Engine) writable(name string, kind keyspace.Kind, growth func(old *entry) int) (*entry, Reply) {
	key, ok := e.findKind(name, kind)
	if !ok {
		return nil, errWrongType
	}
	if e.mayRefuse() {
		bytes := keyspace.KeyBytes(name, "")
		if key != nil {
			bytes = key.Bytes()
		}
		if !e.admitKey(key, bytes+growth(key)) {
			return nil, errNoRoom
		}
	}
	if key == nil {
		return e.create(name, kind, ""), Reply{}
	}
	e.use(key, decide.Write)
	return key, Reply{}
}

// store gives a key a string value and a deadline, once they are admitted. old is what find returned for the name.
func (e *Engine) store(old *entry, name, text string, deadline int64) {
	key := old
	if key == nil {
		key = e.create(name, keyspace.String, text)
	} else {
		e.keys.Change(key, func() { key.SetText(text) })
		e.use(key, decide.Write)
	}
	e.setDeadline(key, deadline)
}

// deadlineOf returns the deadline that a write keeps, given what find returned.
func deadlineOf(key *entry) int64 {
	if key == nil {
		return decide.Never
	}
	return key.Deadline()
}

func (e *Engine) setDeadline(key *entry, wanted int64) {
	deadline := e.decide.Deadline(e.command, key.Deadline(), wanted)
	if deadline == key.Deadline() {
		return
	}
	e.keys.SetDeadline(key, deadline)
	if key.Expires() {
		e.emit(DeadlineSet, key)
	} else {
		e.emit(DeadlineCleared, key)
	}
}

func (e *Engine) remove(key *entry, cause Cause) {
	e.keys.Remove(key)
	if cause.isExpiry() {
		e.stats.expired++
	}
	if e.onEvent != nil {
		e.onEvent(e.removal(key, cause))
	}
}

func (e *Engine) hasDead() bool {
	soonest := e.keys.Soonest()
	return soonest != nil && e.isDead(soonest)
}

// removeDead visits only the keys that it removes, and returns their number.
func (e *Engine) removeDead(cause Cause) int {
	removed := 0
	for ; e.hasDead(); removed++ {
		e.remove(e.keys.Soonest(), cause)
	}
	return removed
}

// census prepares for a listing or a count, and reports whether stored dead keys must be left out of it.
func (e *Engine) census() (hideDead bool) {
	if !e.hasDead() {
		return false
	}
	choice := e.decide.Census(e.command)
	if choice == decide.RemoveDead {
		e.removeDead(FoundDead)
	}
	return choice == decide.HideDead
}
