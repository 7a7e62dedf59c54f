package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// This file deals with sources that are right, but named or saved in a way that their tools refuse.

// usualName returns a source's path with the extension as its language's tools expect it.
func (l *Language) usualName(path string) string {
	if !l.owns(path) {
		return path
	}
	extension := filepath.Ext(path)
	return strings.TrimSuffix(path, extension) + strings.ToLower(extension)
}

// usualCopies replaces each file that has an unusual extension or a byte-order mark by a copy without them.
func (b *builder) usualCopies(files []string) ([]string, error) {
	var usual []string
	for _, path := range files {
		name := b.Language.usualName(path)
		if name != path || strings.HasPrefix(firstBytes(path), "\ufeff") {
			name = mirrored(filepath.Join(b.scratch, "usual"), name)
			if err := disk.WriteFile(name, []byte(disk.ReadSource(path))); err != nil {
				return nil, err
			}
			b.renamed = append(b.renamed, name, disk.Relative(b.dir, path))
		}
		usual = append(usual, name)
	}
	return usual, nil
}

// isUTF16 knows a file by its byte-order mark, or else by two ASCII characters of two bytes each.
func isUTF16(path string) bool {
	start := firstBytes(path)
	if len(start) < 4 {
		return false
	}
	marked := start[:2] == "\xff\xfe" || start[:2] == "\xfe\xff"
	littleEndian := start[0] != 0 && start[1] == 0 && start[3] == 0
	bigEndian := start[0] == 0 && start[1] != 0 && start[2] == 0
	return marked || littleEndian || bigEndian
}

func firstBytes(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return "" // the compiler reports what is unreadable
	}
	defer file.Close()
	start := make([]byte, 4)
	n, _ := file.Read(start)
	return string(start[:n])
}

func savedAsUTF16(path string) *BuildError {
	return &BuildError{Message: fmt.Sprintf("%s is saved as UTF-16, which its language's tools cannot read. Save it as UTF-8.", filepath.Base(path))}
}

// blameEncoding replaces a complaint about a file in UTF-16, which is a page of stray characters, by its cause.
func blameEncoding(source Source, failure *BuildError) *BuildError {
	for _, path := range source.Files() {
		if strings.Contains(failure.Message, filepath.Base(path)) && isUTF16(path) {
			return savedAsUTF16(path)
		}
	}
	return failure
}
