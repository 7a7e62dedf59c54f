// Package keyspace stores keys and keeps them ordered by deadline and by access.
// It knows no clock and no commands: the engine decides what happens, and this makes it cheap.
package keyspace

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/decide"
)

// Keyspace holds every stored key, dead or alive.
type Keyspace struct {
	table     table
	deadlines deadlines
	byAccess  *accessOrder // built at the first eviction, so a store with no limit never pays for it
	births    uint64
	bytes     int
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
	k.bytes += e.Bytes()
	k.Release(e)
	return e
}

// Remove forgets a key. The entry can still be read.
func (k *Keyspace) Remove(e *Entry) {
	k.table.remove(e)
	k.bytes -= e.Bytes()
	k.unlist(e)
}

// Hold hides a key from eviction and expiry. Nothing else may be done to it until Release.
func (k *Keyspace) Hold(e *Entry) {
	k.accessOrder()
	k.unlist(e)
}

// Release ends a Hold.
func (k *Keyspace) Release(e *Entry) {
	e.listed = true
	if e.Expires() {
		k.deadlines.add(e)
	}
	if k.byAccess != nil {
		k.byAccess.add(e)
	}
}

func (k *Keyspace) unlist(e *Entry) {
	e.listed = false
	if e.Expires() {
		k.deadlines.remove(e)
	}
	if k.byAccess != nil {
		k.byAccess.remove(e)
	}
}

// Touch stamps a key's access time.
func (k *Keyspace) Touch(e *Entry, now int64) {
	rewound := now < e.access
	e.access = now
	if rewound && k.byAccess != nil {
		k.byAccess.rewound(e)
	}
}

// Oldest returns the least recently used key, or nil. It may change the order that At follows.
func (k *Keyspace) Oldest() *Entry { return k.accessOrder().oldest() }

// Listed returns the number of keys that are not held.
func (k *Keyspace) Listed() int { return len(k.accessOrder().heap) }

// At returns one of the Listed keys. Their order has no meaning, but is the same on every run.
func (k *Keyspace) At(i int) *Entry { return k.accessOrder().heap[i].entry }

func (k *Keyspace) accessOrder() *accessOrder {
	if k.byAccess == nil {
		k.byAccess = &accessOrder{heap: make([]filed, 0, k.Len())}
		for _, e := range k.ByAccess() {
			k.byAccess.add(e)
		}
	}
	return k.byAccess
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
	for _, s := range k.table.slots {
		if s.entry != nil {
			entries = append(entries, s.entry)
		}
	}
	return entries
}

// Clone returns a copy that shares nothing that can change.
func (k *Keyspace) Clone() *Keyspace {
	twin := *k
	twin.table.slots = slices.Clone(k.table.slots)
	twin.deadlines.entries = make([]*Entry, len(k.deadlines.entries))
	if k.byAccess != nil {
		twin.byAccess = &accessOrder{heap: slices.Clone(k.byAccess.heap)}
	}
	copies := make([]Entry, 0, k.Len())
	for i, s := range k.table.slots {
		if s.entry == nil {
			continue
		}
		copies = append(copies, *s.entry)
		entry := &copies[len(copies)-1]
		entry.object = entry.object.clone()
		twin.table.slots[i].entry = entry
		if entry.Expires() {
			twin.deadlines.entries[entry.deadlineSlot] = entry
		}
		if twin.byAccess != nil {
			twin.byAccess.heap[entry.accessSlot].entry = entry
		}
	}
	return &twin
}
