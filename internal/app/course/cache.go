package course

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// CacheChoice is what a user says of a cache. Either part makes the target one.
type CacheChoice struct {
	Name  string
	Table cache.Table
}

func (c CacheChoice) isMade() bool { return c.Name != "" || c.Table != nil }

// cacheFiles lists the files in dir that seem to define a cache, unless one there takes commands.
func cacheFiles(dir string, evenBesideLoop bool) []string {
	all := slices.DeleteFunc(toolchain.CodeFiles(dir), func(path string) bool {
		return drivers.LanguageOf(path) == nil || testName.MatchString(baseName(path)) || strings.HasSuffix(baseName(path), ".d")
	})
	if !evenBesideLoop && slices.ContainsFunc(all, func(path string) bool { return drivers.HasLoop(path) && namesGetCommand(path) }) {
		return nil
	}
	found := slices.DeleteFunc(slices.Clone(all), func(path string) bool { return !drivers.MayHoldCache(path) })
	// A C++ class is driven from its header, and a file that is named after a cache comes before those that only use one.
	for _, lesser := range []func(string) bool{
		func(path string) bool {
			return slices.ContainsFunc(found, func(other string) bool {
				return baseName(other) == baseName(path) && filepath.Ext(other)[1] == 'h' && other != path
			})
		},
		func(path string) bool { return !evenBesideLoop && !cacheWord.MatchString(filepath.Base(path)) },
	} {
		if kept := slices.DeleteFunc(slices.Clone(found), lesser); len(kept) > 0 {
			found = kept
		}
	}
	return found
}

var (
	cacheWord  = regexp.MustCompile(`(?i)cache|lru|ttl`)
	getCommand = regexp.MustCompile("(?i)\\b(cmd|do|handle)_?get\\b|[\"'`]get\\b|\\bGET\\b")
)

func isCalledCache(path string) bool {
	return cacheWord.MatchString(filepath.Base(path)) || drivers.NamesCache(path)
}

func namesGetCommand(path string) bool {
	return getCommand.MatchString(strings.Join(toolchain.OutlineOf(path).Code, "\n"))
}

// cacheIn returns the target of a folder that holds caches and no command loop, or nil. Which of them is graded is settled when it is opened.
func cacheIn(dir string) *Target {
	if files := cacheFiles(dir, false); len(files) > 0 && !readsInput(dir, files) {
		return &Target{Source: toolchain.Source{Entry: files[0]}, folder: dir, searched: dir, caches: files}
	}
	return nil
}

// readsInput reports whether one of the caches has a loop of its own, or the folder's main file has one.
func readsInput(dir string, files []string) bool {
	isLoop := func(path string) bool {
		return drivers.HasLoop(path) && (slices.Contains(files, path) || isMain(path) && !isWeb(path))
	}
	return slices.ContainsFunc(toolchain.SourceFiles(dir), isLoop)
}

var webFramework = regexp.MustCompile(`(?i)http|express|flask|fastapi`)

func isWeb(path string) bool {
	return webFramework.MatchString(strings.Join(toolchain.OutlineOf(path).Code, "\n"))
}

// isCache reports whether the target is to be graded as a cache, and whether that was asked for.
func (t *Target) isCache(options grade.Options) (is, asked bool) {
	stated := options.Lesson
	if stated == nil && len(options.Cases) > 0 {
		stated = options.Cases[0].Lesson
	}
	if asked = t.Cache.isMade() && stated == nil || stated != nil && stated.Cache != nil; asked || stated != nil {
		return asked, asked
	}
	entry := t.Source.Entry
	isPlainSource := t.Course == nil && t.Serving == nil && t.Command == nil && entry != ""
	return isPlainSource && (drivers.MayHoldCache(entry) || drivers.NamesCache(entry)) && !drivers.HasLoop(entry) && !t.isPartOfLoop(), false
}

// isPartOfLoop reports whether the entry point leaves the reading of commands to a file beside it.
func (t *Target) isPartOfLoop() bool {
	if t.Source.Alone || t.caches != nil || !toolchain.OutlineOf(t.Source.Entry).Main {
		return false
	}
	for _, s := range readSources(filepath.Dir(t.Source.Entry)) {
		for part := range s.parts {
			if filepath.Clean(s.path) == filepath.Clean(t.Source.Entry) && drivers.HasLoop(part.path) {
				return true
			}
		}
	}
	return false
}

// chooseCacheFile settles which of a folder's files holds the cache.
func (t *Target) chooseCacheFile() error {
	files := t.caches
	if t.searched != "" && (files == nil || t.Cache.isMade()) {
		files = cacheFiles(t.searched, true)
	}
	wanted := t.Cache.Name
	if t.Cache.Table != nil {
		wanted = cache.GivenPlan(t.Cache.Table, cache.Source{}).Name
	}
	isWanted := func(name string) bool { return strings.EqualFold(name, wanted) }
	if named := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !slices.ContainsFunc(drivers.Names(path), isWanted) }); len(named) > 0 {
		files = named
	}
	if len(files) > 1 {
		return severalCaches(files)
	} else if len(files) == 1 {
		t.Source.Entry = files[0]
	}
	return nil
}

func severalCaches(files []string) error {
	const listed = 12
	var lines []string
	for _, path := range files[:min(len(files), listed)] {
		names := slices.DeleteFunc(drivers.Names(path), func(name string) bool { return !cacheWord.MatchString(name) })
		lines = append(lines, strings.TrimSpace(path+"  "+script.List(names[:min(len(names), 3)], "and")))
	}
	if len(files) > listed {
		lines = append(lines, fmt.Sprintf("and %d more", len(files)-listed))
	}
	return &UnclearEntryError{Candidates: files, text: "several files hold a cache. Name one of them, or its cache with --cache NAME:\n  " + strings.Join(lines, "\n  ")}
}

func (s *Subject) openCache(ctx context.Context, options grade.Options) (err error) {
	t := s.target
	if t.Entry() == "" || t.Serving != nil {
		return errors.New("a cache is graded from its source: name its file or its folder")
	}
	if err := t.chooseCacheFile(); err != nil {
		return err
	}
	source := t.Source
	source.Entry, source.Cell = t.Entry(), s.cell
	s.driven, err = drivers.Open(ctx, drivers.Request{Source: source, Name: t.Cache.Name, Table: t.Cache.Table, Limit: program.LimitOrDefault(options.Timeout)})
	if err == nil {
		s.Program, t.driven = s.driven, s.driven
	}
	return err
}

// Suited returns the options with the lesson as this subject takes it. Only a cache changes them.
func (s *Subject) Suited(options grade.Options) grade.Options {
	if s.driven != nil && !options.PairsOnly {
		options.Lesson = s.driven.Lesson()
	}
	return options
}
