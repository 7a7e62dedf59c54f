package grader_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/grader"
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

// These are the lines of a test function, whose parameter is t.
func ExampleTestCache() {
	var t *testing.T
	grader.TestCache(t, grader.CacheOptions{LRU: true, TTL: true}, func(capacity int, ttl time.Duration) grader.Cache[string, int] {
		c := NewLRU(capacity, ttl)
		return grader.Cache[string, int]{Set: c.Set, Get: c.Get}
	})
}

func TestACacheIsGradedInSubtests(t *testing.T) {
	fault := os.Getenv("GRADE_THE_CACHE")
	grader.TestCache(t, grader.CacheOptions{LRU: true, TTL: true}, func(capacity int, ttl time.Duration) grader.Cache[string, int] {
		c := NewLRU(capacity, ttl)
		c.getIsNoUse = fault == "order"
		if fault == "panic" {
			c.capacity = -1
		}
		return grader.Cache[string, int]{Set: c.Set, Get: c.Get}
	})
	if fault != "" {
		return
	}
	for fault, wanted := range map[string][]string{
		"order": {"--- FAIL: " + t.Name() + "/evicts-least-recent", "--- PASS: " + t.Name() + "/keys-expire", `cache.Get("a")`, "read-no-touch"},
		"panic": {"slice bounds out of range", "cache_test.go:"},
	} {
		child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
		child.Env = append(os.Environ(), "GRADE_THE_CACHE="+fault)
		out, err := child.CombinedOutput()
		for _, want := range wanted {
			if err == nil || !strings.Contains(string(out), want) {
				t.Errorf("error %v, and no %q in:\n%s", err, want, out)
			}
		}
	}
}
