package download

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// tree holds the text of each file by its path.
type tree map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// zipOf packs the files, and then entries that are only a header, and may lie.
func zipOf(t *testing.T, files tree, headers ...zip.FileHeader) string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		must(t, err)
		fmt.Fprint(w, files[name])
	}
	for _, header := range headers {
		w, err := archive.CreateRaw(&header)
		must(t, err)
		fmt.Fprint(w, strings.Repeat("x", int(header.CompressedSize64)))
	}
	must(t, archive.Close())
	return out.String()
}

// tgzOf packs entries with no content. It ends after the last header, whatever size that declares.
func tgzOf(t *testing.T, headers ...tar.Header) string {
	var out bytes.Buffer
	packed := gzip.NewWriter(&out)
	archive := tar.NewWriter(packed)
	for _, header := range headers {
		must(t, archive.WriteHeader(&header))
	}
	must(t, packed.Close())
	return out.String()
}

func save(t *testing.T, files tree) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		must(t, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)))
	}
	return dir
}

func saveZip(t *testing.T, archive string) string {
	return filepath.Join(save(t, tree{"class.zip": archive}), "class.zip")
}

// describe opens a download, and gives a line for each submission: who sent it, and what there is to grade.
func describe(t *testing.T, source string) string {
	t.Helper()
	d, err := Open(t.Context(), source, nil, nil)
	if err != nil {
		return err.Error()
	}
	defer d.Close()
	var lines []string
	for _, s := range d.Submissions {
		line := strings.TrimSpace(s.Name + " " + s.ID)
		if s.Late {
			line += " late"
		}
		if s.Problem != nil {
			lines = append(lines, line+": "+s.Problem.Error())
			continue
		}
		line += ":"
		must(t, filepath.WalkDir(s.Path, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			text, err := os.ReadFile(path)
			name := strings.TrimPrefix(path, s.Path+string(filepath.Separator))
			if path == s.Path {
				name = entry.Name()
			}
			line += strings.TrimSuffix(fmt.Sprintf(" %s=%.12s", filepath.ToSlash(name), text), "=")
			return err
		}))
		lines = append(lines, line)
	}
	if len(d.Ignored) > 0 {
		lines = append(lines, "ignored: "+strings.Join(d.Ignored, " "))
	}
	return strings.Join(lines, "\n")
}

func want(t *testing.T, got string, lines ...string) {
	t.Helper()
	if got != strings.Join(lines, "\n") {
		t.Errorf("got:\n%s\nwant:\n%s", got, strings.Join(lines, "\n"))
	}
}
