package keyspace

import (
	"container/heap"

	"github.com/mayfly-kv/mayfly/internal/decide"
)

// SetDeadline sets a key's deadline, or clears it with decide.Never.
func (k *Keyspace) SetDeadline(e *Entry, deadline int64) {
	if e.Expires() && deadline != decide.Never && int(e.deadlineSlot) < k.deadlines.pending {
		e.deadline = deadline
		heap.Fix(&k.deadlines, int(e.deadlineSlot))
		return
	}
	if e.Expires() {
		k.deadlines.remove(e)
	}
	if e.deadline = deadline; e.Expires() {
		k.deadlines.add(e)
	}
}

// Expiring returns the keys that have a deadline, in an order that is the same on every run.
// The slice is good until the next change.
func (k *Keyspace) Expiring() []*Entry { return k.deadlines.entries }

// Due returns the part of Expiring that MarkDue has marked.
func (k *Keyspace) Due() []*Entry { return k.deadlines.entries[k.deadlines.pending:] }

// Soonest returns a due key, or else the key with the earliest deadline, or nil.
func (k *Keyspace) Soonest() *Entry {
	if due := k.Due(); len(due) > 0 {
		return due[0]
	}
	return k.Pending()
}

// Pending returns the key with the earliest deadline among those that are not due, or nil.
func (k *Keyspace) Pending() *Entry {
	if k.deadlines.pending == 0 {
		return nil
	}
	return k.deadlines.entries[0]
}

// MarkDue sets the dead keys apart, so that they can be counted and drawn from without a scan.
func (k *Keyspace) MarkDue(isDead func(*Entry) bool) {
	for d := &k.deadlines; d.pending > 0 && isDead(d.entries[0]); {
		heap.Pop(d)
	}
}

// UnmarkDue undoes MarkDue, for a clock that has gone back.
func (k *Keyspace) UnmarkDue() {
	for d := &k.deadlines; d.pending < len(d.entries); {
		heap.Push(d, nil)
	}
}

// deadlines holds the keys that have a deadline: first a container/heap of the pending ones,
// soonest on top, then the due ones. Push and Pop only move the border between the two.
type deadlines struct {
	entries []*Entry
	pending int
	bytes   int
}

func (d *deadlines) add(e *Entry) {
	d.bytes += e.Bytes()
	d.entries = append(d.entries, e)
	d.Swap(d.pending, len(d.entries)-1)
	heap.Push(d, nil)
}

func (d *deadlines) remove(e *Entry) {
	d.bytes -= e.Bytes()
	if int(e.deadlineSlot) < d.pending {
		heap.Remove(d, int(e.deadlineSlot))
	}
	last := len(d.entries) - 1
	d.Swap(int(e.deadlineSlot), last)
	d.entries[last] = nil
	d.entries = d.entries[:last]
}

func (d *deadlines) Len() int { return d.pending }

func (d *deadlines) Less(i, j int) bool {
	a, b := d.entries[i], d.entries[j]
	return a.deadline < b.deadline || a.deadline == b.deadline && a.born < b.born
}

func (d *deadlines) Swap(i, j int) {
	h := d.entries
	h[i], h[j] = h[j], h[i]
	h[i].deadlineSlot, h[j].deadlineSlot = int32(i), int32(j)
}

func (d *deadlines) Push(any) { d.pending++ }

func (d *deadlines) Pop() any {
	d.pending--
	return nil
}
