package audit_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/audit"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// tiedCase never moves the clock, so all keys tie at each eviction.
func tiedCase(commands, keys int) check.Pair {
	random := rand.New(rand.NewPCG(1, 2))
	var input strings.Builder
	fmt.Fprintf(&input, "MAXKEYS %d\n", keys)
	for i := 1; i < commands; i++ {
		if key := random.IntN(3 * keys); random.IntN(3) == 0 {
			fmt.Fprintf(&input, "GET k%d\n", key)
		} else {
			fmt.Fprintf(&input, "SET k%d %d\n", key, i)
		}
	}
	output := catalog.Model{}.Output(lru.Lesson, lru.Lesson.Dialect.Of(script.Parse(input.String())))
	return check.Pair{Name: "ties", Input: input.String(), Output: output}
}

func TestManyTiesAmongManyKeysAreRefused(t *testing.T) {
	_, err := audit.Audit(t.Context(), course.Cases{Pairs: []check.Pair{tiedCase(900, 150)}}, nil)
	if err == nil || !strings.Contains(err.Error(), "ties has too many ties") {
		t.Errorf("got %v", err)
	}
	if r := run(t, tiedCase(300, 8)); len(r.Rejected) == 0 {
		t.Error("among few keys, no tie-break was rejected")
	}
}

// BenchmarkTies audits cases that are full of ties. Among few keys, the time per command is to stay the same.
// Among many, the case is to be refused at once.
func BenchmarkTies(b *testing.B) {
	for _, size := range []struct {
		commands, keys int
		refused        bool
	}{{300, 8, false}, {900, 8, false}, {2700, 8, false}, {300, 50, false}, {900, 150, true}, {9000, 1500, true}} {
		cases := course.Cases{Pairs: []check.Pair{tiedCase(size.commands, size.keys)}}
		b.Run(fmt.Sprintf("%d-commands/%d-keys", size.commands, size.keys), func(b *testing.B) {
			for b.Loop() {
				if _, err := audit.Audit(b.Context(), cases, nil); (err != nil) != size.refused {
					b.Fatalf("got %v", err)
				}
			}
		})
	}
}
