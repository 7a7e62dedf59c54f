// Package sandbox decides what an isolated program sees of the machine: through bubblewrap or, in a container
// that allows no namespaces, as a guest user. It words the commands, and package process starts them.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// DefaultMemory is the cap, in bytes, on an isolated program with all that it starts.
const DefaultMemory = 1 << 30

// buildMemory is the least that a build may use: compilers need more than what they make.
const buildMemory = 4 << 30

// Sandbox isolates programs with bubblewrap. Each submission gets a Cell of it. It is safe for concurrent use.
type Sandbox struct {
	// memory is the cap on one run, in bytes.
	memory int64

	bwrap string
	// guest is set if programs run as another user, in place of bubblewrap.
	guest bool
	// closed holds the modes of the files that have been closed to that user.
	closed map[string]os.FileMode
	// system shows what every program needs.
	system []mount
	// private are folders that no program sees, even where they lie in one that it does.
	private []string

	// toolMounts holds the []mount of each list of tools.
	toolMounts sync.Map
	goCache    sharedGoCache
}

// New returns a sandbox that has been seen to work, or else an error that says how to get one.
// It hides the given folders, and the current, home, cache and temporary ones.
func New(ctx context.Context, memory int64, private ...string) (*Sandbox, error) {
	if runtime.GOOS != "linux" {
		return nil, errors.New("isolation needs Linux with bubblewrap, as in a virtual machine or WSL 2")
	}
	s := &Sandbox{memory: memory, bwrap: disk.Installed("bwrap")}
	if s.bwrap == "" {
		return nil, errors.New("bubblewrap is not on PATH. To get it: apt-get install bubblewrap, or dnf install bubblewrap")
	}
	cache, _ := os.UserCacheDir() // without one, nothing is kept there
	for _, path := range append([]string{".", homeFolder(), cache, os.TempDir()}, private...) {
		if absolute, err := filepath.Abs(path); err == nil && disk.IsFolder(absolute) {
			s.private = append(s.private, disk.RealPath(absolute))
		}
	}
	s.system = systemMounts()
	if err := s.try(ctx); err != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w\nIt needs user namespaces. Ubuntu since 24.04 allows them by an AppArmor profile for bwrap, "+
			"and Docker with --privileged: see docs/isolation.md", err))
	}
	return s, nil
}

// String differs between sandboxes that may give different grades. The sandbox may be nil.
func (s *Sandbox) String() string {
	if s == nil {
		return "no sandbox"
	}
	return fmt.Sprintf("a sandbox of %d MiB", s.memory>>20)
}

func (s *Sandbox) try(ctx context.Context) error {
	shell := (&Cell{sandbox: s}).Isolate(&process.Process{Argv: []string{"/bin/sh", "-c", ":"}, Fresh: true}, View{})
	seen, err := shell.Run(ctx, "", time.Minute)
	if err == nil && seen.Ending != program.Exited {
		err = process.SandboxError(cmp.Or(seen.Stderr, seen.Detail))
	}
	return err
}

// homeFolder is the user's. A sandbox has an empty one in the same place, where version managers look for their files.
func homeFolder() string {
	if home := os.Getenv("HOME"); filepath.IsAbs(home) {
		return filepath.Clean(home)
	}
	return "/home/mayfly"
}
