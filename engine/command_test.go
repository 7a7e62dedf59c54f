package engine_test

import (
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

func TestACommandIsFoundByItsNameInAnyCaseAndByNoOtherWord(t *testing.T) {
	for _, command := range engine.Commands() {
		for _, name := range []string{command.Name, strings.ToLower(command.Name)} {
			for i := range len(name) {
				for c := range 256 {
					word := []byte(name)
					word[i] = byte(c)
					found, _ := engine.FindCommand(string(word))
					if want := strings.EqualFold(string(word), name); (found.Name == command.Name) != want {
						t.Fatalf("%q finds %q", word, found.Name)
					}
				}
			}
		}
	}
	if found, ok := engine.FindCommand(""); ok {
		t.Errorf("the empty word finds %s", found.Name)
	}
}
