package explain

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// compare says how the program's store differs from a correct one. One read may itself be at fault,
// so where the program has a second way to look, that must agree before the store is blamed.
func (l *look) compare() (Kind, string) {
	var has, shouldHave, lost, kept []string
	for i, outcome := range l.values {
		name, isThere, belongs := l.names[i], finds(*outcome.Got), finds(outcome.Want)
		if isThere {
			has = append(has, name)
		}
		if belongs {
			shouldHave = append(shouldHave, name)
		}
		switch {
		case outcome.Fit != dialect.Wrong || isThere == belongs || !l.changedHere(i) || !l.confirmsPresence(name):
		case belongs:
			lost = append(lost, name)
		default:
			kept = append(kept, name)
		}
	}
	if len(lost)+len(kept) > 0 {
		return l.describeKeys(has, shouldHave, lost, kept)
	}
	for i, outcome := range l.values {
		got, want := *outcome.Got, outcome.Want
		if !finds(got) || !finds(want) {
			continue
		}
		if outcome.Fit == dialect.Wrong && value(got) != value(want) && l.confirmsValue() {
			return WrongValue, fmt.Sprintf("%s now reads as %s; in a correct store it is %s", l.keyName(l.names[i]), value(got), value(want))
		}
		if kind, text := l.compareDeadline(i); kind != OnlyReply {
			return kind, text
		}
	}
	return OnlyReply, ""
}

// changedHere reports whether it is the last line that makes GET wrong about a name. If GET was
// wrong about it before, or cannot see a new list or hash at all, the fault may be in GET.
func (l *look) changedHere(i int) bool {
	last := len(l.steps) - 1
	if l.prefix[last].Key == l.names[i] && !l.steps[last].Live() && l.values[i].Want.Kind == engine.Error {
		return false
	}
	before := look{Case: l.Case, steps: l.steps[:last], prefix: l.prefix[:last]}
	outcomes := before.read(nil, op.Get, l.names)
	return outcomes == nil || outcomes[i].Fit != dialect.Wrong
}

func (l *look) confirmsPresence(name string) bool {
	for _, command := range []op.Kind{op.TTL, op.Exists} {
		if l.has(command) {
			outcomes := l.read(nil, command, l.names)
			return outcomes == nil || outcomes[slices.Index(l.names, name)].Fit == dialect.Wrong
		}
	}
	return true
}

func (l *look) confirmsValue() bool {
	if !l.has(op.List) || len(l.prefix) > l.Mismatch.Index {
		return true
	}
	return !l.Runner.Try(l.prefix.Then(op.Op{Kind: op.List})).Passed()
}

func (l *look) describeKeys(has, shouldHave, lost, kept []string) (Kind, string) {
	step := l.steps[len(l.steps)-1]
	evicted, subject := step.Evicted, step.Op.Key
	keyList := func(names []string) string {
		list := cmp.Or(script.List(names, "and"), "no key")
		// A number might be taken for a count.
		if cache := l.Run.Lesson.Cache; cache != nil && cache.NumberKeys && len(names) > 0 {
			return map[bool]string{false: "key ", true: "keys "}[len(names) > 1] + list
		}
		return list
	}
	text := "your store now holds " + keyList(has) + "; a correct one holds " + keyList(shouldHave)
	if l.tied() {
		text = "your store now holds " + keyList(has) + "; a correct one could hold " + keyList(shouldHave)
	}
	switch {
	case evicted && len(has) == len(shouldHave) && len(lost) > 0 && len(kept) > 0 && !l.tied():
		return WrongVictim, fmt.Sprintf("your store evicted %s; %s should have gone", keyList(lost), keyList(kept))
	case evicted && len(has) == len(shouldHave):
		return WrongVictim, text
	case evicted && len(has) > len(shouldHave):
		return NoEviction, text
	case step.Limit > 0 && !step.MovesClock() && len(has) < len(shouldHave) && !slices.Equal(lost, []string{subject}):
		return NeedlessEviction, text
	case len(lost) > 0:
		return KeyLost, text
	}
	return KeyKept, text
}

// compareDeadline moves the clock on to where two deadlines differ, and reads the key there.
func (l *look) compareDeadline(i int) (Kind, string) {
	if !l.Script().HasDeadlines() {
		return OnlyReply, ""
	}
	name, now := l.names[i], l.steps[len(l.steps)-1].Now
	if l.ttls == nil {
		return l.compareLater(name)
	}
	got, want := *l.ttls[i].Got, l.ttls[i].Want
	if l.ttls[i].Fit != dialect.Wrong || got.Kind != engine.Integer || got.Int < -1 || got.Int > maxSeconds {
		return OnlyReply, ""
	}
	kind, sooner := DeadlineMoved, min(got.Int, want.Int)
	if got.Int < 0 {
		kind, sooner = DeadlineLost, want.Int
	} else if want.Int < 0 {
		kind, sooner = DeadlineGained, got.Int
	}
	// Just past the sooner deadline, unless that is the later one.
	if got.Int < 0 || want.Int < 0 || max(got.Int, want.Int) > sooner+1 {
		sooner++
	}
	if later := l.readAt(now+sooner*1000, name); later == nil || later.Fit != dialect.Wrong {
		return OnlyReply, ""
	}
	left := func(seconds int64) string {
		if seconds < 0 {
			return "no deadline"
		}
		return play.Seconds(seconds*1000) + " left"
	}
	return kind, fmt.Sprintf("%s now has %s; in a correct store it has %s", name, left(got.Int), left(want.Int))
}

// maxSeconds keeps a program's own TTL from moving the clock out of range.
const maxSeconds = 1 << 30

// compareLater is for a program with no TTL. It reads the key at the time of the wrong reply.
func (l *look) compareLater(name string) (Kind, string) {
	then := l.Script().Duration()
	if then <= l.steps[len(l.steps)-1].Now {
		return OnlyReply, ""
	}
	switch later := l.readAt(then, name); {
	case later == nil || later.Fit != dialect.Wrong || finds(*later.Got) == finds(later.Want):
		return OnlyReply, ""
	case finds(later.Want):
		return DeadlineGained, fmt.Sprintf("from here, %s is gone by %s; in a correct store it lives on", name, play.Seconds(then))
	}
	return DeadlineLost, fmt.Sprintf("from here, a read still finds %s at %s; in a correct store it is dead by then", name, play.Seconds(then))
}

// readAt reads a key after the clock has moved on to an instant.
func (l *look) readAt(instant int64, name string) *judge.Outcome {
	move := l.Run.Lesson.MoveClock(l.steps[len(l.steps)-1].Now, instant)
	if outcomes := l.read(op.Script{move}, op.Get, []string{name}); outcomes != nil {
		return &outcomes[0]
	}
	return nil
}
