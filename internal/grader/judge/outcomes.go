package judge

import (
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
)

// Outcome sets what a program printed for one command beside a model's reply.
type Outcome struct {
	Want engine.Reply
	// Got is the first reply in Printed, or nil.
	Got      *engine.Reply
	Expected string
	// Printed holds the program's bytes as they are. The outcomes of a script share out all of its output.
	Printed string
	Fit     dialect.Fit
	// Slipped is set if the bytes hold a slip of format, whether or not the reply behind it is right.
	Slipped bool
}

// Outcomes compares every reply with the model's, going on past those that differ.
func (t *Transcript) Outcomes(model catalog.Model) []Outcome {
	m := catalog.StartWith(t.Lesson, model, engine.Options{Bounded: true})
	m.AllowDrift(t.Drift)
	outcomes, at := make([]Outcome, len(t.Script)), 0
	for i, args := range t.commands[:len(t.Script)] {
		want := m.Expect(args)
		next, fit := t.compare(at, want)
		if end := t.listingEnd(i, at); t.runsOn(i) && (fit == dialect.Wrong || end > next) {
			next, fit = end, dialect.Wrong
		}
		outcome := Outcome{Want: want.Reply, Expected: t.Lesson.Dialect.Spell(want.Reply), Printed: t.Printed(at, next), Fit: fit, Slipped: t.slipped(at, next)}
		if next > at {
			outcome.Got = new(t.Lesson.Dialect.Meaning(t.Replies[at]))
		}
		if i == len(t.Script)-1 {
			rest := t.Printed(next, len(t.Replies)+1)
			outcome.Printed += rest
			if strings.Trim(rest, "\r\n") != "" && !t.OpenEnded {
				outcome.Slipped = true
			}
		}
		if t.runsOn(i-1) && at < len(t.Replies) {
			returnStrayItems(&outcomes[i-1], &outcome, t.Replies[at].Text)
		}
		outcomes[i], at = outcome, next
	}
	return outcomes
}

// listingEnd parts two listings in a row at the first key that comes again, or after an empty line.
func (t *Transcript) listingEnd(index, start int) int {
	if !t.runsOn(index) {
		return start
	}
	keys := map[string]bool{}
	for at := start; t.runsOn(index+1) && at < len(t.Replies) && t.Replies[at].Listed(); at++ {
		key, _, _ := strings.Cut(t.Replies[at].Text, "=")
		if keys[key] || keys[""] {
			return at
		}
		keys[key] = true
	}
	return t.ListingEnd(start)
}

// returnStrayItems gives a listing the lines of keys that the script never named. The reader takes
// them for stray text before the next reply.
func returnStrayItems(listing, next *Outcome, nextReply string) {
	for line := range strings.Lines(next.Printed) {
		if !strings.Contains(line, "=") || strings.TrimRight(line, "\r\n") == nextReply {
			return
		}
		listing.Printed, listing.Slipped = listing.Printed+line, true
		next.Printed, next.Slipped = next.Printed[len(line):], next.Printed[len(line):] != next.Expected
	}
}
