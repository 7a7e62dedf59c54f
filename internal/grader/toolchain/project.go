package toolchain

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// codeFolders are where a project keeps its entry point, when that is not beside its manifest.
var codeFolders = []string{"src", "source", "app", "cmd", "lib", "bin", "dist", "build", "out"}

// ownsEntry reports whether the manifest in root looks like that of the entry point's own project.
// A manifest in a home folder, or in the teacher's folder above a class, must not change a grade.
func (s Source) ownsEntry(root string) bool {
	top, _, nested := strings.Cut(disk.Relative(root, s.Entry), "/")
	return !s.Alone && (!nested || slices.Contains(codeFolders, top)) || s.isNamedIn(root)
}

// isNamedIn reports whether the manifest in root names the entry point.
func (s Source) isNamedIn(root string) bool {
	return strings.Contains(disk.ReadSource(filepath.Join(root, s.Language.manifest)), disk.Relative(root, s.Entry))
}

// ProjectFolder returns the root of the entry point's own project, or else the folder that holds it.
func (s Source) ProjectFolder() string {
	source, err := s.resolve()
	dir := filepath.Dir(source.Entry)
	if err != nil {
		return dir // Build reports it
	}
	if root, found := projectRoot(dir, source.Language.manifest); found && source.ownsEntry(root) {
		return root
	}
	if source.Language.Name == "java" {
		return filepath.Clean(javaSourcePath(dir, disk.ReadSource(source.Entry)))
	}
	return dir
}

// projectFiles lists the files of every kind that belong with the entry point.
func (s Source) projectFiles() []string {
	if s.Alone {
		return []string{s.Entry}
	}
	return ProjectFiles(cmp.Or(s.Root, s.ProjectFolder()))
}
