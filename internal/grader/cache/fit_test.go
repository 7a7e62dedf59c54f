package cache_test

import (
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// guessed returns the plan for a cache with a constructor and some more methods.
func guessed(t *testing.T, maker string, methods ...string) cache.Plan {
	t.Helper()
	plan, err := guess(append([]string{maker, "put(key value)", "get(key)"}, methods...)...)
	if err != nil {
		t.Fatal(err)
	}
	plan.Text = "import time"
	return plan
}

func TestWhatNoNameTellsIsMeasured(t *testing.T) {
	for want, test := range map[string]struct {
		maker string
		design
	}{
		"it holds 37 keys":            {"Cache()", design{OwnCapacity: 37}},
		"it holds 1000 keys":          {"Cache()", design{OwnCapacity: 1000}},
		"its least capacity is 16":    {"Cache(capacity)", design{LeastCapacity: 16}},
		"its own ttl is 300 s":        {"Cache()", design{OwnTTL: 300_000}},
		"its own ttl is 47 s":         {"Cache()", design{OwnTTL: 47_000}},
		`new = "Cache({milliseconds}`: {"Cache(ttl)", design{Unit: 1}},
		`new = "Cache({minutes}`:      {"Cache(ttl)", design{Unit: 60_000}},
	} {
		test.Miss = "-None"
		fitted, err := cache.Fit(t.Context(), test.design, guessed(t, test.maker), program.DefaultTimeout)
		if err != nil {
			t.Errorf("%s: %v", want, err)
		} else if !strings.Contains(fitted.Driven(), want) {
			t.Errorf("no %q in: %s", want, fitted.Driven())
		}
	}
}

func TestADesignOutsideTheLessonIsNotGraded(t *testing.T) {
	for want, test := range map[string]struct {
		maker string
		design
	}{
		"evicts many keys at once":        {"Cache(capacity)", design{Batch: 9}},
		"grows past its capacity":         {"Cache(capacity)", design{Slack: 10, Batch: 10}},
		"evicts the least often used key": {"Cache(capacity)", design{ByCount: true}},
		"neither a capacity nor a ttl":    {"Cache(timeout=)", design{}},
	} {
		test.Miss = "-None"
		if _, err := cache.Fit(t.Context(), test.design, guessed(t, test.maker), program.DefaultTimeout); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAPlainNameIsAPromise(t *testing.T) {
	for name, test := range map[string]struct {
		maker string
		design
	}{
		"a ttl that is ignored":      {"Cache(ttl=)", design{}},
		"an LRU that evicts by age":  {"LRUCache(capacity)", design{}},
		"an LRU that counts its use": {"LRUCache(capacity)", design{ByCount: true}},
	} {
		test.Miss = "-None"
		if graded := gradePlan(t, test.design, guessed(t, test.maker), 1); graded.Verdict != report.Fail {
			t.Errorf("%s passed:\n%s", name, text(graded))
		}
	}
}
