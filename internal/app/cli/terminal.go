package cli

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/term"
)

func isTerminal(stream any) bool {
	file, ok := stream.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(file.Fd()))
}

// takesEscapes reports whether a stream is a terminal that acts on escape sequences.
// Of Windows's consoles, only those that announce themselves do so unasked.
func takesEscapes(stream any) bool {
	if runtime.GOOS == "windows" && os.Getenv("WT_SESSION") == "" && os.Getenv("TERM_PROGRAM") == "" {
		return false
	}
	return isTerminal(stream) && os.Getenv("TERM") != "dumb"
}

func takesColour(stream any) bool { return takesEscapes(stream) && os.Getenv("NO_COLOR") == "" }

// stopWorkflowCommands keeps GitHub Actions from taking a student's words for commands, until resume is called.
func stopWorkflowCommands(log io.Writer) (resume func()) {
	token := rand.Text()
	fmt.Fprintf(log, "::stop-commands::%s\n", token)
	return func() { fmt.Fprintf(log, "::%s::\n", token) }
}

// progress is one line that is drawn over and over on a terminal. Anywhere else it prints nothing.
type progress struct {
	mu  sync.Mutex
	out io.Writer
}

func newProgress(stderr io.Writer) *progress {
	if !takesEscapes(stderr) {
		return &progress{out: io.Discard}
	}
	return &progress{out: stderr}
}

func (p *progress) say(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprint(p.out, "\r\x1b[K", text)
}

func (p *progress) bar(done, total int) {
	const width = 30
	full := width * min(done, total) / max(total, 1)
	p.say(fmt.Sprintf("Grading %s%s %d/%d", strings.Repeat("█", full), strings.Repeat("░", width-full), done, total))
}

func (p *progress) clear() { p.say("") }
