package handout_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/handout"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

func TestRulesMayBeUncommented(t *testing.T) {
	for _, l := range lessons.Every() {
		dir := t.TempDir()
		if _, err := handout.Write(dir, l, "python"); err != nil {
			t.Fatal(err)
		}
		path := filepath.Join(dir, course.RulesName)
		text := regexp.MustCompile(`(?m)^# (\S+ = 1)$`).ReplaceAllString(read(t, path), "$1")
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if rules, err := course.ReadRules(path); err != nil || rules.Lesson != l || len(rules.Weights) < 10 {
			t.Errorf("%s: got %+v, %v", l, rules, err)
		}
	}
}

func TestAssignmentAgreesWithItsLesson(t *testing.T) {
	for _, l := range lessons.All {
		dir := t.TempDir()
		if _, err := handout.Write(dir, l, "python"); err != nil {
			t.Fatal(err)
		}
		text, example, _ := strings.Cut(read(t, filepath.Join(dir, "ASSIGNMENT.md")), "## An example")
		for _, command := range l.Required {
			if !strings.Contains(text, "| `"+command) {
				t.Errorf("the text of %s lacks %s", l, command)
			}
		}
		asked, _, _ := strings.Cut(text, "optional")
		rules, err := course.ReadRules(filepath.Join(dir, course.RulesName))
		if err != nil {
			t.Fatal(err)
		}
		for _, command := range l.Optional {
			word := regexp.MustCompile(`\b` + strings.TrimPrefix(command, "SET-") + `\b`)
			if isAsked := word.MatchString(asked); isAsked != slices.Contains(rules.Require, command) {
				t.Errorf("%s: the text asks for %s: %v, and the rules require %v", l, command, isAsked, rules.Require)
			}
		}
		rows := regexp.MustCompile("(?m)^\\| `(.*)` \\| `(.*)` \\|$").FindAllStringSubmatch(example, -1)
		if len(rows) == 0 {
			t.Errorf("the text of %s has no example", l)
		}
		store := l.NewStore()
		for _, row := range rows {
			reply := l.Dialect.Spell(store.Do(strings.Fields(row[1])...))
			if got := strings.TrimSpace(strings.ReplaceAll(reply, "\r\n", `\r\n`)); got != row[2] {
				t.Errorf("%s: %s answers %s, and the text says %s", l, row[1], got, row[2])
			}
		}
	}
}
