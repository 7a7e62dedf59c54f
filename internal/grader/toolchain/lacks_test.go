//go:build unix

package toolchain_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// bothWays runs a test on an entry point in a class's folder, plainly and isolated.
func bothWays(t *testing.T, class, entry string, test func(*testing.T, toolchain.Source)) {
	t.Run(entry, func(t *testing.T) {
		t.Parallel()
		projects.NeedToolchain(t, entry)
		test(t, toolchain.Source{Entry: filepath.Join(class, entry)})
	})
	t.Run(entry+"/isolated", func(t *testing.T) {
		t.Parallel()
		projects.NeedToolchain(t, entry)
		testenv.NeedIsolation(t)
		test(t, projects.Isolated(t, class, entry))
	})
}

func TestWhatTheMachineLacks(t *testing.T) {
	testenv.Slow(t)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) }))
	t.Cleanup(proxy.Close)
	t.Setenv("GOPROXY", proxy.URL)
	t.Setenv("GOSUMDB", "off")
	t.Setenv("CARGO_NET_OFFLINE", "true")
	archive, err := txtar.ParseFile("testdata/lacks.txtar")
	if err != nil {
		t.Fatal(err)
	}
	class, entry := unpack(t, string(txtar.Format(archive))), ""
	for _, file := range archive.Files {
		if entry == "" {
			entry = file.Name
		} else if filepath.Base(file.Name) == "want" {
			kind, text, _ := strings.Cut(strings.TrimSpace(string(file.Data)), ": ")
			bothWays(t, class, entry, func(t *testing.T, source toolchain.Source) { projects.WantOutcome(t, source, kind, text) })
			entry = ""
		}
	}
}

// The messages are those of Python 3.8 and 3.11, Node 14, Java 11, Cargo 1.75, CMake and uv.
func TestMessagesOfOlderTools(t *testing.T) {
	dir := unpack(t, "-- main.py --\nclass Node:\n    next: Node\n")
	for output, need := range map[string]string{
		"    x: dict[str, str] = {}\nTypeError: 'type' object is not subscriptable":       "Python 3.9",
		"    match words:\n          ^\nSyntaxError: invalid syntax":                      "Python 3.10",
		"TypeError: unsupported operand type(s) for |: 'type' and 'NoneType'":             "Python 3.10",
		"    print(f\"{d[\"a\"]}\")\n         ^\nSyntaxError: f-string: unmatched '['":    "Python 3.12",
		"    print(f\"{d[\"a\"]}\")\n         ^\nSyntaxError: invalid syntax":             "Python 3.12",
		"    def f[T](x): pass\n         ^\nSyntaxError: expected '('":                    "Python 3.12",
		"    next: Node\n          ^^^^\nNameError: name 'Node' is not defined":           "Python 3.14",
		"TypeError: keys.toSorted is not a function\n\nNode.js v18.20.5":                  "a newer Node",
		"SyntaxError: Unexpected token '??='":                                             "a newer Node",
		"Main.java:1: error: class, interface, or enum expected\nrecord Entry(int at) {}": "a newer Java",
		"  feature `edition2024` is required":                                             "a newer Rust",
		"  lock file version `4` was found, but this version of Cargo does not":           "a newer Rust",
		"  Could not find toolchain file:\n\n   \"/scripts/buildsystems/vcpkg.cmake\"":    "vcpkg",
		"error: No interpreter found for Python 3.14 in managed installations":            "the Python that its project pins",

		"Main.java:4: error: ';' expected\n case \"GET\" -> get()":              "",
		"TypeError: keys.toSorted is not a function\n\nNode.js v22.1.0":         "",
		"    next: Optional\nNameError: name 'Optional' is not defined":         "",
		"    match words\n               ^\nSyntaxError: invalid syntax":        "",
		"    print(f\"{a\")\n          ^\nSyntaxError: f-string: expecting '}'": "",
		"    n = int[word]\nTypeError: 'type' object is not subscriptable":      "",
	} {
		_, err := toolchain.Command([]string{"sh", "-c", `printf '%s\n' "$0" >&2; exit 1`, output}, dir).Run(t.Context(), "", time.Minute)
		if lack, found := errors.AsType[*toolchain.LackError](err); found != (need != "") || found && !strings.HasPrefix(lack.Need, need) {
			t.Errorf("want a need of %q for:\n%s\ngot %v", need, output, err)
		}
	}
}

func TestANewerPythonIsFound(t *testing.T) {
	projects.NeedToolchain(t, "main.py")
	t.Setenv("PATH", tools(t, map[string]string{
		"python3":    `printf '    match words:\n          ^\nSyntaxError: invalid syntax\n' >&2; exit 1`,
		"python3.12": `exec python3 "$@"`,
	}))
	projects.WantOutcome(t, save(t, t.TempDir(), "main.py", "print('fine')"), "printed", "fine")
}

func TestAFreshCrateBuildsWithAnOlderCargo(t *testing.T) {
	projects.NeedToolchain(t, "main.rs")
	testenv.Need(t, "cargo", "apt-get install cargo")
	t.Setenv("PATH", tools(t, map[string]string{"rustc": `exec rustc "$@"`, "cargo": `
		grep -q 2024 Cargo.toml && { echo 'feature "edition2024" is required' >&2; exit 1; }
		grep -q 'version = 4' Cargo.lock && { echo 'lock file version "4" was found' >&2; exit 1; }
		exec cargo "$@"`}))
	dir := unpack(t, `
-- Cargo.toml --
[package]
name = "store"
version = "0.1.0"
edition = "2024"
-- Cargo.lock --
version = 4

[[package]]
name = "store"
version = "0.1.0"
-- src/lib.rs --
pub const WORD: &str = "fine";
`)
	const prints = `println!("{}", store::WORD);`
	projects.WantOutcome(t, save(t, dir, "src/main.rs", "fn main() { "+prints+" }"), "printed", "fine")
	// Under the older edition, this would deadlock.
	const locks = `let m = std::sync::Mutex::new(None::<u8>); if let Some(_) = *m.lock().unwrap() {} else { drop(m.lock()); }`
	projects.WantOutcome(t, save(t, dir, "src/main.rs", "fn main() { "+locks+prints+" }"), "machine", "a newer Rust")
}

func TestScriptsWithCRLF(t *testing.T) {
	const script = "#!/usr/bin/env bash\r\nset -e\r\n\r\nif true; then\r\n  echo \"$(basename \"$0\") $1.\"\r\nfi\r\n"
	class := unpack(t, "-- one/main.sh --\n-- two/main.sh --\n. ./word.sh\necho \"$word.\"\n")
	path := save(t, class, "one/main.sh", script).Entry
	save(t, class, "two/word.sh", "word=fine\r\n")
	if err := os.Chmod(path, 0o755); err != nil {
		t.Fatal(err)
	}
	for _, argv := range [][]string{{path, "x"}, {"sh", "-e", path, "x"}} {
		if seen, err := toolchain.Command(argv, "").Run(t.Context(), "", time.Minute); err != nil || seen.Stdout != "main.sh x.\n" {
			t.Errorf("%v: got %+v, %v", argv, seen, err)
		}
	}
	bothWays(t, class, "one/main.sh", func(t *testing.T, source toolchain.Source) { projects.WantOutcome(t, source, "printed", "main.sh .\n") })
	bothWays(t, class, "two/main.sh", func(t *testing.T, source toolchain.Source) { projects.WantOutcome(t, source, "printed", "fine.\n") })
}

func TestARecordIsNotBlamedOnAJavacThatHasNone(t *testing.T) {
	projects.NeedToolchain(t, "Main.java")
	t.Setenv("PATH", tools(t, map[string]string{
		"java": `exec java "$@"`, "javac": `[ "$1" = -version ] && echo javac 11.0.2 || { echo "Main.java:3: error: ';' expected" >&2; exit 1; }`,
	}))
	source := "class Main {\n  record Entry(int at) {\n    int twice() { return 2 * at; }\n  }\n}\n"
	projects.WantOutcome(t, save(t, t.TempDir(), "Main.java", source), "machine", "a newer Java")
}
