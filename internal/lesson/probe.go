package lesson

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Probe is a script in which a command has an effect. No program that lacks the command gives its right replies.
type Probe struct {
	Command string
	// After holds the other optional commands that Script needs.
	After []string
	// Script names no key but p and q.
	Script string
}

// ProbeScripts are a probe, and the scripts that tell what a program would do if it lacked the command.
type ProbeScripts struct {
	Probe
	// Word is the command or its option, and MadeUp the word that stands for it in Renamed.
	Word, MadeUp  string
	Real, Renamed op.Script
	// Without does without the option. It is nil for a command.
	Without op.Script
	// Unstated is set for an option from an earlier lesson. A program may take whatever word stands in its
	// place for the one option that this lesson names.
	Unstated bool
}

// longestPause is what a probe may wait on a server.
const longestPause = 2500

// OptionalProbes returns the probes of the lesson's optional commands.
func (l *Lesson) OptionalProbes() (probes []ProbeScripts) {
	for _, p := range l.Probes() {
		scripts := l.scriptsOf(p)
		optional := !slices.Contains(l.Required, p.Command) && slices.Contains(l.Sent(), p.Command)
		if optional && (!l.Pauses || scripts.Real.Duration() <= longestPause) {
			probes = append(probes, scripts)
		}
	}
	return probes
}

// ProbeOf returns the probe of a required command, or of one that is not the lesson's.
func (l *Lesson) ProbeOf(command string) ProbeScripts {
	return l.scriptsOf(Probe{Command: command, Script: cmp.Or(l.Examples[command], l.Write+" a 1; "+command+" a; GET a")})
}

func (l *Lesson) scriptsOf(p Probe) ProbeScripts {
	word, isOption := strings.CutPrefix(p.Command, "SET-")
	scripts := ProbeScripts{Probe: p, Word: word, MadeUp: dialect.MadeUp(word), Real: l.Dialect.Script(p.Script)}
	scripts.Unstated = isOption && slices.Contains(l.Earlier, p.Command)
	for _, words := range dialect.Words(p.Script) {
		renamed, without := slices.Clone(words), words
		if at := slices.Index(words, word); at >= 0 {
			renamed[at], without = scripts.MadeUp, words[:at]
		}
		scripts.Renamed = append(scripts.Renamed, l.Dialect.Op(renamed))
		if isOption {
			scripts.Without = append(scripts.Without, l.Dialect.Op(without))
		}
	}
	return scripts
}
