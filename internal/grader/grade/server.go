package grade

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// suitToServer returns the lesson as a server is graded on it. For any other program it changes nothing.
func (g *grading) suitToServer(stated *lesson.Lesson) *lesson.Lesson {
	if g.Runner.Server() == nil {
		return stated
	}
	g.Source.Text = "" // it is searched for the real clock and for standard input, which prove nothing here
	return cmp.Or(stated, lessons.OfServers()).OnServer()
}

// runOnServer runs all the scripts of the cases at once, ahead of them, and returns the checks that only a server has.
func (g *grading) runOnServer(subject check.Subject, cases []*check.Case) check.Results {
	if g.Runner.Server() == nil {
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
	fatal := g.Runner.Settle(func() []op.Script { return subject.Scripts(cases) }, wider)
	running.Wait()

	results := check.Results{
		oneStore,
		{Name: program.CheckManyClients, Rule: "A server answers one client while another is connected.", Decided: true},
		{Name: program.CheckStaysUp, Rule: "A server runs until it is stopped.", Decided: true},
	}
	if staysUp := results[2]; fatal != nil {
		staysUp.Broken, staysUp.Runs = true, []*run.Run{fatal}
	}
	for _, quirk := range g.Runner.Server().Quirks() {
		if i := slices.IndexFunc(results, func(r *check.Result) bool { return r.Name == quirk.Check }); i >= 0 {
			results[i].Broken, results[i].Findings = true, []*explain.Finding{g.withScript(quirk, findingOf(quirk, results[i].Rule))}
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

// withScript shows the script of a quirk, if that takes the server down once more.
func (g *grading) withScript(quirk program.Quirk, plain *explain.Finding) *explain.Finding {
	if quirk.Script == "" {
		return plain
	}
	r := g.Runner.Alone(g.Lesson.Dialect.Script(quirk.Script), g.Runner.Limit/5)
	if r == nil || !r.EndedEarly() {
		return plain
	}
	finding := explain.At(r, r.Verdict.Mismatch)
	if finding.Detail = r.Seen.StderrTail(); r.Seen.Stopped() {
		return finding.Saying(report.KindTimeout, "After this script the server answers no more.", plain.Rule, hintOnHang)
	}
	return finding.Saying(report.KindCrash, "This script crashes the server ("+r.Seen.Detail+").", plain.Rule,
		"Look at what runs by itself, such as a timer or a thread that removes a key which is already gone.")
}

const hintOnHang = "Look for a lock that is taken twice or is not given back, and for a loop that never ends."

// tryAlone keeps a finding's script only if it also goes wrong on a server that has just started.
// All that goes wrong only among other scripts' keys is one finding.
func (g *grading) tryAlone() {
	if g.Runner.Server() == nil {
		return
	}
	var crowd *explain.Finding
	staysUp := g.Checks[slices.IndexFunc(g.Checks, func(r *check.Result) bool { return r.Name == program.CheckStaysUp })]
	g.diagnosis.Causes = slices.DeleteFunc(g.diagnosis.Causes, func(c *diagnose.Cause) bool {
		f := c.Finding
		switch {
		case f == nil:
			return crowd != nil
		case f.Run == nil || f.Wrong == nil || f.Kind == report.KindFormat:
		case len(f.Mistakes) > 0: // a model that has only this script gives the same replies
		case g.failsAlone(f.Run.Script):
			if f.Kind == report.KindTimeout {
				f.Message = "The server hangs at " + explain.Phrase(replay.Script(g.Lesson, g.Model, f.Run.Script)[f.Run.WrongIndex()]) + "."
				f.Rule, f.Hint = "A server answers every command.", hintOnHang
			}
			if f.Run.Faulted() && staysUp.Findings != nil && (f.Run.Seen.Stopped() || trace.SameCrashPlace(f.Detail, staysUp.Findings[0].Detail)) {
				f.Checks, staysUp.Findings[0] = append(f.Checks, staysUp.Name), f
				return true
			}
		case crowd != nil || staysUp.Findings != nil && f.Run.Faulted():
			return true
		default:
			crowd = onlyInACrowd(f)
			c.Finding, c.Wrong = crowd, nil
		}
		return false
	})
}

// failsAlone also tries with a moment's pause before the last line, which may race a key that dies far too
// soon. It says yes if it cannot tell.
func (g *grading) failsAlone(script op.Script) bool {
	last := len(script) - 1
	return slices.ContainsFunc([]op.Script{script, script[:last].Then(op.Pause(50), script[last])}, func(tried op.Script) bool {
		return !g.Runner.Alone(tried, g.Runner.Limit/5).Passed()
	})
}

func onlyInACrowd(f *explain.Finding) *explain.Finding {
	command := strings.TrimSpace(f.Run.Lesson.Dialect.Text(f.Run.Script[f.Run.WrongIndex():][:1]))
	crowd, kind := &explain.Finding{Checks: f.Checks, Detail: f.Detail}, report.KindUnexplained
	if f.Kind == report.KindCrash {
		kind = f.Kind
	}
	return crowd.Saying(kind, "The server goes wrong among the keys of many scripts. On a server that has just started, the same script goes right.",
		fmt.Sprintf("Among the others, %s got %.40q, and not %.40q.", command, f.Wrong.Got, f.Wrong.Expected),
		"Look for a fixed size, for two keys with the same hash, or for a sweep that runs now and then.")
}

func (g *grading) warningsOnServer() (warnings []*explain.Finding) {
	if g.Runner.Server() == nil {
		return nil
	}
	for _, quirk := range g.Runner.Server().Quirks() {
		if quirk.Check == "" {
			warnings = append(warnings, findingOf(quirk, ""))
		}
	}
	return warnings
}

// replay returns shell commands that give a script to a server.
func (g *grading) replay(script string) string {
	if g.Runner.Server() == nil {
		return ""
	}
	return g.Runner.Server().Replay(script)
}

// StartFailure returns the report on a server that never came to answer.
func StartFailure(options Options, quirk program.Quirk) *report.Report {
	failed := &check.Result{Name: "listens", Rule: "A server listens on its port, and answers the commands that come there.", Broken: true}
	finding := findingOf(quirk, failed.Rule)
	if quirk.Check == "" {
		finding.Kind = report.KindTimeout
	}
	options.Lesson = cmp.Or(options.statedLesson(), lessons.OfServers())
	return notRun(options, failed, "the server did not answer", finding)
}
