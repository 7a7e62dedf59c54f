package grade

import (
	"slices"
	"sync"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// runOnServer runs all the scripts of the cases at once, ahead of them, and returns the checks that only a server has.
func (g *grading) runOnServer(subject check.Subject, cases []*check.Case) check.Results {
	if g.server == nil {
		return nil
	}
	timed := op.Script{op.Write("a", "1").Lasting(5 * op.Second)}
	wider := run.Wide
	if !g.Lesson.Allows(timed.InMillis(), g.Present) {
		wider = run.Widest // it may count whole seconds
	}
	ways := slices.DeleteFunc(slices.Concat([]op.Script{timed.InMillis()}, inOtherWays(timed)), func(way op.Script) bool { return !g.Lesson.Allows(way, g.Present) })
	var oneStore *check.Result
	var running sync.WaitGroup
	running.Go(func() { oneStore = checkOneStore(g.Runner, ways[0], wider) })
	g.Runner.Settle(func() []op.Script { return subject.Scripts(cases) }, wider)
	running.Wait()

	results := check.Results{
		oneStore,
		{Name: program.CheckManyClients, Rule: "A server answers one client while another is connected.", Decided: true},
		{Name: program.CheckStaysUp, Rule: "A server runs until it is stopped.", Decided: true},
	}
	for _, quirk := range g.server.Quirks() {
		if i := slices.IndexFunc(results, func(r *check.Result) bool { return r.Name == quirk.Check }); i >= 0 {
			results[i].Broken, results[i].Findings = true, []*explain.Finding{findingOf(quirk, results[i].Rule)}
		}
	}
	return results
}

func findingOf(quirk program.Quirk, rule string) *explain.Finding {
	kind := report.KindUnexplained
	if quirk.Check == program.CheckStaysUp {
		kind = report.KindCrash
	}
	finding := &explain.Finding{Detail: program.Observation{Stderr: quirk.Output}.StderrTail()}
	return finding.Saying(kind, quirk.Message, rule, quirk.Hint)
}

// checkOneStore looks for a script that goes right on one connection, and wrong on two. timed gives a key five seconds.
func checkOneStore(runner *run.Runner, timed op.Script, wider run.Margin) *check.Result {
	result := &check.Result{Name: program.CheckOneStore, Rule: "Every connection sees the same keys, with the same deadlines."}
	read := op.Read("a")
	for _, script := range []op.Script{{op.Write("a", "1"), read, op.Write("a", "2"), read}, timed.Then(read, op.Pause(9*op.Second), read)} {
		r := runner.Apart(script, run.Narrow)
		if r != nil && r.Wrong() {
			r = runner.Apart(script, wider)
		}
		if r == nil || r.Faulted() || r.Wrong() && !runner.Patiently(r.Script).Passed() {
			result.Reason = "it needs two connections, and replies that are right on one"
			return result
		}
		if r.Wrong() {
			result.Broken, result.Findings = true, []*explain.Finding{twoStores(runner.FirstWrong(r), result.Rule)}
			return result
		}
	}
	result.Decided = true
	return result
}

func twoStores(r *run.Run, rule string) *explain.Finding {
	finding := explain.At(r, r.Verdict.Mismatch)
	finding.Message, finding.Rule = "Two connections see different keys: here each read was sent on a second one.", rule
	finding.Contrast = &explain.Contrast{Run: r, Index: r.WrongIndex(), Note: "on the first connection, your program is right"}
	finding.Hint = "See where the values and the deadlines are made. Whatever is made in the code that handles a connection belongs to that connection alone."
	return finding
}

// tryAlone says of a finding if it needs more than its script: a server had other scripts' keys when it went wrong.
func (g *grading) tryAlone() {
	for _, finding := range g.diagnosis.Findings() {
		if g.server != nil && finding.Wrong != nil && finding.Kind != report.KindFormat && g.Runner.Alone(finding.Run.Script).Passed() {
			finding.Conditions = append(finding.Conditions, "On a server that has just started, this script went right. It went wrong among many other commands and keys.")
		}
	}
}

func (g *grading) warningsOnServer() (warnings []*explain.Finding) {
	if g.server == nil {
		return nil
	}
	for _, quirk := range g.server.Quirks() {
		if quirk.Check == "" {
			warnings = append(warnings, findingOf(quirk, ""))
		}
	}
	return warnings
}

// replay returns shell commands that give a script to a server.
func (g *grading) replay(script string) string {
	if g.server == nil {
		return ""
	}
	return g.server.Replay(script)
}

// StartFailure returns the report on a server that never came to answer.
func StartFailure(options Options, quirk program.Quirk) *report.Report {
	failed := &check.Result{Name: "listens", Rule: "A server listens on its port, and answers the commands that come there.", Broken: true}
	finding := findingOf(quirk, failed.Rule)
	if quirk.Check == "" {
		finding.Kind = report.KindTimeout
	}
	return notRun(options, failed, "the server did not answer", finding)
}
