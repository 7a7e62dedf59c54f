package locate

import (
	"cmp"
	"fmt"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// hits counts how often each line ran, by its position.
type hits map[trace.Place]int

func hitsOf(lines []trace.Line) hits {
	counts := hits{}
	for _, line := range lines {
		counts[position(line.Place)] = line.Hits
	}
	return counts
}

// position drops a place's function: a line that holds a lambda belongs to two.
func position(place trace.Place) trace.Place { return trace.Place{File: place.File, Line: place.Line} }

// step is one command: what it meets on a correct store, and what it ran in the program.
type step struct {
	replay.Step
	lines []trace.Line
	hits  hits
}

// evidence is what the program ran for one finding.
type evidence struct {
	finding *explain.Finding
	// store is where the finding's store went wrong, or else the line of its wrong reply.
	store explain.Divergence
	// failing holds the finding's script up to the wrong reply, and passing the nearby scripts that go right.
	failing, passing []step
	tour             []step
	variants         []variant
	// unknown is what a command runs that the program does not have.
	unknown hits
	source  listing
}

// gather traces a finding's script, and the scripts to compare it with. It returns nil if that cannot be done.
func (l *locator) gather(finding *explain.Finding) *evidence {
	script := l.upToWrongReply(finding)
	if script == nil || !l.budget.spendOnTrace(l.text(script), maxRuns) {
		return nil
	}
	tour := l.tour()
	if !l.budget.spendOnTrace(l.text(tour), maxRuns) {
		tour = nil
	}
	texts := []string{l.text(script), l.text(tour), unknownCommand}
	var near []op.Script
	for _, other := range l.neighbours(script, finding.Contrast) {
		if l.budget.spendOnTrace(l.text(other), maxRunsToCompare) {
			near, texts = append(near, other), append(texts, l.text(other))
		}
	}
	traces, err := l.Tracer.TraceAll(l.ctx, texts, l.Limit, trace.Options{})
	if err != nil {
		return nil
	}
	if _, ending, met := traces[0].LimitMet(); met {
		l.notes = append(l.notes, l.limitNote(ending))
		return nil
	}
	seen := &evidence{
		finding: finding, store: *cmp.Or(finding.Store, &explain.Divergence{Index: finding.Wrong.Index}), failing: l.steps(script, traces[0]), tour: l.steps(tour, traces[1]),
		unknown: hitsOf(traces[2].Steps[0].Lines), source: newListing(l.Tracer.Sources(), traces...),
	}
	for i, traced := range traces[3:] {
		if _, _, met := traced.LimitMet(); !met && l.passes(near[i], traced.Steps[len(near[i])-1].Seen) {
			seen.passing = append(seen.passing, l.steps(near[i], traced)...)
		}
	}
	seen.variants = l.tryVariants(script, seen.mostBlamed())
	return seen
}

func (l *locator) limitNote(ending program.Ending) string {
	limit := fmt.Sprintf("the output limit of %d MiB", program.MaxOutput>>20)
	if ending == program.TimedOut {
		limit = "the time limit of " + l.Limit.String()
	}
	return "A finding lacks lines to look at, because the program met " + limit + " while it was traced. That costs no points."
}

// upToWrongReply returns nil for a finding that blames no line, or whose script the lesson does not explain.
func (l *locator) upToWrongReply(finding *explain.Finding) op.Script {
	if finding.Run == nil || finding.Wrong == nil || !l.fair(finding.Run.Script[:finding.Line()]) {
		return nil
	}
	return finding.Run.Script[:finding.Line()]
}

func (l *locator) text(script op.Script) string { return l.Lesson.Dialect.Text(script) }

func (l *locator) steps(script op.Script, traced trace.Trace) (steps []step) {
	for i, played := range replay.Script(l.Lesson, l.Model, script) {
		steps = append(steps, step{played, traced.Steps[i].Lines, hitsOf(traced.Steps[i].Lines)})
	}
	return steps
}

func (l *locator) passes(script op.Script, seen program.Observation) bool {
	transcript := judge.Read(l.Lesson, script, seen.Stdout, seen.Ending != program.Exited)
	return transcript.Judge(judge.Every(l.Lesson)).Mismatch == nil
}
