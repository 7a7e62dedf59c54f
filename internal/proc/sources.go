package proc

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// maxWalked bounds the search for a program's files, which may start in a home folder.
	maxWalked = 5000
	// maxSource is how much of a source file is searched for its entry point.
	maxSource = 1 << 20
)

// notSource names the folders that hold tests, dependencies or build output.
var notSource = []string{"tests", "test", "node_modules", "target", "build", "obj", "venv", "vendor", "__pycache__", "__MACOSX"}

// SourceFiles lists the files in a known language in dir and below it, the shallowest first.
func SourceFiles(dir string) []string {
	return projectFiles(dir, func(name string) bool { return LanguageOf(name) != nil })
}

// ProjectFiles lists all files in dir and below it but for tests, dependencies, build output and hidden files.
func ProjectFiles(dir string) []string {
	return projectFiles(dir, func(string) bool { return true })
}

func projectFiles(dir string, wanted func(name string) bool) []string {
	var files []string
	walked := 0
	for queue := []string{dir}; len(queue) > 0 && walked < maxWalked; queue = queue[1:] {
		entries, _ := os.ReadDir(queue[0]) // an unreadable folder holds nothing to build
		walked += len(entries)
		for _, entry := range entries {
			path := filepath.Join(queue[0], entry.Name())
			switch {
			case strings.HasPrefix(entry.Name(), "."):
			case entry.IsDir() && !slices.Contains(notSource, entry.Name()):
				queue = append(queue, path)
			case wanted(entry.Name()) && isFile(path):
				files = append(files, path)
			}
		}
	}
	return files
}

// isFile is false for a pipe or a device, which would block whoever reads it.
func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&fs.ModeType == 0
}

// readSource returns the start of a file, or nothing: the compiler reports what is unreadable.
func readSource(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, maxSource))
	return string(text)
}

func copyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return os.WriteFile(to, data, 0o644)
}

// projectRoot returns the nearest folder, from dir up, that holds the manifest.
func projectRoot(dir, manifest string) (root string, found bool) {
	for !isFile(filepath.Join(dir, manifest)) {
		if dir == filepath.Dir(dir) {
			return "", false
		}
		dir = filepath.Dir(dir)
	}
	return dir, true
}
