// Package judge holds a program's replies against the engine's: under every legal reading at once
// for the verdict, or under one fixed model for the diagnosis.
package judge

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Transcript is a script and what a program printed for it.
type Transcript struct {
	// MaxWork, if set, takes the place of maxWork.
	MaxWork int
	Lesson  *lesson.Lesson
	Script  op.Script
	dialect.Output
	// CutShort is set if the program crashed or was stopped, so that its output may end early.
	CutShort bool
	// OpenEnded is set if the script is only the start of what the program ran, so that its output may go on.
	OpenEnded bool
	// Drift is how many milliseconds the run took, which a program on the real clock adds to the script's.
	Drift int64
	// Strict allows no leeway and no slip, as a runner that compares bytes allows none.
	Strict bool

	// commands is the script as the engine takes it.
	commands [][]string
}

// unknownDrift is allowed to a run that Mayfly did not time.
const unknownDrift = 500

// Read makes a transcript of a program's output.
func Read(l *lesson.Lesson, script op.Script, printed string, cutShort bool) *Transcript {
	commands := l.Dialect.Commands(script)
	return &Transcript{Lesson: l, Script: script, commands: commands, Output: l.Dialect.Read(commands, printed, cutShort), CutShort: cutShort, Drift: unknownDrift}
}

// usedUp reports whether nothing is left over once the replies before an index have been matched.
func (t *Transcript) usedUp(at int) bool {
	return at == len(t.Replies) || t.OpenEnded || len(t.Script) == 0
}

// Mismatch is the first reply that is not as expected.
type Mismatch struct {
	// Index is that of the command in the script.
	Index int
	// Got holds the program's bytes, unrepaired.
	Expected, Got string
	// Ended is set if the output ended there.
	Ended bool
}

// compare holds the replies from an index on against the expected one, and returns the index after them.
func (t *Transcript) compare(at int, want catalog.Expected) (next int, fit dialect.Fit) {
	used, fit := t.Lesson.Dialect.Compare(t.Replies[at:], want.Expected)
	if t.Strict && (!sameBytes(fit, want.Expected) || t.slipped(at, at+used)) {
		fit = dialect.Wrong
	}
	return at + used, fit
}

// sameBytes overlooks only the wording of an error.
func sameBytes(fit dialect.Fit, want dialect.Expected) bool {
	switch fit {
	case dialect.NoLine:
		return len(want.Items) == 0
	case dialect.BlankLine:
		return len(want.Items) == 1
	}
	return fit == dialect.Exact || fit == dialect.Reworded
}

func (t *Transcript) slipped(from, to int) bool {
	return slices.ContainsFunc(t.Replies[from:to], func(reply dialect.Reply) bool { return reply.Slipped })
}

// runsOn reports whether nothing marks the end of the reply to the command at an index.
func (t *Transcript) runsOn(index int) bool {
	return index >= 0 && index < len(t.Script) && t.Lesson.Dialect.RunsOn(t.commands[index])
}

// place is a command, the reply expected of it, and the index of the replies at which that should start.
type place struct {
	index, at int
	want      engine.Reply
}

// blame describes a failure at a command, or past the last one if output is left over.
func (t *Transcript) blame(failed, previous place) *Mismatch {
	const leftOverShown = 8
	end := min(failed.at+1, len(t.Replies))
	if failed.index == len(t.Script) {
		failed, end = previous, min(failed.at+leftOverShown, len(t.Replies))
	} else {
		// Lines that a listing printed too many surface at the command after it, which is not at fault.
		if t.runsOn(failed.index-1) && !t.runsOn(failed.index) && failed.at < len(t.Replies) && t.Replies[failed.at].Listed() {
			failed = previous
		}
		if t.runsOn(failed.index) {
			end = t.ListingEnd(failed.at)
			// Lines that do not look like a listing's are still its reply, if nothing else can own them.
			if spare := len(t.Replies) - failed.at - (len(t.Script) - failed.index - 1); end == failed.at && spare > 0 {
				end += min(spare, max(1, len(failed.want.Items)))
			}
		}
	}
	mismatch := &Mismatch{Index: failed.index, Expected: t.Lesson.Dialect.Spell(failed.want), Got: t.Printed(failed.at, end)}
	mismatch.Ended = end == len(t.Replies) && end-failed.at < t.length(failed.want)
	return mismatch
}

// length returns how many of the transcript's replies an expected one takes up.
func (t *Transcript) length(want engine.Reply) int {
	if t.Lesson.Dialect.Typed {
		return 1
	}
	return max(1, len(want.Items))
}
