package judge

import (
	"math"
	"slices"
	"sort"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// judgeManyTies is Judge for a script with too many ties to try each way at each.
func (t *Transcript) judgeManyTies(allowed Set) Verdict {
	for option := range lesson.Ties.Options() {
		model := catalog.Model{Readings: allowed.First()}
		model.Readings[lesson.Ties] = uint8(option)
		if t.Against(model) == nil {
			return Verdict{Readings: allowed}
		}
	}
	verdict := t.explore(allowed, t.lookAhead(len(t.Script)))
	if verdict.Mismatch != nil {
		verdict = t.firstImpossible(allowed, verdict)
	}
	if !verdict.Inconclusive {
		return verdict
	}
	if mismatch := t.outOfBounds(); mismatch != nil {
		return Verdict{Mismatch: mismatch}
	}
	return verdict
}

// firstImpossible finds the reply to blame. With foresight, a wrong reply can end the search before it is reached.
func (t *Transcript) firstImpossible(allowed Set, whole Verdict) Verdict {
	start := func(commands int) *Transcript {
		part := t.Start(commands)
		part.OpenEnded = true
		return part
	}
	wrong := sort.Search(len(t.Script), func(index int) bool {
		return start(index+1).explore(allowed, t.lookAhead(index+1)).Mismatch != nil
	})
	if wrong == len(t.Script) {
		return whole // output is left over
	}
	return start(wrong+1).explore(allowed, t.lookAhead(wrong))
}

// foresight reads ahead in a transcript, to tell which of some tied keys can have been the victim.
type foresight struct {
	*Transcript
	// mentions holds, for each name, the indexes of the commands that have it for an argument.
	mentions map[string][]int
}

// lookAhead reads the first commands of the script. It returns nil if one of them may name any key.
func (t *Transcript) lookAhead(commands int) *foresight {
	if t.Script.Has(op.Keys) || t.Script.Has(op.List) {
		return nil
	}
	f := &foresight{t, map[string][]int{}}
	for i, o := range t.Script[:min(commands, len(t.Replies))] {
		for _, name := range append([]string{o.Key}, o.Words...) {
			f.mentions[name] = append(f.mentions[name], i)
		}
	}
	return f
}

// fate is what the next command on a key shows of it.
type fate int

const (
	unknown    fate = iota
	stays           // the reply is not that for a missing key
	goes            // the reply is that for a missing key, and for no other
	neverNamed      // no command names it again, so any such key is as good as another
)

func (f *foresight) fateOf(key engine.Key, after int) (fate, int) {
	mentions := f.mentions[key.Name]
	next, _ := slices.BinarySearch(mentions, after+1)
	if next == len(mentions) {
		if key.Expires {
			return unknown, 0
		}
		return neverNamed, len(f.Script)
	}
	index := mentions[next]
	args := f.commands[index]
	if f.Script[index].Kind == op.Other {
		return unknown, 0
	}
	fits := func(store *engine.Engine) bool {
		_, fit := f.compare(index, catalog.Expected{Expected: dialect.Expected{Reply: store.Do(args...)}})
		return fit != dialect.Wrong
	}
	if !fits(f.Lesson.NewStore()) {
		return stays, index
	}
	holding := f.Lesson.NewStore()
	holding.Do(f.Lesson.Dialect.Command(op.Write(key.Name, key.Value))...)
	if key.Expires || key.Type != "string" || fits(holding) {
		return unknown, 0
	}
	return goes, index
}

// worthTrying returns enough of the tied keys that, if any victim leads to the transcript, one of these does.
// Of the keys that go anyway, it is never worse to take the one that is missed first.
func (f *foresight) worthTrying(tied []engine.Key, index int) (keys []engine.Key) {
	var soonest engine.Key
	soonestAt := math.MaxInt
	for _, key := range tied {
		switch fate, at := f.fateOf(key, index); {
		case fate == unknown:
			keys = append(keys, key)
		case fate != stays && at < soonestAt:
			soonest, soonestAt = key, at
		}
	}
	if soonestAt < math.MaxInt {
		keys = append(keys, soonest)
	}
	if len(keys) == 0 {
		return tied[:1]
	}
	return keys
}
