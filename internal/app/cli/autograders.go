package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

func (g *gradeCommand) forAutograder() bool {
	return g.format == "gradescope" || g.format == "classroom50"
}

// refuse gives an autograder its results even when there is no grade: without them, a student sees no reason.
// Classroom 50 can record an error in place of a mark, so there only a missing program scores 0.
func (g *gradeCommand) refuse(why error) error {
	switch out := g.cmd.OutOrStdout(); {
	case g.cmd.Context().Err() != nil:
		return why
	case g.format == "gradescope":
		return errors.Join(why, render.GradescopeRefusal(out, why))
	case g.format == "classroom50" && errors.Is(why, course.ErrNoProgram):
		return errors.Join(why, render.Classroom50Refusal(out, why, g.submission, int(g.points)))
	}
	return why
}

// prepareClassroom50 reads what Classroom 50's runner tells an autograder.
func (g *gradeCommand) prepareClassroom50() error {
	if g.points != math.Trunc(g.points) {
		return errors.New("--points must be a whole number for Classroom 50")
	}
	var unset []string
	need := func(name string) string {
		if os.Getenv(name) == "" {
			unset = append(unset, name)
		}
		return os.Getenv(name)
	}
	// The runner writes its own type, owner and time over these.
	g.submission = render.Classroom50Submission{
		Classroom:      need("CLASSROOM"),
		Assignment:     need("ASSIGNMENT"),
		AssignmentType: cmp.Or(os.Getenv("ASSIGNMENT_TYPE"), "individual"),
		Owner:          cmp.Or(os.Getenv("OWNER"), os.Getenv("USERNAME")),
		Tag:            need("SUBMISSION_TAG"),
		Commit:         need("COMMIT_URL"),
		Release:        need("RELEASE_URL"),
		Review:         cmp.Or(os.Getenv("REVIEW_URL"), os.Getenv("COMMIT_URL")),
		Datetime:       time.Now().UTC().Format(time.RFC3339),
	}
	if len(unset) > 0 {
		return fmt.Errorf("--format classroom50 needs the variables that Classroom 50's runner sets, and lacks %s", strings.Join(unset, ", "))
	}
	return nil
}

// printClassroom50 also gives the job's log the whole report, for which result.json has no place.
func (g *gradeCommand) printClassroom50(result *report.Report, style render.Style) error {
	style.NoSeed, style.Marked = true, true
	return errors.Join(
		render.Text(g.cmd.ErrOrStderr(), result, style),
		render.Classroom50(g.cmd.OutOrStdout(), result, style, g.submission, int(g.points)))
}
