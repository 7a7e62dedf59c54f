package drivers

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

var definesName = regexp.MustCompile(`(?m)^\s*(?:(?:export|default|public|final|abstract|async)\s+)*(?:class|struct|type|def|func|function|const|let|var)\s+(\w+)|^(\w+)\s*[:=]`)

// Drives reports whether Mayfly can drive a cache in a file's language.
func Drives(path string) bool {
	language := LanguageOf(path)
	return language != nil && kits[language.Name] != nil
}

// LanguageOf is toolchain.LanguageOf, and also takes a header for C++, since a cache's class is often one.
func LanguageOf(path string) *toolchain.Language {
	if slices.Contains([]string{".h", ".hh", ".hpp", ".hxx"}, strings.ToLower(filepath.Ext(path))) {
		return toolchain.LanguageNamed("cpp")
	}
	return toolchain.LanguageOf(path)
}

func codeOf(path string) string {
	return strings.Join(program.CodeLines(disk.ReadSource(path)), "\n")
}

// MayHoldCache reports whether a source seems to define a cache.
func MayHoldCache(path string) bool {
	return Drives(path) && cache.MayBeIn(filepath.Base(path), codeOf(path))
}

// NamesCache reports whether a source defines something that it calls a cache.
func NamesCache(path string) bool { return Drives(path) && cache.IsNamedIn(codeOf(path)) }

// HasLoop reports whether a source seems to take a lesson's commands.
func HasLoop(path string) bool { return cache.HasLoop(codeOf(path)) }

// Names returns those that a source defines at the start of a line, each once.
func Names(path string) (names []string) {
	for _, match := range definesName.FindAllStringSubmatch(disk.ReadSource(path), -1) {
		if name := match[1] + match[2]; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
