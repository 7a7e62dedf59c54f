package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
)

func (g *gradeCommand) forAutograder() bool {
	return g.format == "gradescope" || g.format == "classroom50"
}

// guardMarks gives an autograder's settings a secret seed and, under root, another user for the program.
func (g *gradeCommand) guardMarks(settings *course.Settings, target *course.Target, cases string) (err error) {
	if settings.Lesson == nil && len(settings.Cases) == 0 && !settings.PairsOnly {
		return errors.New("an autograder needs --lesson, or a lesson in the rules that --config names: without one, a program for any lesson would pass")
	}
	if !g.given("seed") {
		settings.Seed = 1 + rand.Uint64N(1<<53-1) // any reader of JSON keeps 53 bits
	}
	if runtime.GOOS != "linux" || os.Geteuid() != 0 || g.sandbox || g.noSandbox || g.given("connect") {
		return nil
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if settings.Sandbox, err = sandbox.NewGuest(target.OwnFiles(), gradescopeFolder(), self, g.config, cases); err != nil {
		return fmt.Errorf("the program is to run as the user nobody, but %w.\nTo run it as root, which lets it set its own mark, pass --no-sandbox", err)
	}
	return nil
}

// gradescopeFolder returns the outermost folder around the current one that is laid out as /autograder is, or nothing.
func gradescopeFolder() (found string) {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, noScript := os.Stat(filepath.Join(dir, "run_autograder"))
		_, noResults := os.Stat(filepath.Join(dir, "results"))
		if noScript == nil && noResults == nil {
			found = dir
		}
	}
	return found
}

// logSeed is for after the program has ended. A seed that was drawn is then of no use to a student who can read the log.
func (g *gradeCommand) logSeed(seed uint64) {
	if !g.given("seed") {
		fmt.Fprintf(g.cmd.ErrOrStderr(), "To repeat this run, pass --seed %d\n", seed)
	}
}

// refuse gives the mark 0, with the reason, to a submission in which no program is found. After any other error
// there are no results, so that the service records a failure of the autograder and not a mark.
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
