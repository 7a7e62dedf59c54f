// Package tempdir makes temporary folders that a later run removes if Mayfly is killed before it can.
package tempdir

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofrs/flock"
)

const (
	prefix = "mayfly-"
	// markName is a file that tells these folders from others with such a name. It is made once the folder is locked.
	markName = ".mayfly-temporary"
)

// Dir is a temporary folder, which is locked for as long as it is in use.
type Dir struct {
	// Path is absolute.
	Path string
	lock *flock.Flock
}

var clearOnce sync.Once

// New makes a folder. Its first call also removes those that killed runs have left.
func New() (*Dir, error) {
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	clearOnce.Do(func() { clearStale(temp) })
	path, err := os.MkdirTemp(temp, prefix)
	if err != nil {
		return nil, err
	}
	d, locked := tryLock(path)
	if locked {
		_ = os.WriteFile(filepath.Join(path, markName), nil, 0o600) // without it, the folder is only never cleared
	}
	return d, nil
}

// tryLock locks a folder until it is removed or the process ends.
func tryLock(path string) (d *Dir, locked bool) {
	d = &Dir{path, flock.New(path, flock.SetFlag(os.O_RDONLY))}
	locked, _ = d.lock.TryLock() // a folder that cannot be locked is only never cleared
	return d, locked
}

// Remove removes the folder, even where a program has taken away the right to.
func (d *Dir) Remove() error {
	defer d.lock.Close()
	if os.RemoveAll(d.Path) == nil {
		return nil
	}
	_ = filepath.WalkDir(d.Path, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			_ = os.Chmod(path, 0o700) // RemoveAll reports what stays
		}
		return nil
	})
	return os.RemoveAll(d.Path)
}

func clearStale(temp string) {
	entries, _ := os.ReadDir(temp) // New reports a folder that cannot be used
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		if info, err := entry.Info(); err != nil || !isOurs(info) {
			continue
		}
		path := filepath.Join(temp, entry.Name())
		if _, err := os.Lstat(filepath.Join(path, markName)); err != nil {
			continue
		}
		if stale, locked := tryLock(path); locked {
			_ = stale.Remove() // the next run tries again
		}
	}
}
