package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// why tells what a correct store does at the lines that matter, in the playground's own sentences.
func (t telling) why() string {
	if t.Run.Lesson.Dialect.Spell(t.last().Reply) != t.Mismatch.Expected {
		return "Some choices are the program's own, such as which of several equally old keys goes. " +
			"But no choice that gives the replies before this line gives this one too."
	}
	var lines []string
	for _, i := range t.linesThatMatter() {
		if i < 0 || t.steps[i].Sentence == play.NothingChanged {
			continue
		}
		if len(lines) == 0 {
			lines = append(lines, fmt.Sprintf("Line %d, in a correct store: %s", i+1, t.steps[i].Sentence))
		} else {
			lines = append(lines, fmt.Sprintf("Line %d: %s", i+1, t.steps[i].Sentence))
		}
	}
	return strings.Join(lines, " ")
}

// linesThatMatter returns at most two indexes. One that is -1 stands for none.
func (t telling) linesThatMatter() []int {
	last := len(t.steps) - 1
	switch key := t.keyThatDiffers(); {
	case key != "":
		return slices.Sorted(slices.Values([]int{t.latest(func(s replay.Step) bool { return s.Op.Key == key }), t.latest(replay.Step.MovesClock)}))
	case t.culprit().MovesClock():
		return []int{t.earlier(), last}
	}
	return []int{t.earlier(), t.Index}
}

func (t telling) latest(test func(replay.Step) bool) int {
	for i, step := range slices.Backward(t.steps) {
		if test(step) {
			return i
		}
	}
	return -1
}

// keyThatDiffers returns a key that a wrong listing has and should not, or lacks. It is empty for any other reply.
func (t telling) keyThatDiffers() string {
	if t.Kind != OnlyReply || t.last().Reply.Kind != engine.Array {
		return ""
	}
	spelling, m := t.Run.Lesson.Dialect, t.Mismatch
	want, got := spelling.Values(m.Expected, len(m.Expected)), spelling.Values(m.Got, len(m.Got))
	for _, item := range slices.Concat(want, got) {
		key, _, _ := strings.Cut(strings.Trim(item, `"`), "=")
		if slices.Contains(want, item) != slices.Contains(got, item) && slices.Contains(t.Script().Keys(), key) {
			return key
		}
	}
	return ""
}

// rule returns the rule of the lesson that the script is about.
func (t telling) rule() string {
	step := t.culprit()
	switch {
	case t.Kind == WrongVictim:
		return "The key that goes is the one used longest ago. Creating a key, and each read or write that succeeds, is a use."
	case t.Kind.Evicts():
		return "A key is evicted only to make room for a new one, and only if the store is at its limit."
	case step.MovesClock() && t.Kind != OnlyReply:
		return "A key lives until its deadline, which is the time of the write plus the ttl."
	case step.Key == replay.Dead && step.Kind != op.TTL:
		return "A command answers for a dead key as it does for a missing one."
	case step.WrongType:
		return "A command on a key of another type answers WRONGTYPE, and changes nothing."
	case step.Key == replay.Missing && t.Kind == DeadlineGained && !step.WithTTL:
		return "A new key has a deadline only if it is given one. A key that is removed leaves none behind."
	case step.Live() && !step.Writes() && t.Kind.OfDeadline() && step.Kind != op.Expire && step.Kind != op.Persist:
		return "To read a key, or to change its value in place, leaves its deadline alone."
	}
	command, _ := engine.FindCommand(step.Command)
	summary, _, _ := strings.Cut(command.Summary, " This is no access.")
	return "What " + command.Name + " does: " + summary
}

// hint says where to look.
func (t telling) hint() string {
	here := fmt.Sprintf("Look at what your %s does on line %d", t.culprit().Command, t.Index+1)
	findsOut := fmt.Sprintf("at how %s on line %d finds out that a key is dead.", t.last().Command, len(t.steps))
	switch before := t.earlier(); {
	case t.culprit().MovesClock() && t.Kind != OnlyReply && !slices.Contains(t.Run.Lesson.Sent(), t.culprit().Command):
		return "Look at how a deadline is stored, at any timer that runs during the pause, and " + findsOut
	case t.culprit().MovesClock() && t.Kind != OnlyReply:
		return "Look at how a deadline is stored, at what " + t.culprit().Command + " does to the clock, and " + findsOut
	case before >= 0:
		return fmt.Sprintf("%s, and at what %s left behind on line %d: a count, an order or a deadline that no read shows.", here, t.steps[before].Command, before+1)
	case t.Kind.OfDeadline() && t.ByGetAlone:
		return here + ", and " + findsOut
	}
	return here + "."
}
