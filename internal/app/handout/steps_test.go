package handout_test

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/handout"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestFollowingTheReportsLeadsToAPass(t *testing.T) {
	if testing.Short() {
		t.Skip("runs real programs")
	}
	testenv.Need(t, "python3", "apt-get install python3")
	steps, err := txtar.ParseFile("testdata/steps.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range lessons.All {
		t.Run(l.String(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			if _, err := handout.Write(dir, l, "python"); err != nil {
				t.Fatal(err)
			}
			graded, text := gradeByItsRules(t, dir)
			if graded.Score != 0 || len(graded.Findings) != 1 {
				t.Errorf("the untouched starter scores %v:\n%s", graded.Score, text)
			}
			for _, step := range steps.Files {
				told, isOurs := strings.CutPrefix(step.Name, l.String()+": ")
				if !isOurs {
					continue
				}
				if !strings.Contains(strings.Join(strings.Fields(text), " "), told) {
					t.Fatalf("the report does not say %q:\n%s", told, text)
				}
				edit(t, filepath.Join(dir, "main.py"), string(step.Data))
				before, textBefore := graded, text
				if graded, text = gradeByItsRules(t, dir); text == textBefore || graded.Score < before.Score {
					t.Errorf("after %q, the score went from %v to %v, and the report is:\n%s", told, before.Score, graded.Score, text)
				}
			}
			if graded.Verdict != report.Pass || len(graded.Warnings) > 0 {
				t.Errorf("the last report is:\n%s", text)
			}
		})
	}
}

// gradeByItsRules leaves out the places, which would change a report whenever a line moved.
func gradeByItsRules(t *testing.T, dir string) (*report.Report, string) {
	t.Helper()
	rules, err := course.ReadRules(filepath.Join(dir, course.RulesName))
	if err != nil {
		t.Fatal(err)
	}
	target, err := course.Find(dir)
	if err != nil {
		t.Fatal(err)
	}
	options := grade.Options{Lesson: rules.Lesson, Require: rules.Require, Seed: grade.DefaultSeed, Timeout: time.Minute}
	subject, err := target.Open(t.Context(), options, nil)
	if err != nil {
		t.Fatal(err)
	}
	defer subject.Close()
	graded, err := grade.Grade(t.Context(), subject.Program, options)
	var text strings.Builder
	if err != nil || render.Text(&text, graded, render.Style{}) != nil {
		t.Fatal(err)
	}
	return graded, text.String()
}
