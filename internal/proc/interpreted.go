package proc

import (
	_ "embed" // for the Python checker
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grade"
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
func pythonNames() []string {
	if runtime.GOOS == "windows" {
		return []string{"py", "python", "python3"}
	}
	return []string{"python3", "python"}
}

//go:embed check.py
var pythonCheck string

// buildPython runs the interpreter that the check reports, since a version manager's
// shim can take ten times as long to start.
func buildPython(b *builder) ([]string, error) {
	interpreter, err := b.run(b.dir, b.tool, "-I", "-S", "-B", "-c", pythonCheck, b.Entry)
	if !isFile(interpreter) {
		interpreter = b.tool
	}
	return []string{interpreter, "-B", b.Entry}, err
}

var (
	nodeMain        = regexp.MustCompile(`\bstdin\b|readFileSync\(\s*0|\breadline\b`)
	relativeImport  = regexp.MustCompile(`['"]\.\.?/`)
	nodeSyntaxError = regexp.MustCompile(`(?m)^.+\.[cm]?js:\d+\r?\n.*\n.*\n\s*SyntaxError: .*`)
	tsxSyntaxError  = regexp.MustCompile(`(?m)^.+:\d+:\d+: ERROR: .*`)
	nodeStack       = regexp.MustCompile(`(?m)^(    at .*|Node\.js v.*)\n?`)
	// The parser's codes. Higher ones are about types, or about options such as the kind of module.
	typeScriptSyntaxError = regexp.MustCompile(`(?m)^.*error TS1(0\d\d|1[0-8]\d|434|435):.*$`)
)

func buildJavaScript(b *builder) ([]string, error) {
	argv := []string{b.tool, b.Entry}
	err := b.compile([]string{"--check", b.Entry})
	if failure, ok := errors.AsType[*BuildError](err); ok {
		return nil, b.failure(nodeStack.ReplaceAllString(failure.Message, ""))
	}
	source := readSource(b.Entry)
	if err != nil || !relativeImport.MatchString(source) && !strings.Contains(source, "import") {
		return argv, err
	}
	// --check follows no imports, and passes any .js file that looks like a module. Loading does neither.
	return argv, b.load(argv, nodeSyntaxError)
}

func buildTsx(b *builder) ([]string, error) {
	argv := []string{b.tool, b.Entry}
	return argv, b.load(argv, tsxSyntaxError)
}

// load runs the program with no input, only to see whether it is refused for its syntax.
func (b *builder) load(argv []string, syntaxError *regexp.Regexp) error {
	seen, err := (&Process{argv: argv, env: b.env, dir: b.scratch, fresh: true}).Run(b.ctx, "", grade.DefaultTimeout)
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

// buildTypeScript lets errors of type pass, as tsx and Node do: without @types/node, every program has some.
func buildTypeScript(b *builder) ([]string, error) {
	out := filepath.Join(b.scratch, "js")
	root := filepath.VolumeName(b.Entry) + string(filepath.Separator)
	messages, err := b.run(b.scratch, b.tool, "--outDir", out, "--rootDir", root, "--pretty", "false",
		"--target", "es2022", "--module", "commonjs", "--esModuleInterop", "--skipLibCheck", b.Entry)
	if _, failed := errors.AsType[*BuildError](err); err != nil && !failed {
		return nil, err
	}
	if lines := typeScriptSyntaxError.FindAllString(messages, -1); len(lines) > 0 {
		fromScratch, _ := filepath.Rel(b.scratch, b.dir) // how tsc spells the learner's folder
		return nil, b.failure(strings.ReplaceAll(strings.Join(lines, "\n"), filepath.ToSlash(fromScratch)+"/", ""))
	}
	compiled := filepath.Join(out, strings.TrimSuffix(strings.TrimPrefix(b.Entry, root), "ts")+"js")
	if !isFile(compiled) {
		return nil, b.failure(messages, "tsc wrote no JavaScript.")
	}
	b.env = append(b.env, "NODE_PATH="+filepath.Join(b.dir, "node_modules"))
	return []string{b.runtime, compiled}, os.WriteFile(filepath.Join(out, "package.json"), []byte(`{"type": "commonjs"}`), 0o644)
}
