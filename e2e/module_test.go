package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

const learnersTest = `package learner

import (
	"bufio"
	"io"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/grader"
)

func serve(stdin io.Reader, stdout io.Writer) error {
	store := engine.New(engine.Options{Lesson: engine.TTL})
	for lines := bufio.NewScanner(stdin); lines.Scan(); {
		stdout.Write(store.Do(strings.Fields(lines.Text())...).Append(nil, engine.TTL))
	}
	return nil
}

func TestExpiry(t *testing.T) { grader.Test(t, grader.Func(serve), grader.Options{Lesson: "ttl"}) }
`

// manualsTests returns the Go examples of the manual as one test file.
func manualsTests(t *testing.T, root string) string {
	t.Helper()
	parts := []string{"package learner\n\nimport (\n\"testing\"\n\"time\"\n\"" + module + "grader\"\n)\n"}
	pages, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, page := range append(pages, filepath.Join(root, "README.md")) {
		for _, example := range regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
			parts = append(parts, example[1])
		}
	}
	return strings.Join(parts, "")
}

// What the manual and the packages' examples show must keep working from another module.
func TestTheManualsExamplesRunInAnotherModule(t *testing.T) {
	if testing.Short() {
		t.Skip("builds another module")
	}
	root, dir := testenv.Root(t), t.TempDir()
	testenv.Need(t, "python3", "apt-get install python3")
	for name, content := range map[string]string{
		"store_test.go":  learnersTest,
		"manual_test.go": manualsTests(t, root),
		"engine_test.go": strings.Replace(read(t, root, "engine/example_test.go"), "package engine_test", "package learner", 1),
		"grader_test.go": strings.Replace(read(t, root, "grader/example_test.go"), "package grader_test", "package learner_test", 1),
		"lru_test.go":    strings.Replace(read(t, root, "grader/lru_test.go"), "package grader_test", "package learner", 1),
		"main.py":        read(t, root, "examples/solutions/ttl/correct.py"),
		"go.sum":         read(t, root, "go.sum"),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	succeed(t, command(dir, "go", "mod", "init", "example.com/learner"))
	succeed(t, command(dir, "go", "mod", "edit", "-replace", strings.TrimSuffix(module, "/")+"="+root))
	succeed(t, command(dir, "go", "mod", "tidy"))
	printed := succeed(t, command(dir, "go", "test", "-v"))
	for _, name := range []string{"TestExpiry/ttl-overwrite", "TestStore/ttl-overwrite", "TestLRU/evicts-least-recent", "ExampleOptions_events"} {
		wantText(t, printed, "--- PASS: "+name)
	}
	if count := strings.Count(printed, "--- PASS: Example ("); count != 2 {
		t.Errorf("%d of the two packages' examples passed:\n%s", count, printed)
	}
}
