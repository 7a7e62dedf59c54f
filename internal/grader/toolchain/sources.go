package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// maxWalked bounds the search for a program's files, which may start in a home folder.
const maxWalked = 5000

var (
	testFolders = []string{"tests", "test"}
	// asideFolders seldom hold a program's own source, but a module may well bear such a name.
	asideFolders = slices.Concat(testFolders, []string{"target", "build", "obj", "venv", "vendor"})
)

// SourceFiles lists the files in a known language in dir and below it, the shallowest first.
// It looks among tests and build output only if there is none elsewhere.
func SourceFiles(dir string) []string {
	isSource := func(name string) bool { return LanguageOf(name) != nil }
	if files := listFiles(dir, asideFolders, isSource); len(files) > 0 {
		return files
	}
	return listFiles(dir, nil, isSource)
}

// ProjectFiles lists all files in dir and below it, but for hidden ones and those in a tool's own folder.
func ProjectFiles(dir string) []string {
	return listFiles(dir, nil, func(string) bool { return true })
}

// isGenerated reports whether a folder is certainly a tool's own: Cargo and Python mark theirs.
func isGenerated(dir string) bool {
	return slices.Contains([]string{"node_modules", "__pycache__", "__MACOSX"}, filepath.Base(dir)) ||
		disk.IsFile(filepath.Join(dir, "CACHEDIR.TAG")) || disk.IsFile(filepath.Join(dir, "pyvenv.cfg"))
}

func listFiles(dir string, skippedFolders []string, wanted func(name string) bool) []string {
	var files []string
	walked := 0
	for queue := []string{dir}; len(queue) > 0 && walked < maxWalked; queue = queue[1:] {
		entries, _ := os.ReadDir(queue[0]) // an unreadable folder holds nothing to build
		walked += len(entries)
		for _, entry := range entries {
			path := filepath.Join(queue[0], entry.Name())
			switch {
			case strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir() && !slices.Contains(skippedFolders, entry.Name()) && !isGenerated(path):
				queue = append(queue, path)
			case wanted(entry.Name()) && disk.IsFile(path):
				files = append(files, path)
			}
		}
	}
	return files
}

// projectRoot returns the nearest folder, from dir up, that holds the manifest.
func projectRoot(dir, manifest string) (root string, found bool) {
	for !disk.IsFile(filepath.Join(dir, manifest)) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
	return dir, true
}
