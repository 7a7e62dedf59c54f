package toolchain_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding/unicode"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// sample returns the program that prints 42 in the language of the file.
func sample(t *testing.T, file string) string {
	samples, err := txtar.ParseFile("samples.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, sample := range samples.Files {
		if strings.HasPrefix(sample.Name, toolchain.LanguageOf(file).Name+"/") {
			return string(sample.Data)
		}
	}
	t.Fatal("no sample for", file)
	return ""
}

// save writes a file into dir, and returns it as a source.
func save(t *testing.T, dir, name, text string) toolchain.Source {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return toolchain.Source{Entry: path}
}

func TestAnyNameBuilds(t *testing.T) {
	testenv.Slow(t)
	projects.UseNodeTools(t)
	names := []string{"ann_test.go", "_ann.go", "ann_windows.go", "+ann@example.com.go", "MAIN.MJS", "MAIN.CC", "MAIN.MTS"}
	for _, language := range toolchain.Languages {
		names = append(names, strings.ToUpper("ann"+language.Extensions[0]))
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			projects.NeedToolchain(t, name)
			source := save(t, t.TempDir(), name, sample(t, name))
			projects.WantOutcome(t, source, "printed", "42")
			source.Alone = true
			projects.WantOutcome(t, source, "printed", "42")
		})
	}
}

func TestUTF16IsReadOrNamed(t *testing.T) {
	projects.UseNodeTools(t)
	encoder := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	for _, language := range toolchain.Languages {
		t.Run(language.Name, func(t *testing.T) {
			name := "main" + language.Extensions[0]
			projects.NeedToolchain(t, name)
			text, _ := encoder.NewEncoder().String(sample(t, name))
			got := projects.Outcome(t, save(t, t.TempDir(), name, text))
			if !strings.HasPrefix(got, "printed: 42") && !strings.HasPrefix(got, "learner: "+name+" is saved as UTF-16") {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestUTF16InAHelperIsNamed(t *testing.T) {
	testenv.Slow(t)
	for _, c := range []struct{ entry, source, helper, text string }{
		{"main.py", "import store", "store.py", "size = 1\n"},
		{"main.js", `require("./store");`, "store.js", "exports.size = 1;\n"},
		{"main.c", "#include \"store.h\"\nint main(void) { return size; }", "store.h", "int size;\n"},
		{"Main.java", "class Main { public static void main(String[] a) { new Store(); } }", "Store.java", "class Store {}\n"},
	} {
		t.Run(c.helper, func(t *testing.T) {
			projects.NeedToolchain(t, c.entry)
			dir := t.TempDir()
			text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(c.text)
			save(t, dir, c.helper, text)
			projects.WantOutcome(t, save(t, dir, c.entry, c.source), "learner", c.helper+" is saved as UTF-16")
		})
	}
}

func TestJavaAsWindowsSavesIt(t *testing.T) {
	testenv.Slow(t)
	projects.NeedToolchain(t, "Main.java")
	for _, start := range []string{"// caf\xe9 \x80\n", "\ufeff"} {
		projects.WantOutcome(t, save(t, t.TempDir(), "Main.java", start+sample(t, "Main.java")), "printed", "42")
	}
}
