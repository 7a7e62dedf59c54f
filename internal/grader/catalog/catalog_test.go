package catalog

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/testscripts"
)

func TestEveryMistakeIsWhole(t *testing.T) {
	for _, mistake := range Mistakes(nil) {
		if FindMistake(mistake.ID) != mistake || mistake.Message == "" || mistake.Rule == "" || mistake.Hint == "" ||
			!slices.ContainsFunc(lessons.Every(), mistake.In) {
			t.Errorf("%s is listed twice, or lacks a text or a script", mistake.ID)
		}
		for _, check := range mistake.Checks {
			if files, _ := fs.Glob(testscripts.Files, "*/"+check+".txtar"); len(files) == 0 {
				t.Errorf("%s names the unknown check %s", mistake.ID, check)
			}
		}
	}
}

func TestAMistakeNamesNoCommandThatItsLessonLacks(t *testing.T) {
	for _, l := range lessons.All {
		for _, mistake := range Mistakes(l) {
			texts := strings.Join([]string{mistake.Message, mistake.Rule, mistake.Hint, mistake.FirstStep}, " ")
			for _, word := range regexp.MustCompile(`[A-Z][A-Z-]+`).FindAllString(texts, -1) {
				if _, isCommand := engine.FindCommand(word); isCommand && !slices.Contains(l.Commands(), word) {
					t.Errorf("%s tells a learner of the %s lesson about %s", mistake.ID, l, word)
				}
			}
		}
	}
}

// The playground runs any script under any mistake, so a patch must cope with malformed commands.
func TestPatchesTakeMalformedCommands(t *testing.T) {
	for _, l := range lessons.All {
		for _, mistake := range Mistakes(l) {
			for _, variant := range mistake.Styles() {
				m := Start(l, Model{Mistakes: []Variant{variant}})
				for _, command := range engine.Commands() {
					for _, rest := range []string{"", "1", "a 1", "b 1 2", "a 1 EX 2", "9223372036854775807"} {
						m.Do(append([]string{strings.ToLower(command.Name)}, strings.Fields(rest)...)...)
					}
				}
				if reply := m.Do("PING"); reply.Text != "PONG" {
					t.Errorf("%s: %+v", mistake.ID, reply)
				}
			}
		}
	}
}

func TestAStepSaysWhichOpenPointsItMet(t *testing.T) {
	m := StartWith(lru.Lesson, Model{}, engine.Options{OnEvent: func(engine.Event) {}})
	for _, step := range []struct {
		command string
		want    []lesson.Point
	}{
		{"MAXKEYS 2", nil}, {"SET a 1", nil}, {"SET b 1 EX 1", nil}, {"EXISTS a", []lesson.Point{lesson.ExistsTouches}},
		{"SET c 1", []lesson.Point{lesson.Ties}}, {"WAIT 1000", nil}, {"SET d 1", []lesson.Point{lesson.DeadWhenFull}},
	} {
		if m.Do(strings.Fields(step.command)...); !slices.Equal(m.Asked(), step.want) {
			t.Errorf("%s met %v, want %v", step.command, m.Asked(), step.want)
		}
	}
}
