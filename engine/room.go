package engine

import (
	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var errNoRoom = Reply{Kind: Error, Text: "OOM command not allowed when used memory > 'maxmemory'."}

// makeRoom frees a place for one new key. This is all that the lesson needs.
func (e *Engine) makeRoom() {
	for gone := 0; e.keys.Len() > 0 && e.decide.Full(e.command, e.keys.Len(), e.limit, gone); gone++ {
		if e.hasDead() && e.decide.DeadFirst() {
			e.removeDead(DeadFirst)
		} else if !e.evict() {
			return
		}
	}
}

// evict removes the policy's victim, and reports whether there was one.
func (e *Engine) evict() bool {
	policy := e.config.policy
	if policy.scope.count(e.keys) == 0 {
		return false
	}
	victim := policy.pick(e)
	if name := e.decide.Victim(victim.Name()); name != victim.Name() {
		if victim = e.keys.Find(name); victim == nil || !victim.Listed() {
			return false
		}
	}
	e.keys.Remove(victim)
	e.stats.evicted++
	var spared *entry
	if policy.isLessons() {
		// Asked even with no listener, since asking changes the order that later samples draw from.
		spared = e.keys.Oldest()
	}
	if e.onEvent != nil {
		e.onEvent(e.eviction(victim, spared))
	}
	return true
}

// claim is what a write will add to the store.
type claim struct {
	keys, bytes int
	// written holds the live keys that it changes, which must not be evicted for it.
	written []*entry
}

// add notes that a key will take that many bytes. old is what find returned for it.
func (c *claim) add(old *entry, bytes int) {
	c.bytes += bytes
	if old == nil {
		c.keys++
	} else {
		c.bytes -= old.Bytes()
		c.written = append(c.written, old)
	}
}

// mayRefuse reports whether writes must pass admit. The lesson itself refuses none.
func (e *Engine) mayRefuse() bool { return e.config.maxBytes > 0 || !e.config.policy.isLessons() }

// admitText is admit for a write that gives one key a string value.
func (e *Engine) admitText(old *entry, name, text string) bool {
	return !e.mayRefuse() || e.admitKey(old, keyspace.KeyBytes(name, text))
}

// admitTexts is admit for a write of names and values in turn. A name may repeat.
func (e *Engine) admitTexts(pairs []string) bool {
	var last keyspace.Members
	hashes.each(pairs, last.Put)
	var c claim
	for name, text := range last.All() {
		c.add(e.find(name), keyspace.KeyBytes(name, text))
	}
	return e.admit(c)
}

// admitKey is admit for a write that leaves one key with that many bytes.
func (e *Engine) admitKey(old *entry, bytes int) bool {
	var c claim
	c.add(old, bytes)
	if e.admit(c) {
		return true
	}
	if old != nil {
		e.use(old, decide.Failed)
	}
	return false
}

// admit makes room for a whole write. If no eviction could, it evicts nothing and reports false.
func (e *Engine) admit(c claim) bool {
	if e.fits(c, 0, 0) {
		return true
	}
	if e.hasDead() && e.decide.DeadFirst() {
		e.removeDead(DeadFirst)
	}
	held := 0
	for _, key := range c.written {
		e.keys.Hold(key)
		defer e.keys.Release(key)
		held += key.Bytes()
	}
	scope := e.config.policy.scope
	possible := e.fits(c, scope.count(e.keys), scope.bytes(e.keys, held))
	for possible && !e.fits(c, 0, 0) {
		possible = e.evict()
	}
	return possible
}

// fits reports whether a claim would hold once that many keys and bytes were freed.
// A limit that the write does not press on is not checked.
func (e *Engine) fits(c claim, freedKeys, freedBytes int) bool {
	keysFit := c.keys == 0 || e.limit == 0 || e.keys.Len()-freedKeys+c.keys <= e.limit
	bytesFit := c.bytes <= 0 || e.config.maxBytes == 0 || e.keys.Bytes()-freedBytes+c.bytes <= e.config.maxBytes
	return keysFit && bytesFit
}
