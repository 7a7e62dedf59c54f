package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// sharedSituations returns the wider set of situations that two causes share, or nil if they do not look
// like one fault. One lookup that forgets a deadline, say, shows in every command that uses it.
func sharedSituations(a, b *Cause) func(replay.Situation) bool {
	switch {
	case a.steps == nil || b.steps == nil:
		return nil
	case a.shown.Run.Lesson.Cache != nil:
		return sharedByCaches(a, b)
	case a.crashes() != b.crashes():
		return nil
	}
	x, y, kind := a.culprit(), b.culprit(), b.divergence.Kind
	sameKind := a.divergence.Kind == kind
	switch {
	case a.needsOddValue() && b.needsOddValue():
		return b.meets
	case a.divergence.Kind.Evicts() && kind.Evicts():
		return func(s replay.Situation) bool { return s.Full }
	case x.Key == replay.Dead && y.Key == replay.Dead:
		return func(s replay.Situation) bool { return s.Key == replay.Dead }
	case x.WrongType && y.WrongType:
		return func(s replay.Situation) bool { return s.WrongType }
	case x.Collection && y.Collection:
		return func(s replay.Situation) bool { return s.Collection }
	case x.Writes() && y.Writes() && x.Live() && y.Live():
		return func(s replay.Situation) bool { return s.Writes() && s.Live() }
	case x.Kind == y.Kind && !x.Writes() && x.Kind != op.Get && !x.MovesClock():
		return func(s replay.Situation) bool { return s.Kind == y.Kind }
	case sameKind && (x.Kind == y.Kind || kind != explain.OnlyReply && x.Key == y.Key), sameLeadUp(a, b):
		return b.meets
	}
	return nil
}

// sharedByCaches goes by the two things that a cache keeps, its deadlines and its order. One broken link has many symptoms.
func sharedByCaches(a, b *Cause) func(replay.Situation) bool {
	switch waits := b.Script.Has(op.Wait); {
	case a.divergence.Kind.Evicts() && a.divergence.Kind == b.divergence.Kind:
		return b.meets
	case a.Script.Has(op.Wait) != waits || a.needsOddValue() != b.needsOddValue():
		return nil
	case waits:
		return replay.Situation.GivesDeadline
	}
	return b.meets
}

func (c *Cause) needsOddValue() bool {
	return slices.ContainsFunc(c.shown.Oddities, func(o shrink.Oddity) bool { return o.OfValue })
}

// sameLeadUp reports whether two scripts need the same command before their culprits, such as a delete that leaves something behind.
func sameLeadUp(a, b *Cause) bool {
	return slices.ContainsFunc(a.steps[:a.divergence.Index], func(x replay.Step) bool {
		return !x.SetsScene() && slices.ContainsFunc(b.steps[:b.divergence.Index+1], func(y replay.Step) bool {
			return !y.SetsScene() && x.Kind == y.Kind
		})
	})
}

// merged folds each cause into the earlier one that it is a symptom of.
func merged(causes []*Cause) (distinct []*Cause) {
	standsFor := map[*Cause]*Cause{}
	for _, c := range causes {
		into := c.foldsInto(distinct, standsFor[c.resembles])
		if into == nil {
			standsFor[c], distinct = c, append(distinct, c)
			continue
		}
		standsFor[c] = into
		into.accountFor(c.Checks...)
		into.Failed = append(into.Failed, c.Failed...)
		if len(c.steps) <= shrink.Short {
			into.Wrong = append(into.Wrong, c.Wrong...)
		}
	}
	return distinct
}

// foldsInto returns the earlier cause that stands for this one, or nil.
func (c *Cause) foldsInto(earlier []*Cause, resembled *Cause) *Cause {
	for _, other := range earlier {
		sameName := len(c.names) > 0 && slices.Contains(other.names, c.names[0])
		// Drop a cause that has no short script if another cause has one: it is probably a symptom of that one.
		isSymptom := c.names == nil && len(c.steps) > shrink.Short && other.steps != nil
		if sameName || isSymptom || other.gives(c) || c.names == nil && trace.SameCrashPlace(c.crash, other.crash) {
			return other
		}
	}
	// Beside a like cause that no mistake explains, a name rests only on the few scripts which avoid that cause.
	if c.names != nil && resembled != nil && resembled.names != nil {
		return nil
	}
	return resembled
}

// gives reports whether this cause's mistake gives the wrong reply of another that has no name.
func (c *Cause) gives(other *Cause) bool {
	if c.model.Mistakes == nil || other.names != nil || other.steps == nil || !other.shown.Run.Wrong() {
		return false
	}
	_, follows := other.shown.Run.Following(c.model, len(other.steps))
	return follows
}
