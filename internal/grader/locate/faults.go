package locate

import (
	"maps"
	"slices"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

const (
	// hangLimit is all that a run gets which is known not to end. An interpreter starts well within it.
	hangLimit = time.Second
	// endlessHits is more often than one command of a short script runs a line in a loop that ends.
	endlessHits = trace.MaxHits / 5
)

// crash returns the innermost frame in the learner's files, if it is known.
func (l *locator) crash(finding *explain.Finding) []report.Place {
	frame, found := l.Tracer.Crash(l.ctx, finding.Text(), l.Limit)
	if !found {
		// The crash may not come every time, or may have ended only one of a server's threads.
		frame, found = trace.CrashPlace(finding.Detail, l.Tracer.Sources())
	}
	if !found {
		return nil
	}
	return []report.Place{newListing(l.Tracer.Sources()).place(suspect{Place: frame, runBy: finding.Line()}, frame.Line, frame.Line)}
}

// endless returns the lines that a program was running again and again when it was stopped.
// If it was in no loop, as when it sleeps, they are those that only its last command ran.
// The other lines that ran are faintly suspect, since they may have made what the loop follows.
func (l *locator) endless(finding *explain.Finding) (r ranking) {
	if !l.budget.spendOnTrace(finding.Text(), maxRuns) {
		return r
	}
	traced, err := l.Tracer.Trace(l.ctx, finding.Text(), min(l.Limit, hangLimit), trace.Options{})
	if l.Limit > hangLimit && (err != nil || stoppedTooSoon(traced, finding)) {
		traced, err = l.Tracer.Trace(l.ctx, finding.Text(), l.Limit, trace.Options{})
	}
	if err != nil {
		return r
	}
	steps := slices.DeleteFunc(append([]trace.Step{traced.Start}, traced.Steps...), func(step trace.Step) bool { return step.Skipped })
	last := len(steps) - 1
	earlier := hits{}
	for _, step := range steps[:last] {
		maps.Copy(earlier, hitsOf(step.Lines))
	}
	var looping, fresh []suspect
	for _, line := range steps[last].Lines {
		found := suspect{Place: line.Place, score: 1, runBy: last}
		if line.Hits >= endlessHits {
			looping = append(looping, found)
		} else if last > 0 && earlier[position(line.Place)] == 0 {
			// The lines that ran later are nearer to where it stopped.
			found.score = float64(1 + len(fresh))
			fresh = append(fresh, found)
		}
	}
	if r.suspects, r.source = looping, newListing(l.Tracer.Sources(), traced); looping == nil {
		r.suspects = fresh
	}
	for _, step := range steps[1:] {
		for _, line := range step.Lines {
			if r.suspects != nil && !slices.ContainsFunc(r.suspects, func(s suspect) bool { return position(s.Place) == position(line.Place) }) {
				r.others = append(r.others, position(line.Place))
			}
		}
	}
	return r
}

// stoppedTooSoon reports whether a shortened limit, on a busy machine, ended a run before the line at fault.
func stoppedTooSoon(traced trace.Trace, finding *explain.Finding) bool {
	command, _, met := traced.LimitMet()
	// A loop that keeps a program from its first command is blamed on that command.
	loopsAtStart := finding.Line() == 1 && slices.ContainsFunc(traced.Start.Lines, func(line trace.Line) bool { return line.Hits >= endlessHits })
	return met && command < finding.Line() && !loopsAtStart
}
