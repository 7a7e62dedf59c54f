// Package record traces a built program: it runs it under a recorder for its language, and reads which lines ran.
// It also runs edited copies of the program, for package mend.
// The recorders for Python and JavaScript, which the page uses too, are in the folder recorders.
package record

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// recordFunc is the Record of a trace.Recorder, but it names files by their full paths.
type recordFunc func(ctx context.Context, inputs []string, limit time.Duration, options trace.Options) ([]trace.Run, error)

// instrumented is a program that is ready to be traced: on inputs, or as a server.
type instrumented struct {
	record recordFunc
	server folderRecorder
}

// instrumenters prepare a built program for tracing, by language.
var instrumenters = map[string]func(context.Context, *Built) (*instrumented, error){
	"python":     instrumentPython,
	"javascript": instrumentNode,
	"typescript": instrumentNode,
	"go":         instrumentGo,
	"c":          instrumentNative,
	"cpp":        instrumentNative,
	"java":       instrumentJava,
}

// Built is a built program that is a trace.Recorder too. That costs nothing until it is used.
type Built struct {
	*toolchain.Built
	// folder, within the build's scratch folder, holds all that tracing writes.
	folder string

	mutex        sync.Mutex
	instrumented *instrumented
	err          error
	// backtracing is a build of a Rust program whose backtraces name lines.
	backtracing *process.Process

	// editors end the servers that run edited copies.
	editors []func()

	listed  sync.Once
	sources map[string]string
	names   map[string]string // by real path
}

// Build is toolchain.Build for a program that may be traced.
func Build(ctx context.Context, source toolchain.Source) (*Built, error) {
	built, err := toolchain.Build(ctx, source)
	if err != nil {
		return nil, err
	}
	return &Built{Built: built}, nil
}

// Record implements trace.Recorder. Its first call makes the instrumented build.
func (b *Built) Record(ctx context.Context, inputs []string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
	ready, err := b.instrument(ctx)
	if err != nil {
		return nil, err
	}
	runs, err := ready.record(ctx, inputs, limit, options)
	b.nameFiles(runs)
	return runs, err
}

// nameFiles turns the full paths in some runs into the names of Sources.
func (b *Built) nameFiles(runs []trace.Run) {
	names := map[string]string{}
	rename := func(place *trace.Place) {
		if _, known := names[place.File]; !known {
			names[place.File] = b.nameOf(place.File)
		}
		place.File = names[place.File]
	}
	for _, run := range runs {
		for i := range run.Places {
			rename(&run.Places[i])
		}
		for i := range run.Scopes {
			rename(&run.Scopes[i].Place)
		}
		if run.Crash != nil {
			rename(run.Crash)
		}
	}
}

// Sources implements trace.Recorder. It serves trace.CrashPlace in every language.
func (b *Built) Sources() map[string]string {
	b.listed.Do(b.listSources)
	return b.sources
}

func (b *Built) instrument(ctx context.Context) (*instrumented, error) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if b.instrumented != nil || b.err != nil {
		return b.instrumented, b.err
	}
	instrument := instrumenters[b.Source.Language.Name]
	if instrument == nil {
		return nil, fmt.Errorf("%w: Mayfly follows only Python, JavaScript, TypeScript, Go, Java, C and C++", trace.ErrUnavailable)
	}
	folder, err := os.MkdirTemp(b.Scratch, "trace")
	if err != nil {
		return nil, err
	}
	b.folder = folder
	ready, err := instrument(ctx, b)
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		// The program itself built, so this is not the learner's fault.
		b.err = fmt.Errorf("%w: it does not build with tracing:\n%s", trace.ErrUnavailable, failure.Message)
		return nil, b.err
	}
	if err == nil {
		b.instrumented = ready
	}
	return b.instrumented, err
}

func (b *Built) listSources() {
	b.sources, b.names = map[string]string{}, map[string]string{}
	for _, path := range b.ReadableFiles() {
		name := disk.Relative(b.SourceDir, path)
		b.sources[name], b.names[disk.RealPath(path)] = disk.ReadSource(path), name
	}
}

// StandFor makes a driver's traces those of the files that it drives. Originals holds the path of each,
// by the path under which it was built, and they are named from a folder.
func (b *Built) StandFor(folder string, originals map[string]string) {
	b.listed.Do(func() {
		b.sources, b.names = map[string]string{}, map[string]string{}
		for built, path := range originals {
			name := disk.Relative(folder, path)
			b.sources[name], b.names[disk.RealPath(built)] = disk.ReadSource(path), name
		}
	})
}

// nameOf returns the name of one of the learner's files, or nothing for any other file.
func (b *Built) nameOf(path string) string {
	b.listed.Do(b.listSources)
	return b.names[disk.RealPath(path)]
}

// writing returns a command that runs as the program does, with more in its environment.
// Even if it is isolated, it may write at some paths, which must exist when it starts.
func (b *Built) writing(paths, argv []string, env ...string) *process.Process {
	return b.Variant(argv, b.folder, sandbox.View{Writable: paths}, env...)
}

// executable is where the instrumented build goes.
func (b *Built) executable() string { return filepath.Join(b.folder, filepath.Base(b.Argv[0])) }

// recordFirst is the recordFunc of a compiled program, which takes one input at each start.
func (b *Built) recordFirst(recorder folderRecorder, grace time.Duration) recordFunc {
	return func(ctx context.Context, inputs []string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
		folder, err := os.MkdirTemp(b.folder, "log")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(folder)
		argv, env := recorder.command(folder, limit, options)
		seen, err := b.writing([]string{folder}, argv, env...).Run(ctx, inputs[0], limit+grace)
		if err != nil {
			return nil, err
		}
		run, err := recorder.read(ctx, folder, seen)
		return []trace.Run{run}, err
	}
}
