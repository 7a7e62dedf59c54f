package record

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// RunFunc is a program.Program.
type RunFunc func(ctx context.Context, input string, limit time.Duration) (program.Observation, error)

// Run implements program.Program.
func (run RunFunc) Run(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
	return run(ctx, input, limit)
}

// Edited implements mend.Workshop. An edited text is only ever in memory, or in the build's own folder.
func (b *Built) Edited(ctx context.Context, edits []mend.Edit) ([]program.Program, error) {
	if !keeper.CanConfine() {
		return nil, errors.New("this system cannot keep a program from files and the network")
	}
	folder, err := os.MkdirTemp(b.Scratch, "edits")
	if err != nil {
		return nil, err
	}
	switch b.Source.Language.Name {
	case "python":
		return b.editedPython(folder, edits)
	case "javascript", "typescript":
		return b.editedNode(folder, edits)
	case "go":
		return b.editedGo(ctx, folder, edits)
	}
	return nil, errors.New("no edits are made in " + b.Source.Language.Name)
}

// Close also ends what Edited has started.
func (b *Built) Close() error {
	for _, end := range b.editors {
		end()
	}
	return b.Built.Close()
}

// confined returns a command that runs as the program does, but can change no file and reach no network.
func (b *Built) confined(folder string, argv []string, env ...string) *process.Process {
	p := b.Variant(argv, folder, sandbox.View{Lasts: true}, env...)
	p.InMemory = true
	return p
}

// Edition is the files that some edits change, by the paths under which they are built.
type Edition struct {
	paths, fuelled map[string]string
}

// EditionOf reads the files of some edits.
func (b *Built) EditionOf(edits []mend.Edit) Edition {
	e := Edition{map[string]string{}, map[string]string{}}
	b.listed.Do(b.listSources)
	for path, name := range b.names {
		e.paths[name] = path
	}
	for _, edit := range edits {
		if path := e.paths[edit.File]; path != "" && e.fuelled[path] == "" {
			e.fuelled[path] = mend.Fuelled(edit.File, disk.ReadSource(path))
		}
	}
	return e
}

// With returns the text of each file, with one edit made and its loops fuelled.
func (e Edition) With(edit mend.Edit) map[string]string {
	texts := maps.Clone(e.fuelled)
	if path := e.paths[edit.File]; path != "" {
		texts[path] = edit.Fuelled().Apply(e.fuelled[path])
	}
	return texts
}

// editedPython sends each run its sources ahead of its input. See mayfly_edits.py.
func (b *Built) editedPython(folder string, edits []mend.Edit) (programs []program.Program, err error) {
	if b.PythonModule() != "" {
		return nil, errors.New("a program in a package has no forks")
	}
	server := filepath.Join(folder, "mayfly_edits.py")
	text, _ := recorders.ReadFile("recorders/mayfly_edits.py") // it is embedded
	err = errors.Join(disk.WriteFile(server, text), disk.WriteFile(filepath.Join(folder, "mayfly_fork.py"), []byte(toolchain.PythonFork)))
	forker, edition := &process.Forker{Server: b.confined(folder, []string{b.Argv[0], "-B", server, b.Source.Entry})}, b.EditionOf(edits)
	b.editors = append(b.editors, forker.Close)
	for _, edit := range edits {
		programs = append(programs, RunFunc(func(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
			header, _ := json.Marshal([]any{edition.With(edit), mend.Fuel(input)}) // these always encode
			return forker.Run(ctx, fmt.Sprintf("%010d%s%s", len(header), header, input), limit)
		}))
	}
	return programs, err
}
