package toolchain_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// submissions each print 42.
const submissions = `
-- required/main.js --
sloppy = require("../shared/answer");
console.log(sloppy);
-- shared/answer.js --
module.exports = 42;
-- imported/main.js --
import { answer } from "./answer.js";
console.log(answer);
-- imported/answer.js --
export const answer = 42;
-- typed/main.ts --
console.log(require("path").basename("a/42"));
-- loop/main.go --
package main

import "fmt"

func main() {
	var first *int
	for i := 42; i < 43; i++ {
		first = &i // since Go 1.22, each round has its own i
	}
	fmt.Println(*first)
}
-- module/main.go --
package main

import "store/answer"

func main() { answer.Print() }
-- module/answer/answer.go --
package answer

import "fmt"

func Print() { fmt.Println(42) }
-- module/go.mod --
module store

go 1.21
-- crate/src/main.rs --
fn main() { println!("42"); }
-- crate/Cargo.toml --
[package]
name = "store"
version = "0.1.0"
-- src/ann/main.rs --
fn main() { println!("42"); }
`

func TestManifestAboveChangesNothing(t *testing.T) {
	testenv.Slow(t)
	projects.UseNodeTools(t)
	const node = "required/main.js imported/main.js typed/main.ts"
	for _, c := range []struct{ name, manifest, text, entries string }{
		{"module", "package.json", `{"type": "module"}`, node},
		{"commonjs", "package.json", `{"type": "commonjs"}`, node},
		{"broken package", "package.json", `{`, node},
		{"tsconfig", "tsconfig.json", `{"compilerOptions": {"noEmit": true, "module": "esnext"}}`, "typed/main.ts"},
		{"old Go", "go.mod", "module class\n\ngo 1.16\n", "loop/main.go module/main.go"},
		{"broken go.mod", "go.mod", "nonsense\n", "loop/main.go"},
		{"go.work", "go.work", "go 1.21\n\nuse ./elsewhere\n", "loop/main.go module/main.go"},
		{"workspace", "Cargo.toml", "[workspace]\nmembers = []\n", "crate/src/main.rs src/ann/main.rs"},
	} {
		dir := unpack(t, submissions)
		save(t, dir, c.manifest, c.text)
		for entry := range strings.FieldsSeq(c.entries) {
			t.Run(c.name+"/"+entry, func(t *testing.T) {
				t.Parallel()
				projects.NeedToolchain(t, entry)
				projects.WantOutcome(t, toolchain.Source{Entry: filepath.Join(dir, entry)}, "printed", "printed: 42\n")
			})
		}
	}
}

func TestPackageAboveTheTemporaryFolderChangesNothing(t *testing.T) {
	projects.NeedToolchain(t, "main.js")
	dir := unpack(t, "-- package.json --\n{\"type\": \"module\"}\n-- ann.js --\nconsole.log(require('path').basename('a/42'));\n")
	t.Setenv("TMPDIR", dir)
	projects.WantOutcome(t, toolchain.Source{Entry: filepath.Join(dir, "ann.js"), Alone: true}, "printed", "printed: 42\n")
}

func TestModuleRunsOnANodeThatDoesNotDetectIt(t *testing.T) {
	projects.NeedToolchain(t, "main.js")
	const flag = "--no-experimental-detect-module"
	if exec.Command("node", flag, "--eval", "0").Run() == nil { // a Node that lacks the flag detects nothing
		t.Setenv("NODE_OPTIONS", flag)
		t.Setenv("MAYFLY_PASS_ENV", "NODE_OPTIONS")
	}
	projects.WantOutcome(t, toolchain.Source{Entry: filepath.Join(unpack(t, submissions), "imported/main.js")}, "printed", "printed: 42\n")
}
