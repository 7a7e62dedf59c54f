// Package projects writes and builds the small projects on which building, isolating and tracing are tested.
package projects

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// smallCap keeps the programs that pass it harmless.
const smallCap = 96 << 20

// AlwaysTested are the languages whose toolchains CI installs. The rest are tested where they are found.
var AlwaysTested = []string{"python", "javascript", "typescript", "go", "c", "cpp", "rust", "java", "bash"}

// ClassOf writes a class's folder, in whose files $CLASS stands for its path.
func ClassOf(t *testing.T, files string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs real programs")
	}
	testenv.NeedIsolation(t)
	class := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(strings.ReplaceAll(files, "$CLASS", class))), class); err != nil {
		t.Fatal(err)
	}
	return class
}

// Isolated returns a source, which is named from the class's folder, with the cell of its submission.
func Isolated(t *testing.T, class, entry string) toolchain.Source {
	t.Helper()
	box, err := sandbox.New(t.Context(), smallCap, class)
	if err != nil {
		t.Fatal(err)
	}
	student, _, _ := strings.Cut(entry, "/")
	cell, err := box.Open(filepath.Join(class, student))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(cell.Close)
	return toolchain.Source{Entry: filepath.Join(class, entry), Cell: cell}
}

// BuildIsolated builds such a source, for as long as the test lasts.
func BuildIsolated(t *testing.T, class, entry string) *record.Built {
	t.Helper()
	built, err := record.Build(t.Context(), Isolated(t, class, entry))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { built.Close() })
	return built
}

// Outcome builds and runs a source, and says whose fault its failure is or what it printed.
func Outcome(t *testing.T, source toolchain.Source) string {
	built, err := record.Build(t.Context(), source)
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		return "learner: " + failure.Message
	} else if err != nil {
		return "machine: " + err.Error()
	}
	defer built.Close()
	seen, err := built.Run(t.Context(), "", time.Minute)
	if err != nil {
		return "machine: " + err.Error()
	}
	return "printed: " + seen.Stdout + seen.Stderr
}

// WantOutcome checks the kind of an Outcome, and a part of its text.
func WantOutcome(t *testing.T, source toolchain.Source, kind, text string) {
	t.Helper()
	if got := Outcome(t, source); !strings.HasPrefix(got, kind+": ") || !strings.Contains(got, text) {
		t.Errorf("want %s: …%s…, got %s", kind, text, got)
	}
}

// Listing names all that is in a folder.
func Listing(t *testing.T, dir string) (names []string) {
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		names = append(names, path)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

// NeedToolchain ends the test unless the language of the file can be built.
func NeedToolchain(t *testing.T, file string) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs compilers")
	}
	language := toolchain.LanguageOf(file)
	for _, each := range language.Toolchains {
		for _, tool := range each.Tools {
			if _, err := exec.LookPath(tool); err == nil {
				return
			}
		}
	}
	if slices.Contains(AlwaysTested, language.Name) {
		testenv.Missing(t, "the toolchain for "+language.Name, language.Install)
	}
	t.Skip("no toolchain for " + language.Name)
}

// UseNodeTools puts on PATH the tsc and tsx that the playground's build installs.
func UseNodeTools(t *testing.T) {
	t.Setenv("PATH", filepath.Join(testenv.Root(t), "node_modules", ".bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
}

// UseTsxAlone leaves only node and tsx on PATH. It makes the test a slow one.
func UseTsxAlone(t *testing.T) {
	testenv.Slow(t)
	tools := t.TempDir()
	for _, tool := range []string{testenv.Need(t, "node", "apt-get install nodejs"), testenv.NeedFile(t, "node_modules/.bin/tsx", "make build")} {
		if err := os.Symlink(tool, filepath.Join(tools, filepath.Base(tool))); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv("PATH", tools)
}
