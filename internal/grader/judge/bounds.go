package judge

import (
	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// outOfBounds returns the first reply that is wrong whichever keys were evicted, or nil. It proves
// less than the matcher does, and serves where that has too many ways to follow.
func (t *Transcript) outOfBounds() *Mismatch {
	reference, unlimited := catalog.Start(t.Lesson, catalog.Model{}), catalog.Start(t.Lesson, catalog.Model{})
	// settled says of each key that, if it is stored, it is as it would be with no limit.
	settled := map[string]bool{}
	// While keys only come, and the limit is not lowered, their number does not depend on the victims.
	countIsKnown := true
	var previous place
	for i, o := range t.Script {
		if o.Kind == op.Other {
			return nil
		}
		args := t.commands[i]
		want := reference.Expect(args)
		here := place{i, min(i, len(t.Replies)), want.Reply}
		if i >= len(t.Replies) || t.Replies[i].Junk {
			return t.blame(here, previous)
		}
		fits := func(want catalog.Expected) bool {
			_, fit := t.compare(i, want)
			return fit != dialect.Wrong
		}
		possible := fits(want)
		countIsKnown = countIsKnown && o.TTL == 0 && o.Kind != op.Delete && (reference.Limit() == 0 || reference.Len() <= reference.Limit())
		if o.Key != "" {
			known, met := settled[o.Key]
			ifStored, ifEvicted := unlimited.Expect(args), catalog.Start(t.Lesson, catalog.Model{}).Expect(args)
			possible = possible || fits(ifStored) || fits(ifEvicted) || met && !known || len(args) > 2 && o.Kind != op.Set
			if o.Kind != op.Get {
				settled[o.Key] = o.Kind == op.Set && ifStored.Kind == engine.Status && o.Option != op.KeepTTL
			}
		} else if o.Kind.MovesClock() {
			unlimited.Do(args...)
		} else if !countIsKnown && o.Kind != op.Limit {
			got := t.Replies[i]
			possible = got.Kind == want.Kind && got.Int >= 0 && got.Int <= int64(len(settled))
		}
		if !possible {
			return t.blame(here, previous)
		}
		previous = here
	}
	if !t.usedUp(len(t.Script)) {
		return t.blame(place{index: len(t.Script), at: len(t.Script)}, previous)
	}
	return nil
}
