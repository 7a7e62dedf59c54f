package course

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// Files lists the code and the course's files whose change may change the target's grade.
func (t *Target) Files() []string {
	if t.Command != nil {
		return t.Command
	}
	files := t.Source.Files()
	if t.Course != nil {
		root := t.Course.root
		return slices.Concat(files, toolchain.CodeFiles(root), CaseFiles(filepath.Join(root, "tests")), []string{filepath.Join(root, manifestName)})
	}
	if t.folder != "" {
		files = append(files, toolchain.CodeFiles(t.folder)...)
	}
	return files
}

// CaseFiles lists the files that ReadCases may read at path, which may be empty.
func CaseFiles(path string) []string {
	root, _, files, _ := listCases(path) // ReadCases reports what is unreadable
	var paths []string
	for _, file := range files {
		if _, extension := splitName(file); slices.Contains([]string{".in", ".out", ".txtar"}, extension) {
			paths = append(paths, filepath.Join(root, file))
		}
	}
	return paths
}

// Stamp returns a text that changes whenever one of the files does.
func Stamp(paths []string) string {
	var stamp []byte
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamp = fmt.Appendln(stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}
