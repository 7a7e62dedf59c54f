package diagnose

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// isolate shrinks a failed run that is free of the known causes, and makes a new cause of it.
func (it *isolation) isolate(from *run.Run) *Cause {
	if it.Runner.NeverEnds() {
		return it.faultCause(cmp.Or(it.Runner.Try(from.Script[:1]), from), nil)
	}
	first := it.Runner.FirstWrong(from)
	var c *Cause
	switch {
	case len(first.Script) == 0:
		c = it.faultCause(cmp.Or(it.Runner.Try(from.Script[:1]), from), nil)
	case !first.Failed():
		return it.strayText(first)
	case it.isReordered(first):
		return it.reordered(first)
	case first.Wrong():
		c = it.isolateWrongReply(first)
	default:
		c = it.isolateFault(first)
	}
	for _, earlier := range it.causes {
		if shared := sharedSituations(earlier, c); shared != nil && c.meets != nil {
			own := c.meets
			c.resembles, c.meets = earlier, func(s replay.Situation) bool { return own(s) || shared(s) }
			break
		}
	}
	return c
}

// strayText is the cause of the runs that fail only because text which is no reply puts the replies out of step.
// If the checks gave a finding on the format, that one takes over its checks.
func (it *isolation) strayText(first *run.Run) *Cause {
	return &Cause{
		isStrayText: true, rank: rankFormat, covers: func(r *run.Run) bool { return !it.Runner.FirstWrong(r).Failed() },
		describe: func() *explain.Finding {
			return it.describeSlip(cmp.Or(it.Runner.Try(first.Script[:len(first.Script)-1]), first), int(dialect.StrayLine))
		},
	}
}

func (it *isolation) isolateWrongReply(from *run.Run) *Cause {
	shortest, oddities := it.shrink(from, func(r *run.Run) int {
		if r.Wrong() && !r.Seen.Stopped() {
			return r.WrongIndex() + 1
		}
		return 0
	})
	if again := it.Runner.Again(shortest.Script); again != nil && again.Script.Equal(shortest.Script) && !slices.Equal(again.Comparable(), shortest.Comparable()) {
		// One of the two may have been cheap, and a third tells that from a program that varies.
		if third := it.Runner.Score(shortest.Script); third != nil && !slices.Equal(again.Comparable(), third.Comparable()) {
			return it.varying(third, again)
		}
	}
	return it.causeOf(shortest, shortest.Verdict.Mismatch, oddities)
}

// isolateFault finds the command at which a program crashes, hangs or floods.
func (it *isolation) isolateFault(from *run.Run) *Cause {
	return it.faultCause(it.shrink(from, func(r *run.Run) int {
		if endsAlike(r, from) && (r.Seen.Stopped() || !r.Wrong() && !it.Runner.CrashesAtEndOfInput(r.Seen)) {
			return len(r.Script)
		}
		return 0
	}))
}

// endsAlike takes a hang for a flood, since a loop that prints may meet either limit first.
func endsAlike(a, b *run.Run) bool {
	return a.Seen.Ending == b.Seen.Ending || a.Seen.Stopped() && b.Seen.Stopped()
}

// shrink returns the shortest and plainest run that shows a fault, which is at its last line.
func (it *isolation) shrink(from *run.Run, shows func(*run.Run) int) (*run.Run, []shrink.Oddity) {
	// An instructor's script may go beyond the lesson.
	isFair := it.runnable(from.Script)
	test := shrink.OnProgram(it.Runner, func(script op.Script) bool { return !isFair || it.runnable(script) && it.avoids(script, it.meetsAny) }, shows)
	script := shrink.Script(from.Script, test)
	var oddities []shrink.Oddity
	if len(script) <= 2*shrink.Short {
		// A plainer script may need fewer lines.
		plain, _ := shrink.Plain(script, test)
		script, oddities = shrink.Plain(shrink.Script(plain, test), test)
	}
	shortest := it.Runner.Try(script)
	if shortest == nil || shows(shortest) == 0 {
		return from, nil
	}
	if first := it.Runner.FirstWrong(shortest); len(first.Script) == len(script) && first.Failed() {
		return first, oddities
	} else if len(first.Script) > 0 && first.Verdict.Mismatch != nil && first.Wrong() == from.Wrong() {
		return first, nil
	}
	return from, nil
}

func (it *isolation) faultCause(r *run.Run, oddities []shrink.Oddity) *Cause {
	fault, mismatch := explain.Fault(r.Seen, r.Legal(), it.Runner.Limit), r.Verdict.Mismatch
	fault.Run = r
	c := &Cause{Finding: fault, Script: r.Script}
	if mismatch != nil {
		graded := it.Graded
		if r.Seen.Stopped() {
			graded.Runner = run.None(it.Lesson) // further runs would be slow, and might hang too
		}
		c = graded.causeOf(r, mismatch, oddities)
		c.Wrong = []string{it.Lesson.NameOf(r.Script[mismatch.Index])}
		c.describe = func() *explain.Finding {
			f := c.shown.Finding(c.divergence)
			f.Detail, f.Why = fault.Detail, ""
			if mismatch.Got != "" && mismatch.Got == mismatch.Expected {
				f.Wrong = nil // it crashed after the right reply
			}
			return f.Saying(fault.Kind, strings.TrimSuffix(fault.Message, ".")+" at "+explain.Phrase(c.steps[mismatch.Index])+".", fault.Rule, fault.Hint)
		}
	}
	c.rank = rankFault
	if r.Seen.Stopped() {
		c.meets, c.covers = nil, func(other *run.Run) bool { return other.Seen.Stopped() }
	} else {
		c.crash = r.Seen.Stderr
	}
	c.accountFor(slices.DeleteFunc(slices.Clone(it.Checks), func(result *check.Result) bool { return !result.NotRun })...)
	return c
}
