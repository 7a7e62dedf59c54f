package playground

import (
	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Reference is what the page's help and menus are made from.
type Reference struct {
	Commands []Command `json:"commands"`
	Settings []Setting `json:"settings"`
	Lessons  []Lesson  `json:"lessons"`
}

// Command is an entry of the engine's command table.
type Command struct {
	Name    string `json:"name"`
	Usage   string `json:"usage"`
	Summary string `json:"summary"`
	Family  string `json:"family"`
	// Lessons holds the ids of those that teach it.
	Lessons []string `json:"lessons"`
}

// Setting is a name that CONFIG SET takes.
type Setting struct {
	Name    string   `json:"name"`
	Summary string   `json:"summary"`
	Choices []string `json:"choices"`
}

// Lesson is all that the page knows of a lesson.
type Lesson struct {
	ID      string `json:"id"`
	Title   string `json:"title"`
	LineEnd string `json:"lineEnd"`
	// Graded is set if the page can grade a program on it.
	Graded   bool      `json:"graded"`
	Mistakes []Mistake `json:"mistakes"`
}

// Mistake is an entry of the catalogue, with a script that shows it.
type Mistake struct {
	ID      string `json:"id"`
	Message string `json:"message"`
	Rule    string `json:"rule"`
	Hint    string `json:"hint"`
	Script  string `json:"script"`
}

// NewReference lists the commands, settings and lessons.
func NewReference() Reference {
	var r Reference
	for _, c := range engine.Commands() {
		r.Commands = append(r.Commands, Command{c.Name, c.Usage, c.Summary, c.Family, lessonsOf(c)})
	}
	for _, s := range engine.Settings() {
		r.Settings = append(r.Settings, Setting{s.Name, s.Summary, s.Choices})
	}
	for _, l := range lessons.Every() {
		r.Lessons = append(r.Lessons, Lesson{l.String(), l.Title, l.Dialect.LineEnd, l.Cache == nil, mistakesOf(l)})
	}
	return r
}

func lessonsOf(command engine.Command) (ids []string) {
	for _, l := range lessons.Every() {
		if l.Teaches(command) {
			ids = append(ids, l.String())
		}
	}
	return ids
}

func mistakesOf(l *lesson.Lesson) (list []Mistake) {
	for _, m := range catalog.Mistakes(l) {
		list = append(list, Mistake{m.ID, m.Message, m.Rule, m.Hint, l.Dialect.Text(m.Scripts(l)[0])})
	}
	return list
}
