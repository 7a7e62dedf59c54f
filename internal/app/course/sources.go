package course

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/handout"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// maxStarterEdits is how many lines of its own a starter may have. The shortest solution needs several times as many.
const maxStarterEdits = 3

var (
	// namesGet matches the one command that every lesson has, as a text or in a function's name.
	namesGet  = regexp.MustCompile(`(?i:(\b|_)get(\b|_))|Get\b`)
	prints    = regexp.MustCompile(`(?i)print|console\.(log|write)|\b(puts|echo|cout|assert\w*)\b`)
	runsTests = regexp.MustCompile(`\b(subprocess|child_process|exec\.Command|ProcessBuilder|popen|Open3|unittest|pytest|node:test)\b`)
	// loading matches the text in which a script names another file, and classUse that in which Java and its like do.
	loading  = regexp.MustCompile(`(?m)\b(import|require\w*|include\w*|load|dofile|source)\b.*|\bfrom\s+(["'].*|\S+\s+import\b(\s*\([^)]*|.*))`)
	classUse = regexp.MustCompile(`\b[A-Z]\w*\.|\bnew\s+[A-Z]\w*`)
	fileWord = regexp.MustCompile(`[\pL\pN_-]+`)
)

// source is what a file's text shows about whether it starts the store.
type source struct {
	toolchain.Outline
	path     string
	language *toolchain.Language

	namesGet, prints, runsTests bool
	// linked is set for a file of a compiled language that has no main function, where another has one.
	linked bool
	// loads are the files that it names, and parts all that it reaches through them, with itself.
	loads []*source
	parts map[*source]bool
	// These hold for the program that it would start, with all its parts.
	programReads, programNamesGet bool
}

// readSources returns the source files in dir and below it, the shallowest first.
func readSources(dir string) (all []*source) {
	byName := map[string][]*source{}
	hasMain := map[*toolchain.Language]bool{}
	for _, path := range toolchain.SourceFiles(dir) {
		if stem(path) == "run_tests" {
			continue
		}
		s := readSource(path)
		all, hasMain[s.language] = append(all, s), hasMain[s.language] || s.Main
		byName[baseName(path)] = append(byName[baseName(path)], s)
		if name := baseName(path); name == "__init__" || name == "index" { // it is loaded by its folder's name
			folder := filepath.Base(filepath.Dir(path))
			byName[folder] = append(byName[folder], s)
		}
	}
	// Any program of a compiled language may use the headers, and the linked files of that language.
	var linked []*source
	for _, path := range toolchain.CodeFiles(dir) {
		if strings.HasPrefix(filepath.Ext(path), ".h") {
			linked = append(linked, readSource(path))
		}
	}
	for _, s := range all {
		s.findLoads(byName)
		if s.linked = !s.Script && !s.Main && hasMain[s.language]; s.linked {
			linked = append(linked, s)
		}
	}
	for _, s := range all {
		s.add(s)
		for _, part := range linked {
			if !s.Script && s.Main && (part.language == nil || part.language == s.language) {
				s.add(part)
			}
		}
	}
	return all
}

func readSource(path string) *source {
	s := &source{Outline: toolchain.OutlineOf(path), path: path, language: toolchain.LanguageOf(path), parts: map[*source]bool{}}
	code := strings.Join(s.Code, "\n")
	s.namesGet, s.prints, s.runsTests = namesGet.MatchString(code), prints.MatchString(code), runsTests.MatchString(code)
	return s
}

func (s *source) findLoads(byName map[string][]*source) {
	pattern := classUse
	if s.Script {
		pattern = loading
	}
	text := strings.Join(pattern.FindAllString(strings.Join(s.Code, "\n"), -1), "\n")
	for _, word := range fileWord.FindAllString(text, -1) {
		for _, other := range byName[word] {
			// In `from store import main`, that is a function's name.
			if other != s && other.language == s.language && !isMain(other.path) {
				s.loads = append(s.loads, other)
			}
		}
	}
}

// add makes a file, and all that it loads, a part of the program.
func (s *source) add(part *source) {
	if s.parts[part] {
		return
	}
	s.parts[part] = true
	s.programReads, s.programNamesGet = s.programReads || part.Reads, s.programNamesGet || part.namesGet
	for _, next := range part.loads {
		s.add(next)
	}
}

// isStarter reports whether the file is one from `mayfly init`, with hardly a line of its author's.
func (s *source) isStarter() bool {
	return len(s.loads) == 0 && slices.ContainsFunc(handout.Starters(filepath.Ext(s.path)), func(starter string) bool {
		given := program.CodeLines(starter)
		own := slices.DeleteFunc(slices.Clone(s.Code), func(line string) bool { return slices.Contains(given, line) })
		return len(own) <= maxStarterEdits && len(s.Code) > len(given)/2
	})
}

func (s *source) isWork() bool { return s.programNamesGet && !s.isStarter() }

// tests reports whether the file puts another program to the test. A store may also hold tests of itself.
func (s *source) tests(other *source) bool {
	return s != other && s.runsTests && other.programReads && slices.ContainsFunc(s.Code, func(line string) bool {
		name := baseName(other.path)
		return strings.Contains(line, filepath.Base(other.path)) || line == "import "+name || strings.HasPrefix(line, "from "+name+" ")
	})
}

// takesOver reports whether the other file is only a part of this one's program. A file that prints
// and does not read may be a trial of the other, and only a main file outranks another's main block.
func (s *source) takesOver(other *source) bool {
	return s != other && s.parts[other] && (s.Reads || !s.prints) && (!other.Main || isMain(s.path))
}

// triesOut reports whether the file only uses another that is a whole program.
func (s *source) triesOut(other *source) bool {
	return s != other && s.parts[other] && other.Main && !s.Reads
}

func (s *source) isCopyOf(other *source) bool {
	return len(s.Code) > 0 && s.language == other.language && filepath.Dir(s.path) == filepath.Dir(other.path) && slices.Equal(s.Code, other.Code)
}

func (s *source) isCompiledFrom(other *source) bool {
	return s.language.Name == "javascript" && other.language.Name == "typescript" && stem(s.path) == stem(other.path)
}
