package keyspace

import "hash/maphash"

const minSlots = 16

// table finds entries by name, with linear probing. A Go map would spend about 50 bytes a key
// on a second copy of each name's header; this spends 21 to 32 while it grows.
type table struct {
	seed  maphash.Seed
	slots []slot
	count int
}

// slot keeps the hash beside the entry, so that a probe reads one cache line and no other key.
type slot struct {
	hash  uint64
	entry *Entry
}

func newTable() table { return table{seed: maphash.MakeSeed(), slots: make([]slot, minSlots)} }

// home returns the slot at which the probe for a hash starts.
func (t *table) home(hash uint64) int { return int(hash >> 32 * uint64(len(t.slots)) >> 32) }

func (t *table) next(i int) int {
	if i++; i == len(t.slots) {
		return 0
	}
	return i
}

// distance returns the number of steps that a probe takes between two slots.
func (t *table) distance(from, to int) int {
	if to < from {
		to += len(t.slots)
	}
	return to - from
}

func (t *table) find(name string) *Entry {
	hash := maphash.String(t.seed, name)
	for i := t.home(hash); ; i = t.next(i) {
		if s := t.slots[i]; s.entry == nil || s.hash == hash && s.entry.Name() == name {
			return s.entry
		}
	}
}

func (t *table) insert(e *Entry) {
	if t.count++; t.count*4 > len(t.slots)*3 {
		t.resize(len(t.slots) * 3 / 2)
	}
	t.place(slot{maphash.String(t.seed, e.Name()), e})
}

func (t *table) place(s slot) {
	i := t.home(s.hash)
	for t.slots[i].entry != nil {
		i = t.next(i)
	}
	t.slots[i] = s
}

func (t *table) remove(e *Entry) {
	hole := t.home(maphash.String(t.seed, e.Name()))
	for t.slots[hole].entry != e {
		hole = t.next(hole)
	}
	// Pull back each later entry whose probe passes through the hole, so that no tombstone is needed.
	for i := t.next(hole); t.slots[i].entry != nil; i = t.next(i) {
		if t.distance(t.home(t.slots[i].hash), i) >= t.distance(hole, i) {
			t.slots[hole], hole = t.slots[i], i
		}
	}
	t.slots[hole] = slot{}
	// Shrinking keeps the cost of a listing in step with the number of keys.
	if t.count--; len(t.slots) > minSlots && t.count*8 < len(t.slots) {
		t.resize(len(t.slots) / 2)
	}
}

func (t *table) resize(size int) {
	old := t.slots
	t.slots = make([]slot, size)
	for _, s := range old {
		if s.entry != nil {
			t.place(s)
		}
	}
}
