package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// telling puts a case into words.
type telling struct {
	Case
	steps []replay.Step
	Divergence
}

func (t telling) culprit() replay.Step { return t.steps[t.Index] }
func (t telling) last() replay.Step    { return t.steps[len(t.steps)-1] }

// isUnanswered reports whether a server gave the last command no reply, and lived on.
func (t telling) isUnanswered() bool {
	return t.Run.Seen.Ending == program.Exited && t.Run.Seen.Detail != "" && t.Mismatch.Got == ""
}

// name spells a command with its option, as in "SET NX".
func name(s replay.Step) string {
	return strings.TrimSpace(s.Command + " " + dialect.OptionWord(s.Option))
}

// Phrase names a command with what it meets, such as "an overwrite" or "GET on a dead key".
func Phrase(s replay.Step) string {
	switch {
	case s.Lowers:
		return "a lowered limit"
	case s.Lifts:
		return s.Command + " 0"
	case s.Key == replay.NoKey:
		return s.Command
	case s.Option != op.NoOption:
	case s.Writes() && s.Live():
		return "an overwrite"
	case s.Writes() && s.Key == replay.Missing && s.WithTTL:
		return s.Command + " with a ttl"
	case s.Writes() && s.Key == replay.Missing:
		return s.Command + " of a new key"
	case s.Kind == op.Get && s.Live() && !s.Collection:
		return "a read"
	}
	return name(s) + " on " + keyPhrase(s)
}

func keyPhrase(s replay.Step) string {
	switch {
	case s.Key == replay.Missing:
		return "a missing key"
	case s.Key == replay.Dead:
		return "a dead key"
	case s.WrongType:
		return "a key of another type"
	case s.Collection:
		return "a " + s.Held
	case s.Key == replay.Timed:
		return "a key with a deadline"
	}
	return "a key with no deadline"
}

func sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] + "." }

// earlier returns the index of the last line before the culprit that does more than set the scene, or -1.
// Only in a shrunk script is such a line known to matter.
func (t telling) earlier() int {
	for i := t.Index - 1; i >= 0 && t.Shrunk; i-- {
		if !t.steps[i].SetsScene() {
			return i
		}
	}
	return -1
}

// heading says what was seen.
func (t telling) heading() string {
	if t.isUnanswered() {
		return sentence(Phrase(t.last()) + " gets no reply: " + t.Run.Seen.Detail)
	}
	var text string
	switch isLast := t.Index == len(t.steps)-1; {
	case isLast && t.usesDeadKey():
		text = usesDead(t.last(), strings.HasPrefix(t.Mismatch.Got, "-"))
	case t.Kind == OnlyReply:
		text = t.answers()
	default:
		text = whatHappens(t.culprit(), t.Kind)
	}
	if before := t.earlier(); before >= 0 {
		text = "after " + Phrase(t.steps[before]) + ", " + text
	}
	return sentence(text)
}

// usesDeadKey reports whether the wrong reply is the one that would be right if no key ever died.
func (t telling) usesDeadKey() bool {
	last := len(t.steps) - 1
	undying := t.Script()[:last].Where(func(o op.Op) bool { return !o.Kind.MovesClock() }).Then(t.last().Op)
	live, got := strings.TrimSpace(t.correct().LastReply(t.Run.Lesson, undying)), strings.TrimSpace(t.Mismatch.Got)
	if strings.HasPrefix(live, "-") { // only an error's first word is judged
		live, _, _ = strings.Cut(live, " ")
		got, _, _ = strings.Cut(got, " ")
	}
	return t.last().Kind != op.Sweep && (t.last().Key == replay.Dead || t.last().Key == replay.NoKey && undying.HasDeadlines()) &&
		got != "" && got == live
}

func usesDead(step replay.Step, refused bool) string {
	switch {
	case refused:
	case step.Option == op.IfMissing:
		return name(step) + " refuses to replace a dead key"
	case step.Kind.Creates() || step.Kind == op.Persist || step.Kind == op.Expire:
		return name(step) + " brings a dead key back"
	case step.Kind == op.Count || step.Kind == op.Info:
		return step.Command + " counts a dead key"
	case step.Key == replay.NoKey:
		return step.Command + " shows a dead key"
	}
	return step.Command + " takes a dead key for a live one"
}

// answers is for a wrong reply that leaves no trace in the store.
func (t telling) answers() string {
	step, spelling := t.last(), t.Run.Lesson.Dialect
	what := name(step)
	// Where every key gets a deadline, to have one is no condition.
	if step.Key != replay.NoKey && (!step.Live() || t.Run.Lesson.Cache == nil) {
		what = "for " + keyPhrase(step) + ", " + what
	}
	got, want := spelling.Values(t.Mismatch.Got, maxQuoted), spelling.Values(t.Mismatch.Expected, maxQuoted)
	if l := t.Run.Lesson; l.Cache != nil {
		got, want = []string{l.Result(step.Kind, t.Mismatch.Got)}, []string{l.Result(step.Kind, t.Mismatch.Expected)}
	}
	switch {
	case len(got) == 0:
		return what + " prints nothing"
	case step.Reply.Kind == engine.Array:
		return what + " does not show just the live keys, each as it is stored"
	case slices.Equal(got, want):
		return what + " gives the right text as another type of reply"
	}
	return what + " answers " + quoted(got) + " instead of " + quoted(want)
}

const maxQuoted = 24

// quoted keeps the start of a reply, and of an error only its first word.
func quoted(values []string) string {
	text := strings.Join(values, ", ")
	if word, _, long := strings.Cut(text, " "); long && word == strings.ToUpper(word) && len(values) == 1 {
		return word
	}
	if len(text) > maxQuoted {
		return strings.ToValidUTF8(text[:maxQuoted], "") + "…"
	}
	return cmp.Or(text, "nothing")
}

func whatHappens(step replay.Step, kind Kind) string {
	who := Phrase(step)
	switch {
	case kind == WrongVictim:
		return "the store evicts the wrong key"
	case kind == NoEviction:
		return step.Command + " adds a key to a full store without making enough room"
	case kind == NeedlessEviction && step.Evicted:
		return "the store evicts more keys than it must"
	case kind == NeedlessEviction && step.SetsScene():
		return "the store evicts although it has room"
	case kind == NeedlessEviction:
		return who + " costs the store a key, although it adds none"
	case kind == KeyLost && step.MovesClock():
		return "a key is gone before its deadline"
	case kind == KeyLost:
		return who + " loses a key"
	case kind == KeyKept && step.MovesClock():
		return "a key is still there when its deadline has come"
	case kind == KeyKept && step.Kind == op.Delete:
		return step.Command + " does not remove its key"
	case kind == KeyKept:
		return who + " leaves a key that should not be there"
	case kind == WrongValue:
		return who + " leaves the wrong value"
	case kind == DeadlineLost:
		return who + " leaves a key that does not die when it should"
	case kind == DeadlineGained:
		return who + " leaves a key that dies although it should live on"
	}
	return who + " leaves the key with the wrong deadline"
}
