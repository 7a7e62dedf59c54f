package course_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/course"
)

func folder(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for file, text := range files {
		path := filepath.Join(dir, file)
		if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
			t.Fatal("cannot write", path)
		}
	}
	return dir
}

func TestFindPicksTheEntryPoint(t *testing.T) {
	const reads = "import sys\nsys.stdin.read()"
	const generates = `if __name__ == "__main__": print("PUT a 1")`
	for name, c := range map[string]struct {
		files map[string]string
		want  string // the entry point's path, or a part of the error
	}{
		"the only source":              {map[string]string{"Store.PY": "", "README.md": "", "run_tests.sh": ""}, "Store.PY"},
		"main where none is a store":   {map[string]string{"main.py": "", "store.py": ""}, "main.py"},
		"the file that reads":          {map[string]string{"kv.py": reads, "lru.py": "", "test_kv.py": reads, "build.sh": ""}, "kv.py"},
		"the file with main":           {map[string]string{"src/list.c": "", "src/kv.c": "int main(void) {}"}, "src/kv.c"},
		"not dependencies":             {map[string]string{"kv.js": "", "node_modules/x/main.js": "", "__MACOSX/main.js": ""}, "kv.js"},
		"a Go program named as a test": {map[string]string{"ann_test.go": "func main() {}", "store.go": "", "store_test.go": ""}, "ann_test.go"},
		"mains at two depths":          {map[string]string{"main.go": "", "old/main.go": ""}, "cannot tell"},
		"latest is no test":            {map[string]string{"kv_latest.py": reads, "kv_old.py": reads + "\npass"}, "cannot tell"},
		"latest beside a library":      {map[string]string{"kv_latest.py": reads, "lru.py": ""}, "kv_latest.py"},
		"tests by any name":            {map[string]string{"kv.py": reads, "kvtest.py": reads, "StoreTest.py": reads, "a.spec.py": reads, "tests.py": reads}, "kv.py"},
		"Ruby beside a generator":      {map[string]string{"solution.rb": "while line = gets", "gen.py": generates}, "solution.rb"},
		"PHP beside a generator":       {map[string]string{"solution.php": "fgets(STDIN)", "gen.py": generates}, "solution.php"},
		"Perl beside a generator":      {map[string]string{"solution.pl": "while (<>) {}", "gen.py": generates}, "solution.pl"},
		"Lua beside a generator":       {map[string]string{"solution.lua": "io.lines()", "gen.py": generates}, "solution.lua"},
		"Bash beside a generator":      {map[string]string{"solution.sh": "while read -r line", "gen.py": generates}, "solution.sh"},
		"no name to go by":             {map[string]string{"kv.rb": "ARGF.each_line", "gen.py": generates}, "kv.rb"},
		"a library that reads":         {map[string]string{"kv.rb": "require_relative 'lib/cli'", "lib/cli.rb": "STDIN.read"}, "kv.rb"},
		"a user of the program":        {map[string]string{"kv.py": reads + "\n" + generates, "bench.py": "import kv"}, "kv.py"},
		"a folder named build":         {map[string]string{"build/kv.py": ""}, "build/kv.py"},
		"an unpacked bad manifest":     {map[string]string{"r/.shipthatcode.json": "{", "r/main.py": ""}, "not a valid manifest"},
		"two mains":                    {map[string]string{"main.py": "", "main.js": ""}, "cannot tell"},
		"nothing":                      {map[string]string{"essay.pdf": ""}, "no program"},
		"an unpacked repository":       {map[string]string{"r/.shipthatcode.json": "\ufeff" + `{"entrypoint": "src\\b.py"}`, "r/main.py": "", "r/src/b.py": ""}, "r/src/b.py"},
		"a lost entry point":           {map[string]string{".shipthatcode.json": `{"entrypoint": "main.py"}`}, "no such program"},
		"another's entry point":        {map[string]string{".shipthatcode.json": `{"entrypoint": "../b/main.py"}`}, "outside the repository"},
		"an unknown language":          {map[string]string{".shipthatcode.json": `{"language": "zig", "entrypoint": "main.zig"}`, "main.zig": ""}, "-- COMMAND"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := folder(t, c.files)
			_, wantsEntry := c.files[c.want]
			target, err := course.Find(dir)
			switch {
			case wantsEntry && (err != nil || target.Source.Entry != filepath.Join(dir, c.want)):
				t.Errorf("got %+v, %v", target, err)
			case !wantsEntry && (err == nil || !strings.Contains(err.Error(), c.want)):
				t.Errorf("got %+v, %v", target, err)
			}
		})
	}
}

func TestBrokenManifestIsNeverPassedOver(t *testing.T) {
	t.Chdir(filepath.Join(folder(t, map[string]string{".shipthatcode.json": "{", "src/main.py": ""}), "src"))
	_, named := course.Find("main.py")
	_, bare := course.Here()
	for _, err := range []error{named, bare} {
		if err == nil || !strings.Contains(err.Error(), "not a valid manifest") {
			t.Errorf("got %v", err)
		}
	}
}

func TestManifestNeedsNoEntrypoint(t *testing.T) {
	for _, c := range []struct {
		named, other string
		inCourse     bool
	}{{"main.py", "b.py", true}, {"a.py", "b.py", true}, {"scratch.py", "main.py", false}} {
		path := filepath.Join(folder(t, map[string]string{".shipthatcode.json": `{"course": "build-redis"}`, c.named: "", c.other: ""}), c.named)
		if target, err := course.Find(path); err != nil || target.Source.Entry != path || (target.Course != nil) != c.inCourse {
			t.Errorf("%s beside %s: got %+v, %v", c.named, c.other, target, err)
		}
	}
}
