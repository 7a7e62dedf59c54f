package course

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// Target is a program to grade: a source to build, a command, or a Program that is ready.
type Target struct {
	Source  toolchain.Source
	Command []string
	Program program.Program
	// Course is the repository whose entry point the source is, or nil.
	Course *Course
	// Serving is set if the program is a TCP server.
	Serving *Serving
	Cache   CacheChoice
	// searched is the folder in which Mayfly chose the entry point, and caches holds its files with a cache, if it has no command loop.
	searched string
	caches   []string
	// driven is the cache as it was last opened.
	driven *drivers.Driven
	// folder is the one in which the source was found, if the user named no file.
	folder string
	// executable is set if Command is a file that the user named.
	executable bool
}

// ErrNoProgram says that a folder holds no source file in a known language.
var ErrNoProgram = errors.New("no program found")

// Command returns the target that argv starts.
func Command(argv []string) (*Target, error) {
	if len(argv) == 0 {
		return nil, errors.New("name a command after --")
	}
	// An interpreter would fail on a missing file too, but that would look like the program's own crash.
	if len(argv) == 2 && toolchain.LanguageOf(argv[1]).RunsWith(argv[0]) {
		if _, err := os.Stat(argv[1]); errors.Is(err, os.ErrNotExist) {
			return nil, fmt.Errorf("no such program: %s", argv[1])
		}
	}
	return &Target{Command: argv}, nil
}

// Here returns the target of a bare `mayfly grade`. Since nobody named it, it must be
// a course's entry point or a main file: any other script that lies around is not run.
func Here() (*Target, error) {
	if t, err := codeCrafters("."); t != nil || err != nil {
		return t, err
	}
	c, err := open(".")
	if c == nil && err == nil {
		c, err = enclosing(".")
	}
	if err != nil {
		return nil, err
	} else if c != nil {
		return c.target()
	}
	isMainHere := func(path string) bool {
		return stem(path) == "main" && slices.Contains([]string{".", "src"}, filepath.Dir(path))
	}
	if t := cacheIn("."); t != nil && slices.ContainsFunc(t.caches, func(path string) bool { return filepath.Dir(path) == "." }) {
		t.folder = ""
		return t, nil
	}
	if !slices.ContainsFunc(toolchain.SourceFiles("."), isMainHere) {
		return nil, fmt.Errorf("%w: this folder has no %s and no single main file.\n"+
			"Name a source file, such as solution.py, or end the line with a command, such as -- ./store", ErrNoProgram, manifestName)
	}
	entry, err := findEntry(".")
	if err != nil {
		return nil, fmt.Errorf("%w.\nName the file to grade", err)
	} else if !isMainHere(entry) {
		return nil, fmt.Errorf("the program here seems to be %s, and not the main file.\nName the file to grade", entry)
	}
	return &Target{Source: toolchain.Source{Entry: entry}, searched: "."}, nil
}

// Find returns the program in a source file, an executable, a folder or a course repository.
func Find(path string) (*Target, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("no such program: %s", path)
	case err != nil:
		return nil, err
	case info.IsDir():
		return findInFolder(path)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	if c, err := enclosing(filepath.Dir(path)); err != nil {
		return nil, err
	} else if c != nil && c.startsAt(path, info) {
		return c.targetAt(path)
	}
	if drivers.LanguageOf(path) != nil {
		return &Target{Source: toolchain.Source{Entry: path}}, nil
	}
	if info.Mode()&0o111 != 0 || strings.EqualFold(filepath.Ext(path), ".exe") {
		absolute, err := filepath.Abs(path)
		return &Target{Command: []string{absolute}, executable: true}, err
	}
	return nil, fmt.Errorf("cannot tell the language of %s from its extension; give the command that runs it: mayfly grade -- COMMAND", path)
}

func findInFolder(dir string) (*Target, error) {
	if t, err := codeCrafters(dir); t != nil || err != nil {
		return t, err
	}
	if c, err := open(dir); err != nil {
		return nil, err
	} else if c != nil {
		return c.target()
	}
	// An unpacked archive often holds one folder, with the repository in it.
	if inner, err := Contents(dir); err == nil && len(inner) == 1 && inner[0].IsDir() {
		if c, err := open(filepath.Join(dir, inner[0].Name())); err != nil {
			return nil, err
		} else if c != nil {
			return c.target()
		}
	}
	if t := cacheIn(dir); t != nil {
		return t, nil
	}
	entry, err := findEntry(dir)
	if err != nil {
		return nil, err
	}
	t, err := FindAt(dir, entry)
	if err == nil {
		t.searched = dir
	}
	return t, err
}

// FindAt returns the program that a file in dir starts. The whole folder is its own.
func FindAt(dir, entry string) (*Target, error) {
	target, err := Find(entry)
	if err == nil {
		target.folder = dir
	}
	return target, err
}

// Contents lists a folder without the hidden files and litter that archives and file managers leave.
func Contents(dir string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}, name)
	}), err
}
