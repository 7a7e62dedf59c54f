package toolchain

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// mirrored returns the place of an absolute path under another root, where "../x" keeps its meaning.
func mirrored(root, path string) string {
	return filepath.Join(root, strings.TrimPrefix(path, filepath.VolumeName(path)))
}

// copyProject copies all that a build may read in dir to its mirrored place under root.
func (b *builder) copyProject(dir, root string) error {
	// The separator makes the walk enter dir even if it is a link.
	return filepath.WalkDir(dir+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return nil // an unreadable folder holds nothing to build
		case !b.mayRead(path) && entry.IsDir():
			return fs.SkipDir
		case !b.mayRead(path):
		case entry.IsDir() && (entry.Name() == ".git" || isGenerated(path) || path == filepath.Dir(root)):
			return fs.SkipDir
		case entry.IsDir():
			return os.MkdirAll(mirrored(root, path), 0o755)
		case disk.IsFile(path):
			return disk.CopyFile(path, mirrored(root, path))
		case entry.Type() == fs.ModeSymlink:
			_ = os.Symlink(path, mirrored(root, path)) // the compiler says so if it is missed
		}
		return nil
	})
}
