package probe

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Present holds the optional commands that a program has.
type Present []string

// Lacks returns those of some optional commands that the program does not have.
func (p Present) Lacks(commands []string) []string {
	return slices.DeleteFunc(slices.Clone(commands), func(name string) bool { return slices.Contains(p, name) })
}

// standing is what a probe shows of its command.
type standing int

const (
	missing standing = iota
	ignored          // an option that is accepted, and changes nothing
	present
)

// Commands finds the optional commands that the program has, right or wrong, and the options that it accepts and ignores.
// A command is missing only if the program treats it just as it treats a made-up one.
func Commands(runner *run.Runner) (has Present, ignores []string) {
	probes := runner.Lesson.OptionalProbes()
	batch := newBatch(runner, probes)
	for i, p := range probes {
		if slices.Contains(has, p.Command) || len(has.Lacks(p.After)) > 0 {
			continue
		}
		switch batch.standingOf(i) {
		case present:
			has = append(has, p.Command)
		case ignored:
			ignores = append(ignores, p.Command)
		}
	}
	return has, has.Lacks(slices.Compact(slices.Sorted(slices.Values(ignores))))
}

// batch runs the scripts of some probes together, and after a crash goes on from the next that is asked for.
type batch struct {
	runner *run.Runner
	probes []lesson.ProbeScripts
	// scripts holds the real script of each probe, and then each one's two others.
	scripts  []op.Script
	outcomes map[int]program.Observation
}

func newBatch(runner *run.Runner, probes []lesson.ProbeScripts) *batch {
	b := &batch{runner: runner, probes: probes, outcomes: map[int]program.Observation{}}
	for _, p := range probes {
		b.scripts = append(b.scripts, p.Real)
	}
	for _, p := range probes {
		b.scripts = append(b.scripts, p.Renamed, p.Without)
	}
	return b
}

func (b *batch) outcome(i int) program.Observation {
	if _, known := b.outcomes[i]; !known {
		for j, seen := range b.runner.Together(b.scripts[i:]) {
			b.outcomes[i+j] = seen
		}
	}
	return b.outcomes[i]
}

func (b *batch) standingOf(i int) standing {
	p, actual, others := b.probes[i], b.outcome(i), len(b.probes)+2*i
	switch {
	case actual == program.Observation{}:
		return missing
	case isRight(b.runner.Lesson, p.Real, actual) && (!p.Unstated || !alike(p, actual, b.outcome(others))):
		return present
	case saysItLacks(actual):
		return missing
	}
	renamed := b.outcome(others)
	found := compare(p, actual, renamed, func() program.Observation { return b.outcome(others + 1) })
	if found != present || dialect.IsError(renamed.Stdout) && !dialect.IsError(actual.Stdout) {
		return found
	}
	// The keys of the scripts before them may be all that made them differ.
	alone := func(script op.Script) program.Observation { return b.runner.Together([]op.Script{script})[0] }
	return compare(p, alone(p.Real), alone(p.Renamed), func() program.Observation { return alone(p.Without) })
}

func isRight(l *lesson.Lesson, script op.Script, seen program.Observation) bool {
	return seen.Ending == program.Exited && judge.Read(l, script, seen.Stdout, false).Against(catalog.Model{}) == nil
}

// compare holds what a program did with a probe against what it did with a made-up word, and with no option.
func compare(p lesson.ProbeScripts, actual, renamed program.Observation, without func() program.Observation) standing {
	likeMadeUp := alike(p, actual, renamed)
	if p.Without == nil {
		if likeMadeUp {
			return missing
		}
		return present
	}
	plain := without()
	refused := actual.Ending != plain.Ending || strings.Count(actual.Stdout, "OK") < strings.Count(plain.Stdout, "OK")
	isValue := strings.Contains(actual.Stdout, " "+p.Word)
	switch {
	case alike(p, actual, plain) && plain.Ending == program.Exited:
		return ignored
	case dialect.IsError(actual.Stdout) && !dialect.IsError(plain.Stdout):
		return missing
	case likeMadeUp && (refused || plain.Ending != program.Exited || isValue || p.Unstated):
		return missing
	}
	return present
}

// lacksWords matches an error by which a program says that it has not got a command.
var lacksWords = regexp.MustCompile(`(?im)^-?ERR.*\b(unknown command|unsupported|not (yet )?(implemented|supported)|unimplemented)`)

func saysItLacks(seen program.Observation) bool { return lacksWords.MatchString(seen.Stdout) }

// alike reports whether two runs differ only by the word that was made up, which an error may quote in any letter case.
func alike(p lesson.ProbeScripts, a, b program.Observation) bool {
	plain := func(text string) string { return strings.ReplaceAll(strings.ToUpper(text), p.MadeUp, p.Word) }
	if a.Ending != b.Ending || a.Detail != b.Detail || plain(a.Stdout) != plain(b.Stdout) {
		return false
	}
	return a.Ending != program.Crashed || plain(a.CrashMessage()) == plain(b.CrashMessage()) || trace.SameCrashPlace(a.Stderr, b.Stderr)
}

// Has reports whether a program has a command, of the lesson or not.
func Has(runner *run.Runner, present Present, command string) bool {
	if l := runner.Lesson; slices.Contains(l.Optional, command) || slices.Contains(l.Earlier, command) {
		return slices.Contains(present, command)
	}
	return !IsUnknown(runner, runner.Lesson, command)
}

// IsUnknown reports whether a program treats a command just as it treats a made-up one: first by
// itself, and then in a script where its effect would show.
func IsUnknown(runner *run.Runner, l *lesson.Lesson, command string) bool {
	p := l.ProbeOf(command)
	at := slices.IndexFunc(p.Real, func(o op.Op) bool { return l.NameOf(o) == command })
	for _, pair := range [][2]op.Script{{p.Real[at : at+1], p.Renamed[at : at+1]}, {p.Real, p.Renamed}} {
		actual, _ := runner.Raw(l.Dialect.Text(pair[0]))
		renamed, _ := runner.Raw(l.Dialect.Text(pair[1]))
		if !alike(p, actual, renamed) {
			return false
		}
	}
	return true
}
