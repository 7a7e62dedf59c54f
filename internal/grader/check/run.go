package check

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Subject is the program as the checks see it.
type Subject struct {
	*run.Runner
	Present probe.Present
	Seed    uint64
	// StepDone is called after each step of a case, and after each pair.
	StepDone func()
}

// RunCases returns a result for each case. With no driver, their verbs are called directly.
func RunCases(subject Subject, cases []*Case, drive Driver) (Results, error) {
	var runs []*CaseRun
	var results Results
	for _, c := range cases {
		result := &Result{Name: c.Name, Rule: c.Rule}
		runs, results = append(runs, &CaseRun{Case: c, subject: subject, result: result}), results.Add(result)
	}
	if drive == nil {
		drive = direct
	}
	return results, drive(runs)
}

// Driver runs the cases, perhaps at the same time, and calls End on each.
type Driver func(cases []*CaseRun) error

// direct is the Driver for the page, where testscript cannot run. It knows only what the built-in cases use.
func direct(cases []*CaseRun) error {
	for _, r := range cases {
		for _, step := range r.Case.Steps {
			if _, ours := findVerb(step.Verb); !ours || step.Verb == "run" || step.Negated || step.Guarded {
				return fmt.Errorf("line %d of case %s needs testscript", step.Line, script.Quote(r.Case.Name))
			}
		}
	}
	var running sync.WaitGroup
	for _, r := range cases {
		running.Go(func() {
			var outcome Outcome
			for _, step := range r.Case.Steps {
				if err := r.Do(step.Verb, Call{Args: step.Args}); err != nil {
					outcome.Failed = true
				}
			}
			r.End(outcome)
		})
	}
	running.Wait()
	return nil
}

// CaseRun is one case being run on one program.
type CaseRun struct {
	Case *Case

	subject Subject
	result  *Result
	calls   int
	// last is the run of the latest check or generate.
	last *run.Run
	// input and output are those of the latest verb that left its output for testscript.
	input  string
	output program.Observation
}

// Call is one use of a verb.
type Call struct {
	Args    []string
	Negated bool
	// Workspace is nil outside testscript.
	Workspace Workspace
}

// Workspace is what a verb needs of testscript.
type Workspace interface {
	ReadFile(name string) string
	Stdout() io.Writer
	Stderr() io.Writer
}

// Do runs a verb, and returns an error if that line of the case fails.
func (r *CaseRun) Do(name string, call Call) error {
	verb, _ := findVerb(name)
	r.calls++
	defer r.subject.StepDone()
	err := verb.run(r, call)
	switch {
	case errors.Is(err, errSkipped):
		return nil
	case r.result.NotRun || !call.Negated:
		return err
	case err == nil:
		return errors.New("unexpected success")
	}
	return nil
}

// Has reports whether the program has a command.
func (r *CaseRun) Has(command string) bool {
	return probe.Has(r.subject.Runner, r.subject.Present, strings.ToUpper(command))
}

// Outcome is a driver's word on a case, which decides the check.
type Outcome struct {
	Failed, Skipped bool
	// Reason is the text given to testscript's skip.
	Reason string
	Log    string
	// Failures holds testscript's message for each line that failed.
	Failures map[int]string
}

// End settles the check. A line that failed by no rule of the lesson is a finding of its own.
func (r *CaseRun) End(outcome Outcome) {
	r.result.Broken, r.result.Skipped, r.result.Reason = outcome.Failed, outcome.Skipped, outcome.Reason
	if outcome.Failed {
		r.result.Log = outcome.Log
	}
	for _, step := range r.Case.Steps {
		message, failed := outcome.Failures[step.Line]
		byLesson := slices.Contains([]string{"check", "generate", "rerun"}, step.Verb) && !step.Negated
		if failed && !byLesson {
			r.result.Findings = []*explain.Finding{r.describeFailure(step, message, outcome.Log)}
			return
		}
	}
}

// describeFailure shows the script only if there is no doubt which one the line is about.
func (r *CaseRun) describeFailure(step Step, message, log string) *explain.Finding {
	finding := &explain.Finding{Kind: report.KindUnexplained, Detail: explain.Kept(log)}
	finding.Message, finding.Rule = fmt.Sprintf("Line %d of the case %s fails: %s.", step.Line, script.Quote(r.Case.Name), message), r.Case.Rule
	ranLater := slices.ContainsFunc(r.Case.Steps, func(later Step) bool {
		return later.Line > step.Line && (later.Verb == "run" || later.Verb == "check")
	})
	if ranLater {
		return finding
	}
	if step.Verb == "run" && !step.Negated && r.output.Ending != program.Exited {
		finding = explain.Fault(r.output, false, r.subject.Limit)
	}
	finding.Input, finding.Output = r.input, explain.Kept(r.output.Stdout)
	return finding
}
