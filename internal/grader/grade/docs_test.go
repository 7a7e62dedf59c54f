package grade

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/testkit/doctable"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func lessonsWith(in func(*lesson.Lesson) bool) string {
	var names []string
	for _, l := range lessons.All {
		if in(l) {
			names = append(names, l.String())
		}
	}
	return strings.Join(names, ", ")
}

func TestTheManualListsWhatTheCodeHas(t *testing.T) {
	readings := [][]string{{"Point", "Lesson", "Question", "Readings"}}
	var ofCaches []string
	for p := range lesson.PointCount {
		var options []string
		for _, option := range p.Options() {
			options = append(options, "`"+option.ID+"`")
		}
		switch open := lessonsWith(func(l *lesson.Lesson) bool { return l.LeavesOpen(p) }); {
		case p.Unstated():
		case open == "":
			ofCaches = append(ofCaches, "`"+p.ID()+"`")
		default:
			readings = append(readings, []string{"`" + p.ID() + "`", open, p.Question(), strings.Join(options, ", ")})
		}
	}
	doctable.Check(t, "grading.md", "readings", doctable.Table(readings)+
		"\nThese points are open only for [caches](caches.md): "+strings.Join(ofCaches, ", ")+". `mayfly explain POINT` lists the readings of each.\n")

	verbs := [][]string{{"Verb", "Does"}}
	for _, verb := range check.Verbs() {
		verbs = append(verbs, []string{"`" + strings.TrimSpace(verb.Name+" "+verb.Usage) + "`", verb.Summary})
	}
	doctable.Check(t, "grading.md", "verbs", doctable.Table(verbs))
}

func TestTheManualsCaseCatchesItsMistake(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Root(t), "docs", "grading.md"))
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(page), "```txtar\n")
	text, _, _ = strings.Cut(text, "```")
	c, err := check.ParseCase("manual.txtar", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	if graded := mustGrade(t, acting(lru.Lesson, modelOf("read-no-touch")), Options{Cases: []*check.Case{c}}); statusOf(graded, "manual") != report.Fail {
		t.Errorf("%+v", graded.Checks)
	}
}
