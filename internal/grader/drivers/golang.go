package drivers

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// A Go cache is built as a main package, from copies of just the files that it needs. So unexported names can be
// called, and the rest of an application neither has to build nor gets to run its init functions.
var goKit = &kit{Language: cache.Go, outline: outlineGo, write: writeGo, test: goTest}

// goFile is a source, with what LeetCode would have put before it.
type goFile struct {
	path, text string
	tree       *ast.File
}

var (
	packageClause = regexp.MustCompile(`(?m)^package\s+\w+`)
	mainFunction  = regexp.MustCompile(`(?m)^func main\(`)
	modulePath    = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
	plainFileName = regexp.MustCompile(`^[a-zA-Z0-9][\w-]*\.go$`)
	// givenImports are those that a solution on LeetCode may use without naming them.
	givenImports = map[string]string{"list": "container/list", "heap": "container/heap", "fmt": "fmt", "math": "math", "sort": "sort", "sync": "sync", "time": "time", "slices": "slices"}
)

func readGo(path string) (*goFile, error) {
	f := &goFile{path: path, text: disk.ReadSource(path)}
	if !packageClause.MatchString(f.text) {
		f.text = "package main; " + f.text
	}
	var err error
	if f.tree, err = parser.ParseFile(token.NewFileSet(), filepath.Base(path), f.text, 0); err != nil {
		return nil, &toolchain.BuildError{Message: err.Error()}
	}
	return f, nil
}

// declares returns the names that a file declares, and the types that it gives methods.
func (f *goFile) declares() (names, receivers []string) {
	for _, declaration := range f.tree.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && function.Recv != nil {
			receivers = append(receivers, typeName(function.Recv.List[0].Type))
		}
	}
	for name := range f.tree.Scope.Objects { // without types, the parser's own scopes are exact enough
		if name != "main" {
			names = append(names, name)
		}
	}
	return names, receivers
}

func (f *goFile) needs(name string) bool {
	return slices.ContainsFunc(f.tree.Unresolved, func(used *ast.Ident) bool { return used.Name == name })
}

// goFiles returns the entry, and the files of its package that it needs.
func (s *staging) goFiles() ([]*goFile, error) {
	entry, err := readGo(s.Entry)
	if err != nil {
		return nil, err
	}
	s.packageName = entry.tree.Name.Name
	others := slices.DeleteFunc(s.goPackage(filepath.Dir(s.Entry)), func(f *goFile) bool { return f.path == s.Entry || f.tree.Name.Name != s.packageName })
	files := []*goFile{entry}
	declared, _ := entry.declares()
	isDeclared := func(name string) bool { return slices.Contains(declared, name) }
	isNeeded := func(other *goFile) bool {
		names, receivers := other.declares()
		// A folder of exercises declares the same names again and again.
		return !slices.ContainsFunc(names, isDeclared) && (slices.ContainsFunc(receivers, isDeclared) ||
			slices.ContainsFunc(files, func(f *goFile) bool { return slices.ContainsFunc(names, f.needs) }))
	}
	for i := slices.IndexFunc(others, isNeeded); i >= 0; i = slices.IndexFunc(others, isNeeded) {
		names, _ := others[i].declares()
		files, declared, others = append(files, others[i]), append(declared, names...), slices.Delete(others, i, i+1)
	}
	return files, nil
}

// goPackage returns the files in a folder that go would build, less those that do not parse.
func (s *staging) goPackage(dir string) (files []*goFile) {
	entries, _ := os.ReadDir(dir) // the compiler says what is missed
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") || !s.MayRead(path) {
			continue
		}
		if built, _ := build.Default.MatchFile(dir, entry.Name()); built {
			if f, err := readGo(path); err == nil {
				files = append(files, f)
			}
		}
	}
	return files
}

func writeGo(s *staging, table cache.Table) (toolchain.Driver, error) {
	files, err := s.goFiles()
	if err != nil {
		return toolchain.Driver{}, err
	}
	folder, err := s.copyGoModule(files)
	for i, f := range files {
		name := filepath.Base(f.path)
		if !plainFileName.MatchString(name) || strings.HasSuffix(name, "_test.go") {
			name = fmt.Sprintf("cache%d.go", i)
		}
		err = cmp.Or(err, s.copy(f.path, filepath.Join(folder, name), f.asMain()))
	}
	text, fillErr := fill("driver.go", table)
	entry := filepath.Join(s.Dir, folder, "mayflydriver.go")
	return toolchain.Driver{Entry: entry}, cmp.Or(err, fillErr, disk.WriteFile(entry, []byte(text)))
}

func (f *goFile) asMain() string {
	clauses := []string{"package main"}
	for _, name := range slices.Sorted(maps.Keys(givenImports)) {
		if len(f.tree.Imports) == 0 && f.needs(name) && strings.Contains(f.text, name+".") {
			clauses = append(clauses, "import "+strconv.Quote(givenImports[name]))
		}
	}
	at := packageClause.FindStringIndex(f.text)
	return f.text[:at[0]] + strings.Join(clauses, "; ") + mainFunction.ReplaceAllString(f.text[at[1]:], "func mayflyMain(")
}

// copyGoModule copies the go.mod, and the packages of its module, that some files need. It returns their folder within the module.
func (s *staging) copyGoModule(files []*goFile) (folder string, err error) {
	root := filepath.Dir(s.Entry)
	for !disk.IsFile(filepath.Join(root, "go.mod")) && root != filepath.Dir(root) {
		root = filepath.Dir(root)
	}
	module := modulePath.FindStringSubmatch(disk.ReadSource(filepath.Join(root, "go.mod")))
	if module == nil || !s.MayRead(filepath.Join(root, "go.mod")) {
		return "", nil
	}
	copied, needsModule := map[string]bool{}, false
	for files = slices.Clone(files); len(files) > 0; files = files[1:] {
		for _, spec := range files[0].tree.Imports {
			path := strings.Trim(spec.Path.Value, "\"`")
			first, _, _ := strings.Cut(path, "/")
			within, isOwn := strings.CutPrefix(path+"/", module[1]+"/")
			if needsModule = needsModule || isOwn || strings.Contains(first, "."); !isOwn || copied[within] || !filepath.IsLocal(within+".") {
				continue
			}
			copied[within] = true
			for _, f := range s.goPackage(filepath.Join(root, within)) {
				files, err = append(files, f), cmp.Or(err, s.copy(f.path, disk.Relative(root, f.path), f.text))
			}
		}
	}
	if !needsModule {
		return "", err
	}
	for _, name := range []string{"go.mod", "go.sum"} {
		if path := filepath.Join(root, name); disk.IsFile(path) && s.MayRead(path) {
			err = cmp.Or(err, disk.CopyFile(path, filepath.Join(s.Dir, name)))
		}
	}
	// It stands below the package's own folder, from where it may import what that may.
	return filepath.Join(disk.Relative(root, filepath.Dir(s.Entry)), "mayfly"), err
}

func goTest(t *savedTest) string {
	t.template = "test.go"
	return t.Name + "_test.go"
}
