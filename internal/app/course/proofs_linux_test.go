package course_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// slip is a correct source of the repository, with each of some texts replaced by the next.
type slip struct {
	path  string
	edits []string
}

// write returns the path of the wrong source, and the line of each slip.
func (s slip) write(tb testing.TB) (path string, lines []int) {
	text := disk.ReadSource(filepath.Join(testenv.Root(tb), s.path))
	for edit := range slices.Chunk(s.edits, 2) {
		before, after, found := strings.Cut(text, edit[0])
		if !found {
			tb.Fatalf("%s has no %q", s.path, edit[0])
		}
		text, lines = before+edit[1]+after, append(lines, 1+strings.Count(before, "\n"))
	}
	path = filepath.Join(tb.TempDir(), "my "+filepath.Base(s.path))
	if err := disk.WriteFile(path, []byte(strings.ReplaceAll(text, "\n", "\r\n"))); err != nil {
		tb.Fatal(err)
	}
	return path, lines
}

func gradePath(tb testing.TB, path string, settings course.Settings) *report.Report {
	target, err := course.Find(path)
	if err != nil {
		tb.Fatal(err)
	}
	settings.ShowFix, settings.Seed = true, max(settings.Seed, grade.DefaultSeed)
	graded, err := target.Grade(tb.Context(), settings)
	if err != nil {
		tb.Fatal(err)
	}
	return graded
}

var slips = []slip{
	{"testdata/caches/linked.py", []string{"        node.next.prev = node.prev\n", ""}},
	{"examples/solutions/ttl/correct.js", []string{"now >= ", "now > "}},
	{"testdata/caches/leetcode.go", []string{"\tthis.order.MoveToFront(item)\n", "\tthis.order.MoveToBack(item)\n"}},
	{"testdata/caches/stamped.ts", []string{"!this.#entries.has(key) && ", ""}},
	{"testdata/caches/timers.js", []string{"      remove(key);\n", ""}},
	{"testdata/caches/timed.py", []string{">= self.max_size", "> self.max_size", "self.entries[key][0]", "self.entries[key][0] or default"}},
	{"examples/solutions/ttl/correct.py", []string{"now >= ", "now > "}},
	{"testdata/programs/ttl/sorted.go", []string{"<= now", "< now"}},
}

func wantProofs(t *testing.T, s slip, settings course.Settings) {
	t.Helper()
	testenv.Need(t, "patch", "apt-get install patch")
	path, lines := s.write(t)
	graded := gradePath(t, path, settings)
	if len(graded.Findings) != len(lines) {
		t.Fatalf("%+v", graded.Findings)
	}
	for _, f := range graded.Findings {
		if len(f.Code) != 1 || !f.Code[0].Proven || f.Code[0].End-f.Code[0].Line > 2 ||
			!slices.ContainsFunc(lines, func(line int) bool { return max(line-f.Code[0].At, f.Code[0].At-line) <= 2 }) {
			t.Fatalf("the slips are at %v, and the places %+v\n%s", lines, f.Code, f.Fix)
		}
		patch := exec.CommandContext(t.Context(), "patch", "-p0", "--binary")
		patch.Dir, patch.Stdin = filepath.Dir(path), strings.NewReader(f.Fix)
		if out, err := patch.CombinedOutput(); err != nil {
			t.Fatalf("%s\n%s", out, f.Fix)
		}
	}
	if mended := gradePath(t, path, course.Settings{Options: grade.Options{Seed: 77}, NoPlaces: true}); mended.Verdict != report.Pass {
		t.Errorf("it still fails: %+v", mended.Findings)
	}
}

func TestEachSlipIsProvenByAPatchThatPassesUnderAnotherSeed(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs real toolchains")
	}
	t.Setenv("PATH", filepath.Join(testenv.Root(t), "node_modules", ".bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	for i, s := range slips {
		t.Run(s.path, func(t *testing.T) {
			if i > 0 {
				testenv.Slow(t)
			}
			wantProofs(t, s, course.Settings{})
		})
	}
}

func TestAnIsolatedProgramIsProvenToo(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedIsolation(t)
	isolated, err := sandbox.New(t.Context(), 1<<30)
	if err != nil {
		t.Fatal(err)
	}
	defer isolated.Close()
	for _, s := range slips[:3] {
		wantProofs(t, s, course.Settings{Sandbox: isolated})
	}
}

// To turn the test around is among the likeliest edits, and there is no other that mends the program.
func TestAnEditChangesNoFileAndReachesNoServer(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs a real program")
	}
	kept := filepath.Join(t.TempDir(), "kept")
	server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil || disk.WriteFile(kept, nil) != nil {
		t.Fatal(err)
	}
	defer server.Close()
	harm := fmt.Sprintf("import os, socket\n        if now < -1e99: os.remove(%q)\n        if now < -1e99: socket.create_connection(('127.0.0.1', %d))\n        ",
		kept, server.Addr().(*net.TCPAddr).Port)
	path, _ := slip{"examples/solutions/ttl/correct.py", []string{"values[key] = args[1]", harm + "values[key] = args[1][::-1]"}}.write(t)
	graded := gradePath(t, path, course.Settings{Options: grade.Options{EditRuns: 300}})
	if graded.Verdict != report.Fail || len(graded.Findings[0].Code) == 0 || !disk.IsFile(kept) {
		t.Errorf("the file is there: %t, and the findings are %+v", disk.IsFile(kept), graded.Findings)
	}
	_ = server.SetDeadline(time.Now().Add(10 * time.Millisecond))
	if _, err := server.Accept(); err == nil {
		t.Error("an edit reached the server")
	}
}

// BenchmarkPlaces gives what the tracing and then the search for an edit add to a failing grade. The last two have no edit that mends them.
func BenchmarkPlaces(b *testing.B) {
	b.Setenv("PATH", filepath.Join(testenv.Root(b), "node_modules", ".bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	for _, s := range append(slices.Clip(slips),
		slip{"examples/solutions/ttl/correct.py", []string{"values[key] = args[1]", "values[key] = args[1].lower()"}},
		slip{"examples/solutions/ttl/correct.js", []string{"values.set(key, args[1])", "values.set(key, args[1].toLowerCase())"}},
	) {
		b.Run(s.path, func(b *testing.B) {
			path, _ := s.write(b)
			timed := func(editRuns int) float64 {
				var found time.Time
				gradePath(b, path, course.Settings{Options: grade.Options{EditRuns: editRuns, Found: func(*report.Report) { found = time.Now() }}})
				return time.Since(found).Seconds()
			}
			for b.Loop() {
				tracing := timed(-1)
				b.ReportMetric(tracing, "s-tracing")
				b.ReportMetric(timed(grade.DefaultEditRuns)-tracing, "s-search")
			}
		})
	}
}
