package sandbox

import (
	"debug/buildinfo"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// This file finds the finished stores that are installed on the machine. A submission that could
// run one, or copy it, would pass with no work of its own. The search misses a store in an archive,
// one with the extension of a source or a library, a renamed Redis server, and other makers' stores.

const (
	mayflyModule = "github.com/mayfly-kv/mayfly"
	// leastProgram is less than the size of Mayfly, and of any server.
	leastProgram = 256 << 10
)

// serverName also matches redis-check-rdb and its like, which are the server under another name.
var serverName = regexp.MustCompile(`^(redis|valkey|keydb)[\d.]*-(server|sentinel|check-)`)

var mayflysManifest = regexp.MustCompile(`(?m)^module\s+"?` + regexp.QuoteMeta(mayflyModule) + `(\s|"|$)`)

// libraryKinds are the extensions of most files in a toolchain. To look at each would take several seconds.
var libraryKinds = map[string]bool{
	".a": true, ".c": true, ".go": true, ".gz": true, ".h": true, ".hpp": true, ".html": true, ".js": true, ".json": true, ".md": true,
	".mo": true, ".png": true, ".py": true, ".pyc": true, ".pyi": true, ".rb": true, ".rs": true, ".so": true, ".svg": true, ".txt": true,
}

// searches holds a func() []mount for each folder that has been shown, so that it is searched once.
var searches sync.Map

// coverStores hides the stores within the shown folders.
func coverStores(shown []mount) (covers []mount) {
	for _, m := range shown {
		if m.option != "--ro-bind" || m.source != m.path {
			continue
		}
		search, _ := searches.LoadOrStore(m.path, sync.OnceValue(func() []mount {
			info, err := os.Stat(m.path)
			if err != nil {
				return nil
			}
			return findStores(m.path, info.Mode())
		}))
		covers = append(covers, search.(func() []mount)()...)
	}
	return covers
}

func findStores(path string, kind fs.FileMode) (covers []mount) {
	switch {
	case kind.IsRegular() && isStore(path):
		return []mount{{"--ro-bind", os.DevNull, path}}
	case !kind.IsDir():
		return nil
	}
	entries, _ := os.ReadDir(path) // a program cannot list it either
	// Go also keeps a module's archives and its clone.
	if strings.HasSuffix(path, "/"+mayflyModule) || strings.HasSuffix(path, "/cache/vcs") ||
		slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
			return entry.Name() == "go.mod" && mayflysManifest.MatchString(disk.ReadSource(path+"/go.mod"))
		}) {
		return []mount{{"--tmpfs", "", path}}
	}
	for _, entry := range entries {
		if entry.IsDir() || !libraryKinds[filepath.Ext(entry.Name())] {
			covers = append(covers, findStores(path+"/"+entry.Name(), entry.Type())...)
		}
	}
	return covers
}

func isStore(file string) bool {
	info, err := os.Stat(file)
	return err == nil && info.Size() >= leastProgram && (serverName.MatchString(info.Name()) || holdsMayfly(file))
}

// holdsMayfly reports whether a file is any version of Mayfly, or a program that is built on it.
func holdsMayfly(path string) bool {
	info, err := buildinfo.ReadFile(path)
	return err == nil && slices.ContainsFunc(append(info.Deps, &info.Main), func(m *debug.Module) bool { return m.Path == mayflyModule })
}
