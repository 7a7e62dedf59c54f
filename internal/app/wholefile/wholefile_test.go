package wholefile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
)

func wantOnly(t *testing.T, path, text string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if beside, _ := os.ReadDir(filepath.Dir(path)); string(got) != text || len(beside) != 1 {
		t.Errorf("%s holds %q, and its folder %v", path, got, beside)
	}
}

func TestFailedWriteLeavesTheOldFile(t *testing.T) {
	path, full := filepath.Join(t.TempDir(), "page"), errors.New("the disk is full")
	if err := wholefile.ReplaceText(path, "old"); err != nil {
		t.Fatal(err)
	}
	err := wholefile.Replace(path, func(w io.Writer) error {
		_, _ = io.WriteString(w, "half")
		return full
	})
	if !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	wantOnly(t, path, "old")
}

func TestCreateWritesAllOrNone(t *testing.T) {
	dir := t.TempDir()
	mine := filepath.Join(dir, "mine")
	if err := wholefile.Create(wholefile.File{Path: mine, Text: "old"}); err != nil {
		t.Fatal(err)
	}
	for _, second := range []string{mine, filepath.Join(mine, "below")} {
		if wholefile.Create(wholefile.File{Path: filepath.Join(dir, "first")}, wholefile.File{Path: second}) == nil {
			t.Errorf("%s was written", second)
		}
		wantOnly(t, mine, "old")
	}
}

func TestLinkAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has neither for every user")
	}
	path, link := filepath.Join(t.TempDir(), "page"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Symlink(path, link), wholefile.ReplaceText(link, "new")); err != nil {
		t.Fatal(err)
	}
	wantOnly(t, path, "new")
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info.Mode(), err)
	}
}
