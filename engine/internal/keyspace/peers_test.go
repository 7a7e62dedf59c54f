package keyspace_test

import (
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/elastic/go-freelru"
	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
)

const capacity = 100_000

// cache is an LRU cache that holds capacity keys.
type cache interface {
	Get(key string) (value string, ok bool)
	Add(key, value string) (evicted bool)
}

// keyspaceCache moves its clock at each call, so that it evicts in the same order as its peers.
type keyspaceCache struct {
	keys *keyspace.Keyspace
	now  int64
}

func (c *keyspaceCache) Get(key string) (string, bool) {
	entry := c.keys.Find(key)
	if entry == nil {
		return "", false
	}
	c.now++
	c.keys.Touch(entry, c.now)
	return entry.Text(), true
}

func (c *keyspaceCache) Add(key, value string) (evicted bool) {
	c.now++
	if entry := c.keys.Find(key); entry != nil {
		c.keys.Change(entry, func() { entry.SetText(value) })
		c.keys.Touch(entry, c.now)
		return false
	}
	if evicted = c.keys.Len() == capacity; evicted {
		c.keys.Remove(c.keys.Oldest())
	}
	c.keys.Add(key, keyspace.String, value, c.now)
	return evicted
}

// eachCache runs a benchmark on each cache, once it is full and has evicted.
// It then holds the last capacity names, of four times as many.
func eachCache(b *testing.B, run func(b *testing.B, c cache, names []string)) {
	names := make([]string, 4*capacity)
	for i := range names {
		names[i] = fmt.Sprintf("key:%07d", i)
	}
	seed := maphash.MakeSeed()
	for _, contender := range []struct {
		name  string
		start func() (cache, error)
	}{
		{"mayfly", func() (cache, error) { return &keyspaceCache{keys: keyspace.New()}, nil }},
		{"simplelru", func() (cache, error) { return simplelru.NewLRU[string, string](capacity, nil) }},
		{"freelru", func() (cache, error) {
			return freelru.New[string, string](capacity, func(key string) uint32 { return uint32(maphash.String(seed, key)) })
		}},
	} {
		b.Run(contender.name, func(b *testing.B) {
			c, err := contender.start()
			if err != nil {
				b.Fatal(err)
			}
			for _, name := range names {
				c.Add(name, "12345678")
			}
			b.ReportAllocs()
			run(b, c, names)
		})
	}
}

// A peer that is asked with the very string that it stored compares two pointers, and never reads its key.
func BenchmarkPeersGet(b *testing.B) { benchmarkGet(b, func(name string) string { return name }) }

// A name that was read from a script is always a copy.
func BenchmarkPeersGetByCopy(b *testing.B) { benchmarkGet(b, strings.Clone) }

func benchmarkGet(b *testing.B, ask func(string) string) {
	eachCache(b, func(b *testing.B, c cache, names []string) {
		held := make([]string, capacity)
		for i, name := range names[len(names)-capacity:] {
			held[i] = ask(name)
		}
		rand.New(rand.NewPCG(1, 0)).Shuffle(capacity, func(i, j int) { held[i], held[j] = held[j], held[i] })
		for i := 0; b.Loop(); i++ {
			if _, ok := c.Get(held[i%capacity]); !ok {
				b.Fatal("a miss")
			}
		}
	})
}

func BenchmarkPeersSetWithEviction(b *testing.B) {
	eachCache(b, func(b *testing.B, c cache, names []string) {
		for i := 0; b.Loop(); i++ {
			if !c.Add(names[i%len(names)], "12345678") {
				b.Fatal("no eviction")
			}
		}
	})
}

// The keyspace puts off part of a read's work until an eviction. This workload pays for it.
func BenchmarkPeersGetOrSet(b *testing.B) {
	eachCache(b, func(b *testing.B, c cache, names []string) {
		random := rand.New(rand.NewPCG(1, 0))
		for b.Loop() {
			name := names[random.IntN(2*capacity)]
			if _, ok := c.Get(name); !ok {
				c.Add(name, "12345678")
			}
		}
	})
}
