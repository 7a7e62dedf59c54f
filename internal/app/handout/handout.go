// Package handout writes an assignment: a starter, its text, its rules and a workflow that grades it.
package handout

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// The page imports the same starters. The underscore keeps the go command from building those in Go.
//
//go:embed _starters templates
var embedded embed.FS

// language is one that has starters, in _starters/LESSON.EXTENSION.
type language struct {
	Name, File string
	// Cache is nil if Mayfly cannot drive a cache in the language.
	Cache *cacheStarter
}

// cacheStarter holds the name of a cache's file, its constructor and its methods, and what get gives for a miss.
type cacheStarter struct{ File, New, Put, Get, Delete, Miss string }

var languages = []language{
	{"python", "main.py", &cacheStarter{"lru_cache.py", "LRUCache", "put", "get", "delete", "None"}},
	{"javascript", "main.js", &cacheStarter{"lru-cache.js", "new LRUCache", "put", "get", "delete", "undefined"}},
	{"typescript", "main.ts", &cacheStarter{"lru-cache.ts", "new LRUCache", "put", "get", "delete", "undefined"}},
	{"go", "main.go", &cacheStarter{"lru_cache.go", "NewLRUCache", "Put", "Get", "Delete", "0, false"}},
	{"c", "main.c", nil},
	{"cpp", "main.cpp", &cacheStarter{"lru_cache.cpp", "LRUCache", "put", "get", "erase", "std::nullopt"}},
	{"java", "Main.java", &cacheStarter{"LRUCache.java", "new LRUCache", "put", "get", "delete", "null"}},
	{"rust", "main.rs", nil},
}

// Languages returns the names of the languages that have starters.
func Languages() (names []string) {
	for _, l := range languages {
		names = append(names, l.Name)
	}
	return names
}

func cacheLanguages() (names []string) {
	for _, l := range languages {
		if l.Cache != nil {
			names = append(names, l.Name)
		}
	}
	return names
}

// required holds, for each lesson, what its text in templates asks for and the lesson itself leaves optional.
var required = map[string][]string{"expiry": {"SET-EX", "SET-PX"}}

// assignment is what the templates are told.
type assignment struct {
	Lesson   *lesson.Lesson
	Language language
	// Cache is nil unless the lesson is that of a cache.
	Cache   *cacheStarter
	Checks  []*check.Case
	Require []string
	// Task is the lesson's own part of the text.
	Task string
}

type file struct {
	name string
	text []byte
}

// Write puts an assignment in dir, and returns the names of its files. If one is there already, it writes none.
func Write(dir string, l *lesson.Lesson, languageName string) (names []string, err error) {
	files, err := filesOf(l, languageName)
	if err != nil {
		return nil, err
	}
	var placed []wholefile.File
	for _, f := range files {
		names, placed = append(names, f.name), append(placed, wholefile.File{Path: filepath.Join(dir, f.name), Text: string(f.text)})
	}
	err = wholefile.Create(placed...)
	if _, taken := errors.AsType[wholefile.TakenError](err); taken {
		err = fmt.Errorf("%w. Name a new folder", err)
	}
	return names, err
}

// Starters returns the text of each lesson's starter with that extension.
func Starters(extension string) (texts []string) {
	for _, l := range lessons.Every() {
		if text, err := embedded.ReadFile("_starters/" + l.String() + extension); err == nil {
			texts = append(texts, string(text))
		}
	}
	return texts
}

func filesOf(l *lesson.Lesson, languageName string) ([]file, error) {
	i := slices.IndexFunc(languages, func(l language) bool { return l.Name == languageName })
	if i < 0 {
		return nil, fmt.Errorf("there is no starter in %q: choose from %s", languageName, strings.Join(Languages(), ", "))
	}
	if l.Cache != nil && languages[i].Cache == nil {
		return nil, fmt.Errorf("there is no starter of a cache in %s, since Mayfly cannot drive one: choose from %s", languageName, strings.Join(cacheLanguages(), ", "))
	}
	starter, starterErr := embedded.ReadFile("_starters/" + l.String() + path.Ext(languages[i].File))
	task, taskErr := embedded.ReadFile("templates/" + l.String() + ".md")
	checks, checksErr := check.Cases(l)
	if err := errors.Join(starterErr, taskErr, checksErr); err != nil {
		return nil, err
	}
	a := assignment{Lesson: l, Language: languages[i], Checks: checks, Require: required[l.String()], Task: strings.TrimSpace(string(task))}
	files := []file{{a.Language.File, starter}}
	if l.Cache != nil {
		a.Cache, files[0].name = a.Language.Cache, a.Language.Cache.File
	}
	for _, name := range []string{"ASSIGNMENT.md", "mayfly.toml", ".github/workflows/mayfly.yml"} {
		text, err := a.fill(path.Base(name))
		if err != nil {
			return nil, err
		}
		files = append(files, file{name, text})
	}
	return files, nil
}

// fill expands a template. Its marks are not braces, which a workflow uses itself.
func (a assignment) fill(name string) ([]byte, error) {
	t, err := template.New(name+".tmpl").Delims("<%", "%>").ParseFS(embedded, "templates/"+name+".tmpl")
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.Execute(&text, a)
	return text.Bytes(), err
}
