package handout_test

import (
	"path/filepath"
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
	"github.com/mayfly-kv/mayfly/internal/lesson/cache"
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
	for _, l := range lessons.Every() {
		t.Run(l.String(), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			files, err := handout.Write(dir, l, "python")
			if err != nil {
				t.Fatal(err)
			}
			graded, text := gradeByItsRules(t, dir)
			if graded.Score != 0 || len(graded.Findings) != unwritten(l) {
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
				edit(t, filepath.Join(dir, files[0]), string(step.Data))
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

// unwritten counts the subjects that a lesson's starter lacks. A cache's lacks both eviction and expiry.
func unwritten(l *lesson.Lesson) int {
	if l.Cache != nil {
		return 2
	}
	return 1
}

func TestCacheStarters(t *testing.T) {
	if testing.Short() {
		t.Skip("builds real programs")
	}
	for _, language := range handout.AllLanguages {
		t.Run(language.Name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			files, err := handout.Write(dir, cache.Lesson, language.Name)
			if (err != nil) != (language.Cache == nil) {
				t.Fatalf("got %v, %v", files, err)
			} else if err != nil {
				return
			}
			if !slices.Contains(quick, language.Name) {
				testenv.Slow(t)
			}
			// A cache in TypeScript needs only Node.
			tools := toolchain.LanguageNamed(strings.Replace(language.Name, "typescript", "javascript", 1))
			testenv.Need(t, tools.Toolchains[0].Tools[0], tools.Install)
			first, text := gradeByItsRules(t, dir)
			if len(first.Findings) != unwritten(cache.Lesson) || first.Score != 0 || !strings.HasPrefix(first.Next, "Write eviction") {
				t.Errorf("the first report is:\n%s", text)
			}
			finish(t, filepath.Join(dir, files[0]), cache.Lesson, language)
			if last, text := gradeByItsRules(t, dir); last.Verdict != report.Pass || len(last.Warnings) > 0 || last.Progress["DELETE"] != report.Works {
				t.Errorf("the finished starter's report is:\n%s", text)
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
	graded, err := target.Grade(t.Context(), course.Settings{Options: options, Cache: course.CacheChoice{Table: rules.Cache}, NoPlaces: true})
	var text strings.Builder
	if err != nil || render.Text(&text, graded, render.Style{}) != nil {
		t.Fatal(err)
	}
	return graded, text.String()
}
