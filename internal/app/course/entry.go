package course

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

var (
	// testName matches "test" as the first or last word of a name: test_kv and KvTest, but not kv_latest.
	testName = regexp.MustCompile(`(?i:^tests?[^a-z]|(^|[^a-z])(tests?|spec|conftest)$)|^[Tt]ests?[A-Z]|Tests?$`)
	// unreadWork matches a file that may hold a program, though Mayfly cannot build it as it is.
	unreadWork = regexp.MustCompile(`(?i)\.(zip|tar|tgz|gz|bz2|xz|7z|rar|ipynb|hs|scala|swift|zig|ml|exs?|erl|dart|clj|\w+\.txt)$`)
)

// UnclearEntryError says that a folder's files do not show which of them is the program.
type UnclearEntryError struct {
	Candidates []string
	// text, if set, is the message.
	text string
}

func (e *UnclearEntryError) Error() string {
	if e.text != "" {
		return e.text
	}
	const named = 8
	text := strings.Join(e.Candidates[:min(len(e.Candidates), named)], " or ")
	if len(e.Candidates) > named {
		text += fmt.Sprintf(" or %d more", len(e.Candidates)-named)
	}
	return "cannot tell which file starts the program: " + text
}

// findEntry picks the source file that starts the program in dir. It rules files out by what they hold,
// and never chooses between two that could each be the store.
func findEntry(dir string) (string, error) {
	all := readSources(dir)
	if len(all) == 0 {
		return "", fmt.Errorf("%w in %s: it has no source file in a language that Mayfly builds", ErrNoProgram, dir)
	}
	left := all
	// ruleOut does nothing if no file would be left.
	ruleOut := func(unfit func(*source) bool) {
		if kept := slices.DeleteFunc(slices.Clone(left), unfit); len(kept) > 0 {
			left = kept
		}
	}
	anyLeft := func(fits func(*source) bool) bool { return slices.ContainsFunc(left, fits) }

	ruleOut(func(s *source) bool { return s.linked })
	ruleOut(func(s *source) bool { return anyLeft(s.tests) })
	ruleOut(func(s *source) bool { return !s.programReads })
	ruleOut(func(s *source) bool { return !s.programNamesGet })
	ruleOut(func(s *source) bool { return isTest(s, all) })
	ruleOut((*source).isStarter)
	ruleOut(func(s *source) bool { return anyLeft(func(other *source) bool { return other.takesOver(s) }) })
	ruleOut(func(s *source) bool { return anyLeft(s.triesOut) })
	ruleOut(func(s *source) bool { return slices.ContainsFunc(left[:slices.Index(left, s)], s.isCopyOf) })
	ruleOut(func(s *source) bool { return anyLeft(s.isCompiledFrom) })
	if !anyLeft(func(s *source) bool { return s.programReads || s.programNamesGet }) {
		ruleOut(func(s *source) bool { return !isMain(s.path) }) // none is a store, so no mark depends on it
	}

	var candidates []string
	for _, s := range left {
		candidates = append(candidates, s.path)
	}
	if entry := left[0]; len(left) == 1 && !entry.isWork() {
		candidates = append(candidates, workBeside(entry, all, dir)...)
	}
	if len(candidates) > 1 {
		return "", &UnclearEntryError{Candidates: candidates}
	}
	return candidates[0], nil
}

// workBeside lists the files in which the author's work may be, if the only program is a starter or no store.
func workBeside(entry *source, all []*source, dir string) (paths []string) {
	for _, s := range all {
		if s.isWork() && !s.tests(entry) && !entry.parts[s] && !s.parts[entry] {
			paths = append(paths, s.path)
		}
	}
	return append(paths, slices.DeleteFunc(toolchain.ProjectFiles(dir), func(path string) bool { return !unreadWork.MatchString(path) })...)
}

// isTest takes a name with no break between its words, such as kvtest, for a test only beside what it tests.
func isTest(s *source, all []*source) bool {
	name := stem(s.path)
	// Go's tests have no main function, so ann_test.go with one is a program.
	if s.language.Name == "go" && s.Main && strings.HasSuffix(name, "_test") {
		return false
	}
	return testName.MatchString(baseName(s.path)) ||
		slices.ContainsFunc(all, func(other *source) bool { return name == "test"+stem(other.path) || name == stem(other.path)+"test" })
}

func isMain(path string) bool { return stem(path) == "main" || stem(path) == "__main__" }

func stem(path string) string { return strings.ToLower(baseName(path)) }

func baseName(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
