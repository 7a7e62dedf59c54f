package course_test

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestIsolatedServersAllHaveTheSamePort(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedIsolation(t)
	sandbox, err := sandbox.New(t.Context(), sandbox.DefaultMemory)
	if err != nil {
		t.Fatal(err)
	}
	// It is taken outside, too.
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()

	tests := map[string]func(*testing.T){}
	for name, c := range map[string]struct {
		script string
		edits  []string
		// says is in the first finding, if there is one, and function is among its places.
		says, function string
	}{
		"is built in its folder, and left in the background": {script: `mkdir -p build && cp main.py build && cd build && { python3 main.py "$@" & }`},
		"crashes":   {script: "kill -SEGV $$", edits: []string{"    main()", "    sys.exit(1)"}, says: "(signal: segmentation fault)"},
		"is traced": {edits: []string{clearsDeadline, ""}, says: "keeps-old-deadline", function: "set_value"},
	} {
		tests[name] = func(t *testing.T) {
			example := editedServer(t, c.edits...)
			source, _ := os.ReadFile(example.Source.Entry)
			port := taken.Addr().(*net.TCPAddr).Port
			files := map[string]string{"codecrafters.yml": "", "main.py": strings.ReplaceAll(string(source), fmt.Sprint(example.Serving.Port), fmt.Sprint(port))}
			if c.script != "" {
				files["your_program.sh"] = c.script
			}
			root := t.TempDir()
			for name, text := range files {
				if err := os.WriteFile(filepath.Join(root, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			target, err := course.Find(root)
			if err != nil {
				t.Fatal(err)
			}
			target.Serving.Port = port
			graded, err := target.Grade(t.Context(), course.Settings{Sandbox: sandbox})
			if err != nil || (graded.Verdict == report.Pass) != (c.says == "") {
				t.Fatalf("got %+v, %v", graded, err)
			}
			if c.says == "" {
				return
			}
			if first := graded.Findings[0]; !strings.Contains(fmt.Sprint(first), c.says) || !strings.Contains(fmt.Sprint(first.Code), c.function) {
				t.Errorf("the first finding is %+v", first)
			}
		}
	}
	together(t, tests)
}
