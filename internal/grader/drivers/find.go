package drivers

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// These patterns choose a file by its text, before anything in it is run. They may be rough.
var (
	aboutCaches = regexp.MustCompile(`(?i)cache|lru|ttl|expir|evict|capacity`)
	// A method is defined where its name does not follow a dot, unless that of a prototype or the like.
	definesWrite = definition(`set|put|add|insert|store|save|write|__setitem__`)
	definesRead  = definition(`(try_?)?get|lookup|fetch|retrieve|find|load|read|__getitem__`)
	// inheritsCalls matches a class that may leave both to its base.
	inheritsCalls = regexp.MustCompile(`\bclass \w*(Cache|LRU)\b[^{;]*(\bextends|:\s*public) |\bextends LinkedHashMap\b`)
	definesName   = regexp.MustCompile(`(?m)^\s*(?:(?:export|default|public|final|abstract|async)\s+)*(?:class|struct|type|def|func|function|const|let|var)\s+(\w+)|^(\w+)\s*[:=]`)
	definesCache  = regexp.MustCompile(`\b(class|struct|type|def|func|function)\s+\w*(?i:cache)|\b(var|const) \w*Cache = (function|class)\b`)
	knowsLesson   = regexp.MustCompile(`\b(NOW|WAIT|PING|MAXKEYS|EXPIRE|TTL)\b|(?i:["'_]|cmd|handle)(?i:now|wait|ping|maxkeys)\b|\b(listen|accept)\(|start_server|serve_forever|createServer`)
	// hasLoop matches the ways to read standard input, or to take connections.
	hasLoop = regexp.MustCompile(`(?i)\bstdin\b|\binput\(|\bopen\(\s*0|readFileSync\(\s*0|\bw?cin\b|\bscanf\(|\bf?gets\(|\bgetchar\(|\bfmt\.Scan|\bSystem\.in\b|\bfileinput\b|` +
		`\blisten\(|start_server|serve_forever|\baccept\(|createServer\(`)
)

func definition(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?im)(^|[^.\w>]|\b(prototype|this|exports)\.)(cache_?)?(` + names + `)\w*\s*(<[^()]*>|\[[^()]*\])?\s*(\(|[:=]\s*(async\b|function\b|[(<]))`)
}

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
	return strings.Join(toolchain.CodeLines(disk.ReadSource(path)), "\n")
}

// MayHoldCache reports whether a source seems to define a cache.
func MayHoldCache(path string) bool {
	code := codeOf(path)
	return Drives(path) && aboutCaches.MatchString(filepath.Base(path)+code) &&
		(definesWrite.MatchString(code) && definesRead.MatchString(code) || inheritsCalls.MatchString(code))
}

// NamesCache reports whether a source defines something that it calls a cache.
func NamesCache(path string) bool { return Drives(path) && definesCache.MatchString(codeOf(path)) }

// HasLoop reports whether a source seems to take a lesson's commands. A loop that only tries a cache out has no clock.
func HasLoop(path string) bool {
	code := codeOf(path)
	return hasLoop.MatchString(code) && (!definesCache.MatchString(code) || knowsLesson.MatchString(code))
}

// Names returns those that a source defines at the start of a line, each once.
func Names(path string) (names []string) {
	for _, match := range definesName.FindAllStringSubmatch(disk.ReadSource(path), -1) {
		if name := match[1] + match[2]; !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
