package cli

import (
	"crypto/rand"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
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
	// rows counts those of a preview above the line.
	rows int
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

// preview shows a report whose places are still being sought, if it fits the screen, so that it can be taken back.
func (p *progress) preview(found *report.Report, style render.Style) {
	var text strings.Builder
	_ = render.Text(&text, found, style) // a builder takes anything
	if screen, isScreen := p.out.(*os.File); isScreen {
		width, height, _ := term.GetSize(int(screen.Fd()))
		rows := 0
		for line := range strings.Lines(text.String()) {
			rows += 1 + max(0, utf8.RuneCountInString(line)-2)/max(width, 1)
		}
		if rows < height {
			p.say(text.String())
			p.rows = rows
		}
	}
	p.say("Looking for the faulty line…")
}

func (p *progress) clear() {
	if p.say(""); p.rows > 0 {
		p.say(fmt.Sprintf("\x1b[%dA\x1b[J", p.rows))
	}
}
