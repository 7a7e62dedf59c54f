package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// A cache's calls have no clock on show, so its reasons go by lines.

// headingOfCaches blames no call for a wrong deadline, since none shows whether it was stored or tested wrongly.
func (t telling) headingOfCaches() string {
	last, text := t.last(), ""
	isMiss := strings.HasPrefix(t.Mismatch.Got, "$-1") || last.Kind == op.Exists && t.Mismatch.Got == ":0\r\n"
	switch {
	case t.Kind.Evicts() || t.Kind == WrongValue || last.Key == replay.NoKey || t.Mismatch.Got == "":
		return t.heading()
	case last.Key == replay.Dead && !isMiss:
		text = name(last) + " finds a key whose ttl is up"
	case last.Live() && isMiss && t.Script().Has(op.Wait) && (t.Kind == OnlyReply || t.Kind.OfDeadline() || t.culprit().MovesClock()):
		text = "a key is gone before its ttl is up"
	case last.Live() && isMiss && t.Kind == KeyLost && t.culprit().Writes() && t.culprit().Op.Key == last.Op.Key:
		text = name(last) + " does not find the key that was just written"
	default:
		return t.heading()
	}
	for _, step := range slices.Backward(t.steps[:len(t.steps)-1]) {
		if t.Shrunk && !step.SetsScene() {
			return sentence("after " + Phrase(step) + ", " + text)
		}
	}
	return sentence(text)
}

func (t telling) ruleOfCaches() string {
	switch {
	case t.Kind == WrongVictim && t.Run.Lesson.Cache.IsLRU:
		return "The key that goes is the one that was read or written longest ago."
	case t.Kind == WrongVictim:
		return "A cache evicts by one steady rule: the key that was used, written or made longest ago, or the one that dies first."
	case t.Kind.Evicts():
		return "A cache fills to its capacity exactly. Only a new key in a full cache evicts one."
	case t.last().Kind == op.Count:
		return "The size counts each live key once. It may also count the dead ones that are still stored."
	case t.Script().Has(op.Wait):
		return "A key lives for its ttl from the last write, and no longer."
	}
	return "A key reads as the last value that it was given, until it is deleted or evicted."
}

// storyOfKey tells what a correct cache does with the key of the wrong reply.
func (t telling) storyOfKey() string {
	key := t.last().Op.Key
	if key == "" || t.Run.Lesson.Dialect.Spell(t.last().Reply) != t.Mismatch.Expected {
		return ""
	}
	wrote := t.latest(func(s replay.Step) bool { return s.Writes() && s.Op.Key == key })
	removed := t.latest(func(s replay.Step) bool { return s.Victim == key || s.Kind == op.Delete && s.Op.Key == key })
	switch {
	case wrote < 0:
		return "No line has written " + t.keyName(key) + "."
	case removed > wrote && t.steps[removed].Evicted:
		return t.whyEvicted(removed)
	case removed > wrote:
		return fmt.Sprintf("Line %d deleted %s.", removed+1, t.keyName(key))
	case t.last().Now > t.steps[wrote].Now:
		return t.howOld(wrote)
	}
	if evicted := t.latest(func(s replay.Step) bool { return s.Evicted }); evicted >= wrote {
		return t.whyEvicted(evicted)
	} else if t.Kind.Evicts() && evicted < 0 {
		return fmt.Sprintf("Its capacity is %d, and that is enough for every key that these lines keep.", t.last().Limit)
	}
	return fmt.Sprintf("Line %d is the last write of %s.", wrote+1, t.keyName(key))
}

// keyName tells a key that is a number from a value or a line.
func (c Case) keyName(name string) string {
	if cache := c.Run.Lesson.Cache; cache != nil && cache.NumberKeys {
		return "key " + name
	}
	return name
}

func (t telling) whyEvicted(line int) string {
	step, reason := t.steps[line], "it was used longest ago"
	if readings := t.correct().Readings; !t.Run.Lesson.Cache.IsLRU {
		if slices.ContainsFunc([]lesson.Point{lesson.ReadIsUse, lesson.OverwriteIsUse, lesson.EvictsByDeadline}, func(p lesson.Point) bool { return readings[p] != 0 }) {
			reason = "it is first by the rule that yours follows elsewhere"
		}
	}
	return fmt.Sprintf("Line %d adds %s to a full cache, so %s goes: %s.", line+1, t.keyName(step.Op.Key), t.keyName(step.Victim), reason)
}

func (t telling) howOld(line int) string {
	step := t.steps[line]
	name, age := t.keyName(step.Op.Key), t.last().Now-step.Now
	ttl := step.Op.TTL
	if ttl == 0 {
		ttl = t.steps[0].Op.TTL
	}
	switch {
	case ttl == 0:
		return fmt.Sprintf("Line %d wrote %s with no ttl.", line+1, name)
	case t.last().Live() && age < ttl:
		return fmt.Sprintf("Line %d gave %s %s to live, and only %s have passed since.", line+1, name, play.Seconds(ttl), play.Seconds(age))
	case t.last().Live():
		return "" // a read has renewed it, or a timer is yet to remove it
	}
	return fmt.Sprintf("Line %d gave %s %s to live, and %s have passed since.", line+1, name, play.Seconds(ttl), play.Seconds(age))
}
