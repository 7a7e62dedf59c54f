package record

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// goLogger ends each instrumented file. Its names bear the file's number, and it logs a place as four bytes.
const goLogger = `

var mayflyLog%[1]d, _ = mayflyos.OpenFile(mayflyos.Getenv("MAYFLY_LOG"), mayflyos.O_WRONLY|mayflyos.O_APPEND|mayflyos.O_CREATE, 0o600)
var mayflyCounts%[1]d [%[3]d]int

func mayflyHit%[1]d(place int) {
	if count := &mayflyCounts%[1]d[place-%[2]d]; *count < %[4]d {
		*count++
		mayflyLog%[1]d.Write([]byte{byte(place), byte(place >> 8), byte(place >> 16), 0})
	}
}
`

// instrumentGo builds the program with a call before each statement, through an overlay.
// `go build -cover` would do less: it gives no order, and saves nothing after a panic or a hang.
func instrumentGo(ctx context.Context, b *Built) (*instrumented, error) {
	var places []trace.Place
	replaced := map[string]string{}
	for number, path := range b.ReadableFiles() {
		isTest := path != b.Source.Entry && strings.HasSuffix(path, "_test.go")
		if toolchain.LanguageOf(path) != b.Source.Language || isTest || replaced[path] != "" {
			continue
		}
		file := goFile{path: path, number: number, places: places}
		code, ok := file.instrument(disk.ReadSource(path))
		if !ok {
			continue // the program built, so this file is no part of it
		}
		places, replaced[path] = file.places, filepath.Join(b.folder, strconv.Itoa(number)+".go")
		if err := os.WriteFile(replaced[path], []byte(code), 0o644); err != nil {
			return nil, err
		}
	}
	if err := rebuildGo(ctx, b, b.executable(), replaced); err != nil {
		return nil, err
	}
	recorder := folderRecorder{
		command: func(folder string, _ time.Duration, _ trace.Options) (argv, env []string) {
			return []string{b.executable()}, []string{"MAYFLY_LOG=" + filepath.Join(folder, logName)}
		},
		read: func(_ context.Context, folder string, seen program.Observation) (trace.Run, error) {
			run := trace.Run{Seen: seen, Places: slices.Clone(places)}
			hits, err := os.ReadFile(filepath.Join(folder, logName))
			for ; len(hits) >= 4; hits = hits[4:] {
				run.Hits = append(run.Hits, int(binary.LittleEndian.Uint32(hits)))
			}
			return run, err
		},
		logsAtOnce: true,
	}
	return &instrumented{b.recordFirst(recorder, 0), recorder}, nil
}

// rebuildGo repeats the build with some files replaced. That build may itself have renamed files through an overlay.
func rebuildGo(ctx context.Context, b *Built, executable string, replaced map[string]string, flags ...string) error {
	args := slices.Insert(b.CompilerArgs(executable), 1, flags...)
	if i := slices.Index(args, "-overlay"); i >= 0 {
		var renames struct{ Replace map[string]string }
		if err := json.Unmarshal([]byte(disk.ReadSource(args[i+1])), &renames); err != nil {
			return err
		}
		instrumented := maps.Clone(replaced)
		for name, path := range renames.Replace {
			replaced[name] = cmp.Or(instrumented[path], path)
		}
		args = slices.Delete(args, i, i+2)
	}
	overlay := filepath.Join(filepath.Dir(executable), "overlay.json")
	content, _ := json.Marshal(map[string]any{"Replace": replaced}) // strings always encode
	if err := os.WriteFile(overlay, content, 0o644); err != nil {
		return err
	}
	_, err := b.RunTool(ctx, "", slices.Insert(args, 1, "-overlay", overlay)...)
	return err
}

// goFile is a file that is being instrumented. Its lines keep their numbers, for the sake of a panic's frames.
type goFile struct {
	path   string
	number int
	// places are those of all the files so far.
	places     []trace.Place
	positions  *token.File
	function   string
	insertions map[int]string // by offset
}

func (f *goFile) instrument(source string) (code string, ok bool) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, f.path, source, parser.SkipObjectResolution)
	if err != nil {
		return "", false
	}
	first := len(f.places)
	f.positions, f.insertions = files.File(tree.Pos()), map[int]string{}
	f.insert(tree.Name.End(), `; import mayflyos "os"`)
	for _, declaration := range tree.Decls {
		f.function = goFunctionName(declaration)
		ast.Inspect(declaration, f.visit)
	}
	var out strings.Builder
	fmt.Fprintf(&out, "//line %s:1\n", f.path) // the build may know the file by another name
	for offset := range len(source) {
		out.WriteString(f.insertions[offset])
		out.WriteByte(source[offset])
	}
	out.WriteString(f.insertions[len(source)])
	fmt.Fprintf(&out, goLogger, f.number, first, len(f.places)-first, trace.MaxHits)
	return out.String(), true
}

func (f *goFile) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.BlockStmt:
		f.hitEach(node.List)
	case *ast.CaseClause:
		f.hit(node.Colon+1, node)
		f.hitEach(node.Body)
	case *ast.CommClause:
		f.hit(node.Colon+1, node)
		f.hitEach(node.Body)
	case *ast.ForStmt:
		f.hit(node.Body.Lbrace+1, node)
	case *ast.RangeStmt:
		f.hit(node.Body.Lbrace+1, node)
	case *ast.IfStmt:
		if next, chained := node.Else.(*ast.IfStmt); chained {
			f.insert(next.Pos(), "{")
			f.hit(next.Pos(), next)
			f.insert(next.End(), "}")
		}
	}
	return true
}

func (f *goFile) hitEach(statements []ast.Stmt) {
	for _, statement := range statements {
		switch statement.(type) {
		case *ast.CaseClause, *ast.CommClause, *ast.EmptyStmt:
		default:
			f.hit(statement.Pos(), statement)
		}
	}
}

// hit inserts a call that logs the node's line.
func (f *goFile) hit(at token.Pos, node ast.Node) {
	f.insert(at, fmt.Sprintf("mayflyHit%d(%d);", f.number, len(f.places)))
	f.places = append(f.places, trace.Place{File: f.path, Line: f.positions.Line(node.Pos()), Function: f.function})
}

func (f *goFile) insert(at token.Pos, text string) { f.insertions[f.positions.Offset(at)] += text }

// goFunctionName returns a name such as "Store.Get", or nothing for a declaration of another kind.
func goFunctionName(declaration ast.Decl) string {
	function, ok := declaration.(*ast.FuncDecl)
	if !ok {
		return ""
	}
	if function.Recv != nil && len(function.Recv.List) > 0 {
		for node := range ast.Preorder(function.Recv.List[0].Type) {
			if receiver, ok := node.(*ast.Ident); ok {
				return receiver.Name + "." + function.Name.Name
			}
		}
	}
	return function.Name.Name
}
