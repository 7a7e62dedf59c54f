package drivers_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// files holds the text of each file of a folder.
type files map[string]string

func (f files) write(tb testing.TB) (dir string) {
	tb.Helper()
	dir = tb.TempDir()
	for name, text := range f {
		if err := disk.WriteFile(filepath.Join(dir, name), []byte(text)); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

func filesIn(dir string) files {
	found := files{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, _ error) error {
		if text, _ := os.ReadFile(filepath.Join(dir, name)); !entry.IsDir() {
			found[name] = string(text)
		}
		return nil
	})
	return found
}

// sample returns a correct cache, with each of some texts replaced by the next.
func sample(tb testing.TB, name string, edits ...string) string {
	tb.Helper()
	text := disk.ReadSource(filepath.Join(testenv.Root(tb), "testdata", "caches", name))
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(text, edit[0]) {
			tb.Fatalf("%s has no %q", name, edit[0])
		}
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	return text
}

func open(tb testing.TB, path string) (*drivers.Driven, error) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("it needs real toolchains")
	}
	driven, err := drivers.Open(tb.Context(), drivers.Request{Source: toolchain.Source{Entry: path}, Limit: 4 * program.DefaultTimeout})
	if err == nil {
		tb.Cleanup(func() { _ = driven.Close() })
	}
	return driven, err
}

func gradeFile(tb testing.TB, path string, withPlaces bool) (*drivers.Driven, *report.Report) {
	tb.Helper()
	driven, err := open(tb, path)
	if err != nil {
		tb.Fatal(err)
	}
	options := grade.Options{Lesson: driven.Lesson(), Seed: grade.DefaultSeed}
	if withPlaces {
		options.Recorder = func() trace.Recorder { return driven }
	}
	graded, err := grade.Grade(tb.Context(), driven, options)
	if err != nil {
		tb.Fatal(err)
	}
	return driven, graded
}

func text(graded *report.Report) string {
	var out strings.Builder
	_ = render.Text(&out, graded, render.Style{})
	return out.String()
}

func wantPass(t *testing.T, path string) *report.Report {
	t.Helper()
	_, graded := gradeFile(t, path, false)
	if graded.Verdict != report.Pass || len(graded.Warnings) > 0 {
		t.Error(text(graded))
	}
	return graded
}

func TestEachSampleIsDrivenAndPasses(t *testing.T) {
	for name, want := range map[string]string{
		"awaited.py":      "await {cache}.get({key})",
		"linked.py":       "A miss is -1",
		"module_cache.py": "its own ttl is",
		"reaper.py":       "{seconds}",
		"timed.py":        "TimedCache(max_size={capacity}, ttl={seconds})",
		"leetcode.js":     "new LRUCache({capacity})",
		"stamped.ts":      "new LruCache({ maxEntries: {capacity}, ttlSeconds: {seconds} })",
		"timers.js":       "{cache}.set({key}, {value}, {milliseconds})",
		"generic.go":      "[string, int]",
		"leetcode.go":     "Constructor({capacity})",
		"pokecache.go":    "{cache}.Add({key}, []byte({value}))",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// It is saved as an editor on Windows would.
			folder := files{name: "\ufeff" + strings.ReplaceAll(sample(t, name), "\n", "\r\n")}
			dir := folder.write(t)
			if graded := wantPass(t, filepath.Join(dir, name)); !strings.Contains(graded.Driven, want) {
				t.Errorf("no %q in: %s", want, graded.Driven)
			}
			if left := filesIn(dir); !maps.Equal(left, folder) {
				t.Errorf("the folder now holds %v", slices.Sorted(maps.Keys(left)))
			}
		})
	}
}

func TestACacheMayNeedTheFilesAroundIt(t *testing.T) {
	testenv.Slow(t)
	python := func(head string) string {
		return head + "\n" + sample(t, "timed.py", "max_size=128, ", "", "= max_size", "= LIMIT")
	}
	for entry, folder := range map[string]files{
		"3-lru cache.py": {"3-lru cache.py": python(`LIMIT = __import__("base").LIMIT`), "base.py": "LIMIT = 4"},
		"app/util/cache.py": {
			"app/util/cache.py": python("from ..limits import LIMIT"), "app/limits.py": "LIMIT = 4", "app/util/__init__.py": "", "app/__init__.py": "import a_web_framework",
		},
		"src/lib/cache.py": {"src/lib/cache.py": python("from lib.limits import LIMIT"), "src/lib/limits.py": "LIMIT = 4"},
		"src/cache.ts": {
			"src/cache.ts":  `import { limit } from "@/limits.js";` + sample(t, "stamped.ts", "maxEntries: number;", "", "this.options.maxEntries", "limit"),
			"src/limits.ts": "export const limit: number = 4;", "tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`,
		},
		"internal/lru/lru.go": {
			"internal/lru/lru.go": `package lru; import ("container/list"; "example.com/app/limits")` + "\n" +
				sample(t, "leetcode.go", "capacity int) LRUCache", ") LRUCache", "{capacity,", "{limits.Base + extra,"),
			"internal/lru/extra.go": "package lru\nconst extra = 1", "limits/limits.go": "package limits\nconst Base = 3", "go.mod": "module example.com/app\ngo 1.21",
		},
	} {
		t.Run(entry, func(t *testing.T) {
			t.Parallel()
			if graded := wantPass(t, filepath.Join(folder.write(t), entry)); !strings.Contains(graded.Driven, "it holds 4 keys") {
				t.Error(graded.Driven)
			}
		})
	}
}
