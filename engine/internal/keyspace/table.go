package keyspace

import "hash/maphash"

const minSlots = 16

// table finds entries by name, with linear probing. A Go map would spend about 50 bytes a key
// on a second copy of each name's header; this spends about 25.
type table struct {
	seed    maphash.Seed
	hashes  []uint32 // 0 marks a free slot
	entries []*Entry
	count   int
}

func newTable() table {
	t := table{seed: maphash.MakeSeed()}
	t.resize(minSlots)
	return t
}

func (t *table) hash(name string) uint32 { return uint32(maphash.String(t.seed, name)) | 1<<31 }

func (t *table) mask() uint32 { return uint32(len(t.hashes) - 1) }

func (t *table) find(name string) *Entry {
	hash, mask := t.hash(name), t.mask()
	for i := hash & mask; t.hashes[i] != 0; i = (i + 1) & mask {
		if t.hashes[i] == hash && t.entries[i].Name() == name {
			return t.entries[i]
		}
	}
	return nil
}

func (t *table) insert(e *Entry) {
	if t.count++; t.count*4 > len(t.hashes)*3 {
		t.resize(len(t.hashes) * 2)
	}
	t.place(t.hash(e.Name()), e)
}

func (t *table) place(hash uint32, e *Entry) {
	mask := t.mask()
	i := hash & mask
	for t.hashes[i] != 0 {
		i = (i + 1) & mask
	}
	t.hashes[i], t.entries[i] = hash, e
}

func (t *table) remove(e *Entry) {
	mask := t.mask()
	hole := t.hash(e.Name()) & mask
	for t.entries[hole] != e {
		hole = (hole + 1) & mask
	}
	// Pull back each later entry whose probe passes through the hole, so that no tombstone is needed.
	for i := (hole + 1) & mask; t.hashes[i] != 0; i = (i + 1) & mask {
		if (i-t.hashes[i])&mask >= (i-hole)&mask {
			t.hashes[hole], t.entries[hole] = t.hashes[i], t.entries[i]
			hole = i
		}
	}
	t.hashes[hole], t.entries[hole] = 0, nil
	// Shrinking keeps the cost of a listing in step with the number of keys.
	if t.count--; len(t.hashes) > minSlots && t.count*8 < len(t.hashes) {
		t.resize(len(t.hashes) / 2)
	}
}

func (t *table) resize(slots int) {
	hashes, entries := t.hashes, t.entries
	t.hashes, t.entries = make([]uint32, slots), make([]*Entry, slots)
	for i, hash := range hashes {
		if hash != 0 {
			t.place(hash, entries[i])
		}
	}
}
