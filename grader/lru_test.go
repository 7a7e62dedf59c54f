package grader_test

import (
	"slices"
	"sync"
	"time"
)

type entry struct {
	key      string
	value    int
	deadline time.Time
}

// LRU keeps its entries in the order of their use, and a goroutine removes the dead ones.
type LRU struct {
	sync.Mutex
	capacity   int
	ttl        time.Duration
	entries    []entry
	getIsNoUse bool
}

func NewLRU(capacity int, ttl time.Duration) *LRU {
	c := &LRU{capacity: capacity, ttl: ttl}
	go func() {
		for now := range time.Tick(ttl) {
			c.Lock()
			c.entries = slices.DeleteFunc(c.entries, func(e entry) bool { return now.After(e.deadline) })
			c.Unlock()
		}
	}()
	return c
}

func (c *LRU) Set(key string, value int) {
	c.Lock()
	defer c.Unlock()
	c.entries = append(slices.DeleteFunc(c.entries, func(e entry) bool { return e.key == key }), entry{key, value, time.Now().Add(c.ttl)})
	c.entries = c.entries[max(0, len(c.entries)-c.capacity):]
}

func (c *LRU) Get(key string) (int, bool) {
	c.Lock()
	defer c.Unlock()
	i := slices.IndexFunc(c.entries, func(e entry) bool { return e.key == key && time.Now().Before(e.deadline) })
	if i < 0 {
		return 0, false
	}
	found := c.entries[i]
	if !c.getIsNoUse {
		c.entries = append(slices.Delete(c.entries, i, i+1), found)
	}
	return found.value, true
}
