// Package grade takes a program through the grader's steps, and returns its report.
// It starts no process and opens no file, so it runs in a browser as it does natively.
package grade

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// Grade runs the checks on a program. An error means that Mayfly could not do the job.
func Grade(ctx context.Context, subject program.Program, options Options) (*report.Report, error) {
	limit := program.LimitOrDefault(options.Timeout)
	if options.Hasty {
		runner := observe.NewHastyRunner(ctx, subject, limit)
		if graded, err := gradeWith(runner, options); !runner.Misjudged() {
			return graded, err
		}
	}
	return gradeWith(observe.NewRunner(ctx, subject, limit, cmp.Or(options.Parallel, runtime.GOMAXPROCS(0))), options)
}

func gradeWith(runner *observe.Runner, options Options) (*report.Report, error) {
	steps := gradeLesson
	if options.PairsOnly {
		steps = gradePairs
	}
	graded, err := steps(runner, options)
	if err = cmp.Or(runner.Err(), err); err != nil {
		return nil, err
	}
	return graded, nil
}

func gradePairs(runner *observe.Runner, options Options) (*report.Report, error) {
	if len(options.Pairs) == 0 {
		return nil, errors.New("no cases were found")
	}
	subject := check.Subject{Observer: &observe.Observer{Runner: runner}, StepDone: options.counter(len(options.Pairs))}
	return score(report.New(options.Seed), check.Results{}.Add(check.RunPairs(subject, options.Pairs)...)), nil
}

func gradeLesson(runner *observe.Runner, options Options) (*report.Report, error) {
	l, note := options.findLesson(runner)
	graded := report.New(options.Seed)
	graded.Note(note)
	pairs, err := options.pairs(l)
	if err != nil {
		return nil, err
	}
	cases, demands, err := options.plan(l)
	if err != nil {
		return nil, err
	}
	steps := len(pairs)
	for _, c := range cases {
		steps += c.VerbCount()
	}
	observer := &observe.Observer{Runner: runner, Lesson: l}
	subject := check.Subject{Observer: observer, Present: presentCommands(observer), Seed: options.Seed, StepDone: options.counter(steps)}
	noneOf := len(l.OneOf) > 0 && len(subject.Present.Lacks(l.OneOf)) == len(l.OneOf)
	if noneOf {
		subject.Present = append(subject.Present, l.OneOf[0]) // it is held to the first, and so fails
	}
	var serverChecks check.Results
	if observer.OnRealClock() {
		serverChecks = runOnServer(subject, cases)
	}
	checks, err := check.RunCases(subject, cases, options.Driver)
	if err != nil {
		return nil, err
	}
	checks = checks.Add(check.RunPairs(subject, pairs)...).Add(serverChecks...)
	observer.Replies = slices.ContainsFunc(checks.Runs(), func(r *observe.Run) bool { return len(r.Replies) > 0 })
	return conclude(graded, diagnose.Graded{Lesson: l, Observer: observer, Present: subject.Present, NoneOf: noneOf, Source: options.source(), Checks: checks}, demands), nil
}

// conclude makes the checks that span all runs, and explains every failure.
func conclude(graded *report.Report, g diagnose.Graded, demands readings.Demands) *report.Report {
	runs := g.Checks.Runs()
	seen := readings.Of(g.Lesson, g.Observer, runs)
	g.OneReading, g.Format, g.Model = seen.Check(), check.Format(runs), seen.Model()
	g.Checks = g.Checks.Add(g.OneReading, g.Format)
	if g.Observer.OnRealClock() {
		g.Observer.StopRunsAfter(serverDiagnosis * g.Observer.Timeout)
	}
	diagnosis := diagnose.Diagnose(g)

	graded.Lesson, graded.Readings, graded.Findings = g.Lesson.String(), seen.Report(), diagnosis.Findings
	graded = score(graded, g.Checks.Add(seen.CheckDemands(demands, g.Present)...))
	graded.Note(notes(g, seen, diagnosis)...)
	if g.Observer == nil {
		return graded
	}
	graded.Progress = progress(g, diagnosis)
	graded.Next = next(g, graded, diagnosis)
	if graded.Verdict == report.Pass {
		graded.Warnings = diagnose.Warnings(g)
	}
	if g.Observer.OnRealClock() {
		addServerParts(graded, g.Observer.Server)
	}
	return graded
}

// score adds the checks to a report, and works out the score from them alone.
func score(graded *report.Report, checks check.Results) *report.Report {
	for _, result := range checks {
		graded.Checks = append(graded.Checks, result.Check())
		graded.Note(result.Notes...)
		for _, finding := range result.Findings {
			graded.Findings = append(graded.Findings, check.AccountingFor(finding, result))
		}
	}
	for _, r := range checks.Runs() {
		graded.Commands += len(r.Script)
	}
	graded.Findings = append([]report.Finding{}, graded.Findings...)
	graded.Verdict = report.Pass
	if graded.Tally().Failed > 0 {
		graded.Verdict = report.Fail
	}
	graded.Weigh(nil)
	return graded
}

// BuildFailure returns the report on a program that does not compile.
func BuildFailure(options Options, compilerMessage string) *report.Report {
	return notRun(options, &check.Result{Name: "build", Rule: "The program compiles.", Broken: true}, "the program does not build", report.Finding{
		Kind: report.KindBuild, Message: "The program does not build.", Detail: compilerMessage,
		Hint: "Start with the first error in the message: the later ones often follow from it.",
	})
}

// notRun returns a report in which one failed check keeps all of the lesson's from running.
func notRun(options Options, failed *check.Result, reason string, finding report.Finding) *report.Report {
	graded := report.New(options.Seed)
	checks := check.Results{failed}
	if options.Lesson == nil && len(options.Among) > 0 {
		options.Lesson = options.Among[len(options.Among)-1]
	}
	if l := options.statedLesson(); l != nil && !options.PairsOnly {
		graded.Lesson = l.String()
		cases, _, _ := options.plan(l) // Options.Check reports what is wrong with them
		for _, c := range cases {
			checks = checks.Add(&check.Result{Name: c.Name, Rule: c.Rule, Broken: true, Reason: "not run: " + reason})
		}
	}
	graded.Findings = append(graded.Findings, check.AccountingFor(finding, checks...))
	return score(graded, checks)
}
