package scriptgen

import (
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

func TestEveryCommandSucceedsInSomeScript(t *testing.T) {
	succeeded := map[string]bool{}
	for _, generated := range Generate(1, 1000) {
		if !utf8.ValidString(generated.Text + generated.Output) {
			t.Fatalf("not UTF-8: %q", generated)
		}
		store := engine.New(engine.Options{Lesson: engine.Lesson(generated.Lesson)})
		for _, command := range script.Parse(generated.Text) {
			if command.Problem != "" {
				t.Fatalf("%s in %q", command.ErrorText(), generated.Text)
			}
			if known, _ := engine.FindCommand(command.Args[0]); store.Do(command.Args...).Kind != engine.Error {
				succeeded[known.Name] = true
			}
		}
	}
	for _, command := range engine.Commands() {
		if !succeeded[command.Name] {
			t.Errorf("%s never succeeds: give each word of its usage a filler in forms.go", command.Name)
		}
	}
}

func TestTheSeedDecides(t *testing.T) {
	if !slices.Equal(Generate(7, 20), Generate(7, 20)) || slices.Equal(Generate(7, 20), Generate(8, 20)) {
		t.Error("the scripts should depend on the seed, and on nothing else")
	}
}
