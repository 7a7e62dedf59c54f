package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/mayfly-kv/mayfly/internal/app/class"
	"github.com/mayfly-kv/mayfly/internal/app/class/gradebook"
	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
)

var classFormats = map[string]func(*class.Results, io.Writer) error{
	"text": (*class.Results).WriteText,
	"json": (*class.Results).WriteJSON,
	"csv":  (*class.Results).WriteCSV,
	"html": (*class.Results).WriteHTML,
}

func (c *classCommand) openGradebook() (err error) {
	switch {
	case (c.gradebookFile == "") != (c.column == ""):
		return errors.New("--gradebook and --column go together: give the exported file, and the title of the column to fill")
	case c.gradebookFile == "" && c.replaceMarks:
		return errors.New("--replace-marks needs --gradebook")
	case c.gradebookFile != "" && c.format != "text" && c.format != "csv":
		return fmt.Errorf("--gradebook prints the gradebook, so it cannot go with --format %s", c.format)
	case c.gradebookFile != "":
		c.Gradebook, err = gradebook.Open(c.gradebookFile, c.column)
	}
	return err
}

func (c *classCommand) write(stdout, stderr io.Writer, results *class.Results) error {
	// What a machine will read must stay pure.
	log := stdout
	if c.format != "text" || c.Gradebook != nil {
		log = stderr
	}
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		defer stopWorkflowCommands(log)()
	}
	if err := c.print(stdout, log, results); err != nil {
		return err
	}
	if c.feedback != "" {
		if err := results.WriteFeedback(c.feedback, log); err != nil {
			return err
		}
	}
	if c.page == "" {
		return nil
	}
	if err := c.checkPageIsUnedited(); err != nil { // grading takes long enough for an edit
		return err
	}
	return wholefile.Replace(c.page, func(w io.Writer) error { return writeClass(w, results, "html") })
}

func (c *classCommand) print(stdout, log io.Writer, results *class.Results) error {
	if c.Gradebook == nil {
		return writeClass(stdout, results, c.format)
	}
	filled, refusal := results.Fill(c.Gradebook, c.replaceMarks)
	if err := errors.Join(writeClass(log, results, "text"), refusal); err != nil {
		return err
	}
	if _, err := stdout.Write(filled.File); err != nil {
		return err
	}
	class.WriteOutcome(log, filled.Outcome)
	return nil
}

func writeClass(w io.Writer, results *class.Results, format string) error {
	out := bufio.NewWriter(w)
	if err := classFormats[format](results, out); err != nil {
		return err
	}
	return out.Flush()
}
