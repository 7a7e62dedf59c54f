// Package course finds what to grade in a file, a folder or a course repository:
// the program, the lesson and the cases.
package course

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const manifestName = ".shipthatcode.json"

// lessonNumber starts the name of a folder of tests. It may change between versions of a course.
var lessonNumber = regexp.MustCompile(`^\d+-`)

// Course is a learner's repository for one course.
type Course struct {
	Name       string `json:"course"`
	Language   string `json:"language"`
	Entrypoint string `json:"entrypoint"`
	root       string
}

// open reads the manifest in dir. It returns nil if there is none.
func open(dir string) (*Course, error) {
	path := filepath.Join(dir, manifestName)
	text, err := readText(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	c := &Course{root: dir}
	if err := json.Unmarshal([]byte(text), c); err != nil {
		return nil, fmt.Errorf("%s is not a valid manifest: %w", path, err)
	}
	c.Entrypoint = filepath.FromSlash(strings.ReplaceAll(c.Entrypoint, `\`, "/"))
	if c.Entrypoint != "" && !filepath.IsLocal(c.Entrypoint) {
		return nil, fmt.Errorf("%s names an entrypoint outside the repository: %s", path, c.Entrypoint)
	}
	return c, nil
}

// enclosing returns the course that dir lies in, or nil.
func enclosing(dir string) (*Course, error) {
	dir, err := filepath.Abs(dir)
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, manifestName)); err == nil {
			return open(dir)
		}
	}
	return nil, nil
}

// entry returns the entry point that the manifest names, or else the one that the sources show.
func (c *Course) entry() (string, error) {
	if c.Entrypoint == "" {
		return findEntry(c.root)
	}
	entry := filepath.Join(c.root, c.Entrypoint)
	if info, err := os.Stat(entry); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("no such program: %s, the entrypoint in %s", entry, manifestName)
	}
	return entry, nil
}

// startsAt reports whether a file that the user named is the course's program. Where nothing else tells, any source is.
func (c *Course) startsAt(path string, file os.FileInfo) bool {
	entry, err := c.entry()
	if err != nil {
		return c.Entrypoint == "" && toolchain.LanguageOf(path) != nil
	}
	info, err := os.Stat(entry)
	return err == nil && os.SameFile(info, file)
}

func (c *Course) target() (*Target, error) {
	entry, err := c.entry()
	if err != nil {
		return nil, err
	}
	return c.targetAt(entry)
}

func (c *Course) targetAt(entry string) (*Target, error) {
	language := toolchain.LanguageOf(entry)
	if language == nil {
		language = toolchain.LanguageNamed(c.Language)
	}
	if language == nil {
		return nil, fmt.Errorf("cannot build the language %q; build it yourself, then run: mayfly grade -- COMMAND", c.Language)
	}
	return &Target{Source: toolchain.Source{Entry: entry, Language: language}, Course: c}, nil
}

// lessons returns those of our lessons that the course teaches.
func (c *Course) lessons() []*lesson.Lesson {
	return slices.DeleteFunc(slices.Clone(lessons.All), func(l *lesson.Lesson) bool { return !strings.EqualFold(l.Course.Name, c.Name) })
}

// LessonOf returns the lesson by which to judge a script. In a course it is the earliest of the
// course's lessons that none of the commands is beyond.
func (t *Target) LessonOf(commands []script.Command) *lesson.Lesson {
	if t.Course == nil || len(t.Course.lessons()) == 0 {
		return lessons.OfStoreScript(commands)
	}
	taught, latest := t.Course.lessons(), 0
	for _, command := range commands {
		latest = max(latest, slices.Index(taught, lessons.OfCommand(command)))
	}
	return taught[latest]
}

// pairs returns the repository's own cases for a lesson. It need not have any.
func (c *Course) pairs(l *lesson.Lesson) (pairs []check.Pair, err error) {
	if len(c.lessons()) > 0 && !slices.Contains(c.lessons(), l) {
		return nil, nil
	}
	slug := func(folder string) string { return lessonNumber.ReplaceAllString(folder, "") }
	folders, _ := os.ReadDir(filepath.Join(c.root, "tests"))
	for _, folder := range folders {
		if !slices.ContainsFunc(l.Course.Folders, func(ours string) bool { return slug(ours) == slug(folder.Name()) }) {
			continue
		}
		cases, err := readCases(filepath.Join(c.root, "tests", folder.Name()))
		if err != nil {
			return nil, err
		}
		for _, pair := range cases.Pairs {
			pair.Name, pair.Course = "tests/"+folder.Name()+"/"+pair.Name, true
			pairs = append(pairs, pair)
		}
	}
	return pairs, nil
}
