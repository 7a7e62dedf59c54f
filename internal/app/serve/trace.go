package serve

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const (
	maxWaitingTrace = 1 << 20
	// lastLinesTime is how long a blocked terminal may hold up the server's end.
	lastLinesTime = time.Second
	shownWidth    = 60 // of a command, and of a reply
)

// tracer says why each key lived or died. The store calls it while locked, so it never waits for its output.
type tracer struct {
	start   int64 // Unix milliseconds; times are shown from here
	events  []engine.Event
	lines   *backlog
	printed chan struct{}
}

func startTracer(out io.Writer, start time.Time) *tracer {
	t := &tracer{start: start.UnixMilli(), lines: newBacklog(maxWaitingTrace), printed: make(chan struct{})}
	go t.print(out)
	return t
}

func (t *tracer) print(out io.Writer) {
	defer close(t.printed)
	for {
		lines, dropped := t.lines.take()
		if len(lines) == 0 {
			return
		}
		if dropped > 0 {
			lines = fmt.Appendf(lines, "… %s dropped: the output could not keep up\n", render.Count(dropped, "line"))
		}
		_, _ = out.Write(lines) // a lost trace is no reason to fail the clients
	}
}

func (t *tracer) stop() {
	t.lines.close()
	select {
	case <-t.printed:
	case <-time.After(lastLinesTime):
	}
}

// hear keeps an event for its command's line. A removal by the expiry cycle belongs to no command.
func (t *tracer) hear(event engine.Event) {
	event.At -= t.start
	event.Access -= t.start
	event.Deadline -= t.start
	if spared := event.Spared; spared != nil {
		event.Spared = &engine.Spared{Key: spared.Key, Access: spared.Access - t.start}
	}
	if event.Cause != engine.Sampled {
		t.events = append(t.events, event)
		return
	}
	t.lines.addOrDrop(func() string {
		return traceLine(event.At, "", "", "", play.RemovalSentence(event))
	})
}

// command gives a line to a command that has just run.
func (t *tracer) command(client int64, args []string, reply engine.Reply, now int64) {
	step := play.Step{
		Command: script.Command{Args: args}, Lesson: lessons.Named(string(engine.Expiry)),
		Reply: reply, Events: t.events, Now: now - t.start,
	}
	t.events = nil
	t.lines.addOrDrop(func() string {
		return traceLine(step.Now, fmt.Sprint("client ", client), script.Join(startOfCommand(args)), showReply(reply), sentence(&step))
	})
}

func traceLine(millis int64, who, command, reply, why string) string {
	line := fmt.Sprintf("%8.3f s  %-9s  %-18s  %-12s  # %s",
		float64(millis)/1000, who, render.Cut(command, shownWidth), render.Cut(reply, shownWidth), why)
	return render.OneLine(line) + "\n"
}

// sentence is the step's own, unless that would name a line of a script.
func sentence(step *play.Step) string {
	if step.Reply.Kind == engine.Error && len(step.Events) == 0 && !strings.HasPrefix(step.Reply.Text, "OOM ") {
		return "The command failed, so nothing changed."
	}
	return step.Sentence()
}

// startOfCommand keeps a little more than is shown, so that megabytes are not quoted for one line.
func startOfCommand(args []string) []string {
	var words []string
	for _, word := range args[:min(len(args), shownWidth)] {
		words = append(words, render.Cut(word, shownWidth))
	}
	return words
}

// showReply gives a reply's bytes, or only its size where they would be long.
func showReply(reply engine.Reply) string {
	switch {
	case reply.Kind == engine.Array:
		return "(" + render.Count(len(reply.Items), "item") + ")"
	case reply.Kind == engine.Bulk && len(reply.Text) > shownWidth:
		return "(" + render.Count(len(reply.Text), "byte") + ")"
	}
	return render.Reply(dialect.RESP.Spell(reply), dialect.RESP)
}
