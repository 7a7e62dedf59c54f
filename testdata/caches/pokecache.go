package pokecache

import (
	"sync"
	"time"
)

type entry struct {
	createdAt time.Time
	val       []byte
}

type Cache struct {
	entries map[string]entry
	mu      *sync.Mutex
}

func NewCache(interval time.Duration) Cache {
	c := Cache{entries: map[string]entry{}, mu: &sync.Mutex{}}
	go c.reapLoop(interval)
	return c
}

func (c *Cache) Add(key string, val []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries[key] = entry{time.Now(), val}
}

func (c *Cache) Get(key string) ([]byte, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	found, ok := c.entries[key]
	return found.val, ok
}

func (c *Cache) reapLoop(interval time.Duration) {
	for now := range time.Tick(interval) {
		c.mu.Lock()
		for key, found := range c.entries {
			if now.Sub(found.createdAt) > interval {
				delete(c.entries, key)
			}
		}
		c.mu.Unlock()
	}
}
