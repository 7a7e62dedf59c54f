package mend

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

func everyLine(file, text string) Suspicion {
	suspicion := Suspicion{}
	for i := range strings.Count(text, "\n") {
		suspicion[trace.Place{File: file, Line: i + 1}] = 1
	}
	return suspicion
}

const (
	python = `class Cache:
    def unlink(self, node):
        node.prev.next = node.next
        node.next.prev = node.prev

    def forget(self, key):
        del self.values[key]
        self.size -= 1

    def get(self, key):
        node = self.values.get(key)
        if node is None or node.due <= self.now:  # a comment: with "quotes"
            return None
        self.unlink(node)
        return node.value

    def put(self, key, node):
        if key in self.values:
            self.forget(key)
        if key not in self.values and self.size >= self.limit:
            self.forget(self.head.key)
        self.values[key] = node
        self.size += 1
`
	typescript = `export class Cache<V> {
  #items = new Map<string, Item<V>>();

  get(key: string): V | undefined {
    const item = this.#items.get(key);
    if (item === undefined || item.due < this.now) return;
    this.#items.delete(key);
    this.#items.set(key, item);
    return item.value;
  }

  set(key: string, value: V, seconds = 60): void {
    const due = this.now + seconds * 1000;
    while (this.#items.size >= this.limit)
      this.evict();
    this.#items.set(key, { value, due });
  }
}
`
	golang = `package lru

func (c *Cache) Get(key string) (int, bool) {
	entry, ok := c.items[key]
	if !ok || c.now.After(entry.due) {
		return 0, false
	}
	entry.used = c.now
	c.items[key] = entry
	return entry.value, true
}
`
)

// Each row spoils a correct source. Some edit must give it back, and name a line next to the slip.
func TestEachKindOfSlipHasItsEdit(t *testing.T) {
	for name, row := range map[string][4]string{
		"an operator":        {"a.py", python, ">= self.limit", "> self.limit"},
		"a field":            {"a.py", python, "self.size >= self.limit", "self.now >= self.limit"},
		"a variable":         {"a.py", python, "self.values[key] = node", "self.values[key] = key"},
		"a guard":            {"a.py", python, "key not in self.values and ", ""},
		"a mirror":           {"a.py", python, "        node.next.prev = node.prev\n", ""},
		"a helper's call":    {"a.py", python, "        self.unlink(node)\n", ""},
		"a count":            {"a.py", python, "        self.size -= 1\n", ""},
		"a needless line":    {"a.py", python, "        return node.value", "        self.size += 1\n        return node.value"},
		"out of a block":     {"a.py", python, "        self.values[key] = node", "            self.values[key] = node"},
		"a value that is 0":  {"a.ts", typescript, "item === undefined", "!item"},
		"a unit":             {"a.ts", typescript, "1000", "100"},
		"an operand":         {"a.ts", typescript, "this.now + seconds", "seconds"},
		"a removal":          {"a.ts", typescript, "    this.#items.delete(key);\n", ""},
		"a loop":             {"a.ts", typescript, "while", "if"},
		"an order":           {"a.go", golang, "\tentry.used = c.now\n\tc.items[key] = entry\n", "\tc.items[key] = entry\n\tentry.used = c.now\n"},
		"a copy that's lost": {"a.go", golang, "\tc.items[key] = entry\n", ""},
		"a global":           {"a.py", "now = 0\ndef tick(to):\n    global now\n    now = to\n", "    global now\n", ""},
		"a local's field":    {"a.py", python, "node.next.prev = node.prev", "node.next.prev = node"},
		"a conjunction":      {"a.go", golang, "||", "&&"},
	} {
		file, right := row[0], row[1]
		wrong, line := strings.Replace(right, row[2], row[3], 1), 1+strings.Count(right[:strings.Index(right, row[2])], "\n")
		for _, ending := range []string{"\n", "\r\n"} {
			wrong, right := strings.ReplaceAll(wrong, "\n", ending), strings.ReplaceAll(right, "\n", ending)
			if !slices.ContainsFunc(candidates(map[string]string{file: wrong}, everyLine(file, wrong)), func(c candidate) bool {
				return c.Apply(wrong) == right && max(c.Line-line, line-c.Line) <= 1
			}) {
				t.Errorf("%s, with %q: no edit mends it", name, ending)
			}
		}
	}
}

func TestASourceThatIsCutShortStillHasAnOutline(t *testing.T) {
	for file, whole := range map[string]string{"a.py": python, "a.ts": typescript, "a.go": golang} {
		for end := 1; end < len(whole); end += 23 {
			for _, text := range []string{whole[:end], whole[end:]} {
				for _, c := range candidates(map[string]string{file: text}, everyLine(file, text)) {
					if c.From < 1 || c.To < c.From || c.To > strings.Count(text, "\n")+2 {
						t.Fatalf("%+v is outside:\n%s", c, text)
					}
				}
			}
		}
	}
}

func TestEveryLoopIsFuelled(t *testing.T) {
	for _, row := range [][3]string{
		{"a.py", "while a or b:  # while c:\n    pass\n", "while mayflyFuel() and (a or b):  # while c:\n    pass\n"},
		{"a.js", "for (const a of b) { // x\n}\nwhile (a) a = a.next;\n", "for (const a of b) {mayflyFuel(); // x\n}\nwhile (mayflyFuel(), a) a = a.next;\n"},
		{"a.go", "for {\r\n}\r\n", "for {mayflyFuel();\r\n}\r\n"},
	} {
		if got := Fuelled(row[0], row[1]); got != row[2] {
			t.Errorf("got %q", got)
		}
	}
}

// text is a program that prints its own source, and a Workshop that edits it.
type text string

func (s text) Run(context.Context, string, time.Duration) (program.Observation, error) {
	return program.Observation{Stdout: string(s)}, nil
}

func (s text) Sources() map[string]string { return map[string]string{"a.py": string(s)} }

func (s text) Edited(_ context.Context, edits []Edit) (programs []program.Program, err error) {
	for _, edit := range edits {
		programs = append(programs, text(edit.Apply(string(s))))
	}
	return programs, nil
}

func TestASearchNeedsEveryTestAndKeepsToItsBudget(t *testing.T) {
	wrong, runs := strings.Replace(python, ">= self.limit", "> self.limit", 1), 0
	test := func(passes func(source string) bool) Test {
		return Test{Cost: 1, Passes: func(edited program.Program) bool {
			runs++
			seen, _ := edited.Run(t.Context(), "", 0)
			return passes(seen.Stdout)
		}}
	}
	search := func(recurs bool, rest func(string) bool) Result {
		runs = 0
		return Search(t.Context(), text(wrong), []Fault{{
			Suspicion: everyLine("a.py", wrong), Recurs: func(program.Program) bool { return recurs },
			Script: test(func(source string) bool { return !strings.Contains(source, "size > self.limit") }), Rest: []Test{test(rest)},
		}}, Budget{Runs: 500, Parallel: 1})[0]
	}
	isRight := func(source string) bool { return source == python }
	if found := search(true, isRight).Proven; found == nil || found.Line != 20 || !strings.Contains(found.Diff(wrong), "\n+        if key not in self.values and self.size >= self.limit:\n") {
		t.Errorf("got %+v", found)
	}
	if found := search(true, func(string) bool { return false }); found.Proven != nil || !found.Promising[trace.Place{File: "a.py", Line: 20}] || runs > 500+batch {
		t.Errorf("after %d runs, got %+v", runs, found)
	}
	if found := search(false, isRight); found.Proven != nil || runs > 0 {
		t.Errorf("a copy that lacks the fault gave %+v", found)
	}
}
