package sandbox

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
)

// Submissions must not share a build cache of Go's: one could read the others' code there, or plant its own.
// With an empty one, each would compile the standard library. So each has its own, which starts as links to
// a read-only cache that holds nothing else.

// Where a sandbox holds the two caches.
const (
	goCacheFolder       = "/run/go-cache"
	sharedGoCacheFolder = "/run/go-library"
)

// ownGoCache is the name of a cell's cache in its own folder.
const ownGoCache = "go-cache"

// usualGoPackages, with what they import, are compiled once for all who import them. A submission compiles any others for itself.
const usualGoPackages = `bufio bytes cmp container/heap container/list context encoding/binary encoding/hex encoding/json
	flag fmt io log log/slog maps math math/rand math/rand/v2 net os os/signal path/filepath regexp slices sort strconv strings sync time`

type sharedGoCache struct {
	mutex sync.Mutex
	// packages are those that this run has brought up to date.
	packages []string
}

// fillGoCache adds what some files import to the shared cache, which is kept between runs.
// It returns the cache's folder, or nothing if there is nowhere to keep one.
func (s *Sandbox) fillGoCache(ctx context.Context, files []string) (folder string) {
	cache, err := os.UserCacheDir()
	folder = filepath.Join(cache, "mayfly", "go-library")
	if err != nil || os.MkdirAll(folder, 0o700) != nil {
		return ""
	}
	var code strings.Builder
	for _, path := range files {
		code.WriteString(disk.ReadSource(path))
	}
	s.goCache.mutex.Lock()
	defer s.goCache.mutex.Unlock()
	missing := slices.DeleteFunc(strings.Fields(usualGoPackages), func(name string) bool {
		return slices.Contains(s.goCache.packages, name) || !strings.Contains(code.String(), `"`+name+`"`)
	})
	if len(missing) == 0 {
		return folder
	}
	s.goCache.packages = append(s.goCache.packages, missing...)
	build := &process.Process{Argv: append([]string{"go", "build"}, missing...), Env: []string{"GOCACHE=" + folder}, Fresh: true}
	// A guest cannot reach the folder, and no submission has a part in this.
	if !s.guest {
		(&Cell{sandbox: s}).Isolate(build, View{Tools: EveryTool(), Writable: []string{folder}, Builds: true})
	}
	_, _ = build.Run(ctx, "", 3*time.Minute) // what it lacks is compiled with the submission
	return folder
}

// PrepareGo gives the cell a build cache for some source files.
func (c *Cell) PrepareGo(ctx context.Context, files []string) error {
	if c == nil || c.goCache != nil {
		return nil
	}
	shared := c.sandbox.fillGoCache(ctx, files)
	own := filepath.Join(c.own.Path, ownGoCache)
	c.goCache = []mount{{"--bind", own, goCacheFolder}}
	if c.sandbox.guest {
		return copyForGuest(shared, own)
	}
	if err := os.Mkdir(own, 0o700); err != nil || shared == "" {
		return err
	}
	c.goCache = append(c.goCache, mount{"--ro-bind", shared, sharedGoCacheFolder})
	groups, _ := os.ReadDir(shared) // an entry that is missed is compiled again
	for _, group := range groups {
		entries, _ := os.ReadDir(filepath.Join(shared, group.Name()))
		if len(entries) > 0 {
			_ = os.Mkdir(filepath.Join(own, group.Name()), 0o700)
		}
		for _, entry := range entries {
			name := filepath.Join(group.Name(), entry.Name())
			_ = os.Symlink(filepath.Join(sharedGoCacheFolder, name), filepath.Join(own, name))
		}
	}
	return nil
}
