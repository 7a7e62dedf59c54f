package toolchain

import (
	_ "embed" // for the Python files
	"net/url"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
)

// interpret builds by running the interpreter's syntax check.
func interpret(checkFlag string) func(*builder) ([]string, error) {
	return func(b *builder) ([]string, error) {
		return []string{b.tool, b.Entry}, b.compile([]string{checkFlag, b.Entry})
	}
}

func buildLua(b *builder) ([]string, error) {
	const check = `local ok, why = loadfile(os.getenv("MAYFLY_ENTRY")) if not ok then io.stderr:write(why) os.exit(1) end`
	b.env = append(b.env, "MAYFLY_ENTRY="+filepath.Base(b.Entry))
	return []string{b.tool, b.Entry}, b.compile([]string{"-e", check})
}

// pythonNames puts python3 last on Windows, where it is often only a link to the Store.
// The numbered ones are for a program that is too new for the usual one.
func pythonNames() []string {
	if runtime.GOOS == "windows" {
		return []string{"py", "python", "python3"}
	}
	return []string{"python3", "python", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11", "python3.10"}
}

//go:embed check.py
var pythonCheck string

// buildPython runs the interpreter that the check reports, since a version manager's
// shim can take ten times as long to start.
func buildPython(b *builder) ([]string, error) {
	interpreter, err := b.run(b.dir, b.tool, "-I", "-S", "-B", "-c", pythonCheck, b.Entry)
	if !disk.IsFile(interpreter) {
		interpreter = b.tool
	}
	if module := b.pythonModule(); module != "" {
		b.env = append(b.env, "PYTHONPATH="+b.Root+string(filepath.ListSeparator)+b.dir)
		return []string{interpreter, "-B", "-m", module}, err
	}
	return []string{interpreter, "-B", b.Entry}, err
}

// PythonFork is the text of mayfly_fork.py.
//
//go:embed mayfly_fork.py
var PythonFork string

// pythonForker returns nil for a program in a package, or in another language.
func (b *builder) pythonForker(plain *process.Process) *process.Forker {
	if b.Language.Name != "python" || b.pythonModule() != "" {
		return nil
	}
	argv := []string{plain.Argv[0], "-B", "-c", PythonFork, b.Entry}
	if plain.Isolated() {
		argv = append(argv, "/", "/dev") // there a plain run finds no file of an earlier one
	}
	server := b.process(argv, b.scratch, sandbox.View{})
	server.InMemory = plain.InMemory
	return &process.Forker{Server: server}
}

// pythonModule returns a name such as "app.main" for a Python program that lies in a package under its Root.
func (b *builder) pythonModule() string {
	if b.Language.Name != "python" || b.Root == "" || b.Root == b.dir {
		return ""
	}
	return strings.ReplaceAll(strings.TrimSuffix(disk.Relative(b.Root, b.Entry), filepath.Ext(b.Entry)), "/", ".")
}

// load runs the program with no input, only to see whether it is refused for its syntax.
func (b *builder) load(argv []string, syntaxError *regexp.Regexp) error {
	seen, err := b.process(argv, b.scratch, sandbox.View{}).Run(b.ctx, "", program.DefaultTimeout)
	message := syntaxError.FindString(seen.Stderr)
	if message == "" {
		return err
	}
	place, rest, _ := strings.Cut(message, "\n")
	if address, err := url.Parse(place); err == nil && address.Scheme == "file" {
		place = address.Path
	}
	return b.failure(place + "\n" + rest)
}
