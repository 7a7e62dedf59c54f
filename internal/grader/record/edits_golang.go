package record

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// All edits of a Go program are in one build. Each is a copy of the body of its function, to which that function
// passes its calls if the edit is switched on. A run's input starts with the number of the edit, and its fuel.
const goSwitch = `

var mayflyEdit, mayflyLeft = func() (edit, fuel int) {
	mayflydebug.SetMaxStack(4 << 20)
	header := make([]byte, 20)
	mayflyedits.Stdin.Read(header)
	for i := 0; i < 10; i++ {
		edit, fuel = 10*edit+int(header[i]-'0'), 10*fuel+int(header[10+i]-'0')
	}
	return edit, fuel
}()

func mayflyFuel() {
	if mayflyLeft--; mayflyLeft < 0 {
		mayflyedits.Exit(1)
	}
}
`

const (
	// mostGoLines bounds the time of the build.
	mostGoLines = 60_000
	// goAttempts is for a compiler that holds some errors back until the others are gone. Only the last gets past the types.
	goAttempts = 4
)

var goEditError = regexp.MustCompile(`mayfly-edit-(\d+)\.go:`)

// goCopy is the edited body of a function.
type goCopy struct {
	path     string
	function *ast.FuncDecl
	code     string
}

func (b *Built) editedGo(ctx context.Context, folder string, edits []mend.Edit) ([]program.Program, error) {
	edition, files, trees := b.EditionOf(edits), token.NewFileSet(), map[string]*ast.File{}
	for path, text := range edition.fuelled {
		if tree, err := parser.ParseFile(files, path, text, parser.SkipObjectResolution); err == nil && filepath.Dir(path) == disk.RealPath(b.SourceDir) {
			trees[path] = tree
		}
	}
	copies, lines := map[int]goCopy{}, 0
	for i, edit := range edits {
		path := edition.paths[edit.File]
		if copied, parses := copyOf(files, trees[path], edition.fuelled[path], edit.Fuelled()); parses && lines < mostGoLines {
			copies[i], lines = copied, lines+strings.Count(copied.code, "\n")
		}
	}
	executable, err := filepath.Join(folder, "program"), errors.New("no edit is within a function of the main package")
	for attempt := 0; attempt < goAttempts && len(copies) > 0 && err != nil; attempt++ {
		err = b.buildWithCopies(ctx, executable, edition, files, trees, copies)
		if failure, refused := errors.AsType[*toolchain.BuildError](err); refused {
			for _, match := range goEditError.FindAllStringSubmatch(failure.Whole, -1) {
				number, _ := strconv.Atoi(match[1])
				delete(copies, number)
			}
		}
	}
	programs, confined := make([]program.Program, len(edits)), b.confined(folder, []string{executable}, "GOMAXPROCS=1")
	for i, edit := range edits {
		if _, built := copies[i]; built || edit.File == "" {
			programs[i] = RunFunc(func(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
				return confined.Run(ctx, fmt.Sprintf("%010d%010d%s", i, mend.Fuel(input), input), limit)
			})
		}
	}
	return programs, err
}

// copyOf returns false for an edit that is in no function, or that leaves the file unable to build for a reason which the copy would hide.
func copyOf(files *token.FileSet, tree *ast.File, text string, edit mend.Edit) (copied goCopy, ok bool) {
	if tree == nil {
		return copied, false
	}
	edited := edit.Apply(text)
	for _, imported := range tree.Imports {
		if use := filepath.Base(strings.Trim(imported.Path.Value, `"`)) + "."; strings.Contains(text, use) && !strings.Contains(edited, use) {
			return copied, false
		}
	}
	for _, declaration := range tree.Decls {
		function, isFunction := declaration.(*ast.FuncDecl)
		if !isFunction || function.Body == nil {
			continue
		}
		opens, closes := files.Position(function.Body.Lbrace).Line, files.Position(function.Body.Rbrace).Line
		if opens < edit.From && edit.To <= closes {
			body := strings.Join(strings.Split(edited, "\n")[opens:closes-1+len(edit.Lines)-(edit.To-edit.From)], "\n")
			_, err := parser.ParseExpr("func() {\n" + body + "\n}")
			return goCopy{files.Position(tree.Pos()).Filename, function, body}, err == nil
		}
	}
	return copied, false
}

func (b *Built) buildWithCopies(ctx context.Context, executable string, edition Edition, files *token.FileSet, trees map[string]*ast.File, copies map[int]goCopy) error {
	replaced := map[string]string{}
	for number, path := range slices.Sorted(maps.Keys(trees)) {
		text, offset := edition.fuelled[path], files.File(trees[path].Pos()).Offset
		insertions := map[int][]string{}
		if number == 0 {
			insertions[offset(trees[path].Name.End())] = []string{`; import mayflyedits "os"; import mayflydebug "runtime/debug"`}
			text += goSwitch
		}
		for _, i := range slices.Sorted(maps.Keys(copies)) {
			if c := copies[i]; c.path == path {
				call := fmt.Sprintf("func() {\n%s\n}(); return", c.code)
				if results := c.function.Type.Results; results != nil {
					call = fmt.Sprintf("return func() %s {\n%s\n}()", text[offset(results.Pos()):offset(results.End())], c.code)
				}
				at := offset(c.function.Body.Lbrace) + 1
				insertions[at] = append(insertions[at], fmt.Sprintf("\n//line mayfly-edit-%d.go:1\nif mayflyEdit == %[1]d { %s }\n//line unedited.go:1\n", i, call))
			}
		}
		for _, at := range slices.Backward(slices.Sorted(maps.Keys(insertions))) {
			text = text[:at] + strings.Join(insertions[at], "") + text[at:]
		}
		replaced[path] = filepath.Join(filepath.Dir(executable), strconv.Itoa(number)+".go")
		if err := disk.WriteFile(replaced[path], []byte(text)); err != nil {
			return err
		}
	}
	// These ask for every error, and for no optimisation.
	return rebuildGo(ctx, b, executable, replaced, "-gcflags=-e -N -l -dwarf=false", "-ldflags=-s -w")
}
