// Package keyspace stores keys and keeps them ordered by deadline and for eviction.
// It knows no clock and no commands: the engine decides what happens, and this makes it cheap.
package keyspace

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/decide"
)

// policy chooses the key to evict. It is told of every key that comes, goes or is used.
type policy interface {
	add(e *Entry)
	touched(e *Entry, previous int64)
	remove(e *Entry)
	victim() *Entry
}

// Keyspace holds every stored key, dead or alive.
type Keyspace struct {
	table     table
	deadlines deadlines
	policy    policy // built at the first eviction, so a store with no limit never pays for it
	births    uint64
}

// New returns an empty keyspace.
func New() *Keyspace { return &Keyspace{table: newTable()} }

// Len returns the number of stored keys.
func (k *Keyspace) Len() int { return k.table.count }

// Find returns the stored key of that name, or nil.
func (k *Keyspace) Find(name string) *Entry { return k.table.find(name) }

// Add stores a key that is not stored yet, with no deadline. A collection starts empty, and takes no text.
func (k *Keyspace) Add(name string, kind Kind, text string, now int64) *Entry {
	k.births++
	e := &Entry{
		data: join(name, text), nameLen: uint32(len(name)), kind: kind,
		deadline: decide.Never, access: now, born: k.births,
	}
	if kind != String {
		e.object = new(object)
	}
	k.table.insert(e)
	if k.policy != nil {
		k.policy.add(e)
	}
	return e
}

// Remove forgets a key. The entry can still be read.
func (k *Keyspace) Remove(e *Entry) {
	k.table.remove(e)
	if e.Expires() {
		heap.Remove(&k.deadlines, int(e.deadlineSlot))
	}
	if k.policy != nil {
		k.policy.remove(e)
	}
}

// Touch stamps a key's access time.
func (k *Keyspace) Touch(e *Entry, now int64) {
	previous := e.access
	e.access = now
	if k.policy != nil {
		k.policy.touched(e, previous)
	}
}

// SetDeadline sets a key's deadline, or clears it with decide.Never.
func (k *Keyspace) SetDeadline(e *Entry, deadline int64) {
	expired := e.Expires()
	e.deadline = deadline
	switch {
	case expired && e.Expires():
		heap.Fix(&k.deadlines, int(e.deadlineSlot))
	case expired:
		heap.Remove(&k.deadlines, int(e.deadlineSlot))
	case e.Expires():
		heap.Push(&k.deadlines, e)
	}
}

// Soonest returns the key with the earliest deadline, or nil if no key has one.
func (k *Keyspace) Soonest() *Entry {
	if len(k.deadlines) == 0 {
		return nil
	}
	return k.deadlines[0]
}

// Victim returns the key that the policy would evict, or nil if there are no keys.
func (k *Keyspace) Victim() *Entry {
	if k.policy == nil {
		k.policy = &exactLRU{heap: make([]filed, 0, k.Len())}
		for _, e := range k.ByAccess() {
			k.policy.add(e)
		}
	}
	return k.policy.victim()
}

// ByAccess returns every key, the least recently used first, and ties in order of creation.
func (k *Keyspace) ByAccess() []*Entry {
	entries := k.Unordered()
	slices.SortFunc(entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(a.access, b.access), cmp.Compare(a.born, b.born))
	})
	return entries
}

// Unordered returns every key, in an order that differs from run to run: sort before it can show.
func (k *Keyspace) Unordered() []*Entry {
	entries := make([]*Entry, 0, k.Len())
	for _, e := range k.table.entries {
		if e != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

// Clone returns a copy that shares nothing that can change.
func (k *Keyspace) Clone() *Keyspace {
	twin := &Keyspace{table: k.table, births: k.births, deadlines: make(deadlines, len(k.deadlines))}
	twin.table.hashes = slices.Clone(k.table.hashes)
	twin.table.entries = make([]*Entry, len(k.table.entries))
	copies := make([]Entry, 0, k.Len())
	for slot, e := range k.table.entries {
		if e == nil {
			continue
		}
		copies = append(copies, *e)
		entry := &copies[len(copies)-1]
		entry.object = e.object.clone()
		twin.table.entries[slot] = entry
		if entry.Expires() {
			twin.deadlines[entry.deadlineSlot] = entry
		}
	}
	return twin
}
