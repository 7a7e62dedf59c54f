// Package grade takes a program through the grader's steps, and returns its report. It starts no
// process and opens no file, so it runs in a browser as it does natively.
//
// Here is one real grade, of examples/solutions/ttl/wrong.py, whose PUT keeps a key's old deadline.
//
//  1. Package probe sends a write and a read in each dialect. The program answers PUT, so the lesson is
//     ttl. That lesson has no optional commands to look for.
//  2. Package check runs the lesson's cases. Each script is a list of typed operations (package op). The
//     run.Runner spells it in the lesson's dialect, starts the program on it, and remembers the run.
//  3. Package judge holds each run's replies against every legal reading at once. In the case
//     ttl-overwrite no reading answers the third line, TTL a, with 5. That check fails, and so do the
//     generated ones. The verdict is now settled.
//  4. Package diagnose looks for a model, which is the engine patched with mistakes from package catalog,
//     that gives every reply of every run. One with keeps-old-deadline does. The program also does what
//     that model predicts on the mistake's own script, PUT a 1 5; PUT a 2; TTL a, which becomes the
//     finding's. Had no model fitted, package shrink would have cut a failed script down.
//  5. Package explain runs each start of that script with reads after it, and sees that a has a deadline
//     after line 2. It finds that the script goes right without that line, and asks a correct store why
//     the reply is -1. These experiments may be cheap runs, so plain ones confirm them.
//  6. Package locate traces the script and some nearby ones, and ranks the lines of the source. Package mend
//     tries small edits in that order, until one passes the checks again: it adds a line that drops the deadline.
//  7. The score charges the one cause once. Only then is the typed finding rendered as a report.Finding.
package grade

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/locate"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Grade runs the checks on a program. An error means that Mayfly could not do the job.
func Grade(ctx context.Context, subject program.Program, options Options) (*report.Report, error) {
	runner := run.New(ctx, subject, run.Options{
		Limit: program.LimitOrDefault(options.Timeout), Parallel: options.parallel(), Patience: options.Patience,
	})
	g := &grading{Options: options, Graded: diagnose.Graded{Runner: runner, Source: diagnose.Source{Language: options.Language, Text: options.Source}}}
	steps := g.gradeLesson
	if options.PairsOnly {
		steps = g.gradePairs
	}
	if err := steps(); err != nil || runner.Err() != nil {
		return nil, cmp.Or(runner.Err(), err)
	}
	g.locate(ctx)
	return g.report(), nil
}

// grading is a grade under way. All that it holds is typed, until report renders it.
type grading struct {
	Options Options
	diagnose.Graded
	demands   readings.Demands
	seen      readings.Seen
	diagnosis diagnose.Diagnosis
	// done is how much of the assignment is done.
	done     done
	progress map[string]report.Progress
	warnings []*explain.Finding
	notes    []string
}

func (g *grading) gradePairs() error {
	if len(g.Options.Pairs) == 0 {
		return errors.New("no cases were found")
	}
	g.Runner.Begin(run.Scoring)
	g.Checks = g.Checks.Add(check.RunPairs(check.Subject{Runner: g.Runner, StepDone: g.Options.counter(len(g.Options.Pairs))}, g.Options.Pairs)...)
	return nil
}

func (g *grading) gradeLesson() error {
	g.findLesson()
	if _, _, err := g.Options.plan(g.Lesson); err != nil {
		return err
	}
	ignored := g.findCommands()
	if err := g.runChecks(); err != nil {
		return err
	}
	g.conclude()
	g.tryAlone()
	g.progress = g.progressOfCommands()
	g.done = g.howMuchIsDone()
	if g.passes() {
		g.warnings = diagnose.Warnings(g.Graded)
	}
	if len(ignored) > 0 && g.passes() {
		g.warnings = append(g.warnings, diagnose.IgnoredOptions(ignored))
	}
	g.warnings = append(g.warnings, g.warningsOnServer()...)
	return nil
}

func (g *grading) runChecks() error {
	pairs, pairsErr := g.Options.pairs(g.Lesson)
	cases, demands, err := g.Options.plan(g.Lesson)
	if err = cmp.Or(pairsErr, err); err != nil {
		return err
	}
	g.demands = demands
	steps := len(pairs)
	for _, c := range cases {
		steps += c.VerbCount()
	}
	g.Runner.Begin(run.Scoring)
	subject := check.Subject{Runner: g.Runner, Present: g.Present, Seed: g.Options.Seed, StepDone: g.Options.counter(steps)}
	serverChecks := g.runOnServer(subject, cases)
	if g.Checks, err = check.RunCases(subject, cases, g.Options.Driver); err != nil {
		return err
	}
	g.Checks = g.Checks.Add(check.RunPairs(subject, pairs)...).Add(serverChecks...)
	return nil
}

func (g *grading) checkAcrossRuns() {
	runs := g.Checks.Runs()
	g.seen = readings.Of(g.Runner, runs)
	g.OneReading, g.Format, g.Model = g.seen.Check(), check.Format(runs), g.seen.Model()
	g.Checks = g.Checks.Add(g.OneReading, g.Format)
}

// findCommands returns the options that the program accepts and ignores.
func (g *grading) findCommands() (ignored []string) {
	if cache := g.Lesson.Cache; cache != nil {
		g.Present = cache.Has()
		return nil
	}
	g.Present, ignored = probe.Commands(g.Runner)
	ways := g.Lesson.OneOf
	if g.NoneOf = len(ways) > 0 && len(g.Present.Lacks(ways)) == len(ways); g.NoneOf {
		g.Present = append(g.Present, ways[0]) // it is held to the first, and so fails
	}
	return ignored
}

// conclude makes the checks that span all runs, and explains every failure.
func (g *grading) conclude() {
	g.checkAcrossRuns()
	g.diagnosis = diagnose.Diagnose(g.Graded)
	g.Checks = g.Checks.Add(g.seen.CheckDemands(g.demands, g.Present)...)
	g.joinMissingDeadlines()
	g.addNotes()
}

// joinMissingDeadlines gives a program that has no deadlines one finding for it, also if the course requires some ways to give them.
func (g *grading) joinMissingDeadlines() {
	missing := slices.IndexFunc(g.diagnosis.Causes, func(c *diagnose.Cause) bool { return g.NoneOf && slices.Equal(c.Missing, g.Lesson.OneOf) })
	demand := slices.IndexFunc(g.Checks, func(r *check.Result) bool { return r.Name == readings.CheckCommands && r.Broken })
	lacksOnlyWays := len(probe.Present(g.Lesson.OneOf).Lacks(g.Present.Lacks(g.demands.Commands()))) == 0
	if missing >= 0 && demand >= 0 && lacksOnlyWays {
		finding := g.diagnosis.Causes[missing].Finding
		finding.Rule = "This course requires " + g.waysToWrite(g.Lesson.OneOf) + ". A deadline is the clock plus the time given."
		finding.Checks, g.Checks[demand].Findings = append(finding.Checks, readings.CheckCommands), nil
	}
}

func (g *grading) passes() bool {
	return !slices.ContainsFunc(g.Checks, func(r *check.Result) bool { return r.Broken })
}

// findings returns the diagnosed ones, and then those that a check made itself.
func (g *grading) findings() []*explain.Finding {
	findings := g.diagnosis.Findings()
	for _, result := range g.Checks {
		for _, finding := range result.Findings {
			if finding.Checks == nil {
				finding.Checks = []string{result.Name}
			}
			findings = append(findings, finding)
		}
	}
	return findings
}

func (g *grading) locate(ctx context.Context) {
	findings := g.findings()
	if len(findings) == 0 || g.Options.Recorder == nil {
		return
	}
	if g.Options.Found != nil {
		g.Options.Found(g.report())
	}
	recorder := g.Options.Recorder()
	if recorder == nil {
		return
	}
	works := slices.DeleteFunc(slices.Collect(maps.Keys(g.progress)), func(command string) bool {
		return g.progress[command] == report.Missing || g.progress[command] == report.Wrong
	})
	subject := locate.Program{Tracer: trace.New(recorder), Limit: g.Runner.Limit, Lesson: g.Lesson, Model: g.Model, Works: works}
	if workshop, edits := recorder.(mend.Workshop); edits && g.Options.EditRuns > 0 {
		subject.Search = func(suspicions map[*explain.Finding]mend.Suspicion) map[*explain.Finding]mend.Result {
			return g.searchEdits(ctx, workshop, suspicions)
		}
	}
	g.notes = append(g.notes, locate.AddPlaces(ctx, findings, subject)...)
}

// report renders the grade. It runs nothing.
func (g *grading) report() *report.Report {
	graded := report.New(g.Options.Seed)
	graded.Verdict, graded.Progress = report.Fail, g.progress
	if g.passes() {
		graded.Verdict = report.Pass
	}
	if g.Lesson != nil {
		graded.Lesson, graded.Readings = g.Lesson.String(), g.seen.Report()
	}
	for _, finding := range g.findings() {
		graded.Findings = append(graded.Findings, g.render(finding))
	}
	for _, warning := range g.warnings {
		graded.Warnings = append(graded.Warnings, g.render(warning))
	}
	for _, result := range g.Checks {
		graded.Checks = append(graded.Checks, result.Check())
		graded.Note(result.Notes...)
	}
	for _, r := range g.Checks.Runs() {
		graded.Commands += len(r.Script)
	}
	graded.Note(g.notes...)
	if g.progress != nil {
		graded.Next, graded.Untested = g.next(), g.untested()
	}
	g.score(graded)
	g.tellAsCode(graded)
	return graded
}

func (g *grading) render(finding *explain.Finding) report.Finding {
	shown := finding.Render()
	if r := finding.Run; r != nil {
		model, _ := r.Following(g.Model, max(finding.Line()-1, 0))
		shown.Right = model.Output(g.Lesson, r.Script)
	}
	shown.Replay = g.replay(shown.Script)
	if g.Options.ShowFix {
		shown.Fix = finding.Fix
	}
	return shown
}

// BuildFailure returns the report on a program that does not compile.
func BuildFailure(options Options, compilerMessage string) *report.Report {
	finding := &explain.Finding{Detail: compilerMessage}
	return notRun(options, &check.Result{Name: "build", Rule: "The program compiles.", Broken: true}, "the program does not build",
		finding.Saying(report.KindBuild, "The program does not build.", "", "Start with the first error in the message: the later ones often follow from it."))
}

// notRun returns a report in which one failed check keeps all of the lesson's from running.
func notRun(options Options, failed *check.Result, reason string, finding *explain.Finding) *report.Report {
	g := &grading{Options: options}
	g.Checks, failed.Findings = check.Results{failed}, []*explain.Finding{finding}
	if options.Lesson == nil && len(options.Among) > 0 {
		options.Lesson = options.Among[len(options.Among)-1]
	}
	if l := options.statedLesson(); l != nil && !options.PairsOnly {
		g.Lesson = l
		cases, _, _ := options.plan(l) // Options.Check reports what is wrong with them
		for _, c := range cases {
			g.Checks = g.Checks.Add(&check.Result{Name: c.Name, Rule: c.Rule, Broken: true, Reason: "not run: " + reason})
		}
	}
	finding.Checks = g.Checks.Names()
	return g.report()
}
