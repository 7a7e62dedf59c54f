package grade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// notes tells of what is legal but worth knowing.
func notes(g diagnose.Graded, seen readings.Seen, diagnosis diagnose.Diagnosis) (notes []string) {
	if diagnosis.More {
		notes = append(notes, "More is wrong than these findings show. Mend them, and grade again to see the rest.")
	}
	runs := g.Checks.Runs()
	if other := otherLesson(g.Lesson, runs); other != nil && g.Observer != nil {
		notes = append(notes, fmt.Sprintf("The program answers in %s, so it looks like one for the course %s, and not for the %s lesson. "+
			"Leave the lesson out to have it found.", other.Dialect.Name, other.Course.Name, g.Lesson))
	}
	notes = append(notes, seen.Notes()...)
	if slices.ContainsFunc(runs, func(r *observe.Run) bool { return r.CRLF }) {
		notes = append(notes, `Lines end in CRLF (\r\n), as they do on Windows. Mayfly accepts that, but a runner that compares bytes wants \n.`)
	}
	if i := slices.IndexFunc(runs, func(r *observe.Run) bool { return r.Legal() && r.Seen.Ending == program.Crashed }); i >= 0 {
		notes = append(notes, explain.BadEnding(runs[i].Seen))
	}
	return notes
}

func otherLesson(l *lesson.Lesson, runs []*observe.Run) *lesson.Lesson {
	var printed strings.Builder
	for _, r := range runs {
		printed.WriteString(explain.Kept(r.Seen.Stdout) + "\n")
	}
	return probe.OtherLesson(l, printed.String())
}
