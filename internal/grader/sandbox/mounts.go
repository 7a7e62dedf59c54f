package sandbox

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// This file decides what a sandbox shows of the machine. All else is absent.

// mount is an option of bubblewrap that puts something at a path. Not every option has a source.
type mount struct{ option, source, path string }

// readOnly shows those of the paths that exist.
func readOnly(paths ...string) (mounts []mount) {
	for _, path := range paths {
		if _, err := os.Stat(path); err == nil {
			mounts = append(mounts, mount{"--ro-bind", path, path})
		}
	}
	return mounts
}

var systemFolders = []string{"/usr", "/etc", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/gnu/store"}

func systemMounts() (mounts []mount) {
	for _, path := range systemFolders {
		if target, err := os.Readlink(path); err == nil {
			mounts = append(mounts, mount{"--symlink", target, path})
		} else {
			mounts = append(mounts, readOnly(path)...)
		}
	}
	if os.Geteuid() == 0 {
		mounts = append(mounts, rootsSecrets()...)
	}
	return mounts
}

// rootsSecrets covers what only root may read in /etc. A program of root's has no privilege, but it owns those files.
func rootsSecrets() (covers []mount) {
	_ = filepath.WalkDir("/etc", func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		switch info, err := entry.Info(); {
		case err != nil || info.Mode()&0o004 != 0 || info.Size() == 0:
		case entry.IsDir():
			if inside, _ := os.ReadDir(path); len(inside) > 0 {
				covers = append(covers, mount{"--tmpfs", "", path})
			}
			return fs.SkipDir
		default:
			covers = append(covers, mount{"--ro-bind", os.DevNull, path})
		}
		return nil
	})
	return covers
}

// EveryTool names the programs that a build or a start script may call.
func EveryTool() []string {
	return strings.Fields(`python3 python uv pipenv node npm tsc tsx bun deno go cc gcc clang c++ g++ cmake make gcov llvm-cov
		rustc cargo javac java mvn gradle kotlinc dotnet mcs mono ruby bundle php perl lua luajit bash`)
}

// showTools shows the installations of some programs, which are given by name or by path.
func (s *Sandbox) showTools(tools []string) []mount {
	key := strings.Join(tools, "\x00")
	if mounts, known := s.toolMounts.Load(key); known {
		return mounts.([]mount)
	}
	var paths []string
	for _, tool := range tools {
		path := disk.Installed(tool)
		if !filepath.IsAbs(path) {
			continue
		}
		paths = append(paths, toolData(filepath.Base(path))...)
		for _, step := range linkChain(path) {
			paths = append(paths, s.installationOf(step)...)
		}
	}
	slices.Sort(paths)
	var shown []string
	for _, path := range paths {
		if !slices.ContainsFunc(slices.Concat(systemFolders, shown), func(dir string) bool { return disk.IsWithin(dir, path) }) {
			shown = append(shown, path)
		}
	}
	mounts := readOnly(shown...)
	s.toolMounts.Store(key, mounts)
	return mounts
}

// linkChain lists a path with each one that it leads to.
func linkChain(path string) []string {
	chain := []string{disk.RealPath(path)}
	for !slices.Contains(chain, path) {
		chain = append(chain, path)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(disk.RealPath(filepath.Dir(path)), target)
		}
		path = target
	}
	return chain
}

// installationOf returns what a program needs around it: the whole of ~/.pyenv or of a JDK, but never a folder of the user's own.
func (s *Sandbox) installationOf(program string) []string {
	if before, _, found := strings.Cut(program, "/node_modules/"); found {
		return []string{before + "/node_modules"}
	}
	dir := filepath.Dir(program)
	prefix := filepath.Dir(dir)
	// Any other private folder within it is covered.
	isPrivate := func(dir string) bool {
		return slices.Contains(s.private, disk.RealPath(dir)) || disk.IsWithin(disk.RealPath(dir), disk.RealPath(homeFolder()))
	}
	has := func(name string) bool { return disk.IsFolder(filepath.Join(prefix, name)) }
	switch {
	case isPrivate(dir):
		return []string{program}
	case !slices.Contains([]string{"bin", "shims", "libexec"}, filepath.Base(dir)):
		return []string{dir}
	case isPrivate(prefix) || filepath.Base(prefix) == ".local":
		return []string{dir, prefix + "/lib", prefix + "/lib64", prefix + "/libexec", prefix + "/include"}
	case slices.ContainsFunc([]string{"lib", "libexec", "pkg", "versions", "installs", "tools"}, has):
		return []string{prefix}
	}
	return []string{dir}
}

// toolData lists what a tool keeps apart from its installation: versions, and packages that are already fetched.
func toolData(tool string) []string {
	home := homeFolder()
	paths := []string{home + "/.tool-versions", home + "/.config/mise"}
	switch tool {
	case "rustc", "cargo":
		cargo := cmp.Or(os.Getenv("CARGO_HOME"), home+"/.cargo")
		paths = append(paths, cmp.Or(os.Getenv("RUSTUP_HOME"), home+"/.rustup"), cargo+"/registry", cargo+"/git")
	case "go":
		first, _, _ := strings.Cut(os.Getenv("GOPATH"), ":")
		paths = append(paths, cmp.Or(os.Getenv("GOMODCACHE"), cmp.Or(first, home+"/go")+"/pkg/mod"))
	case "python3", "python":
		packages, _ := filepath.Glob(home + "/.local/lib/python*") // the pattern is valid
		paths = append(paths, packages...)
	}
	return paths
}

// coverPrivate hides the private folders that lie within a shown one, as /usr/src/class does.
func (s *Sandbox) coverPrivate(shown []mount) (covers []mount) {
	for _, private := range s.private {
		cover := mount{"--tmpfs", "", private}
		exposes := func(m mount) bool {
			return m.option == "--ro-bind" && m.path != private && disk.IsWithin(m.path, private)
		}
		if slices.ContainsFunc(shown, exposes) && !slices.Contains(covers, cover) {
			covers = append(covers, cover)
		}
	}
	return covers
}

// mountOptions spells the mounts, each after those that it lies in.
func mountOptions(mounts []mount) (options []string) {
	slices.SortStableFunc(mounts, func(a, b mount) int { return len(a.path) - len(b.path) })
	var last []string
	for _, m := range mounts {
		if m.source != "" {
			options = append(options, m.option, m.source, m.path)
			continue
		}
		options = append(options, m.option, m.path)
		// The keeper would not count what is written in a cover.
		if m.option == "--tmpfs" && !slices.ContainsFunc(mounts, func(other mount) bool { return other.path == m.path && other.source != "" }) {
			last = append(last, "--remount-ro", m.path)
		}
	}
	return append(options, last...)
}
