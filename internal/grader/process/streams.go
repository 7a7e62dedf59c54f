package process

import (
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// streams are the three pipes of one run. They are not left to exec.Cmd, whose Wait would
// block for as long as a stray child holds one open.
type streams struct {
	stdout, stderr capture
	ours, childs   []*os.File
	overflow       chan struct{} // receives when a stream passes the limit
	drained        chan struct{} // closed when both output streams have ended
}

// capture is what one output stream carried, up to program.MaxOutput.
type capture struct {
	name    string
	text    strings.Builder
	flooded bool
}

// connect makes the pipes, and starts to write the script and to read the output.
func connect(script string) (*streams, error) {
	s := &streams{
		stdout:   capture{name: "standard output"},
		stderr:   capture{name: "standard error"},
		overflow: make(chan struct{}, 2),
		drained:  make(chan struct{}),
	}
	for fd := range 3 {
		ours, childs, err := os.Pipe()
		if err != nil {
			s.close()
			return nil, err
		}
		if fd == 0 {
			ours, childs = childs, ours
		}
		s.ours, s.childs = append(s.ours, ours), append(s.childs, childs)
	}

	go func() {
		_, _ = s.ours[0].WriteString(script) // a program is free to stop reading
		s.ours[0].Close()
	}()
	var readers sync.WaitGroup
	readers.Go(func() { s.read(&s.stdout, s.ours[1]) })
	readers.Go(func() { s.read(&s.stderr, s.ours[2]) })
	go func() {
		readers.Wait()
		close(s.drained)
	}()
	return s, nil
}

func (s *streams) read(into *capture, pipe io.Reader) {
	_, _ = io.CopyN(&into.text, pipe, program.MaxOutput) // any error is the end of the stream
	if more, _ := pipe.Read(make([]byte, 1)); more > 0 {
		into.flooded = true
		s.overflow <- struct{}{}
	}
}

func (s *streams) wait(limit time.Duration) {
	for clock := startStopwatch(); clock.read() < limit; {
		select {
		case <-s.drained:
			return
		case <-clock.lap(limit):
		}
	}
}

func (s *streams) closeChildEnds() {
	for _, end := range s.childs {
		end.Close()
	}
}

func (s *streams) close() {
	s.closeChildEnds()
	for _, end := range s.ours {
		end.Close()
	}
}
