package grader_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/grader"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestEachCheckIsASubtest(t *testing.T) {
	if os.Getenv("GRADE_THE_EXAMPLE") != "" {
		grader.Test(t, grader.Func(serve), grader.Options{})
		return
	}
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")
	child.Env = append(os.Environ(), "GRADE_THE_EXAMPLE=1")
	out, err := child.CombinedOutput()
	if err == nil {
		t.Error("a wrong program passed")
	}
	for _, want := range []string{
		"--- FAIL: " + t.Name() + "/ttl-overwrite", "--- PASS: " + t.Name() + "/sweep-accounting", "expected -1, your program printed 5",
		"> check plain", "FAIL: ttl-overwrite.txtar:3: command 3, TTL a",
	} {
		if !strings.Contains(string(out), want) {
			t.Errorf("no %q in:\n%s", want, out)
		}
	}
}

func TestOwnCasesRunBesideTheLessons(t *testing.T) {
	dir := t.TempDir()
	text := "# DELETE removes a key.\r\nlesson ttl\r\ncheck it\r\n-- it --\r\nPUT a 1 -> OK\r\nDELETE a -> OK\r\nGET a -> <nil>\r\n"
	if err := os.WriteFile(filepath.Join(dir, "delete-removes.txtar"), []byte("\ufeff"+text), 0o600); err != nil {
		t.Fatal(err)
	}
	result, err := grader.Grade(t.Context(), grader.Func(serve), grader.Options{Cases: dir})
	if err != nil || !slices.Contains(result.Checks, grader.Check{Name: "delete-removes", Status: "fail", Rule: "DELETE removes a key."}) || len(result.Findings) != 2 {
		t.Errorf("error %v, report:\n%s", err, result.Text)
	}
}

func TestFaultsOfAFunction(t *testing.T) {
	stuck := make(chan error)
	defer close(stuck)
	for want, serve := range map[string]func(io.Reader, io.Writer) error{
		"panic: out of keys": func(io.Reader, io.Writer) error { panic("out of keys") },
		"unexpected EOF":     func(io.Reader, io.Writer) error { return io.ErrUnexpectedEOF },
		"did not finish":     func(io.Reader, io.Writer) error { return <-stuck },
		"8 MiB": func(_ io.Reader, stdout io.Writer) error {
			_, err := stdout.Write(make([]byte, 9<<20))
			return err
		},
	} {
		options := grader.Options{Lesson: "ttl"}
		if want == "did not finish" {
			options.Timeout = 50 * time.Millisecond
		}
		result, err := grader.Grade(t.Context(), grader.Func(serve), options)
		if err != nil || result.Passed || !strings.Contains(result.Text, want) {
			t.Errorf("want %q: error %v, report:\n%s", want, err, result.Text)
		}
	}
}

func TestBadOptionsAreErrors(t *testing.T) {
	for want, options := range map[string]grader.Options{
		"unknown lesson":     {Lesson: "lfu"},
		"no cases":           {Cases: t.TempDir()},
		"cannot require FLY": {Lesson: "ttl", Require: []string{"FLY"}},
	} {
		if _, err := grader.Grade(t.Context(), grader.Func(serve), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	if _, err := grader.Grade(t.Context(), grader.Command("no-such-program-anywhere"), grader.Options{}); err == nil {
		t.Error("a missing program is no error")
	}
}

func TestTheResultHoldsScoreChecksAndReplies(t *testing.T) {
	result, err := grader.Grade(t.Context(), grader.Func(serve), grader.Options{Lesson: "ttl"})
	if err != nil {
		t.Fatal(err)
	}
	f := result.Findings[0]
	if result.Score != 0.875 || len(result.Checks) < 10 || f.Line != 3 || f.Expected != "-1\n" || f.Got != "5\n" {
		t.Errorf("%+v", result)
	}
}

func TestFindingsPointIntoTheFileThatACommandRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs a real program")
	}
	python := testenv.Need(t, "python3", "apt-get install python3")
	source := filepath.Join("..", "examples", "solutions", "ttl", "wrong.py")
	result, err := grader.Grade(t.Context(), grader.Command(python, "-S", source), grader.Options{Lesson: "ttl", Timeout: time.Minute})
	if err != nil || len(result.Findings) == 0 || len(result.Findings[0].Code) == 0 {
		t.Fatalf("error %v, report:\n%s", err, result.Text)
	}
	first := result.Findings[0].Code[0]
	if link := fmt.Sprintf("Proven at %s:%d", source, first.End); first.File != "wrong.py" || !first.Proven || !strings.Contains(result.Text, link) {
		t.Errorf("the first place is %+v, and the report:\n%s", first, result.Text)
	}
}
