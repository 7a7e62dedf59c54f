package judge

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Whole is the reach of a model that gives every reply of the transcript.
func (t *Transcript) Whole() int { return len(t.Script) + 1 }

// Reach returns how many commands a model answers as the program did, or Whole.
// Output that a crash or a stop cut short is whole if it agrees as far as it goes.
func (t *Transcript) Reach(model catalog.Model) int {
	failed, _ := t.follow(model)
	if failed.index == len(t.Script) && t.usedUp(failed.at) || t.CutShort && t.endsAt(failed) {
		return t.Whole()
	}
	return failed.index
}

func (t *Transcript) endsAt(failed place) bool {
	return failed.index < len(t.Script) && len(t.Replies)-failed.at < t.length(failed.want)
}

// Against returns the first reply that a model does not give, or nil.
func (t *Transcript) Against(model catalog.Model) *Mismatch {
	failed, previous := t.follow(model)
	if failed.index == len(t.Script) && t.usedUp(failed.at) {
		return nil
	}
	return t.blame(failed, previous)
}

// CommandOf returns the index of the command that a reply seems to answer, right or wrong.
func (t *Transcript) CommandOf(reply int) int {
	at := 0
	for i := range t.Script {
		if t.runsOn(i) {
			at = t.ListingEnd(min(at, len(t.Replies)))
		} else {
			at++
		}
		if at > reply {
			return i
		}
	}
	return len(t.Script) - 1
}

func (t *Transcript) follow(model catalog.Model) (failed, previous place) {
	m := catalog.Start(t.Lesson, model)
	m.AllowDrift(t.Drift)
	at, raced := 0, false
	for i, args := range t.commands[:len(t.Script)] {
		raced = raced || len(model.Mistakes) > 0 && m.Races(args)
		want := m.Expect(args)
		here := place{i, at, want.Reply}
		next, fit := t.compare(at, want)
		if fit == dialect.Wrong && raced { // from there on, the model predicts nothing
			return place{index: len(t.Script), at: len(t.Replies)}, previous
		} else if fit == dialect.Wrong {
			return here, previous
		}
		previous, at = here, next
	}
	return place{index: len(t.Script), at: at}, previous
}

// Meets returns the open points that a script meets when a model runs it.
func Meets(l *lesson.Lesson, script op.Script, model catalog.Model) []lesson.Point {
	// A machine notices the ties that the engine breaks only when it has a listener.
	m := catalog.StartWith(l, model, engine.Options{OnEvent: func(engine.Event) {}})
	var met []lesson.Point
	for _, args := range l.Dialect.Commands(script) {
		m.Do(args...)
		for _, p := range m.Asked() {
			if !slices.Contains(met, p) {
				met = append(met, p)
			}
		}
	}
	return met
}

// HasTies reports whether a model meets a tie in a script.
func HasTies(l *lesson.Lesson, script op.Script, model catalog.Model) bool {
	return l.LeavesOpen(lesson.Ties) && slices.Contains(Meets(l, script, model), lesson.Ties)
}

// Climb changes one reading at a time, for as long as that raises a model's score.
func Climb(l *lesson.Lesson, model catalog.Model, score func(catalog.Model) int) catalog.Model {
	for best, improved := score(model), true; improved; {
		improved = false
		for _, other := range model.Rereadings(l) {
			if got := score(other); got > best {
				best, model, improved = got, other, true
			}
		}
	}
	return model
}

// Following returns a model that gives the replies before an index, if one change of reading makes the given one do so.
func (t *Transcript) Following(model catalog.Model, index int) (catalog.Model, bool) {
	start := t.Start(index)
	start.OpenEnded = true
	for _, other := range append([]catalog.Model{model}, model.Rereadings(t.Lesson)...) {
		if start.Against(other) == nil {
			return other, true
		}
	}
	return model, false
}
