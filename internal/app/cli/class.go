package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/class"
	"github.com/mayfly-kv/mayfly/internal/app/course"
)

// classCommand is one use of `mayfly class`.
type classCommand struct {
	grading
	isolation
	class.Options
	format, page, feedback  string
	gradebookFile, column   string
	entries                 []string
	replaceMarks, showCases bool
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

Without --seed, a secret one is drawn for the class, and later runs on the same
path keep it.

On Linux, bubblewrap isolates each submission from the others, your files and
the network. Where it cannot, class runs nothing and exits with status 2, unless
--no-sandbox lets the submissions run with your rights.`,
		Example: `  mayfly class submissions.zip
  mayfly class --lesson ttl --gradebook export.csv --column "Lab 1" submissions.zip > marks.csv
  mayfly class --entry 1002=kvstore.py --feedback pages submissions.zip
  mayfly class --lesson lru --format csv --html class.html submissions > scores.csv`,
		Args: oneFolder("the folder of submissions, or their zip"),
		RunE: func(cmd *cobra.Command, args []string) error { return c.run(cmd, args[0]) },
	}
	c.addFlags(cmd)
	seed := cmd.Flag("seed")
	seed.DefValue, seed.Usage = "0", "the seed of the scripts (default: a secret one)" // the help leaves out a default of 0
	c.addNoSandboxFlags(cmd)
	cmd.Flags().StringArrayVar(&c.entries, "entry", nil, "name the file to grade for one student, as `ID=FILE`; it may be repeated")
	choiceFlag(cmd, &c.format, "format", "the form of the table", "text", "json", "csv", "html")
	cmd.Flags().StringVar(&c.page, "html", "", "also write the HTML page to `FILE`")
	cmd.Flags().StringVar(&c.feedback, "feedback", "", "write a page for each student into `DIR`")
	cmd.Flags().StringVar(&c.gradebookFile, "gradebook", "", "print `FILE`, a CSV from Canvas or Moodle, with the marks filled in")
	cmd.Flags().StringVar(&c.column, "column", "", "the `NAME` of the gradebook's column to fill")
	cmd.Flags().BoolVar(&c.replaceMarks, "replace-marks", false, "replace the marks that the column holds already")
	cmd.Flags().BoolVar(&c.showCases, "show-cases", false, "let the students' pages show scripts from your own cases")
	_ = cmd.MarkFlagDirname("feedback") // fails only for a flag that does not exist
	cmd.Flags().IntVar(&c.Jobs, "jobs", 0, "how many submissions to grade at once (default: one for each core)")
	cmd.Flags().BoolVar(&c.Fresh, "fresh", false, "start over, with a new secret seed and no results of an interrupted run")
	return cmd
}

func (c *classCommand) run(cmd *cobra.Command, folder string) (err error) {
	if c.Jobs < 0 {
		return errors.New("--jobs must be 1 or more")
	} else if c.Jobs == 0 {
		c.Jobs = runtime.GOMAXPROCS(0)
	}
	if err := c.prepare(cmd, folder); err != nil {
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

// prepare completes the options, and refuses what cannot work. It creates nothing until it has its sandbox.
func (c *classCommand) prepare(cmd *cobra.Command, folder string) (err error) {
	c.Entries = map[string]string{}
	for _, entry := range c.entries {
		id, file, _ := strings.Cut(entry, "=")
		if id == "" || file == "" || c.Entries[id] != "" {
			return fmt.Errorf("--entry needs ID=FILE, once for each student, not %q", entry)
		}
		c.Entries[id] = file
	}
	rules := c.classRules(cmd.ErrOrStderr(), folder)
	if c.grading, err = c.withRules(rules); err != nil {
		return err
	}
	if c.Settings, err = c.settings(); err != nil {
		return err
	}
	if err := c.openGradebook(); err != nil {
		return err
	}
	if _, err := os.Stat(folder); err != nil {
		return err
	}
	if err := c.checkNothingIsLost(folder, rules); err != nil {
		return err
	}
	c.Own, c.SecretSeed, c.HideCases = []string{c.feedback, c.cases}, !c.given("seed"), c.feedback != "" && !c.showCases
	if c.Settings.Sandbox, err = c.sandboxIfPossible(cmd, holderOf(folder), c.cases, c.feedback); err != nil {
		return err
	}
	return c.checkWritable()
}

// holderOf returns the folder that the sandbox must hide: the submissions' own, or the one in which their zip lies.
func holderOf(submissions string) string {
	if info, err := os.Stat(submissions); err == nil && !info.IsDir() {
		return filepath.Dir(submissions)
	}
	return submissions
}
