package grade

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// use is a command on a key in one state.
type use struct {
	command string
	key     replay.State
	stale   bool
}

// progressOfCommands says of each of the lesson's commands how far it has got. One works only if it
// was right in every state of a key in which the checks try it.
func (g *grading) progressOfCommands() map[string]report.Progress {
	var wrong []string
	for _, c := range g.diagnosis.Causes {
		wrong = append(wrong, c.Wrong...)
	}
	unproven := g.unprovenCommands()
	states := map[string]report.Progress{}
	for _, command := range g.Lesson.Sent() {
		isOptional := !slices.Contains(g.Lesson.Required, command)
		switch {
		case g.diagnosis.Stuck:
			states[command] = report.Untested
		case slices.Contains(g.diagnosis.Missing(), command), isOptional && !slices.Contains(g.Present, command):
			states[command] = report.Missing
		case slices.Contains(wrong, command):
			states[command] = report.Wrong
		case unproven(command):
			states[command] = report.Untested
		default:
			states[command] = report.Works
		}
	}
	return states
}

// unprovenCommands picks out the commands that the checks try in some way in which no run shows them to be right.
func (g *grading) unprovenCommands() func(command string) bool {
	if len(g.diagnosis.Causes) == 0 {
		return func(string) bool { return false }
	}
	usesIn := func(script op.Script, note func(use, op.Op)) {
		for _, step := range replay.Script(g.Lesson, g.Model, script) {
			for _, command := range g.Lesson.Dialect.Features(step.Op) {
				note(use{command, step.Key, step.Stale}, step.Op)
			}
		}
	}
	right := map[use]bool{}
	for _, r := range g.Runner.Runs() {
		// What a write did to the store shows only later, so it counts only in a script that goes right to the end.
		switch {
		case r.HasStrayText():
		case r.Passed():
			usesIn(r.Script, func(u use, _ op.Op) { right[u] = true })
		case r.Wrong():
			usesIn(r.Script[:r.WrongIndex()], func(u use, o op.Op) { right[u] = right[u] || o.Kind.OnlyReads() })
		}
	}
	proven, unproven := map[string]bool{}, map[string]bool{}
	for _, r := range g.Checks.Runs() {
		usesIn(r.Script, func(u use, _ op.Op) { proven[u.command], unproven[u.command] = true, unproven[u.command] || !right[u] })
	}
	for _, r := range g.diagnosis.Unexplained {
		usesIn(r.Script[:r.WrongIndex()+1], func(u use, _ op.Op) { unproven[u.command] = true })
	}
	return func(command string) bool { return !proven[command] || unproven[command] }
}

// next says what to do next.
func (g *grading) next() string {
	l, missing, findings := g.Lesson, g.diagnosis.Missing(), g.findings()
	switch {
	case g.diagnosis.Stuck:
		return "Mend this first: it keeps the commands from being judged."
	case len(missing) > 0 && slices.Contains(l.Required, missing[0]):
		return "Write " + missing[0] + "."
	case len(missing) > 0:
		return "Give keys deadlines, with " + g.waysToWrite(missing) + ", and make GET treat a key as missing once the clock has passed its deadline."
	case len(findings) > 0 && len(findings[0].Mistakes) == 1 && findings[0].Mistakes[0].FirstStep != "":
		return findings[0].Mistakes[0].FirstStep
	case len(findings) > 1:
		return "Mend the first finding, and grade again: the others may change with it."
	case len(findings) == 1:
		return report.MendIt
	case lessons.After(l) != nil:
		return "Go on to the " + lessons.After(l).String() + " lesson: " + lessons.After(l).Title + "."
	}
	return ""
}

// waysToWrite names the ways to give a deadline that the course requires, or else offers them all.
func (g *grading) waysToWrite(ways []string) string {
	if required := slices.DeleteFunc(g.demands.Commands(), func(command string) bool { return !slices.Contains(ways, command) }); len(required) > 0 {
		return dialect.Titles(required, "and")
	}
	return dialect.Titles(ways, "or")
}

// untested says what a pass does not show.
func (g *grading) untested() string {
	if !g.passes() {
		return ""
	}
	if g.Lesson.Cache != nil {
		return untestedOfCache(g.Lesson.Cache)
	}
	var parts []string
	if !g.Lesson.Evicts() {
		parts = append(parts, "eviction")
	}
	if absent := g.Present.Lacks(slices.DeleteFunc(g.Lesson.Sent(), func(command string) bool { return slices.Contains(g.Lesson.Required, command) })); len(absent) > 0 {
		if g.Lesson.Evicts() && !slices.ContainsFunc(g.Checks.Runs(), func(r *run.Run) bool { return r.Script.HasDeadlines() }) {
			parts = append(parts, "expiry")
		}
		const named = 2
		if len(absent) > named {
			parts = append(parts, strconv.Itoa(len(absent))+" commands or options that it lacks")
		} else {
			parts = append(parts, dialect.Titles(absent, "and")+", which it lacks")
		}
	}
	longest := int64(0)
	for _, r := range g.Checks.Runs() {
		longest = max(longest, r.Script.Duration())
	}
	return strings.Join(append(parts, "keys older than "+roundedUp(longest)), "; ")
}

// roundedUp spells some milliseconds in seconds, minutes, hours or days.
func roundedUp(millis int64) string {
	unit, name := time.Second, "s"
	switch span := time.Duration(millis) * time.Millisecond; {
	case span > 48*time.Hour:
		unit, name = 24*time.Hour, "days"
	case span > 2*time.Hour:
		unit, name = time.Hour, "hours"
	case span > 2*time.Minute:
		unit, name = time.Minute, "minutes"
	}
	return strconv.FormatInt((millis+unit.Milliseconds()-1)/unit.Milliseconds(), 10) + " " + name
}
