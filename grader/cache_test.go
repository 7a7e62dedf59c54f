package grader_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/grader"
)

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
