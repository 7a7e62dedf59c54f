package toolchain

import (
	"cmp"
	"context"
	"os/exec"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
)

// Command returns the program that argv starts in dir; an empty dir is the current folder.
func Command(argv []string, dir string) *process.Process {
	files := func() []string { return ProjectFiles(cmp.Or(dir, ".")) }
	return &process.Process{Argv: despiteCRLF(argv), Dir: dir, FindLack: func(output string) error { return lackIn(output, files) }}
}

// CommandIn is Command within a cell, which may be nil. It may build what it runs, with any toolchain.
func CommandIn(ctx context.Context, cell *sandbox.Cell, argv []string, dir string) (*process.Process, error) {
	p := Command(argv, dir)
	if cell == nil {
		return p, nil
	}
	if _, err := exec.LookPath(argv[0]); err != nil {
		return nil, process.StartError(argv[0], err)
	}
	view := sandbox.View{Tools: sandbox.EveryTool(), Caches: true, Lasts: true}
	if !disk.IsWithin(cell.Folder(), argv[0]) {
		view.Tools = append(view.Tools, argv[0])
	}
	cell.Isolate(p, view)
	p.Dir, p.Fresh = cell.Folder(), !disk.IsFolder(cell.Folder())
	if files := listFiles(cell.Folder(), nil, LanguageNamed("go").owns); len(files) > 0 {
		return p, cell.PrepareGo(ctx, files)
	}
	return p, nil
}

// process returns a command that runs as the program, in fresh folders under dir. In a cell, it sees the view
// and what was built, which it cannot change.
func (b *builder) process(argv []string, dir string, view sandbox.View) *process.Process {
	// Each toolchain costs mounts at every run, and only a shell is likely to call another.
	tools := []string{b.tool, b.runtime}
	switch b.Language.Name {
	case "bash":
		tools = append(tools, sandbox.EveryTool()...)
	case "typescript":
		tools = append(tools, "node")
	case "go", "rust":
		tools = nil
	}
	view.Tools, view.Readable = append(tools, view.Tools...), []string{b.temp.Path}
	return b.Cell.Isolate(&process.Process{Argv: argv, Env: b.env, Dir: dir, Fresh: true}, view)
}

// mayRead reports whether Mayfly may copy or quote a file for the program. It must not fetch what the sandbox hides.
func (b *builder) mayRead(path string) bool {
	if b.Cell == nil {
		return true
	}
	resolved := disk.RealPath(path)
	return disk.IsWithin(disk.RealPath(b.temp.Path), resolved) || b.Cell.Folder() != "" && disk.IsWithin(disk.RealPath(b.Cell.Folder()), resolved)
}
