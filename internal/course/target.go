package course

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/proc"
)

// Target is a program to grade: a source to build, or else a command.
type Target struct {
	Source  proc.Source
	Command []string
	// Course is the repository whose entry point the source is, or nil.
	Course *Course
	// folder is the one in which the source was found, if the user named no file.
	folder string
}

// ErrNoProgram says that a folder holds no source file in a known language.
var ErrNoProgram = errors.New("no program found")

// entryNames are the usual names of an entry point, the likeliest first.
var entryNames = []string{"main", "__main__", "solution", "index", "program", "app", "server"}

// Command returns the target that argv starts.
func Command(argv []string) (*Target, error) {
	if len(argv) == 0 {
		return nil, errors.New("name a command after --")
	}
	// An interpreter would fail on a missing file too, but that would look like the program's own crash.
	if len(argv) == 2 && proc.LanguageOf(argv[1]).RunsWith(argv[0]) {
		if _, err := os.Stat(argv[1]); errors.Is(err, os.ErrNotExist) {
			return nil, fmt.Errorf("no such program: %s", argv[1])
		}
	}
	return &Target{Command: argv}, nil
}

// Here returns the target of a bare `mayfly grade`. Since nobody named it, it must be
// a course's entry point or a main file: any other script that lies around is not run.
func Here() (*Target, error) {
	if c, err := open("."); err != nil {
		return nil, err
	} else if c != nil {
		return c.target()
	}
	if c := enclosing("."); c != nil {
		return c.target()
	}
	if entry, err := findEntry("."); err == nil && stem(entry) == "main" && slices.Contains([]string{".", "src"}, filepath.Dir(entry)) {
		return &Target{Source: proc.Source{Entry: entry}}, nil
	}
	return nil, fmt.Errorf("%w: this folder has no %s and no single main file.\n"+
		"Name a source file (mayfly grade solution.py) or a command (mayfly grade -- ./store)", ErrNoProgram, manifestName)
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
	if c := enclosing(filepath.Dir(path)); c != nil {
		if entry, err := os.Stat(filepath.Join(c.root, c.Entrypoint)); err == nil && os.SameFile(entry, info) {
			return c.target()
		}
	}
	if proc.LanguageOf(path) != nil {
		return &Target{Source: proc.Source{Entry: path}}, nil
	}
	if info.Mode()&0o111 != 0 || strings.EqualFold(filepath.Ext(path), ".exe") {
		absolute, err := filepath.Abs(path)
		return &Target{Command: []string{absolute}}, err
	}
	return nil, fmt.Errorf("cannot tell the language of %s from its extension; give the command that runs it: mayfly grade -- COMMAND", path)
}

func findInFolder(dir string) (*Target, error) {
	if c, err := open(dir); err != nil {
		return nil, err
	} else if c != nil {
		return c.target()
	}
	// An unpacked archive often holds one folder, with the repository in it.
	if inner, err := Contents(dir); err == nil && len(inner) == 1 && inner[0].IsDir() {
		if c, _ := open(filepath.Join(dir, inner[0].Name())); c != nil {
			return c.target()
		}
	}
	entry, err := findEntry(dir)
	if err != nil {
		return nil, err
	}
	target, err := Find(entry)
	if err == nil {
		target.folder = dir
	}
	return target, err
}

// Files lists the files whose change may change the target's grade.
func (t *Target) Files() []string {
	switch {
	case t.Course != nil:
		return append(proc.SourceFiles(t.Course.root), t.Source.Entry, filepath.Join(t.Course.root, manifestName))
	case t.Command != nil:
		return t.Command
	case t.Source.Alone:
		return []string{t.Source.Entry}
	}
	return append(proc.SourceFiles(cmp.Or(t.folder, filepath.Dir(t.Source.Entry))), t.Source.Entry)
}

// Contents lists a folder without the hidden files and litter that archives and file managers leave.
func Contents(dir string) ([]os.DirEntry, error) {
	entries, err := os.ReadDir(dir)
	return slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		name := entry.Name()
		return strings.HasPrefix(name, ".") || slices.Contains([]string{"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}, name)
	}), err
}

// findEntry picks the source file that starts the program in dir, and never guesses between two.
func findEntry(dir string) (string, error) {
	files := slices.DeleteFunc(proc.SourceFiles(dir), func(path string) bool { return stem(path) == "run_tests" })
	if len(files) == 0 {
		return "", fmt.Errorf("%w in %s: it has no source file in a language that Mayfly builds", ErrNoProgram, dir)
	}
	narrow := func(keep func(path string) bool) bool {
		kept := slices.DeleteFunc(slices.Clone(files), func(path string) bool { return !keep(path) })
		if len(kept) > 0 {
			files = kept
		}
		return len(kept) > 0
	}
	narrow(func(path string) bool { return proc.LanguageOf(path).Name != "bash" || stem(path) == "main" })
	narrow(func(path string) bool {
		return !strings.HasPrefix(stem(path), "test") && !strings.HasSuffix(stem(path), "test")
	})
	narrow(func(path string) bool { return stem(path) == "main" || proc.LanguageOf(path).StartsProgram(path) })
	for _, name := range entryNames {
		if narrow(func(path string) bool { return stem(path) == name }) {
			break
		}
	}
	shallowest := depth(files[0])
	narrow(func(path string) bool { return depth(path) == shallowest })
	if len(files) > 1 {
		return "", fmt.Errorf("cannot tell which file starts the program: %s or %s", files[0], files[1])
	}
	return files[0], nil
}

func stem(path string) string {
	return strings.ToLower(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
}

func depth(path string) int { return strings.Count(path, string(filepath.Separator)) }
