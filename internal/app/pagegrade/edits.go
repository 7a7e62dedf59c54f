package pagegrade

import (
	"context"
	"errors"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// editRuns keeps a search that finds nothing to about ten seconds. The page's Python takes longer over a run than its JavaScript.
func (s Settings) editRuns() int {
	if s.Language == "python" {
		return grade.DefaultEditRuns / 3
	}
	return grade.DefaultEditRuns
}

// edited is the learner's program with one edit. All its runs are warm.
type edited struct {
	*workshop
	edit mend.Edit
}

// workshop is what the edited copies of a program share.
type workshop struct {
	original *Program
	fuelled  string
	// failure is set once the page has refused a run, which is how it calls the search off.
	failure error
}

// Edited implements mend.Workshop.
func (p *Program) Edited(_ context.Context, edits []mend.Edit) (programs []program.Program, err error) {
	if p.allCold {
		return nil, errors.New("its warm runs cannot be trusted, and cold ones are too slow")
	}
	shared := &workshop{original: p, fuelled: mend.Fuelled(p.settings.File, p.settings.Source)}
	for _, edit := range edits {
		programs = append(programs, edited{shared, edit})
	}
	return programs, nil
}

// Run implements program.Program.
func (e edited) Run(_ context.Context, input string, limit time.Duration) (program.Observation, error) {
	var seen Observation
	if e.failure == nil {
		job := e.original.job(input, limit, nothing, false)
		// The line end keeps a source whose one line was removed from being taken for no edit.
		job.Edited, job.Fuel = e.edit.Fuelled().Apply(e.fuelled)+"\n", mend.Fuel(input)
		seen, e.failure = e.original.sandbox(job)
	}
	return seen.forGrader(), e.failure
}
