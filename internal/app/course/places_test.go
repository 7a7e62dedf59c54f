package course_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/locate"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

var lookMark = regexp.MustCompile(`(?m)(?:#|//) look (\S+)$`)

// needs holds the tool that each sample project takes, and the Debian package that has it.
var needs = map[string][2]string{
	"python": {"python3", "python3"}, "javascript": {"node", "nodejs"}, "typescript": {"tsc", "node-typescript"},
	"go": {"go", "golang"}, "c": {"gcov", "gcc"}, "cpp": {"c++", "g++"},
	"java": {"javac", "default-jdk-headless"}, "rust": {"rustc", "rustc"}, "cargo": {"cargo", "cargo"},
}

func TestAnAbsentLineIsPlacedInItsCommandsCode(t *testing.T) {
	judged := func(text, output string) *run.Run {
		return run.None(ttl.Lesson).Judge(dialect.Plain.Script(text), program.Observation{Stdout: output})
	}
	wrong := judged("PUT a 1 5; PUT a 2; TTL a", "OK\nOK\n5\n")
	finding := explain.At(wrong, wrong.Verdict.Mismatch)
	finding.Store = &explain.Divergence{Index: 1, Text: "a now has 5 s left"}
	finding.Contrast = &explain.Contrast{Run: judged("PUT a 1 5; TTL a", "OK\n5\n"), Index: 1}
	checkPlaces(t, "overwrite.txtar", 2, *finding)
}

func TestACrashIsPlacedAtTheLearnersInnermostFrame(t *testing.T) {
	checkPlaces(t, "crash.txtar", 0, explain.Finding{Kind: report.KindCrash, Input: "GET a\n"})
}

func TestStrayOutputIsPlacedAtTheLineThatPrintedIt(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs real toolchains")
	}
	const python = "def reply(text):\n    print(text)\n%s\nwhile True:\n    try:\n        %s\n    except EOFError:\n        break\n    reply('OK')\n"
	const node = "const reply = (text) => console.log(text);\n%s\nfor (const line of require('fs').readFileSync(0, 'utf8').match(/.+/g) ?? []) {\n  %s\n  reply('OK');\n}\n"
	for _, c := range []struct{ tool, file, frame, atStart, inLoop, printed, stray string }{
		{"python3", "main.py", python, "", `line = input("> ")`, "> OK\n> OK\n> ", "input("},
		{"python3", "main.py", python, `print("Welcome!")`, "line = input()", "Welcome!\nOK\nOK\n", "Welcome"},
		{"node", "main.js", node, "", "console.log('got', line.length);", "got 7\nOK\ngot 7\nOK\n", "got"},
		{"node", "main.js", node, "", "console.log([line.length]);", "[ 7 ]\nOK\n[ 7 ]\nOK\n", "line.length"},
	} {
		t.Run(c.stray, func(t *testing.T) {
			testenv.Need(t, c.tool, "install "+c.tool)
			entry := filepath.Join(t.TempDir(), c.file)
			if err := os.WriteFile(entry, fmt.Appendf(nil, c.frame, c.atStart, c.inLoop), 0o600); err != nil {
				t.Fatal(err)
			}
			r := run.None(ttl.Lesson).Judge(dialect.Plain.Script("PUT a 1; PUT b 2"), program.Observation{Stdout: c.printed})
			finding := explain.At(r, &judge.Mismatch{Expected: "OK\n", Got: c.printed[:strings.Index(c.printed, "OK\n")+3]}).Saying(report.KindFormat, "", "", "")
			first := firstPlace(t, &course.Target{Source: toolchain.Source{Entry: entry}}, ttl.Lesson, *finding)
			if len(first.Excerpt) != 1 || !strings.Contains(first.Excerpt[0], c.stray) {
				t.Errorf("the first place is %+v", first)
			}
		})
	}
}

// checkPlaces gives a finding to each project of an archive, whose first place must hold the project's mark.
func checkPlaces(t *testing.T, name string, runBy int, finding explain.Finding) {
	if testing.Short() {
		t.Skip("it needs real toolchains")
	}
	t.Setenv("PATH", filepath.Join(testenv.Root(t), "node_modules", ".bin")+string(filepath.ListSeparator)+os.Getenv("PATH"))
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	root := t.TempDir()
	if err != nil || txtar.Write(archive, root) != nil {
		t.Fatal("cannot unpack", name, err)
	}
	done := map[string]bool{}
	for _, file := range archive.Files {
		project, _, _ := strings.Cut(file.Name, "/")
		if done[project] {
			continue
		}
		done[project] = true
		t.Run(project, func(t *testing.T) {
			testenv.Need(t, needs[project][0], "apt-get install "+needs[project][1])
			before := toolchain.ProjectFiles(filepath.Join(root, project))
			target := &course.Target{Source: toolchain.Source{Entry: filepath.Join(root, file.Name)}}
			first := firstPlace(t, target, ttl.Lesson, finding)
			source, _ := os.ReadFile(filepath.Join(target.Folder(), first.File))
			excerpt := strings.Join(first.Excerpt, "\n")
			mark := lookMark.FindStringSubmatch(excerpt)
			if mark == nil || first.Function != mark[1] || first.RunBy != runBy {
				t.Fatalf("the first place is %+v", first)
			}
			if !slices.Equal(first.Excerpt, strings.Split(string(source), "\n")[first.Line-1:first.End]) {
				t.Errorf("%+v does not quote its own lines", first)
			}
			if after := toolchain.ProjectFiles(filepath.Join(root, project)); !slices.Equal(before, after) {
				t.Errorf("the learner's folder held %q, and now holds %q", before, after)
			}
		})
	}
}

func firstPlace(t *testing.T, target *course.Target, l *lesson.Lesson, finding explain.Finding) report.Place {
	subject, err := target.Open(t.Context(), grade.Options{Lesson: l}, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer subject.Close()
	tracer := trace.New(subject.Followed(t.Context()).(trace.Recorder))
	locate.AddPlaces(t.Context(), []*explain.Finding{&finding}, locate.Program{Tracer: tracer, Limit: time.Minute, Lesson: l, Works: []string{"TTL"}})
	if len(finding.Places) == 0 {
		t.Fatal("there is no place")
	}
	return finding.Places[0]
}

func TestOnlyAPlainCommandHasAnEntry(t *testing.T) {
	for command, want := range map[string]string{
		"python3 -u main.py":       "main.py",
		"go run kv/main.go":        "kv/main.go",
		"python3 runner.py kv.py":  "",
		"./wrapper python3 kv.py":  "",
		"node --require x main.js": "",
		"./store":                  "",
	} {
		if got := (&course.Target{Command: strings.Fields(command)}).Entry(); got != want {
			t.Errorf("%s starts at %q, want %q", command, got, want)
		}
	}
}
