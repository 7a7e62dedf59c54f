// Package diagnose finds the independent causes of a program's failed checks, by experiments on it.
// It never changes a verdict.
//
// Most programs make only known mistakes, and a model with those gives every reply of the checks. That
// is tried first, since it takes almost no runs, and is all that can be done with a transcript. The
// failures that are left go through one loop, in loop.go.
package diagnose

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// maxFindings is how many causes a learner is given at once.
const maxFindings = 5

// Graded is a program whose checks have been run.
type Graded struct {
	Lesson  *lesson.Lesson
	Runner  *run.Runner
	Present probe.Present
	// NoneOf is set if the program has none of the commands of which the lesson wants one.
	NoneOf bool
	Source Source
	// Checks holds OneReading and Format too, which span all runs.
	Checks             check.Results
	OneReading, Format *check.Result
	// Model is a correct program that takes the readings which this one seems to.
	Model catalog.Model
}

// Source is what is known of a program's source. It may be empty.
type Source struct{ Language, Text string }

// Diagnosis is what is wrong with a program.
type Diagnosis struct {
	// Causes come in the order of the report. Only the first few have a Finding.
	Causes []*Cause
	// Unexplained holds the failed runs that may have other causes.
	Unexplained []*run.Run
	// More is set if more is wrong than the findings show.
	More bool
	// Stuck is set if the program does not get as far as answering a script.
	Stuck bool
}

// Findings returns those of the causes that have one.
func (d Diagnosis) Findings() (findings []*explain.Finding) {
	for _, c := range d.Causes[:min(len(d.Causes), maxFindings)] {
		findings = append(findings, c.Finding)
	}
	return findings
}

// Missing returns the required commands that are not there.
func (d Diagnosis) Missing() (commands []string) {
	for _, c := range d.Causes {
		commands = append(commands, c.Missing...)
	}
	return commands
}

// WithoutOthers returns a script less the commands that would bring on any cause but one.
func (d Diagnosis) WithoutOthers(g Graded, own *Cause, script op.Script) op.Script {
	return g.without(script, func(s replay.Situation) bool {
		isOwn := slices.ContainsFunc(own.steps, func(step replay.Step) bool { return step.Situation == s })
		return !isOwn && slices.ContainsFunc(d.Causes, func(other *Cause) bool { return other != own && other.isMet(s) })
	})
}

// Diagnose explains every failure, the most basic first.
func Diagnose(g Graded) Diagnosis {
	if !slices.ContainsFunc(g.Checks, func(r *check.Result) bool { return r.Broken && len(r.Findings) == 0 }) {
		return Diagnosis{}
	}
	g.Runner.Begin(run.Diagnosing)
	d := g.diagnose()
	if !g.Runner.Confirm(evidenceOf(d.Findings())) {
		g.Runner.Begin(run.Diagnosing)
		d = g.diagnose()
	}
	return d
}

func (g Graded) diagnose() Diagnosis {
	if finding := g.stuck(); finding != nil {
		failed := slices.DeleteFunc(slices.Clone(g.Checks), func(r *check.Result) bool { return !r.Broken })
		finding.Checks = failed.Names()
		return Diagnosis{Causes: []*Cause{{Finding: finding, Checks: failed}}, Stuck: true}
	}
	causes, unexplained := g.causes()
	slips := g.slips(causes)
	if i := slices.IndexFunc(causes, func(c *Cause) bool { return c.isStrayText }); i >= 0 {
		stray := causes[i]
		if causes = slices.Delete(causes, i, i+1); len(slips) > 0 {
			slips[0].accountFor(stray.Checks...)
		} else {
			slips = append(slips, stray)
		}
	}
	causes = append(causes, slips...)
	slices.SortStableFunc(causes, func(a, b *Cause) int { return cmp.Compare(a.rank, b.rank) })
	for _, c := range causes[:min(len(causes), maxFindings)] {
		if c.Finding == nil {
			c.Finding = c.describe()
		}
		c.Finding.Checks, c.Finding.Mistakes = c.Checks.Names(), c.names
	}
	return Diagnosis{Causes: causes, Unexplained: unexplained, More: len(unexplained) > 0 || len(causes) > maxFindings}
}

func evidenceOf(findings []*explain.Finding) (runs []*run.Run) {
	for _, f := range findings {
		runs = append(runs, f.Evidence()...)
	}
	return runs
}

// runnable reports whether a script is fair, and needs no command that the program may lack and does.
func (g Graded) runnable(script op.Script) bool { return g.Lesson.Allows(script, g.Present) }

// without returns a script less the commands that would meet some situations.
func (g Graded) without(script op.Script, avoided func(replay.Situation) bool) op.Script {
	return replay.Without(g.Lesson, g.Model, script, avoided)
}

// avoids reports whether a script meets none of some situations.
func (g Graded) avoids(script op.Script, avoided func(replay.Situation) bool) bool {
	return len(g.without(script, avoided)) == len(script)
}
