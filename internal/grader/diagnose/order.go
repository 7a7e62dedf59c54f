package diagnose

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
)

// isReordered reports whether a run's last reply is right, but comes out ahead of an earlier one.
func (g Graded) isReordered(r *run.Run) bool {
	if !g.Runner.StartsAfresh() || !r.Wrong() || r.Seen.Ending != program.Exited || len(r.Script) < 2 {
		return false
	}
	sortedLines := func(text string) []string { return slices.Sorted(strings.Lines(text)) }
	if !slices.Equal(sortedLines(r.Seen.Stdout), sortedLines(g.Model.Output(g.Lesson, r.Script))) {
		return false
	}
	before := g.Runner.Try(r.Script[:len(r.Script)-1])
	return before != nil && !strings.HasPrefix(r.Seen.Stdout, before.Seen.Stdout)
}

// reordered is the cause of a program that prints through two buffers. Of the two commands that show it,
// the one that does more than set the scene is taken for the odd one.
func (g Graded) reordered(from *run.Run) *Cause {
	r := shrink.Run(g.Runner, from, func(r *run.Run) int {
		if g.isReordered(r) {
			return len(r.Script)
		}
		return 0
	})
	steps := replay.Script(g.Lesson, g.Model, r.Script)
	odd, last := steps[0], steps[len(steps)-1]
	if odd.SetsScene() {
		odd = last
	}
	finding := explain.At(r, nil).Saying(report.KindFormat, "The replies are right, but come out in the wrong order.", "Each reply is printed before the next.",
		"The reply to "+g.Lesson.NameOf(last.Op)+" came out ahead of the one to "+g.Lesson.NameOf(steps[0].Op)+
			". Two ways to print can each hold text back in a buffer of their own. Print every reply with the same function.")
	return &Cause{Finding: finding, Script: r.Script, rank: rankFormat, meets: func(s replay.Situation) bool { return s.Kind == odd.Kind }}
}
