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
func tiedCase(commands int) check.Pair {
	random := rand.New(rand.NewPCG(1, 2))
	var input strings.Builder
	input.WriteString("MAXKEYS 8\n")
	for i := 1; i < commands; i++ {
		if key := random.IntN(20); random.IntN(3) == 0 {
			fmt.Fprintf(&input, "GET k%d\n", key)
		} else {
			fmt.Fprintf(&input, "SET k%d %d\n", key, i)
		}
	}
	output := catalog.Model{}.Output(lru.Lesson, lru.Lesson.Dialect.Of(script.Parse(input.String())))
	return check.Pair{Name: "ties", Input: input.String(), Output: output}
}

// BenchmarkTies shows how the time grows with the length of a case that is full of ties.
func BenchmarkTies(b *testing.B) {
	for _, commands := range []int{300, 900, 2700} {
		for _, kind := range []string{"right", "wrong"} {
			pair := tiedCase(commands)
			if kind == "wrong" {
				at := strings.LastIndex(pair.Output, "$-1\r\n")
				pair.Output = pair.Output[:at] + "$1\r\nx\r\n" + pair.Output[at+len("$-1\r\n"):]
			}
			b.Run(fmt.Sprint(kind, "/", commands), func(b *testing.B) {
				for b.Loop() {
					if _, err := audit.Audit(b.Context(), course.Cases{Pairs: []check.Pair{pair}}, lru.Lesson); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
