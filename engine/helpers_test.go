package engine_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// short spells a reply on one line: OK, 5, nil, [a b], or an error's text.
func short(reply engine.Reply) string {
	switch reply.Kind {
	case engine.Nil, engine.NilArray:
		return "nil"
	case engine.Integer:
		return strconv.FormatInt(reply.Int, 10)
	case engine.Array:
		items := make([]string, len(reply.Items))
		for i, item := range reply.Items {
			items[i] = short(item)
		}
		return "[" + strings.Join(items, " ") + "]"
	}
	return reply.Text
}

// run plays commands that stand apart by ; or a new line. "GET a -> 1" also checks the reply.
// An error needs only its start to be given; one that was not asked for fails the test.
func run(t *testing.T, e *engine.Engine, commands string) {
	t.Helper()
	for line := range strings.FieldsFuncSeq(commands, func(r rune) bool { return r == ';' || r == '\n' }) {
		command, want, checked := strings.Cut(line, "->")
		for _, parsed := range script.Parse(command) {
			reply := e.Do(parsed.Args...)
			got, want := short(reply), strings.TrimSpace(want)
			if reply.Kind == engine.Error && (!checked || !strings.HasPrefix(got, want)) || reply.Kind != engine.Error && checked && got != want {
				t.Errorf("%s: got %s, in\n%s", strings.TrimSpace(line), got, commands)
				return
			}
		}
	}
}

func newLRU() *engine.Engine { return engine.New(engine.Options{Lesson: engine.LRU}) }

func runEach(t *testing.T, lesson engine.Lesson, scripts map[string]string) {
	t.Helper()
	for name, commands := range scripts {
		t.Run(name, func(t *testing.T) { run(t, engine.New(engine.Options{Lesson: lesson}), commands) })
	}
}

// fill runs a command n times, with # replaced by the round's number.
func fill(e *engine.Engine, n int, command string) {
	for i := range n {
		e.Do(strings.Fields(strings.ReplaceAll(command, "#", strconv.Itoa(i)))...)
	}
}

func stat(t *testing.T, e *engine.Engine, name string) int {
	t.Helper()
	_, rest, _ := strings.Cut(e.Do("INFO", "stats").Text, "\n"+name+":")
	value, _, _ := strings.Cut(rest, "\r")
	n, err := strconv.Atoi(value)
	if err != nil {
		t.Fatal(err)
	}
	return n
}
