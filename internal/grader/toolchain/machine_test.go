//go:build unix

package toolchain_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

const machineSources = `
-- main.py --
print("fine")
-- broken.py --
print(
-- main.c --
#include <stdio.h>
int main(void) { puts("fine"); }
-- quotes.c --
int main(void) { return "out of memory" "No space left on device" }
-- big/main.c --
char table[8 << 20] = {1};
int main(void) { return table[1]; }
-- Main.java --
class Main { public static void main(String[] args) { System.out.println("fine"); } }
-- main.ts --
console.log("fine");
-- crate/src/main.rs --
fn main() { println!("fine"); }
-- crate/Cargo.toml --
[package]
name = "store"
version = "0.1.0"
`

// tools returns a new folder of shell scripts, by name. Each runs with the test's original PATH.
func tools(t *testing.T, scripts map[string]string) string {
	dir := t.TempDir()
	for name, script := range scripts {
		text := "#!/bin/sh\nPATH='" + os.Getenv("PATH") + "'\n" + script + "\n"
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestWhoseFault(t *testing.T) {
	if testing.Short() {
		t.Skip("runs compilers")
	}
	for tool, debian := range map[string]string{"python3": "python3", "gcc": "gcc", "javac": "default-jdk-headless", "rustc": "rustc", "node": "nodejs"} {
		testenv.Need(t, tool, "apt-get install "+debian)
	}
	type folder = map[string]string
	const (
		stub                = "echo 'Install me from the Store' >&2; exit 49"
		python, gcc         = `exec python3 "$@"`, `exec gcc "$@"`
		javac, java         = `exec javac "$@"`, `exec java "$@"`
		killedPart          = "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1"
		onlyForTheRealBuild = `case "$*" in *sample*) exec gcc "$@";; esac; `
	)
	sources := unpack(t, machineSources)
	for _, c := range []struct {
		name, entry string
		path        []folder
		kind, text  string
	}{
		{"a stub", "main.py", []folder{{"python3": stub}}, "machine", "Install me"},
		{"a silent stub", "main.py", []folder{{"python3": "exit 0"}}, "machine", "printed nothing"},
		{"a stub before another name", "main.py", []folder{{"python3": stub, "python": python}}, "printed", "fine"},
		{"a stub before the same name", "main.py", []folder{{"python3": stub}, {"python3": python}}, "printed", "fine"},
		{"a stub and a broken source", "broken.py", []folder{{"python3": stub, "python": python}}, "learner", "SyntaxError"},
		{"a stub before gcc", "main.c", []folder{{"cc": stub, "gcc": gcc}}, "printed", "fine"},
		{"stubs before a JDK", "Main.java", []folder{{"javac": stub, "java": stub}, {"javac": javac, "java": java}}, "printed", "fine"},
		{"a stub for the runtime", "Main.java", []folder{{"javac": javac, "java": stub}}, "machine", "Install me"},
		{"a stub for tsc", "main.ts", []folder{{"tsc": stub, "node": `exec node "$@"`}}, "machine", "tsc"},
		{"a stub for cargo", "crate/src/main.rs", []folder{{"rustc": `exec rustc "$@"`, "cargo": stub}}, "machine", "Install me"},
		{"a killed compiler", "main.c", []folder{{"cc": onlyForTheRealBuild + "kill -KILL $$"}}, "machine", "killed"},
		{"a killed part of one", "main.c", []folder{{"cc": onlyForTheRealBuild + killedPart}}, "machine", "cc1"},
		{"a source that quotes such faults", "quotes.c", []folder{{"cc": gcc}}, "learner", "out of memory"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var path []string
			for _, scripts := range c.path {
				path = append(path, tools(t, scripts))
			}
			t.Setenv("PATH", strings.Join(path, ":"))
			projects.WantOutcome(t, toolchain.Source{Entry: filepath.Join(sources, c.entry)}, c.kind, c.text)
		})
	}
}

// TestSmallDisk runs itself again with a disk of 2 MiB, in a mount namespace of its own.
func TestSmallDisk(t *testing.T) {
	testenv.Need(t, "gcc", "apt-get install gcc")
	testenv.Need(t, "python3", "apt-get install python3")
	disk := os.Getenv("MAYFLY_SMALL_DISK")
	if disk == "" {
		mount := func(argv ...string) ([]byte, error) {
			const script = `mount -t tmpfs -o size=2m none "$MAYFLY_SMALL_DISK" && exec "$@"`
			cmd := exec.Command("unshare", append([]string{"--map-root-user", "--mount", "sh", "-c", script, "sh"}, argv...)...)
			cmd.Env = append(os.Environ(), "MAYFLY_SMALL_DISK="+t.TempDir())
			return cmd.CombinedOutput()
		}
		if printed, err := mount("true"); err != nil {
			t.Skipf("cannot mount a disk: %v: %s", err, printed)
		}
		if printed, err := mount(os.Args[0], "-test.run=^TestSmallDisk$"); err != nil {
			t.Fatalf("%v: %s", err, printed)
		}
		return
	}

	sources := unpack(t, machineSources)
	source := func(name string) toolchain.Source { return toolchain.Source{Entry: filepath.Join(sources, name)} }
	foreign := tools(t, map[string]string{"cc": `gcc "$@" 2>/dev/null || { echo 'Kein Platz' >&2; exit 1; }`})
	t.Setenv("TMPDIR", disk)
	projects.WantOutcome(t, source("main.c"), "printed", "fine")
	projects.WantOutcome(t, source("broken.py"), "learner", "SyntaxError")
	projects.WantOutcome(t, source("big/main.c"), "machine", "disk")
	t.Setenv("PATH", foreign)
	projects.WantOutcome(t, source("big/main.c"), "machine", "too little room")

	if err := os.WriteFile(filepath.Join(disk, "filler"), make([]byte, 2<<20), 0o644); err != nil {
		t.Fatal(err)
	}
	projects.WantOutcome(t, source("main.c"), "machine", "no space left")
}
