package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/class"
	"github.com/mayfly-kv/mayfly/internal/app/class/gradebook"
	"github.com/mayfly-kv/mayfly/internal/app/course"
)

// classCommand is one use of `mayfly class`.
type classCommand struct {
	grading
	isolation
	class.Options
	format, page, feedback string
	gradebookFile, column  string
	gradebook              *gradebook.Gradebook
}

func newClassCommand() *cobra.Command {
	c := &classCommand{format: "text"}
	cmd := &cobra.Command{
		Use:   "class FOLDER|ZIP",
		Short: "Grade every submission in a folder or a zip",
		Long: `Class grades the download from Canvas or Moodle, with one row for each student.
In any other folder or zip, each subfolder, source file and archive is one
submission. If it is interrupted, the same command goes on from where it
stopped. The exit status is 1 unless every submission passes.

On Linux, bubblewrap isolates each submission from the others, your files and
the network. Where it cannot, class runs nothing unless you pass --no-sandbox.`,
		Example: `  mayfly class submissions.zip
  mayfly class --gradebook export.csv --column "Lab 1" --feedback pages submissions.zip > marks.csv
  mayfly class --lesson lru --format csv --html class.html submissions > scores.csv`,
		Args: oneFolder("the folder of submissions, or their zip"),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	c.addFlags(cmd)
	c.addNoSandboxFlags(cmd)
	choiceFlag(cmd, &c.format, "format", "the form of the table", "text", "json", "csv", "html")
	cmd.Flags().StringVar(&c.page, "html", "", "also write the HTML page to `FILE`")
	cmd.Flags().StringVar(&c.feedback, "feedback", "", "write a page for each student into `DIR`")
	cmd.Flags().StringVar(&c.gradebookFile, "gradebook", "", "print `FILE`, a CSV from Canvas or Moodle, with the marks filled in")
	cmd.Flags().StringVar(&c.column, "column", "", "the `NAME` of the gradebook's column to fill")
	_ = cmd.MarkFlagDirname("feedback") // fails only for a flag that does not exist
	cmd.Flags().IntVar(&c.Jobs, "jobs", 0, "how many submissions to grade at once (default: one for each core)")
	cmd.Flags().BoolVar(&c.Fresh, "fresh", false, "start over, even if an interrupted run left results")
	return cmd
}

func (c *classCommand) run(cmd *cobra.Command, folder string) (err error) {
	if c.Jobs < 0 {
		return errors.New("--jobs must be 1 or more")
	} else if c.Jobs == 0 {
		c.Jobs = runtime.GOMAXPROCS(0)
	}
	if c.grading, err = c.withRules(c.classRules(cmd.ErrOrStderr(), folder)); err != nil {
		return err
	}
	if c.Settings, err = c.settings(); err != nil {
		return err
	}
	if err := c.prepareOutputs(folder); err != nil {
		return err
	}
	c.Own = []string{c.feedback, c.cases}
	if c.Settings.Sandbox, err = c.sandboxIfPossible(cmd, holderOf(folder), c.cases, c.feedback); err != nil {
		return err
	}
	self, _ := os.Executable()
	c.Stamp = course.Stamp(append(course.CaseFiles(c.cases), self)) + fmt.Sprint(c.weights, c.places, c.Settings.Sandbox.String())
	progress := newProgress(cmd.ErrOrStderr())
	kept, total := 0, 0
	c.Progress = func(done, of int) {
		kept, total = done, of
		progress.bar(done, of)
	}

	results, err := class.Grade(cmd.Context(), folder, c.Options)
	progress.clear()
	if err != nil {
		if cmd.Context().Err() != nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "Interrupted with %d of %d graded. They are kept: run the same command to go on.\n", kept, total)
		}
		return err
	}
	defer results.Close()
	if err := c.write(cmd.OutOrStdout(), cmd.ErrOrStderr(), results); err != nil {
		return err // the journal stays, so that another try need not grade again
	}
	results.Forget()
	switch {
	case results.Passed == len(results.Names):
		return nil
	case results.Ungraded == len(results.Names):
		return errors.New("no submission could be graded")
	}
	return errFailed
}

// holderOf returns the folder that the sandbox must hide: the submissions' own, or the one in which their zip lies.
func holderOf(submissions string) string {
	if info, err := os.Stat(submissions); err == nil && !info.IsDir() {
		return filepath.Dir(submissions)
	}
	return submissions
}
