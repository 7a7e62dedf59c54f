package toolchain

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
)

// Built is a program that is ready to run. Close removes what was built.
type Built struct {
	*process.Process
	// Source is what was built, which may be a copy. SourceDir holds its entry point.
	Source    Source
	SourceDir string
	// Scratch is the build's temporary folder.
	Scratch string
	// Tool and Runtime are the paths of the Toolchain's programs.
	Tool, Runtime string

	build *builder
	// works is set once the toolchain has been seen to run something.
	works atomic.Bool
	// forker is nil if the program has only plain runs.
	forker *process.Forker
}

// Run is Process.Run, but it does not take a broken runtime, such as a stub for java behind a
// working javac, for a program that prints nothing.
func (b *Built) Run(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	seen, err := b.Process.Run(ctx, script, limit)
	if err == nil && seen.Stdout == "" && !b.works.Load() {
		err = b.build.checkToolchain(ctx)
	}
	if err == nil {
		b.works.Store(true)
	}
	return seen, err
}

// RunQuickly implements program.Quick. It makes a plain run where a fork might differ from one.
func (b *Built) RunQuickly(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	if b.forker == nil {
		return b.Run(ctx, script, limit)
	}
	seen, err := b.forker.Run(ctx, script, limit)
	if errors.Is(err, process.ErrNotForked) {
		return b.Run(ctx, script, limit)
	}
	if err == nil && seen.Ending == program.Crashed {
		err = b.Lack(seen.Stderr)
	}
	return seen, err
}

// Close ends what RunQuickly has started, and removes the temporary folder of the build.
func (b *Built) Close() error {
	if b.forker != nil {
		b.forker.Close()
	}
	return b.build.temp.Remove()
}

// Variant returns another command that runs as the program does, in fresh folders under dir.
// If it is isolated, it sees what the program sees, and the view.
func (b *Built) Variant(argv []string, dir string, view sandbox.View, env ...string) *process.Process {
	p := b.build.process(argv, dir, view)
	p.Env = append(env, p.Env...)
	return p
}

// ReadableFiles lists the Files of the source that Mayfly may copy or quote.
func (b *Built) ReadableFiles() []string {
	return slices.DeleteFunc(b.Source.Files(), func(path string) bool { return !b.build.mayRead(path) })
}

// CompilerArgs returns the arguments with which Tool compiled the program, but for another output.
func (b *Built) CompilerArgs(output string) []string {
	args := slices.Clone(b.build.compiled)
	if i := slices.Index(args, b.build.executable()); i >= 0 {
		args[i] = output
	}
	return args
}

// RunTool runs Tool again, by default where it compiled the program, and returns its standard output.
// If it refuses, the error is a *BuildError.
func (b *Built) RunTool(ctx context.Context, dir string, args ...string) (string, error) {
	again := *b.build
	again.ctx = ctx
	return again.run(cmp.Or(dir, again.workDir, again.dir), append([]string{b.Tool}, args...)...)
}

// PythonModule returns a name such as "app.main" for a Python program that lies in a package under its Root.
func (b *Built) PythonModule() string { return b.build.pythonModule() }
