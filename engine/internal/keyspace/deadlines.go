package keyspace

// deadlines is a container/heap of the keys that have a deadline, soonest first.
type deadlines []*Entry

func (d *deadlines) Len() int { return len(*d) }

func (d *deadlines) Less(i, j int) bool {
	a, b := (*d)[i], (*d)[j]
	return a.deadline < b.deadline || a.deadline == b.deadline && a.born < b.born
}

func (d *deadlines) Swap(i, j int) {
	h := *d
	h[i], h[j] = h[j], h[i]
	h[i].deadlineSlot, h[j].deadlineSlot = int32(i), int32(j)
}

func (d *deadlines) Push(item any) {
	e := item.(*Entry)
	e.deadlineSlot = int32(len(*d))
	*d = append(*d, e)
}

func (d *deadlines) Pop() any {
	last := len(*d) - 1
	e := (*d)[last]
	(*d)[last] = nil
	*d = (*d)[:last]
	return e
}
