package toolchain_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// unpack writes the files of a txtar archive to a new folder.
func unpack(t *testing.T, archive string) string {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(archive)), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestText(t *testing.T) {
	t.Chdir(unpack(t, "-- main.c --\nentry\n-- lib/io.h --\nheader\n-- helper.c --\nhelper\n-- check.py --\nscript\n"))
	if got := (toolchain.Source{Entry: "main.c"}).Text(); got != "entry\n\nhelper\n\nheader\n" {
		t.Errorf("a project gave %q", got)
	}
	if got := (toolchain.Source{Entry: "main.c", Alone: true}).Text(); got != "entry\n" {
		t.Errorf("a lone file gave %q", got)
	}
}

func TestTextThatIsCutMayReadInput(t *testing.T) {
	long := strings.Repeat("pass\n", 150_000)
	dir := unpack(t, "-- main.py --\n"+long+"-- rest.py --\n"+long+"input()\n")
	text := toolchain.Source{Entry: filepath.Join(dir, "main.py")}.Text()
	if len(text) != 1<<20 {
		t.Errorf("got %d bytes", len(text))
	}
}
