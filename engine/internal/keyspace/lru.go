package keyspace

// arity is the heap's fan-out: four children share a cache line or two, and halve the depth.
const arity = 4

// exactLRU evicts the key with the oldest access time and, among those, the one created first.
// A list in order of use cannot break ties that way, nor follow a clock that goes backwards, so
// this is a heap. A touch leaves the key filed under its old time; Victim refiles it only if it
// reaches the top. That makes a read O(1) and an eviction O(log n), amortised.
type exactLRU struct {
	heap []filed
}

type filed struct {
	access int64
	born   uint64
	entry  *Entry
}

func (a *filed) before(b *filed) bool {
	return a.access < b.access || a.access == b.access && a.born < b.born
}

func (p *exactLRU) add(e *Entry) {
	p.heap = append(p.heap, filed{})
	p.rise(len(p.heap)-1, filed{e.access, e.born, e})
}

func (p *exactLRU) touched(e *Entry, previous int64) {
	if e.access < previous && e.access < p.heap[e.policySlot].access {
		p.rise(int(e.policySlot), filed{e.access, e.born, e})
	}
}

func (p *exactLRU) remove(e *Entry) {
	slot, last := int(e.policySlot), len(p.heap)-1
	moved := p.heap[last]
	p.heap[last] = filed{}
	p.heap = p.heap[:last]
	switch {
	case slot == last:
	case moved.before(&p.heap[slot]):
		p.rise(slot, moved)
	default:
		p.sink(slot, moved)
	}
}

func (p *exactLRU) victim() *Entry {
	for len(p.heap) > 0 {
		top := p.heap[0]
		if top.access == top.entry.access {
			return top.entry
		}
		top.access = top.entry.access
		p.sink(0, top)
	}
	return nil
}

func (p *exactLRU) rise(slot int, item filed) {
	for slot > 0 {
		parent := (slot - 1) / arity
		if !item.before(&p.heap[parent]) {
			break
		}
		p.put(slot, p.heap[parent])
		slot = parent
	}
	p.put(slot, item)
}

func (p *exactLRU) sink(slot int, item filed) {
	for first := slot*arity + 1; first < len(p.heap); first = slot*arity + 1 {
		least := first
		for child := first + 1; child < min(first+arity, len(p.heap)); child++ {
			if p.heap[child].before(&p.heap[least]) {
				least = child
			}
		}
		if !p.heap[least].before(&item) {
			break
		}
		p.put(slot, p.heap[least])
		slot = least
	}
	p.put(slot, item)
}

func (p *exactLRU) put(slot int, item filed) {
	p.heap[slot] = item
	item.entry.policySlot = int32(slot)
}
