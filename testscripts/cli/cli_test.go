// Package cli_test tests the mayfly command from outside, as its users and their scripts see it.
package cli_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/mayfly-kv/mayfly/internal/app/cli"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"mayfly": func() { os.Exit(cli.Main("v0.0.0-test")) }})
}

// realPython finds the interpreter behind a version manager's shim, which is slow and needs the real HOME.
var realPython = sync.OnceValue(func() string {
	path, _ := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	return string(path)
})

// environment is what each command under test runs with. Its temporary and cache folders are the test's own.
func environment(t *testing.T) []string {
	t.Helper()
	if testing.Short() {
		t.Skip("runs real programs")
	}
	testenv.Need(t, "python3", "apt-get install python3")
	tools := t.TempDir()
	if err := os.Symlink(realPython(), filepath.Join(tools, "python3")); err != nil {
		t.Fatal(err)
	}
	return []string{
		"PATH=" + tools + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"SOLUTIONS=" + filepath.Join(testenv.Root(t), "examples", "solutions"),
		"XDG_CACHE_HOME=" + t.TempDir(),
		"TMPDIR=" + t.TempDir(),
		"TERM=xterm",
		"MAYFLY_TIMEOUT=1m", // a busy machine must not fail a correct program
	}
}

func runScripts(t *testing.T, dir string, extra ...string) {
	env := append(environment(t), extra...)
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(e *testscript.Env) error {
			temp := e.Getenv("TMPDIR")
			e.Vars = append(e.Vars, env...)
			e.Setenv("TMPDIR", temp)
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "isolates":
				return testenv.CanIsolate(), nil
			case "all":
				return testenv.All(), nil
			}
			return false, errors.New("unknown condition")
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "field": field, "bytes": writeBytes, "holds": holds,
		},
	})
}

func TestScripts(t *testing.T) { runScripts(t, "scripts") }

func TestRecordedCases(t *testing.T) { runScripts(t, "recorded", "CASES="+testenv.CasesDir(t)) }

// status N COMMAND... runs a command, which must exit with status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// field PATH PATTERN matches the whole of one value, such as findings.0.kind, in the JSON on standard output.
func field(ts *testscript.TestScript, negated bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	for step := range strings.SplitSeq(args[0], ".") {
		index, _ := strconv.Atoi(step)
		if list, ok := value.([]any); ok && index < len(list) {
			value = list[index]
		} else if object, ok := value.(map[string]any); ok {
			value = object[step]
		} else {
			ts.Fatalf("there is no %s", args[0])
		}
	}
	if regexp.MustCompile(`(?s)^(`+args[1]+`)$`).MatchString(fmt.Sprint(value)) == negated {
		ts.Fatalf("%s is %q", args[0], fmt.Sprint(value))
	}
}

// bytes FILE TEXT writes a file from text with Go's escapes, since archives cannot be trusted with a CR.
func writeBytes(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + strings.ReplaceAll(args[1], `"`, `\"`) + `"`)
	ts.Check(err)
	ts.Check(os.MkdirAll(filepath.Dir(ts.MkAbs(args[0])), 0o755))
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o644))
}

// holds DIR NAME... demands that a folder holds exactly these names.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	entries, err := os.ReadDir(ts.MkAbs(args[0]))
	ts.Check(err)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	if got := strings.Join(names, " "); got != strings.Join(args[1:], " ") {
		ts.Fatalf("%s holds: %s", args[0], got)
	}
}

// mayfly prepares the command for a test that needs more than a script can do.
func mayfly(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "mayfly", args...)
	cmd.Env = environment(t)
	return cmd
}

func solution(t *testing.T, name string) string {
	t.Helper()
	return read(t, filepath.Join(testenv.Root(t), "examples", "solutions", name))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}
