package grade

import (
	"maps"
	"math"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// The verdict says whether anything is wrong. The score says how much of the assignment is done, so it
// goes by causes and not by the checks that they trip. docs/grading.md gives the rules.

const (
	// leastShare is the least that a missing command costs, however many a course requires.
	leastShare = 0.1
	// slipShare is what a slip costs, as a part of what a missing command does.
	slipShare = 0.75
)

// done is how much of an assignment a program does.
type done struct {
	// begun is set if the program shows the lesson's subject at all.
	begun bool
	share float64
	// excused holds the failed checks whose only faults are in commands that nobody requires.
	excused map[*check.Result]bool
}

func (g *grading) howMuchIsDone() done {
	if g.passes() {
		return done{begun: true, share: 1}
	}
	core := []string{g.Lesson.Write, g.Lesson.Dialect.Word(op.Get), g.Lesson.Clock, g.Lesson.Adds}
	missing := slices.Concat(g.diagnosis.Missing(), g.Present.Lacks(g.demanded()))
	if g.diagnosis.Stuck || g.NoneOf || slices.ContainsFunc(missing, func(command string) bool { return slices.Contains(core, command) }) || !g.showsSubject() {
		return done{}
	}
	d := done{begun: true, excused: map[*check.Result]bool{}}
	// slips counts the causes by the command that each needs beyond the core, or by "".
	slips := map[string]float64{}
	var charged check.Results
	for _, c := range g.diagnosis.Causes {
		if g.isOptional(c) {
			for _, result := range c.Checks {
				d.excused[result] = true
			}
			continue
		}
		charged = append(charged, c.Checks...)
		if len(c.Missing) == 0 && slices.ContainsFunc(c.Checks, g.isPooled) {
			slips[g.chargedTo(c, core)]++
		}
	}
	if unexplained := g.Checks.With(func(r *run.Run) bool { return slices.Contains(g.diagnosis.Unexplained, r) }); len(unexplained) > 0 && len(charged) == 0 {
		charged, slips[""] = unexplained, 1
	}
	maps.DeleteFunc(d.excused, func(result *check.Result, _ bool) bool { return slices.Contains(charged, result) })

	lost := float64(len(missing))
	for _, command := range slices.Sorted(maps.Keys(slips)) {
		if command == "" {
			lost += slipShare * slips[command]
		} else { // however many its slips, a command costs less than if it were missing
			lost += 1 - math.Pow(1-slipShare, slips[command])
		}
	}
	commands := len(g.Lesson.Required) + min(len(g.Lesson.OneOf), 1) + len(g.demanded())
	d.share = max(0, 1-lost*max(1/float64(commands), leastShare))
	return d
}

// demanded returns the optional commands that the course requires, unless it gives them no weight.
func (g *grading) demanded() []string {
	if weight, named := g.Options.Weights[readings.CheckCommands]; named && weight == 0 {
		return nil
	}
	return g.demands.Commands()
}

// showsSubject reports whether the program stores values, and whether a ttl or a limit changes any reply.
func (g *grading) showsSubject() bool {
	if g.Runner.NeverEnds() {
		return false
	}
	printed := func(script op.Script) string {
		seen, _ := g.Runner.Raw(g.Lesson.Dialect.Text(script))
		return seen.Stdout
	}
	stores := printed(op.Script{op.Write("a", "1"), op.Read("a")}) != printed(op.Script{op.Write("a", "2"), op.Read("a")})
	return stores && (len(g.Lesson.Subject) == 0 || slices.ContainsFunc(g.Lesson.Subject, func(text string) bool {
		script := g.Lesson.Suit(g.Lesson.Dialect.Script(text))
		endless := script.Changed(func(o *op.Op) { o.TTL, o.MaxKeys = 0, 100*o.MaxKeys })
		if g.Lesson.Cache != nil { // its capacity and its ttl may be its own
			return g.Lesson.Allows(script, g.Present) && printed(script) != g.Model.Output(g.Lesson, endless)
		}
		return printed(script) != printed(endless)
	}))
}

// isOptional reports whether a program would be rid of a cause if it lacked commands that nobody requires.
func (g *grading) isOptional(c *diagnose.Cause) bool {
	if c.Script == nil {
		return false
	}
	scripts := []op.Script{c.Script}
	for _, r := range c.Failed {
		scripts = append(scripts, r.Script[:r.WrongIndex()+1])
	}
	needsOnly := func(commands []string) func(op.Script) bool {
		return func(script op.Script) bool { return len(g.Lesson.Lacks(script, commands)) == 0 }
	}
	if slices.ContainsFunc(scripts, needsOnly(g.demanded())) {
		return false
	}
	// One way to give a deadline is enough, so a fault in another is optional too.
	i := slices.IndexFunc(scripts, needsOnly(slices.Concat(g.demanded(), g.Lesson.OneOf)))
	return i < 0 || slices.ContainsFunc(inOtherWays(scripts[i]), func(script op.Script) bool {
		return g.Lesson.Allows(script, g.Present) && g.Runner.Score(script).Passed()
	})
}

// inOtherWays returns a script with all its deadlines given in seconds, in milliseconds, and by a command of their own.
func inOtherWays(script op.Script) []op.Script {
	byWrite := script.Changed(func(o *op.Op) {
		if o.Kind == op.Expire {
			*o = op.Write(o.Key, "1").Lasting(o.TTL)
		}
		o.TTL, o.InMillis = (o.TTL+op.Second-1)/op.Second*op.Second, false
	})
	return []op.Script{byWrite, byWrite.InMillis(), script.ByExpire()}
}

// chargedTo returns the last command beyond the core that a cause's script needs. Without that command the cause might not show.
func (g *grading) chargedTo(c *diagnose.Cause, core []string) string {
	for _, o := range slices.Backward(c.Script) {
		if name := g.Lesson.NameOf(o); !slices.Contains(core, name) && slices.Contains(slices.Concat(g.Lesson.Required, g.demanded()), name) {
			return name
		}
	}
	return ""
}

// isPooled reports whether a check shares in the score by causes. One that the course has given a
// weight of its own, or that the lesson does not judge, simply passes or fails.
func (g *grading) isPooled(result *check.Result) bool {
	byLesson := len(result.Runs) > 0 || result.NotRun || result == g.OneReading || result == g.Format || result.Name == readings.CheckCommands
	return g.progress != nil && g.Options.Weights.Of(result.Name) == 1 && byLesson && (len(result.Findings) == 0 || result.Name == readings.CheckCommands)
}

// score gives each of a report's checks its weight and what it earns of that, and adds them up.
func (g *grading) score(graded *report.Report) {
	graded.Weights = g.Options.Weights
	var passed, failed []*report.Check
	for i, result := range g.Checks {
		c := &graded.Checks[i]
		// A check that a required command's absence keeps from running is not done.
		if c.Status == report.Skip && (len(result.Lacking) == 0 || len(probe.Present(g.demanded()).Lacks(result.Lacking)) > 0) {
			continue
		}
		c.Weight = g.Options.Weights.Of(c.Name)
		isRight := c.Status == report.Pass || g.done.excused[result]
		switch {
		case c.Status == report.Skip && c.Weight == 1, g.isPooled(result) && !isRight:
			failed = append(failed, c)
		case g.isPooled(result):
			passed = append(passed, c)
		case isRight && (g.done.begun || g.progress == nil || c.Weight != 1):
			c.Earned = c.Weight
		}
	}
	// What the causes cost is taken from the failed checks first.
	lost := (1 - g.done.share) * float64(len(passed)+len(failed))
	for _, checks := range [][]*report.Check{failed, passed} {
		taken := min(lost, float64(len(checks)))
		for _, c := range checks {
			c.Earned = 1 - taken/float64(len(checks))
		}
		lost -= taken
	}
	graded.AddUp()
}
