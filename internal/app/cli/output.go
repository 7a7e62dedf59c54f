package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"sync"
)

// output is standard output. Its first failed write, as on a full disk, ends the command with
// that error, so no command has to check what it prints.
type output struct {
	file *os.File
	fail context.CancelCauseFunc

	mu      sync.Mutex
	written int64
	err     error
}

type outputError struct{ error }

func (o *output) Write(p []byte) (n int, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	n, o.err = o.file.Write(p)
	o.written += int64(n)
	if o.err != nil {
		o.takeBack()
		o.fail(outputError{fmt.Errorf("the output could not be written: %w", o.err)})
	}
	return n, o.err
}

// takeBack empties a file that holds nothing but this output, since half a table could pass for a whole one.
func (o *output) takeBack() {
	if info, err := o.file.Stat(); err == nil && info.Mode().IsRegular() && info.Size() == o.written {
		_ = o.file.Truncate(0)              // the failed write is reported either way
		_, _ = o.file.Seek(0, io.SeekStart) // standard error may go to the same file
	}
}

// Fd lets isTerminal see the file.
func (o *output) Fd() uintptr { return o.file.Fd() }
