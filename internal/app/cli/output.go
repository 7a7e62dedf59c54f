package cli

import (
	"context"
	"fmt"
	"os"
)

// output is standard output. Its first failed write, as on a full disk, ends the command with
// that error, so no command has to check what it prints.
type output struct {
	file *os.File
	fail context.CancelCauseFunc
}

type outputError struct{ error }

func (o output) Write(p []byte) (int, error) {
	n, err := o.file.Write(p)
	if err != nil {
		o.fail(outputError{fmt.Errorf("the output could not be written: %w", err)})
	}
	return n, err
}

// Fd lets isTerminal see the file.
func (o output) Fd() uintptr { return o.file.Fd() }
