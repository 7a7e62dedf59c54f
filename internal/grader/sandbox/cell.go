package sandbox

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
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

	idle process.Pool
}

// Open returns the cell of the submission in a folder or a file. With no path, programs see only what is built for them.
// A nil Sandbox gives a nil Cell.
func (s *Sandbox) Open(path string) (c *Cell, err error) {
	if s == nil {
		return nil, nil
	}
	c = &Cell{sandbox: s}
	if path != "" {
		if c.folder, err = filepath.Abs(path); err != nil {
			return nil, err
		}
		if disk.IsWithin(disk.RealPath(c.folder), disk.RealPath(homeFolder())) || disk.IsWithin(disk.RealPath(c.folder), disk.RealPath(os.TempDir())) {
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
	c.idle.Close()
	if c.dismissGuest != nil {
		c.dismissGuest()
	}
	_ = c.own.Remove() // a later run tries again
}

// Folder returns the absolute path of the submission, or nothing if the cell has none.
func (c *Cell) Folder() string { return c.folder }

// Memory returns the cap on one run, in bytes.
func (c *Cell) Memory() int64 { return c.sandbox.memory }

// OpenAnother is Open of the cell's Sandbox. A nil Cell gives a nil Cell.
func (c *Cell) OpenAnother(path string) (*Cell, error) {
	if c == nil {
		return nil, nil
	}
	return c.sandbox.Open(path)
}

// showFolder puts a copy in the submission's place, since a correct program may write beside its source.
func (c *Cell) showFolder() error {
	c.shown = readOnly(c.folder)
	if disk.IsFolder(c.folder) {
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

// RemoveTraps removes from a folder in which a program could write all that would mislead Mayfly as it reads and
// writes there: a pipe would block it, and a link would lead it out. Node's link to its packages is never followed.
func RemoveTraps(dir string) {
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
