package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/server"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Serving says that a target is a TCP server.
type Serving struct {
	// Address is that of a server which is already running. If it is empty, the target is started.
	Address string
	// Port is the one on which the target will listen. If 0, it is Redis's.
	Port int
	// script, if set, builds and starts the server of the repository in root.
	script, root string
}

// startScripts are those of CodeCrafters, the newest first.
var startScripts = []string{"your_program.sh", "spawn_redis_server.sh"}

// codeCrafters returns the server of a CodeCrafters repository, or nil if dir is none.
func codeCrafters(dir string) (*Target, error) {
	if _, err := os.Stat(filepath.Join(dir, "codecrafters.yml")); err != nil {
		return nil, nil
	}
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	t := &Target{Serving: &Serving{root: root}, folder: dir}
	entry, noEntry := findEntry(dir)
	t.Source.Entry = entry
	i := slices.IndexFunc(startScripts, func(name string) bool {
		_, err := os.Stat(filepath.Join(root, name))
		return err == nil
	})
	if i < 0 || runtime.GOOS == "windows" {
		return t, noEntry
	}
	t.Serving.script = startScripts[i]
	return t, nil
}

// serverOptions settles the lesson, which is that of the real clock unless another is asked for.
func serverOptions(options grade.Options) (grade.Options, error) {
	if options.Lesson == nil && len(options.Cases) > 0 {
		options.Lesson = options.Cases[0].Lesson
	}
	usual := lessons.OfServers()
	l := cmp.Or(options.Lesson, usual)
	if l.Cache != nil {
		return options, lessons.ErrOnlyFromSource
	}
	if options.Lesson = l; l.Dialect != usual.Dialect {
		return options, fmt.Errorf("a server answers in %s, and the %s lesson is in %s", usual.Dialect.Name, l, l.Dialect.Name)
	}
	if !l.RealClock {
		options.Parallel = 1 // each script has the port to itself
	}
	return options, nil
}

func (s *Subject) openServer(ctx context.Context, options grade.Options) (err error) {
	if err := s.startServer(ctx, program.LimitOrDefault(options.Timeout)); err != nil {
		return err
	}
	if options.Lesson.RealClock {
		s.Program, s.alone = s.server, s.server.Alone()
		return nil
	}
	s.alone, err = s.server.Simulated(ctx)
	s.Program = s.alone
	return err
}

// startServer connects to the server, or starts it by its command, by its script or from its source.
func (s *Subject) startServer(ctx context.Context, limit time.Duration) error {
	t := s.target
	open := func(process *process.Process, builds bool) (err error) {
		s.server, err = server.Open(ctx, server.Options{Address: t.Serving.Address, Process: process, Port: t.Serving.port(), Builds: builds, Limit: limit})
		return blameMachine(err, process)
	}
	fromSource := func() error {
		if s.built == nil {
			if err := s.build(ctx); err != nil {
				return err
			}
		}
		return open(s.built.Process, false)
	}
	byCommand := func(argv []string, dir string) error {
		process, err := toolchain.CommandIn(ctx, s.cell, argv, dir)
		if err != nil {
			return err
		}
		return open(process, true) // a script builds first, and so does `go run`
	}
	switch {
	case t.Serving.Address != "":
		return open(nil, false)
	case t.Command != nil:
		return byCommand(t.Command, "")
	case t.Serving.script == "":
		return fromSource()
	}
	byScript := byCommand(t.Serving.startCommand(), t.Serving.root)
	if !isStartError(byScript) && !isLack(byScript) || t.Source.Entry == "" {
		return byScript
	}
	// Such scripts ask for vcpkg, uv or the newest Java, for programs that often need none of them.
	bySource := fromSource()
	_, unbuilt := errors.AsType[*toolchain.BuildError](bySource)
	switch {
	case !unbuilt && !isStartError(bySource):
		return bySource
	case !isLack(byScript):
		return byScript
	case unbuilt && slices.Contains(builtAsByScript, toolchain.LanguageOf(t.Source.Entry).Name):
		return bySource
	}
	return fmt.Errorf("%w\nMayfly also tried without %s: %s", byScript, t.Serving.script, bySource.Error())
}

// builtAsByScript are the languages in which a source that Mayfly cannot build is at fault.
// In the others, CMake or Maven may give it flags and libraries.
var builtAsByScript = []string{"python", "javascript", "go", "rust"}

func isStartError(err error) bool {
	_, ok := errors.AsType[*server.StartError](err)
	return ok
}

func isLack(err error) bool {
	_, ok := errors.AsType[*toolchain.LackError](err)
	return ok
}

// blameMachine replaces a server's failure to start by what the machine lacks, if that is the cause.
func blameMachine(err error, process *process.Process) error {
	failure, ok := errors.AsType[*server.StartError](err)
	switch {
	case !ok || process == nil:
		return err
	case failure.LacksTool:
		return &toolchain.LackError{Need: "a program that is not installed", Output: failure.Output}
	}
	return cmp.Or(process.Lack(failure.Output), err)
}

func (s *Serving) port() int { return cmp.Or(s.Port, server.DefaultPort) }

// passesPort reports whether the server learns its port from its script, and so would not listen there without it.
func (s *Serving) passesPort() bool {
	return s != nil && s.script != "" && s.port() != server.DefaultPort
}

// startCommand goes through sh if the script has lost its right to run, as in a zip.
func (s *Serving) startCommand() []string {
	argv := []string{filepath.Join(s.root, s.script)}
	if info, err := os.Stat(argv[0]); err == nil && info.Mode()&0o111 == 0 {
		argv = slices.Insert(argv, 0, "sh")
	}
	if s.passesPort() {
		argv = append(argv, "--port", fmt.Sprint(s.port()))
	}
	return argv
}
