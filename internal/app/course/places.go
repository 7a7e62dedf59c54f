package course

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// Entry returns the path of the source file that starts the program. For a command it is empty,
// unless the command plainly runs one file, as `python3 -u main.py` and `go run main.go` do.
func (t *Target) Entry() string {
	if len(t.Command) < 2 {
		return t.Source.Entry
	}
	tool, between, file := t.Command[0], t.Command[1:len(t.Command)-1], t.Command[len(t.Command)-1]
	isOperand := func(word string) bool { return word != "run" && !strings.HasPrefix(word, "-") }
	if !toolchain.LanguageOf(file).RunsWith(tool) || slices.ContainsFunc(between, isOperand) {
		return ""
	}
	return file
}

// Folder returns the folder from which a report's places name their files.
func (t *Target) Folder() string { return filepath.Dir(t.Entry()) }
