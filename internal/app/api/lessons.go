package api

import (
	"net/http"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

type lessonEntry struct {
	ID       engine.Lesson  `json:"id"`
	Title    string         `json:"title"`
	Commands []commandEntry `json:"commands"`
	Mistakes []mistakeEntry `json:"mistakes"`
	Probes   []grade.Sample `json:"probes"`
}

type commandEntry struct {
	Name    string `json:"name"`
	Usage   string `json:"usage"`
	Summary string `json:"summary"`
	Family  string `json:"family"`
}

type mistakeEntry struct {
	ID      string `json:"id"`
	Message string `json:"message"`
	Rule    string `json:"rule"`
	Hint    string `json:"hint"`
	Script  string `json:"script"`
}

func listLessons(*http.Request) (answer, error) {
	var entries []lessonEntry
	for _, l := range lessons.All {
		entries = append(entries, describeLesson(l))
	}
	return jsonAnswer(map[string][]lessonEntry{"lessons": entries})
}

func describeLesson(l *lesson.Lesson) lessonEntry {
	entry := lessonEntry{ID: l.Name, Title: l.Title, Probes: grade.Samples(l)}
	for _, c := range engine.Commands() {
		if l.Teaches(c) {
			entry.Commands = append(entry.Commands, commandEntry{c.Name, c.Usage, c.Summary, c.Family})
		}
	}
	for _, m := range catalog.Mistakes(l) {
		entry.Mistakes = append(entry.Mistakes, mistakeEntry{m.ID, m.Message, m.Rule, m.Hint, l.Dialect.Text(m.Scripts(l)[0])})
	}
	return entry
}
