package handout_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/handout"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// Grading every starter twice takes minutes. So by default each is finished and answers one script.
// Only those that are quick are also run as they are, and only those in C are graded.

var quick = []string{"python", "javascript", "go", "c"}

// expectations hold, for each lesson, the first step that a starter's report gives, and a script
// with the replies of a starter and of a finished program. " | " stands for the lesson's line end.
var expectations = map[string]struct{ next, end, script, before, after string }{
	"ttl": {
		"Give keys deadlines: make PUT", "\n",
		"PUT b é 5\r\n\nPUT\ta 1 9\nPUT c 3 2\nNOW 5\nTTL a\nTTL z\nGET b\nEXPIRE-COUNT\nLIST\nFOO",
		"OK | OK | OK | OK | -1 | <nil> | é | 0 | a=1 | b=é | c=3 | ERR unknown command 'FOO' | ",
		"OK | OK | OK | OK | 4 | <nil> | <nil> | 1 | a=1 | ERR unknown command 'FOO' | ",
	},
	"expiry": {
		"Give keys deadlines, with", "\r\n",
		"SET a é EX 2\r\n\nSET\tb 2 PX 900\nWAIT 1000\nGET a\nGET b\nGET z\nFOO",
		"+OK | +OK | +OK | $2 | é | $1 | 2 | $-1 | -ERR unknown command 'FOO' | ",
		"+OK | +OK | +OK | $2 | é | $-1 | $-1 | -ERR unknown command 'FOO' | ",
	},
	"lru": {
		"Write eviction", "\r\n",
		"MAXKEYS 2\r\n\nSET\ta é\nSET b 2\nWAIT 1\nGET a\nSET c 3\nGET b\nDBSIZE\nINFO memory\nFOO",
		"+OK | +OK | +OK | +OK | $2 | é | +OK | $1 | 2 | :3 | $16 | keys:3,maxkeys:2 | -ERR unknown command 'FOO' | ",
		"+OK | +OK | +OK | +OK | $2 | é | +OK | $-1 | :2 | $16 | keys:2,maxkeys:2 | -ERR unknown command 'FOO' | ",
	},
}

func TestStarters(t *testing.T) {
	if testing.Short() {
		t.Skip("builds real programs")
	}
	t.Setenv("PATH", filepath.Join(testenv.Root(t), "node_modules", ".bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	for _, language := range handout.AllLanguages {
		for _, l := range lessons.All {
			t.Run(language.Name+"/"+l.String(), func(t *testing.T) {
				t.Parallel()
				tools := toolchain.LanguageNamed(language.Name)
				testenv.Need(t, tools.Toolchains[0].Tools[0], tools.Install)
				checkStarter(t, l, language)
			})
		}
	}
}

func checkStarter(t *testing.T, l *lesson.Lesson, language handout.Language) {
	dir, want := t.TempDir(), expectations[l.String()]
	if _, err := handout.Write(dir, l, language.Name); err != nil {
		t.Fatal(err)
	}
	gradeOn := func(replies string) (graded *report.Report, text string) {
		return gradeFolder(t, dir, l, language, want.script, strings.ReplaceAll(replies, " | ", want.end))
	}
	if testenv.All() || slices.Contains(quick, language.Name) {
		first, text := gradeOn(want.before)
		if first != nil && (len(first.Findings) != 1 || len(first.Notes) > 0 || first.Score != 0 || !strings.HasPrefix(first.Next, want.next)) {
			t.Errorf("the first report is:\n%s", text)
		}
	}
	finish(t, filepath.Join(dir, language.File), l, language)
	if last, text := gradeOn(want.after); last != nil && (last.Verdict != report.Pass || len(last.Warnings) > 0) {
		t.Errorf("the finished starter's report is:\n%s", text)
	}
}

// gradeFolder builds once, and holds a script's output to the byte. The report is nil if it does not grade.
func gradeFolder(t *testing.T, dir string, l *lesson.Lesson, language handout.Language, script, output string) (*report.Report, string) {
	t.Helper()
	options := grade.Options{Lesson: l, Seed: grade.DefaultSeed, Timeout: time.Minute, Parallel: 1}
	target, err := course.Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	subject, err := target.Open(t.Context(), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer subject.Close()
	ran, err := subject.Program.Run(t.Context(), script, time.Minute)
	if err != nil || ran.Stdout != output {
		t.Errorf("got %+v, %v; want %q", ran, err, output)
	}
	if !testenv.All() && language.Name != "c" {
		return nil, ""
	}
	graded, err := grade.Grade(t.Context(), subject.Program, options)
	var text strings.Builder
	if err != nil || render.Text(&text, graded, render.Style{}) != nil {
		t.Fatal(err)
	}
	return graded, text.String()
}

var replacement = regexp.MustCompile(`(?m)^- (.*)\n((?:\+ .*\n)+)`)

// finish does a learner's work, as testdata describes it. TypeScript takes JavaScript's edits.
func finish(t *testing.T, path string, l *lesson.Lesson, language handout.Language) {
	t.Helper()
	edits, err := txtar.ParseFile("testdata/" + strings.Replace(language.Name, "typescript", "javascript", 1) + ".txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range edits.Files {
		if file.Name == l.String() {
			edit(t, path, string(file.Data))
		}
	}
}

func edit(t *testing.T, path, edits string) {
	t.Helper()
	source := read(t, path)
	for _, edit := range replacement.FindAllStringSubmatch(edits, -1) {
		if n := strings.Count(source, edit[1]); n != 1 {
			t.Fatalf("%q occurs %d times in the starter", edit[1], n)
		}
		source = strings.Replace(source, edit[1], strings.TrimSpace(strings.ReplaceAll("\n"+edit[2], "\n+ ", "\n")), 1)
	}
	if err := os.WriteFile(path, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// setup-go forbids any other version than the one that it installs.
func TestTheWorkflowInstallsTheNewestGo(t *testing.T) {
	dir := t.TempDir()
	if _, err := handout.Write(dir, lessons.All[0], "go"); err != nil {
		t.Fatal(err)
	}
	if workflow := read(t, filepath.Join(dir, ".github", "workflows", "mayfly.yml")); !strings.Contains(workflow, "go-version: stable\n") {
		t.Errorf("the workflow is:\n%s", workflow)
	}
}
