package toolchain

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// Text joins the source's files in its own language, the entry point first, up to a megabyte in all.
func (s Source) Text() string {
	language := cmp.Or(s.Language, LanguageOf(s.Entry))
	entry, _ := filepath.Abs(s.Entry)
	var text strings.Builder
	text.WriteString(disk.ReadSource(entry))
	read := map[string]bool{entry: true}
	for _, path := range s.Files() {
		path, _ = filepath.Abs(path)
		if read[path] || text.Len() >= disk.MaxSource || !language.includes(path) {
			continue
		}
		read[path] = true
		text.WriteString("\n" + disk.ReadSource(path))
	}
	return text.String()[:min(text.Len(), disk.MaxSource)]
}

// includes reports whether a file may hold part of a program in the language, which may be nil.
func (l *Language) includes(path string) bool {
	if l == nil {
		return false
	}
	other := LanguageOf(path)
	return other == l || l.Name == "typescript" && other == LanguageNamed("javascript") || headerFile.MatchString(path)
}
