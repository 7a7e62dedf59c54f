package explain

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Kind says how a program's store differs from a correct one.
type Kind int

// The kinds of divergence.
const (
	OnlyReply Kind = iota // reads find nothing wrong with the store
	WrongVictim
	NeedlessEviction
	NoEviction
	KeyLost
	KeyKept
	WrongValue
	DeadlineLost
	DeadlineGained
	DeadlineMoved
)

// Evicts reports whether the store went wrong in making room.
func (k Kind) Evicts() bool { return k == WrongVictim || k == NeedlessEviction || k == NoEviction }

// OfDeadline reports whether a key is there, and dies at the wrong time.
func (k Kind) OfDeadline() bool {
	return k == DeadlineLost || k == DeadlineGained || k == DeadlineMoved
}

// Divergence is the first line after which a program's store is seen to be wrong, or else the line of the wrong reply.
type Divergence struct {
	Index int
	Kind  Kind
	Text  string
	Held  []report.Held
	// Shrunk is set if every line of the script is needed for the fault.
	Shrunk bool
	// ByGetAlone is set if the program has no TTL to tell a wrong deadline from a wrong test of it.
	ByGetAlone bool
	// reads is the run that showed it.
	reads *run.Run
}

// maxInspected is the length of the longest script that is worth a run for each line.
const maxInspected = 24

// Inspect runs each start of the script with reads after it.
func (c Case) Inspect() Divergence {
	script := c.Script()
	found := Divergence{Index: c.Mismatch.Index, Shrunk: c.Runner.HasProgram() && len(script) <= shrink.Short}
	// A wrong reply before this one may have put the replies out of step with the commands.
	if !c.Runner.HasProgram() || len(script) > maxInspected || c.Run.Verdict.Mismatch.Index < c.Mismatch.Index {
		return found
	}
	steps := replay.Script(c.Run.Lesson, c.correct(), script)
	looks := make([]*look, len(script))
	var looking sync.WaitGroup
	looking.Go(func() { c.Runner.Prefetch(func() []op.Script { return c.likelyNeeded(steps) }) })
	for i := range script {
		// After a crash or a hang there is no store to read.
		if len(script[:i+1].Keys()) > 0 && (i < c.Mismatch.Index || c.Run.Wrong()) {
			looking.Go(func() { looks[i] = c.lookAfter(steps[:i+1]) })
		}
	}
	looking.Wait()
	for i, look := range looks {
		if look == nil {
			continue
		}
		found.Held = append(found.Held, look.held())
		if found.Kind == OnlyReply {
			if kind, text := look.compare(); kind != OnlyReply {
				found.Index, found.Kind, found.Text = i, kind, text
				found.ByGetAlone, found.reads = look.ttls == nil, c.Runner.Try(withReads(look.prefix, op.Get, look.names))
			}
		}
	}
	return found
}

// likelyNeeded returns the scripts that may be asked for after the first reads.
func (c Case) likelyNeeded(steps []replay.Step) (scripts []op.Script) {
	if !c.Run.Wrong() {
		return nil
	}
	for _, near := range c.changes(steps, Divergence{}) {
		scripts = append(scripts, near.Script)
	}
	for i, step := range steps {
		prefix := c.Run.Script[:i+1]
		scripts = append(scripts, withReads(prefix, op.TTL, prefix.Keys()), withReads(prefix, op.Exists, prefix.Keys()))
		for _, name := range prefix.Keys() {
			if then := steps[len(steps)-1].Now; then > step.Now {
				scripts = append(scripts, prefix.Then(c.Run.Lesson.MoveClock(step.Now, then), op.Read(name)))
			}
		}
	}
	return slices.DeleteFunc(scripts, func(script op.Script) bool { return !c.allows(script) })
}

func withReads(script op.Script, kind op.Kind, names []string) op.Script {
	for _, name := range names {
		script = script.Then(op.Op{Kind: kind, Key: name})
	}
	return script
}

// look is what reads show of a program's keys after some lines.
type look struct {
	Case
	steps  []replay.Step
	prefix op.Script
	names  []string
	// values and ttls hold the outcomes of a GET and a TTL of each name. ttls is nil if they were not asked for.
	values, ttls []judge.Outcome
}

func (c Case) lookAfter(steps []replay.Step) *look {
	l := &look{Case: c, steps: steps, prefix: c.Run.Script[:len(steps)]}
	// A lesson may leave out what a read does with a key of another type.
	l.names = slices.DeleteFunc(l.prefix.Keys(), func(name string) bool { return c.allows(l.prefix) && !c.allows(l.prefix.Then(op.Read(name))) })
	if l.values = l.read(nil, op.Get, l.names); l.values == nil {
		return nil
	}
	if l.Script().HasDeadlines() && l.has(op.TTL) {
		l.ttls = l.read(nil, op.TTL, l.names)
	}
	return l
}

func (l *look) has(kind op.Kind) bool {
	return l.allows(l.Run.Lesson.Suit(op.Script{{Kind: kind, Key: "a"}}))
}

// read runs the lines, then some more, then a read of each name. It returns the outcomes of
// those reads, or nil if the program did not answer them. A legal reply counts as the expected one.
func (l *look) read(more op.Script, kind op.Kind, names []string) []judge.Outcome {
	first := len(l.prefix) + len(more)
	r := l.Runner.Try(withReads(slices.Concat(l.prefix, more), kind, names))
	if r == nil || r.Faulted() {
		return nil
	}
	outcomes := r.Outcomes(l.correct())[first:]
	if slices.ContainsFunc(outcomes, func(o judge.Outcome) bool { return o.Got == nil || o.Got.Kind == engine.Array }) {
		return nil
	}
	// Past the wrong reply the matcher cannot tell a legal choice at a tie from a wrong one.
	undecidable := len(l.prefix) > l.Mismatch.Index && l.tied()
	for i := range outcomes {
		if r.Legal() || undecidable {
			outcomes[i].Fit = dialect.Exact
		}
	}
	return outcomes
}

func (l *look) tied() bool {
	return slices.ContainsFunc(l.steps, func(step replay.Step) bool { return step.Tied })
}

// finds reports whether a reply to GET shows a key. One of another type shows as an error.
func finds(reply engine.Reply) bool {
	return reply.Kind != engine.Nil && (reply.Kind != engine.Error || strings.HasPrefix(reply.Text, "WRONGTYPE"))
}

func (l *look) held() report.Held {
	held := report.Held{Line: len(l.prefix), Keys: []report.HeldKey{}}
	for i, outcome := range l.values {
		if !finds(*outcome.Got) {
			continue
		}
		key := report.HeldKey{Name: l.names[i], Value: value(*outcome.Got)}
		if l.ttls != nil && l.ttls[i].Got.Kind == engine.Integer && l.ttls[i].Got.Int >= -1 {
			if key.TTL = "none"; l.ttls[i].Got.Int >= 0 {
				key.TTL = play.Seconds(l.ttls[i].Got.Int * 1000)
			}
		}
		held.Keys = append(held.Keys, key)
	}
	return held
}

func value(reply engine.Reply) string {
	switch reply.Kind {
	case engine.Error:
		return "a list or a hash"
	case engine.Integer:
		return strconv.FormatInt(reply.Int, 10)
	}
	return script.Excerpt(reply.Text)
}
