package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// addNotes tells of what is legal but worth knowing.
func (g *grading) addNotes() {
	if g.diagnosis.More {
		g.notes = append(g.notes, "More is wrong than these findings show. Mend them, and grade again to see the rest.")
	}
	runs := g.Checks.Runs()
	if other := otherLesson(g.Lesson, runs); other != nil && g.Runner.HasProgram() {
		g.notes = append(g.notes, fmt.Sprintf("The program answers in %s, so it looks like one for the course %s, and not for the %s lesson. "+
			"Leave the lesson out to have it found.", other.Dialect.Name, other.Course.Name, g.Lesson))
	}
	g.notes = append(g.notes, g.seen.Notes()...)
	if slices.ContainsFunc(runs, func(r *run.Run) bool { return r.CRLF }) {
		g.notes = append(g.notes, `Lines end in CRLF (\r\n), as they do on Windows. Mayfly accepts that, but a runner that compares bytes wants \n.`)
	}
	if i := slices.IndexFunc(runs, func(r *run.Run) bool { return r.Legal() && r.Seen.Ending == program.Crashed }); i >= 0 {
		g.notes = append(g.notes, explain.BadEnding(runs[i].Seen))
	}
}

func otherLesson(l *lesson.Lesson, runs []*run.Run) *lesson.Lesson {
	var printed strings.Builder
	for _, r := range runs {
		printed.WriteString(explain.Kept(r.Seen.Stdout) + "\n")
	}
	return probe.OtherLesson(l, printed.String())
}
