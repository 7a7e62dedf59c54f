// Package testenv finds what tests need from outside Go: programs, built files and recorded cases.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// announced holds the lines printed so far, so that a package prints each only once.
var announced sync.Map

// Need returns the path of a program on PATH. Without it, the test ends as in Missing.
func Need(tb testing.TB, program, howToGet string) string {
	tb.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		Missing(tb, program, howToGet)
	}
	return path
}

// NeedFile returns the absolute path of a file that a build or install step leaves under Root.
// Without it, the test ends as in Missing.
func NeedFile(tb testing.TB, name, howToGet string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, name, howToGet)
	}
	return path
}

// Missing skips the test with one line on how to get what it lacks. With MAYFLY_NO_SKIP=1 it fails the test.
func Missing(tb testing.TB, what, howToGet string) {
	tb.Helper()
	line := fmt.Sprintf("%s not found; to get it: %s", what, howToGet)
	if os.Getenv("MAYFLY_NO_SKIP") == "1" {
		tb.Fatal(line)
	}
	if _, repeated := announced.LoadOrStore(line, true); !repeated {
		announce("skipping tests: " + line)
	}
	tb.Skip(line)
}

// All reports whether the slow tests are wanted too, as under `make test-all`.
func All() bool { return os.Getenv("MAYFLY_TEST_ALL") == "1" }

// Slow skips a test unless All.
func Slow(tb testing.TB) {
	tb.Helper()
	if !All() {
		tb.Skip("slow: make test-all runs it")
	}
}

// Many returns how many rounds of a costly test to make: all of them if All, and otherwise a fifth.
func Many(all int) int {
	if All() {
		return all
	}
	return all / 5
}

// announce appends to the file that MAYFLY_SKIP_LOG names, which `make test` prints at its end:
// go test itself hides the output of a package that passes.
func announce(line string) {
	log, err := os.OpenFile(os.Getenv("MAYFLY_SKIP_LOG"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	if err != nil {
		fmt.Fprintln(os.Stderr, line)
		return
	}
	defer log.Close()
	fmt.Fprintln(log, line)
}

// Root returns the folder that holds the module's go.mod.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			tb.Fatal("no go.mod above the working directory")
		}
		dir = parent
	}
}
