// A cache. Your job: when it is full, evict the key that has
// gone unused for longest, and let each key die after its ttl.
package lrucache

import "time"

type LRUCache struct {
	capacity int
	ttl      time.Duration
	values   map[string]int
}

func NewLRUCache(capacity, ttlSeconds int) *LRUCache {
	return &LRUCache{
		capacity: capacity,
		ttl:      time.Duration(ttlSeconds) * time.Second,
		values:   map[string]int{},
	}
}

func (c *LRUCache) Put(key string, value int) {
	// TODO: make room for a new key, and note the use and the deadline.
	c.values[key] = value
}

func (c *LRUCache) Get(key string) (int, bool) {
	// TODO: a dead key is a miss. Note the use of a live one.
	value, found := c.values[key]
	return value, found
}

func (c *LRUCache) Delete(key string) {
	// TODO: forget all that you noted of the key.
	delete(c.values, key)
}
