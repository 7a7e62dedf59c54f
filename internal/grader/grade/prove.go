package grade

import (
	"context"
	"slices"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// This file says what an edit must pass to be proven. Nothing here changes a verdict or a score.

// DefaultEditRuns keeps the search for edits within some seconds.
const DefaultEditRuns = 2400

const (
	// editLimit is for an edit that makes the program wait. One that makes it loop runs out of fuel.
	editLimit = time.Second
	// shortScript is as many commands as cost one run.
	shortScript = 60
)

// proof holds edited programs to one cause of a grade.
type proof struct {
	*grading
	ctx   context.Context
	cause *diagnose.Cause
}

func (g *grading) searchEdits(ctx context.Context, workshop mend.Workshop, suspicions map[*explain.Finding]mend.Suspicion) map[*explain.Finding]mend.Result {
	var findings []*explain.Finding
	var faults []mend.Fault
	for _, cause := range g.diagnosis.Causes {
		if f := cause.Finding; len(suspicions[f]) > 0 && f.Run != nil {
			findings, faults = append(findings, f), append(faults, (&proof{g, ctx, cause}).fault(suspicions[f]))
		}
	}
	results := map[*explain.Finding]mend.Result{}
	for i, result := range mend.Search(ctx, workshop, faults, mend.Budget{Runs: g.Options.EditRuns, Parallel: g.Options.parallel()}) {
		results[findings[i]] = result
	}
	return results
}

func (p *proof) fault(suspicion mend.Suspicion) mend.Fault {
	shown := p.cause.Finding.Run
	fault := mend.Fault{Suspicion: suspicion, Script: p.test(shown.Script)}
	fault.Recurs = func(copied program.Program) bool {
		seen, err := copied.Run(p.ctx, p.cause.Finding.Text(), p.Runner.Limit)
		return err == nil && !p.goesRight(shown.Script, seen) && (shown.Faulted() || slices.Equal(p.Runner.Judge(shown.Script, seen).Comparable(), shown.Comparable()))
	}
	if contrast := p.cause.Finding.Contrast; contrast != nil {
		fault.Kept = append(fault.Kept, p.test(contrast.Run.Script))
	}
	all := 0
	for _, r := range p.Checks.Runs() {
		switch test := p.test(r.Script); {
		case r.Passed() && len(r.Script) <= shortScript:
			fault.Kept = append(fault.Kept, test)
		case slices.Contains(p.cause.Failed, r):
			fault.Rest = append(fault.Rest, mend.Test{Cost: test.Cost, Passes: func(edited program.Program) bool {
				seen, err := edited.Run(p.ctx, p.Lesson.Dialect.Text(r.Script), limitFor(r.Script))
				return err == nil && (p.goesRight(r.Script, seen) || p.isExcused(edited, p.Runner.Judge(r.Script, seen)))
			}})
		}
		all += 1 + len(r.Script)/shortScript
	}
	for _, seed := range []uint64{p.Options.Seed, p.Options.Seed + 1} {
		fault.Rest = append(fault.Rest, mend.Test{Cost: all, Passes: func(edited program.Program) bool { return p.passesChecks(edited, seed) }})
	}
	return fault
}

// isExcused reports whether an edited program's failed run is the fault of the other causes. Either their
// mistakes give its very replies, or it passes once their situations are taken out.
func (p *proof) isExcused(edited program.Program, r *run.Run) bool {
	if len(p.findings()) == 1 {
		return false
	}
	return p.cause.Leaves(r) || p.test(p.diagnosis.WithoutOthers(p.Graded, p.cause, r.Script)).Passes(edited)
}

func limitFor(script op.Script) time.Duration {
	return editLimit * time.Duration(1+len(script)/shortScript/10)
}

func (p *proof) test(script op.Script) mend.Test {
	text := p.Lesson.Dialect.Text(script)
	return mend.Test{Cost: 1 + len(script)/shortScript, Passes: func(edited program.Program) bool {
		seen, err := edited.Run(p.ctx, text, limitFor(script))
		return err == nil && p.goesRight(script, seen)
	}}
}

// goesRight forgives only what another cause accounts for, and a crash at the end of the input if the program always had one.
func (p *proof) goesRight(script op.Script, seen program.Observation) bool {
	if seen.Ending != program.Exited && !slices.ContainsFunc(p.Checks.Runs(), func(r *run.Run) bool { return r.Passed() && r.Seen.Ending == seen.Ending }) {
		return false
	}
	r := p.Runner.Judge(script, seen)
	return !r.Failed() && (len(r.Slips) == 0 || p.isOthers(p.Format.Name))
}

// isOthers reports whether a check failed, and not for this cause.
func (p *proof) isOthers(name string) bool {
	isFailed := func(r *check.Result) bool { return r.Name == name && r.Broken }
	return slices.ContainsFunc(p.Checks, isFailed) && !slices.ContainsFunc(p.cause.Checks, isFailed) && len(p.findings()) > 1
}

// passesChecks grades an edited program.
func (p *proof) passesChecks(edited program.Program, seed uint64) bool {
	again := &grading{Options: p.Options, Graded: diagnose.Graded{Lesson: p.Lesson, Present: p.Present}}
	again.Options.Seed, again.Options.Progress = seed, nil
	if len(again.Options.Cases) == 0 {
		again.Options.Driver = nil // the lesson's own cases are quicker without
	}
	again.Runner = run.New(p.ctx, edited, run.Options{Limit: p.Runner.Limit, Parallel: p.Options.parallel(), Patience: 1})
	again.Runner.Lesson = p.Lesson
	if again.runChecks() != nil || again.Runner.Err() != nil {
		return false
	}
	again.checkAcrossRuns()
	return !slices.ContainsFunc(again.Checks.Add(again.seen.CheckDemands(again.demands, p.Present)...), func(result *check.Result) bool {
		failed := slices.DeleteFunc(slices.Clone(result.Runs), func(r *run.Run) bool { return !r.Failed() })
		passedBefore := slices.ContainsFunc(p.Checks, func(r *check.Result) bool { return r.Name == result.Name && !r.Broken })
		switch {
		case !result.Broken:
			return false
		case len(p.findings()) == 1 || result.NotRun || passedBefore && seed == p.Options.Seed:
			return true
		case len(failed) == 0:
			return !p.isOthers(result.Name)
		}
		return slices.ContainsFunc(failed, func(r *run.Run) bool { return !p.isExcused(edited, r) })
	})
}
