package cli

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestOpenTracesAProgramAsIsolatedAsItWasGraded(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedIsolation(t)
	testenv.Need(t, "python3", "apt-get install python3")
	for _, sandbox := range []bool{false, true} {
		// Each run, traced or not, tries to leave a file outside the program's folder.
		entry, outside := filepath.Join(t.TempDir(), "main.py"), filepath.Join(t.TempDir(), "left")
		source := fmt.Sprintf("try:\n    open(%q, 'w')\nexcept OSError:\n    pass\nfor line in open(0):\n    print('<nil>')\n", outside)
		if err := os.WriteFile(entry, []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
		target, err := course.Find(entry)
		if err != nil {
			t.Fatal(err)
		}
		g := &gradeCommand{cmd: new(cobra.Command)}
		g.cmd.SetContext(t.Context())
		g.cmd.SetErr(io.Discard)
		g.sandbox, g.mebibytes, g.options.Timeout = sandbox, 1024, time.Minute

		traced, err := g.trace(target, &report.Report{Lesson: "ttl"}, report.Finding{Script: "GET a\n"})
		if err != nil || len(traced.Steps) != 2 || len(traced.Steps[1].Lines) == 0 {
			t.Fatalf("with --sandbox=%t the trace is %+v, %v", sandbox, traced, err)
		}
		if _, err := os.Stat(outside); (err != nil) != sandbox {
			t.Errorf("with --sandbox=%t, the file outside: %v", sandbox, err)
		}
	}
}
