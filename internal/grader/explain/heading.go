package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
)

// Phrase names a command with what it meets, such as "an overwrite" or "GET of a dead key".
func Phrase(s replay.Situation) string {
	switch {
	case s.Command == "MAXKEYS" && s.Option == "lower":
		return "a lowered limit"
	case s.Key == replay.NoKey:
		return strings.TrimSpace(s.Command + " " + s.Option)
	case s.Option != "":
		return s.Command + " … " + s.Option + " on " + keyPhrase(s)
	case s.Writes() && s.Live():
		return "an overwrite"
	case s.Writes() && s.Key == replay.Missing && s.WithTTL:
		return s.Command + " with a ttl"
	case s.Writes() && s.Key == replay.Missing:
		return s.Command + " of a new key"
	case s.Command == "GET" && s.Live() && !s.Collection:
		return "a read"
	}
	return s.Command + " on " + keyPhrase(s)
}

func keyPhrase(s replay.Situation) string {
	switch {
	case s.Key == replay.Missing:
		return "a missing key"
	case s.Key == replay.Dead:
		return "a dead key"
	case s.WrongType:
		return "a key of another type"
	case s.Collection:
		return "a list or a hash"
	case s.Key == replay.Timed:
		return "a key with a deadline"
	}
	return "a key with no deadline"
}

// Sentence starts a text with a capital letter.
func Sentence(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// earlier returns the index of the last line before another that does more than set the scene, or -1.
func earlier(steps []replay.Step, index int) int {
	for i := index - 1; i >= 0; i-- {
		if !steps[i].SetsScene() {
			return i
		}
	}
	return -1
}

// heading says what was seen.
func heading(steps []replay.Step, d Divergence) string {
	text := whatHappens(steps[d.Index], d.Kind)
	if before := earlier(steps, d.Index); before >= 0 && d.Shrunk {
		text = "after " + Phrase(steps[before].Situation) + ", " + text
	}
	return Sentence(text) + "."
}

func whatHappens(step replay.Step, kind Kind) string {
	who := Phrase(step.Situation)
	evicted := slices.ContainsFunc(step.Events, func(event engine.Event) bool { return event.Cause == engine.Evicted })
	switch {
	case kind == WrongVictim:
		return "the store evicts the wrong key"
	case kind == NoEviction:
		return step.Command + " adds a key to a full store without making enough room"
	case kind == NeedlessEviction && evicted:
		return "the store evicts more keys than it must"
	case kind == NeedlessEviction && step.SetsScene():
		return "the store evicts although it has room"
	case kind == NeedlessEviction:
		return who + " costs the store a key, although it adds none"
	case kind == KeyLost && step.MovesClock():
		return "a key is gone before its deadline"
	case kind == KeyLost:
		return who + " leaves the store without a key that it should hold"
	case kind == KeyKept && step.MovesClock():
		return "a key is still there when its deadline has come"
	case kind == KeyKept:
		return who + " leaves a key in the store that should not be there"
	case kind == WrongValue:
		return who + " leaves the wrong value"
	case kind == DeadlineLost:
		return who + " leaves a key that does not die when it should"
	case kind == DeadlineGained:
		return who + " leaves a key that dies although it should live on"
	case kind == DeadlineMoved:
		return who + " leaves the key with the wrong deadline"
	case step.Key == replay.NoKey:
		return step.Command + " gives the wrong reply"
	}
	return strings.TrimSuffix(step.Command+" … "+step.Option, " … ") + " gives the wrong reply for " + keyPhrase(step.Situation)
}

// rule returns the rule of the lesson that the script is about.
func rule(steps []replay.Step, d Divergence) string {
	step := steps[d.Index]
	switch {
	case d.Kind == WrongVictim:
		return "The key that goes is the one used longest ago. Creating a key, and each read or write that succeeds, is a use."
	case d.Kind.Evicts():
		return "A key is evicted only to make room for a new one, and only if the store is at its limit."
	case step.MovesClock() && d.Kind != OnlyReply:
		return "A key lives until its deadline, which is the time of the write plus the ttl."
	case step.Key == replay.Dead && step.Command != "TTL":
		return "A command answers for a dead key as it does for a missing one."
	case step.WrongType:
		return "A command on a key of another type answers WRONGTYPE, and changes nothing."
	case step.Key == replay.Missing && d.Kind == DeadlineGained && !step.WithTTL:
		return "A new key has a deadline only if it is given one. A key that is removed leaves none behind."
	case step.Live() && !step.Writes() && d.Kind >= DeadlineLost && step.Command != "EXPIRE" && step.Command != "PERSIST":
		return "To read a key, or to change its value in place, leaves its deadline alone."
	}
	command, _ := engine.FindCommand(step.Command)
	summary, _, _ := strings.Cut(command.Summary, " This is no access.")
	return "What " + command.Name + " does: " + summary
}

// hint says where to look.
func hint(steps []replay.Step, d Divergence) string {
	here := fmt.Sprintf("Look at what your %s does on line %d", steps[d.Index].Command, d.Index+1)
	before := earlier(steps, d.Index)
	switch {
	case d.Kind >= DeadlineLost && d.ByGetAlone && before < 0:
		return here + fmt.Sprintf(", and at how %s on line %d finds out that a key is dead.", steps[len(steps)-1].Command, len(steps))
	case !d.Shrunk || before < 0 && !steps[d.Index].MovesClock():
		return here + "."
	case before < 0:
		return here + ", and at how a deadline is stored and compared with the clock."
	}
	return fmt.Sprintf("%s, and at what %s left behind on line %d: a count, an order or a deadline that no read shows.", here, steps[before].Command, before+1)
}
