package record_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/record"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

const tracedScript = "PUT a\nPUT b\nGET a\n"

// traceMark matches a comment that says what is expected of its line: the steps that run it, with 0 for the
// start; its function; and how the second command ends there.
var traceMark = regexp.MustCompile(`(?m)(?:#|//|--) (?:ran ([\d ]*\d|never))?(?: in (\S+))? ?(crashes|hangs|floods)?$`)

// TestTrace traces each project in testdata/LANGUAGE.txtar, and holds it to the marks in its source.
// Its file "want", if it has one, lists the variables and the notes on linked lists after the last command.
func TestTrace(t *testing.T) {
	projects.UseNodeTools(t)
	for _, language := range []string{"python", "javascript", "typescript", "go", "c", "cpp"} {
		eachTracedProject(t, language, checkTrace)
	}
}

func TestTraceOfJava(t *testing.T) {
	testenv.Slow(t)
	eachTracedProject(t, "java", checkTrace)
}

func TestTraceWithTsxAlone(t *testing.T) {
	projects.UseTsxAlone(t)
	eachTracedProject(t, "typescript", checkTrace)
}

func TestCrashPlaceWhereThereIsNoTrace(t *testing.T) {
	testenv.Slow(t)
	eachTracedProject(t, "frames", func(t *testing.T, built *record.Built, _ string) {
		if _, err := trace.New(built).Trace(t.Context(), "", time.Minute, trace.Options{}); !errors.Is(err, trace.ErrUnavailable) {
			t.Errorf("tracing gave %v", err)
		}
		seen, err := built.Run(t.Context(), "", time.Minute)
		place, found := trace.CrashPlace(seen.Stderr+seen.Stdout, built.Sources())
		if err != nil || !found || !strings.HasSuffix(strings.Split(built.Sources()[place.File], "\n")[place.Line-1], "crashes") {
			t.Errorf("got %+v, %v from:\n%s", place, err, seen.Stderr)
		}
	})
}

// TestTracingChangesNoBehaviour uses the page's samples of the many ways to read, print and exit.
// The run that is compared is the third in its process, so it would show what another left behind.
func TestTracingChangesNoBehaviour(t *testing.T) {
	for language, entry := range map[string]string{"python": "main.py", "javascript": "main.js"} {
		archive, err := txtar.ParseFile(filepath.Join(testenv.Root(t), "web", "tests", "samples", "grade", language+".txtar"))
		if err != nil {
			t.Fatal(err)
		}
		for _, sample := range archive.Files {
			t.Run(language+"/"+sample.Name, func(t *testing.T) {
				if sample.Name == "readFileSync by name, as bytes" {
					t.Skip("it reads its input twice, which a traced run can: its input is a file")
				}
				t.Parallel()
				path := filepath.Join(t.TempDir(), entry)
				if err := os.WriteFile(path, sample.Data, 0o644); err != nil {
					t.Fatal(err)
				}
				built := buildForTrace(t, path)
				const script = "PUT a\nGET a\n"
				want, err := built.Run(t.Context(), script, time.Minute)
				if err != nil {
					t.Fatal(err)
				}
				traced, err := trace.New(built).Trace(t.Context(), script, time.Minute, trace.Options{Variables: true})
				if err != nil {
					t.Fatal(err)
				}
				if got := traced.Steps[1].Seen; got.Stdout != want.Stdout || got.Ending != want.Ending || got.Detail != want.Detail {
					t.Errorf("traced: %+v\nplain: %+v", got, want)
				}
			})
		}
	}
}

func buildForTrace(t *testing.T, entry string) *record.Built {
	if testing.Short() {
		t.Skip("it needs real toolchains")
	}
	built, err := record.Build(t.Context(), toolchain.Source{Entry: entry})
	if err != nil && strings.Contains(err.Error(), "not on PATH") {
		if language := toolchain.LanguageOf(entry); slices.Contains(projects.AlwaysTested, language.Name) {
			testenv.Missing(t, "the toolchain for "+language.Name, language.Install)
		}
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { built.Close() })
	return built
}

// eachTracedProject builds each top folder of an archive, whose first file is its entry point.
func eachTracedProject(t *testing.T, name string, check func(t *testing.T, built *record.Built, dir string)) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(t.TempDir(), "my café")
	if err := txtar.Write(archive, root); err != nil {
		t.Fatal(err)
	}
	var seen []string
	for _, file := range archive.Files {
		project, _, _ := strings.Cut(file.Name, "/")
		if slices.Contains(seen, project) {
			continue
		}
		seen = append(seen, project)
		t.Run(name+"/"+project, func(t *testing.T) {
			t.Parallel()
			dir := filepath.Join(root, project)
			before := projects.Listing(t, dir)
			check(t, buildForTrace(t, filepath.Join(root, file.Name)), dir)
			if after := projects.Listing(t, dir); !slices.Equal(before, after) {
				t.Errorf("the learner's folder held %q, and now holds %q", before, after)
			}
		})
	}
}

func checkTrace(t *testing.T, built *record.Built, dir string) {
	limit := time.Minute
	if project := filepath.Base(dir); project == "hang" || project == "wait" {
		limit = 2 * time.Second
	}
	traced, err := trace.New(built).Trace(t.Context(), tracedScript, limit, trace.Options{Variables: true})
	if err != nil {
		t.Fatal(err)
	}
	marks := 0
	for file, source := range built.Sources() {
		for i, text := range strings.Split(source, "\n") {
			if mark := traceMark.FindStringSubmatch(text); mark != nil {
				marks++
				checkMark(t, traced, trace.Place{File: file, Line: i + 1, Function: mark[2]}, mark[1], mark[3])
			}
		}
	}
	want, err := os.ReadFile(filepath.Join(dir, "want"))
	if err != nil {
		if marks == 0 {
			t.Error("the project expects nothing")
		}
		return
	}
	var got strings.Builder
	for _, variable := range traced.Steps[2].Variables {
		fmt.Fprintf(&got, "%s = %s\n", variable.Name, variable.Text)
	}
	for _, list := range traced.Steps[2].Lists {
		for _, note := range list.Notes {
			fmt.Fprintf(&got, "! %s\n", note)
		}
	}
	if got.String() != string(want) {
		t.Errorf("the variables are:\n%swant:\n%s%s", got.String(), want, traced.Steps[2].Seen.Stderr)
	}
}

func checkMark(t *testing.T, traced trace.Trace, place trace.Place, wantSteps, ending string) {
	var steps []string
	for k, step := range append([]trace.Step{traced.Start}, traced.Steps...) {
		for _, line := range step.Lines {
			if line.File != place.File || line.Line != place.Line {
				continue
			}
			steps = append(steps, strconv.Itoa(k))
			if place.Function != "" && line.Function != place.Function {
				t.Errorf("%v is said to be in %q", place, line.Function)
			}
		}
	}
	second := traced.Steps[1]
	if got := cmp.Or(strings.Join(steps, " "), "never"); wantSteps != "" && got != wantSteps {
		t.Errorf("%v ran in steps %q, want %q\n%s", place, got, wantSteps, second.Seen.Stderr)
	}
	endings := map[string]program.Ending{"crashes": program.Crashed, "hangs": program.TimedOut, "floods": program.Flooded}
	switch {
	case ending == "":
	case second.Seen.Ending != endings[ending] || traced.Steps[0].Seen.Ending != program.Exited:
		t.Errorf("%v %s, but the endings are %v and %v", place, ending, traced.Steps[0].Seen.Ending, second.Seen.Ending)
	case ending != "crashes" && !traced.Steps[2].Skipped:
		t.Error("a longer script was run too")
	case ending == "crashes" && (second.Crash == nil || second.Crash.File != place.File || second.Crash.Line != place.Line):
		t.Errorf("the crash is put at %v, want %v\n%s", second.Crash, place, second.Seen.Stderr)
	}
}
