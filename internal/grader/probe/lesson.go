// Package probe finds out what a program is before it is graded: its lesson, and the commands that it has.
package probe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Lesson returns the lesson that a program is written for, and a note if the choice needs one.
// If the candidates are those of one course, the program is only asked how far it has come.
func Lesson(runner *run.Runner, candidates []*lesson.Lesson) (l *lesson.Lesson, note string) {
	starts := slices.CompactFunc(slices.Clone(candidates), func(a, b *lesson.Lesson) bool { return a.Course.Name == b.Course.Name })
	if l = starts[0]; len(starts) > 1 {
		l, note = course(runner, starts)
	}
	for next := lessons.After(l); next != nil; next = lessons.After(l) {
		if IsUnknown(runner, next, next.Adds) {
			return l, fmt.Sprintf("The program has no %s yet, so it was graded on the %s lesson. The %s lesson comes next: %s.", next.Adds, l, next, next.Title)
		}
		l = next
	}
	return l, note
}

// course picks one of the lessons with which the courses start.
func course(runner *run.Runner, starts []*lesson.Lesson) (l *lesson.Lesson, note string) {
	var writes []string
	var seen []program.Observation
	try := func(input string) {
		observation, _ := runner.Raw(input)
		seen = append(seen, observation)
	}
	for _, l := range starts {
		writes = append(writes, l.Write)
		try(l.Dialect.Text(op.Script{op.Write("a", "mayfly"), op.Read("a")}))
	}
	var working []*lesson.Lesson
	for i, l := range starts {
		if readsBack(seen[i].Stdout, l.Write) && !speaksAnother(l, seen[i].Stdout) {
			working = append(working, l)
		}
	}
	if len(working) > 1 {
		note = fmt.Sprintf("The program answers both %s, and was graded on the %s lesson. Choose the lesson to grade the other.", script.List(writes, "and"), working[0])
	}
	if len(working) > 0 {
		return working[0], note
	}
	// Its write crashes, hangs or stores nothing, but the spelling of any reply still tells.
	read := op.Script{op.Read("a")}
	try(starts[0].Dialect.Text(read))
	try(script.RESP(starts[0].Dialect.Commands(read)))
	for _, l := range slices.Backward(starts) {
		if slices.ContainsFunc(seen, func(o program.Observation) bool { return l.Dialect.Shows(o.Stdout) }) {
			return l, ""
		}
	}
	// A command that it crashes on, where it passes over the others, is one that it knows.
	for _, l := range starts {
		if !IsUnknown(runner, l, l.Write) {
			return l, ""
		}
	}
	return starts[0], fmt.Sprintf("The program answers neither %s, so its lesson is unknown, and it was graded on %s.", script.List(writes, "nor"), starts[0])
}

// readsBack tells the stored value from an echo of the command that stored it.
func readsBack(printed, write string) bool {
	for line := range strings.Lines(printed) {
		if strings.Contains(strings.ToLower(line), "mayfly") && !strings.Contains(strings.ToUpper(line), write) {
			return true
		}
	}
	return false
}

// speaksAnother reports whether an output is in the dialect of some other lesson, and not in this one's.
func speaksAnother(l *lesson.Lesson, printed string) bool { return OtherLesson(l, printed) != nil }

// OtherLesson returns the first lesson whose dialect an output is in, if that is not this lesson's.
func OtherLesson(l *lesson.Lesson, printed string) *lesson.Lesson {
	for _, other := range lessons.All {
		if other.Dialect.Typed != l.Dialect.Typed && other.Dialect.Shows(printed) && !l.Dialect.Shows(printed) {
			return other
		}
	}
	return nil
}
