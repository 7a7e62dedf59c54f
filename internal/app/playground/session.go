// Package playground answers the page's questions about one script. It runs the script once and
// keeps a compact trace; the page then asks only for what is in view.
// It imports neither fmt nor encoding/json, to keep the page's first download small.
package playground

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const (
	maxScriptBytes = 8 << 20
	maxCommands    = 100_000
)

// Session is a script that has been run.
type Session struct {
	lesson   *lesson.Lesson
	commands []script.Command
	withheld *script.Command
	readings lesson.Readings
	code     map[string]string
	// problem names a limit that the script passed, or a part of the source that was left unused.
	problem string

	correct *run
	mistake *catalog.Mistake
	wrong   *run
	// compared holds the replies shown beside the correct ones, if there are any.
	compared *comparison
	seen     *sightings
}

// Load runs a script.
func Load(source Source) *Session {
	s := &Session{readings: lesson.ReadingsOf(source.Readings)}
	s.commands, s.problem = parse(source.Script)
	chosen := lessons.Named(source.Lesson)
	s.lesson = cmp.Or(chosen, detect(source, s.commands))
	if s.lesson.Cache != nil {
		s.lesson, s.code = narrowed(s.lesson, source), source.Code
	}
	if last := len(s.commands) - 1; source.Setup != nil && last >= 0 {
		s.commands, s.withheld = s.commands[:min(max(*source.Setup, 0), last)], &s.commands[last]
	}
	s.correct = newRun(s.lesson, s.commands, catalog.Model{Readings: s.readings})
	s.commands, s.problem = s.correct.commands, cmp.Or(s.problem, s.correct.problem)
	if chosen == nil && source.Lesson != "" {
		// By another lesson's rules, a comparison would mark right replies as wrong.
		s.problem = cmp.Or(s.problem, "This version of Mayfly has no lesson named "+shown(source.Lesson, nameBytes)+
			", so the script runs as in the "+s.lesson.String()+" lesson and is compared with nothing. Choose a lesson to change that.")
		return s
	}
	if source.Mistake != "" {
		s.actOut(source.Mistake)
	}
	if source.Output != nil {
		s.compared = s.compareOutput(*source.Output)
	}
	if len(source.Held) > 0 {
		s.seen = s.sightingsOf(source.Held)
	}
	return s
}

// detect finds a script's lesson. A comparison keeps the one in which it was made, as a stored link needs.
func detect(source Source, commands []script.Command) *lesson.Lesson {
	l := lessons.ToShow(commands)
	if source.Output != nil || source.Mistake != "" && catalog.FindMistakeIn(l, source.Mistake) == nil {
		return lessons.OfScript(commands)
	}
	return l
}

// narrowed returns the cache lesson for a comparison. What is open for one cache is a mistake in another,
// such as one that calls itself LRU. So only the points stay open at which the source names a reading.
func narrowed(l *lesson.Lesson, source Source) *lesson.Lesson {
	if source.Mistake == "" && source.Output == nil {
		return l
	}
	copied := *l
	copied.Points = slices.DeleteFunc(slices.Clone(l.Points), func(p lesson.Point) bool { return !p.Unstated() && source.Readings[p.ID()] == "" })
	return &copied
}

func parse(text string) (commands []script.Command, problem string) {
	if len(text) > maxScriptBytes {
		return nil, "This script is over the playground's limit of 8 MiB. The command mayfly run takes a script of any size."
	}
	commands, ok := script.ParseAtMost(text, maxCommands)
	if !ok {
		return nil, "This script is over the playground's limit of 100,000 commands. The command mayfly run takes a script of any size."
	}
	return commands, ""
}

func (s *Session) actOut(id string) {
	mistake := catalog.FindMistakeIn(s.lesson, id)
	if mistake == nil {
		s.problem = cmp.Or(s.problem, "The "+s.lesson.String()+" lesson has no mistake named "+shown(id, nameBytes)+".")
		return
	}
	model := mistake.Model()
	model.Readings = s.readings
	s.mistake, s.wrong = mistake, newRun(s.lesson, s.commands, model)
	s.problem = cmp.Or(s.problem, s.wrong.problem)
	s.compared = s.compareRun(s.wrong)
}

// stepAt returns the step of the last command that starts at or before a line. Steps count from 1.
func (s *Session) stepAt(line int) int {
	step, _ := slices.BinarySearchFunc(s.commands, line, func(command script.Command, line int) int {
		if command.Line <= line {
			return -1
		}
		return 1
	})
	return step
}
