package keyspace

import (
	"hash/maphash"
	"slices"
)

// inFlight is about how many reads of memory a processor can wait for at once.
const inFlight = 32

// Prefetch brings the named keys into the processor's cache. Find waits for a slot, then for its entry,
// then for the name. Here each of those reads is made for all keys in a row, so that the waits overlap.
func (k *Keyspace) Prefetch(names []string) {
	t := &k.table
	for group := range slices.Chunk(names, inFlight) {
		var hashes [inFlight]uint64
		for i, name := range group {
			hashes[i] = maphash.String(t.seed, name)
		}
		for _, hash := range hashes[:len(group)] {
			k.fetched += t.slots[t.home(hash)].hash
		}
		entries := make([]*Entry, 0, inFlight)
		for _, hash := range hashes[:len(group)] {
			if entry := t.slots[t.seek(t.home(hash), hash)].entry; entry != nil {
				entries = append(entries, entry)
			}
		}
		for _, entry := range entries {
			k.fetched += entry.born
		}
		for _, entry := range entries {
			if entry.data != "" {
				k.fetched += uint64(entry.data[0])
			}
		}
	}
}

// seek returns the first slot from i on that is empty or holds the hash.
func (t *table) seek(i int, hash uint64) int {
	for t.slots[i].entry != nil && t.slots[i].hash != hash {
		i = t.next(i)
	}
	return i
}
