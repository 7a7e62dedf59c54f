// Package check runs the cases on a program, and keeps what came of each.
package check

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
)

// Result is a check in the making.
type Result struct {
	Name, Rule string
	Runs       []*run.Run
	// Unsteady holds two runs of one script that differ.
	Unsteady []*run.Run
	// Lacking holds optional commands for want of which scripts were skipped.
	Lacking []string
	// NotRun is set if a script was given up because the program kept hanging or flooding.
	NotRun bool
	// Broken fails the check. Otherwise it passes if it has runs or is Decided without any, and is not Skipped.
	Broken, Decided, Skipped bool
	Reason                   string
	// Log is testscript's, for a case that failed.
	Log string
	// Findings and Notes are those that need no diagnosis.
	Findings []*explain.Finding
	Notes    []string
}

// Results holds checks in the order of the report.
type Results []*Result

// Add keeps names apart, so that an instructor's case cannot pass for a built-in one.
func (all Results) Add(more ...*Result) Results {
	for _, r := range more {
		name := r.Name
		for n := 2; slices.ContainsFunc(all, func(other *Result) bool { return other.Name == r.Name }); n++ {
			r.Name = name + "-" + strconv.Itoa(n)
		}
		all = append(all, r)
	}
	return all
}

// Runs returns the scored runs, the shortest first.
func (all Results) Runs() []*run.Run {
	var runs []*run.Run
	for _, result := range all {
		for _, r := range result.Runs {
			if !slices.Contains(runs, r) {
				runs = append(runs, r)
			}
		}
	}
	slices.SortStableFunc(runs, func(a, b *run.Run) int { return len(a.Script) - len(b.Script) })
	return runs
}

// With returns the checks that have a run which passes a test.
func (all Results) With(test func(*run.Run) bool) Results {
	return slices.DeleteFunc(slices.Clone(all), func(r *Result) bool { return !slices.ContainsFunc(r.Runs, test) })
}

func (r *Result) lack(commands []string) {
	for _, command := range commands {
		if !slices.Contains(r.Lacking, command) {
			r.Lacking = append(r.Lacking, command)
		}
	}
}

// Inconclusive is the reason of a check that is neither right nor wrong.
const Inconclusive = "it could not be judged: its ties leave too many legal outcomes to follow"

// Check returns the result as a report gives it.
func (r *Result) Check() report.Check {
	check := report.Check{Name: r.Name, Status: report.Pass, Rule: r.Rule, Reason: r.Reason, Log: r.Log}
	switch {
	case r.Broken:
		check.Status = report.Fail
	case r.Skipped || len(r.Runs) == 0 && !r.Decided:
		check.Status = report.Skip
	}
	if !r.Broken && slices.ContainsFunc(r.Runs, func(each *run.Run) bool { return each.Verdict.Inconclusive }) {
		check.Status, check.Reason = report.Skip, Inconclusive
		return check
	}
	switch lacking := strings.Join(r.Lacking, ", "); {
	case r.NotRun:
		check.Reason = "not run to its end: the program had to be stopped too often"
	case lacking != "" && len(r.Runs) > 0:
		check.Reason = "in part: the rest needs " + lacking
	case lacking != "":
		check.Reason = "needs " + lacking
	case check.Status == report.Skip && r.Reason == "":
		check.Reason = "the program gave no replies to judge this by"
	}
	return check
}

// Names returns the name of each check.
func (all Results) Names() (names []string) {
	for _, r := range all {
		names = append(names, r.Name)
	}
	return names
}

// FormatName is the name of the check that Format makes.
const FormatName = "reply-format"

// Format is the check of how the replies of some runs are spelled.
func Format(runs []*run.Run) *Result {
	result := &Result{Name: FormatName, Rule: "Replies are spelled exactly as the lesson spells them, and nothing else is printed."}
	for _, r := range runs {
		if r.Seen.Ending != program.Flooded {
			result.Decided = result.Decided || len(r.Replies) > 0
			result.Broken = result.Broken || len(r.Slips) > 0
		}
	}
	return result
}
