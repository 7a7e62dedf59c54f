package course_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/course"
)

func TestFindPicksTheEntryPoint(t *testing.T) {
	const reads = "import sys\nsys.stdin.read()"
	for name, c := range map[string]struct {
		files map[string]string
		want  string // the entry point's path, or a part of the error
	}{
		"the only source":        {map[string]string{"Store.PY": "", "README.md": "", "run_tests.sh": ""}, "Store.PY"},
		"main before others":     {map[string]string{"main.py": "", "store.py": reads}, "main.py"},
		"the file that reads":    {map[string]string{"kv.py": reads, "lru.py": "", "test_kv.py": reads, "build.sh": ""}, "kv.py"},
		"the file with main":     {map[string]string{"src/list.c": "", "src/kv.c": "int main(void) {}"}, "src/kv.c"},
		"not dependencies":       {map[string]string{"kv.js": "", "node_modules/x/main.js": "", "__MACOSX/main.js": ""}, "kv.js"},
		"the shallowest main":    {map[string]string{"main.go": "", "old/main.go": ""}, "main.go"},
		"two mains":              {map[string]string{"main.py": "", "main.js": ""}, "cannot tell"},
		"nothing":                {map[string]string{"essay.pdf": ""}, "no program"},
		"an unpacked repository": {map[string]string{"r/.shipthatcode.json": "\ufeff" + `{"entrypoint": "src\\b.py"}`, "r/main.py": "", "r/src/b.py": ""}, "r/src/b.py"},
		"a lost entry point":     {map[string]string{".shipthatcode.json": `{"entrypoint": "main.py"}`}, "no such program"},
		"another's entry point":  {map[string]string{".shipthatcode.json": `{"entrypoint": "../b/main.py"}`}, "outside the repository"},
		"an unknown language":    {map[string]string{".shipthatcode.json": `{"language": "zig", "entrypoint": "main.zig"}`, "main.zig": ""}, "-- COMMAND"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range c.files {
				path := filepath.Join(dir, file)
				if os.MkdirAll(filepath.Dir(path), 0o755) != nil || os.WriteFile(path, []byte(text), 0o644) != nil {
					t.Fatal("cannot write", path)
				}
			}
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
