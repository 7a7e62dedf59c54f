package keyspace

// arity is the heap's fan-out: four children share a cache line or two, and halve the depth.
const arity = 4

// accessOrder finds the key with the oldest access time and, among those, the one created first.
// A list in order of use cannot break ties that way, nor follow a clock that goes backwards, so
// this is a heap. A touch leaves the key filed under its old time; oldest refiles it only if it
// reaches the top. That makes a read O(1) and an eviction O(log n), amortised.
type accessOrder struct {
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

func (o *accessOrder) add(e *Entry) {
	o.heap = append(o.heap, filed{})
	o.rise(len(o.heap)-1, filed{e.access, e.born, e})
}

func (o *accessOrder) rewound(e *Entry) {
	if e.access < o.heap[e.accessSlot].access {
		o.rise(int(e.accessSlot), filed{e.access, e.born, e})
	}
}

func (o *accessOrder) remove(e *Entry) {
	slot, last := int(e.accessSlot), len(o.heap)-1
	moved := o.heap[last]
	o.heap[last] = filed{}
	o.heap = o.heap[:last]
	switch {
	case slot == last:
	case moved.before(&o.heap[slot]):
		o.rise(slot, moved)
	default:
		o.sink(slot, moved)
	}
}

func (o *accessOrder) oldest() *Entry {
	for len(o.heap) > 0 {
		top := o.heap[0]
		if top.access == top.entry.access {
			return top.entry
		}
		top.access = top.entry.access
		o.sink(0, top)
	}
	return nil
}

func (o *accessOrder) rise(slot int, item filed) {
	for slot > 0 {
		parent := (slot - 1) / arity
		if !item.before(&o.heap[parent]) {
			break
		}
		o.put(slot, o.heap[parent])
		slot = parent
	}
	o.put(slot, item)
}

func (o *accessOrder) sink(slot int, item filed) {
	for first := slot*arity + 1; first < len(o.heap); first = slot*arity + 1 {
		least := first
		for child := first + 1; child < min(first+arity, len(o.heap)); child++ {
			if o.heap[child].before(&o.heap[least]) {
				least = child
			}
		}
		if !o.heap[least].before(&item) {
			break
		}
		o.put(slot, o.heap[least])
		slot = least
	}
	o.put(slot, item)
}

func (o *accessOrder) put(slot int, item filed) {
	o.heap[slot] = item
	item.entry.accessSlot = int32(slot)
}
