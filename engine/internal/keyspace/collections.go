package keyspace

import (
	"iter"
	"maps"
	"slices"
	"strings"
)

// Like an entry, a collection copies what it stores, so that it keeps no larger buffer alive.

// Deque is a list that grows and shrinks at either end in constant time.
type Deque struct {
	ring       []string
	head, size int
	bytes      int
}

// Len returns the number of items.
func (d *Deque) Len() int { return d.size }

// At returns the item i places from the head.
func (d *Deque) At(i int) string { return d.ring[d.slot(i)] }

// Push adds an item at the head or the tail.
func (d *Deque) Push(item string, atHead bool) {
	if d.size == len(d.ring) {
		ring := make([]string, max(2, 2*d.size))
		copy(ring[copy(ring, d.ring[d.head:]):], d.ring[:d.head])
		d.ring, d.head = ring, 0
	}
	slot := d.slot(d.size)
	if atHead {
		slot = d.slot(-1)
		d.head = slot
	}
	d.ring[slot] = strings.Clone(item)
	d.size++
	d.bytes += ItemBytes(item, "")
}

// Pop removes the item at the head or the tail of a list that has one.
func (d *Deque) Pop(atHead bool) string {
	slot := d.slot(d.size - 1)
	if atHead {
		slot, d.head = d.head, d.slot(1)
	}
	item := d.ring[slot]
	d.ring[slot] = ""
	d.size--
	d.bytes -= ItemBytes(item, "")
	return item
}

func (d *Deque) slot(i int) int { return (d.head + i) & (len(d.ring) - 1) }

func (d *Deque) clone() Deque { return Deque{slices.Clone(d.ring), d.head, d.size, d.bytes} }

// Members maps names to values and remembers the order of insertion. A set leaves the values empty.
type Members struct {
	index map[string]int
	pairs []pair
	bytes int
}

type pair struct {
	name, value string
	deleted     bool
}

// Len returns the number of members.
func (m *Members) Len() int { return len(m.index) }

// Get returns a member's value.
func (m *Members) Get(name string) (string, bool) {
	i, ok := m.index[name]
	if !ok {
		return "", false
	}
	return m.pairs[i].value, true
}

// Put stores a member.
func (m *Members) Put(name, value string) {
	value = strings.Clone(value)
	if i, ok := m.index[name]; ok {
		m.bytes += len(value) - len(m.pairs[i].value)
		m.pairs[i].value = value
		return
	}
	if m.index == nil {
		m.index = map[string]int{}
	}
	name = strings.Clone(name)
	m.bytes += ItemBytes(name, value)
	m.index[name] = len(m.pairs)
	m.pairs = append(m.pairs, pair{name: name, value: value})
}

// Delete removes a member, if it is there.
func (m *Members) Delete(name string) {
	i, ok := m.index[name]
	if !ok {
		return
	}
	m.bytes -= ItemBytes(name, m.pairs[i].value)
	delete(m.index, name)
	m.pairs[i] = pair{deleted: true}
	if len(m.pairs) > 2*len(m.index) {
		m.pairs = slices.DeleteFunc(m.pairs, func(p pair) bool { return p.deleted })
		for i, p := range m.pairs {
			m.index[p.name] = i
		}
	}
}

// All yields the members in the order of insertion.
func (m *Members) All() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, p := range m.pairs {
			if !p.deleted && !yield(p.name, p.value) {
				return
			}
		}
	}
}

func (m *Members) clone() Members {
	return Members{maps.Clone(m.index), slices.Clone(m.pairs), m.bytes}
}
