package playground

import (
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson/cache"
)

// Some of these replies would be legal for another cache, such as one that does not call itself LRU.
func TestEachMistakeOfACacheShows(t *testing.T) {
	for _, mistake := range catalog.Mistakes(cache.Lesson) {
		source := Source{Lesson: "cache", Script: cache.Lesson.Dialect.Text(mistake.Scripts(cache.Lesson)[0]), Mistake: mistake.ID}
		acted := Load(source)
		if acted.problem != "" || acted.compared.firstDifference() == 0 {
			t.Fatalf("%s is not acted out: %s", mistake.ID, acted.problem)
		}
		source.Output = new(string(acted.wrong.output))
		if got, want := Load(source).compared.firstDifference(), acted.compared.firstDifference(); got != want {
			t.Errorf("a program with %s first differs at step %d, want %d", mistake.ID, got, want)
		}
	}
}

func TestACacheIsToldByItsCalls(t *testing.T) {
	view := viewOf(Source{
		Script: "NEW 2 10; SET a 1; SET b 2; WAIT 7000; GET a", Readings: map[string]string{"read-renews": "yes"},
		Code: map[string]string{"GET a": `cache.get("a")`, "GET $1\r\n1\r\n": "1"},
	}, -1)
	for _, c := range [][2]any{
		{at(view, "current", "code"), `cache.get("a")`},
		{at(view, "current", "reply", "value"), "1"},
		{at(view, "correct", "sentence"), "a was read at 7 s, and it will die at 17 s."},
		{table(at(view, "correct", "keyspace", "rows"), "name", "access"), "b line 3; a line 5"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
