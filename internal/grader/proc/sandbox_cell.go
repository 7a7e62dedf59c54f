package proc

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"

	"github.com/mayfly-kv/mayfly/internal/grader/tempdir"
)

// Cell is one submission's part of a Sandbox. A nil Cell isolates nothing.
type Cell struct {
	sandbox *Sandbox
	// folder is the submission, and shown is how its programs see it.
	folder string
	shown  []mount
	// own holds what its programs may change. Mayfly reads nothing back from there.
	own *tempdir.Dir
	// goCache shows its build cache, once it has one.
	goCache []mount
	// dismissGuest, if set, gives the submission back to its owner.
	dismissGuest func()

	mutex sync.Mutex
	idle  map[*Process][]*Running
}

// Open returns the cell of the submission in a folder or a file. With no path, programs see only what is built for them.
// A nil Sandbox gives a nil Cell.
func (s *Sandbox) Open(path string) (c *Cell, err error) {
	if s == nil {
		return nil, nil
	}
	c = &Cell{sandbox: s, idle: map[*Process][]*Running{}}
	if path != "" {
		if c.folder, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		if isWithin(realPath(c.folder), realPath(homeFolder())) || isWithin(realPath(c.folder), realPath(os.TempDir())) {
			return nil, fmt.Errorf("an isolated program sees its own folder, and %s holds too much else: give it a folder of its own", c.folder)
		}
	}
	if c.own, err = tempdir.New(); err != nil {
		return nil, err
	}
	if s.guest {
		err = c.admitGuest()
	} else if path != "" {
		err = c.showFolder()
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close ends the cell's sandboxes, and removes all that its programs wrote. None of them may be running.
func (c *Cell) Close() {
	if c == nil {
		return
	}
	for _, idle := range c.idle {
		for _, sandbox := range idle {
			sandbox.Stop()
		}
	}
	if c.dismissGuest != nil {
		c.dismissGuest()
	}
	_ = c.own.Remove() // a later run tries again
}

// showFolder puts a copy in the submission's place, since a correct program may write beside its source.
func (c *Cell) showFolder() error {
	c.shown = readOnly(c.folder)
	if isFolder(c.folder) {
		copied := filepath.Join(c.own.Path, "submission")
		if err := os.CopyFS(copied, os.DirFS(c.folder)); err != nil {
			return fmt.Errorf("cannot copy the submission for the sandbox: %w", err)
		}
		c.shown = []mount{{"--bind", copied, c.folder}}
	}
	packages := readOnly(packagesAbove(c.folder)...)
	c.shown = slices.Concat(c.shown, packages, coverStores(packages))
	return nil
}

// packagesAbove lists the folders in which a teacher may have installed packages for the whole class.
func packagesAbove(folder string) (found []string) {
	for dir := filepath.Dir(folder); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		packages := filepath.Join(dir, "node_modules")
		// A link may be the student's own, and lead anywhere.
		if info, err := os.Lstat(packages); err == nil && info.IsDir() {
			found = append(found, packages)
		}
	}
	return found
}

// Command is the package's Command within the cell. It may build what it runs, with any toolchain.
func (c *Cell) Command(ctx context.Context, argv []string, dir string) (*Process, error) {
	process := Command(argv, dir)
	if c == nil {
		return process, nil
	}
	process.view = &view{Cell: c, tools: everyTool(), caches: true, lasts: true}
	if !isWithin(c.folder, argv[0]) {
		process.view.tools = append(process.view.tools, argv[0])
	}
	if _, err := exec.LookPath(argv[0]); err != nil {
		return nil, startError(argv[0], err)
	}
	process.dir, process.fresh = c.folder, !isFolder(c.folder)
	if files := listFiles(c.folder, nil, LanguageNamed("go").owns); len(files) > 0 {
		return process, c.prepareGo(ctx, files)
	}
	return process, nil
}

// mayRead reports whether Mayfly may copy or quote a file for the program. It must not fetch what the sandbox hides.
func (b *builder) mayRead(path string) bool {
	if b.Cell == nil {
		return true
	}
	resolved := realPath(path)
	return isWithin(realPath(b.temp.Path), resolved) || b.Cell.folder != "" && isWithin(realPath(b.Cell.folder), resolved)
}

// buildView is for a tool, which writes in the scratch folder. It is nil without a cell, as is runView.
func (b *builder) buildView() *view {
	if b.Cell == nil {
		return nil
	}
	tools := append(everyTool(), b.tool, b.runtime)
	return &view{Cell: b.Cell, tools: tools, writable: []string{b.temp.Path}, builds: true, caches: true}
}

// runView is for the program, which cannot change what was built.
func (b *builder) runView() *view {
	if b.Cell == nil {
		return nil
	}
	// Each toolchain costs mounts at every run, and only a shell is likely to call another.
	tools := []string{b.tool, b.runtime}
	switch b.Language.Name {
	case "bash":
		tools = append(tools, everyTool()...)
	case "typescript":
		tools = append(tools, "node")
	case "go", "rust":
		tools = nil
	}
	return &view{Cell: b.Cell, tools: tools, readable: []string{b.temp.Path}}
}

// removeTraps removes from a folder in which a program could write all that would mislead Mayfly as it reads and
// writes there: a pipe would block it, and a link would lead it out. Node's link to its packages is never followed.
func removeTraps(dir string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.Type().IsRegular() || path == filepath.Join(dir, "node_modules"):
		case entry.IsDir():
			if info, err := entry.Info(); err == nil {
				_ = os.Chmod(path, info.Mode()|0o700) // or it could shield what it holds
			}
		default:
			_ = os.Remove(path)
		}
		return nil
	})
}
