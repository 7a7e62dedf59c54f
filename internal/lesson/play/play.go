// Package play runs scripts on the engine, for every host: it gives each
// command's reply with the events behind it.
package play

import (
	"cmp"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Step is one command and what came of it.
type Step struct {
	script.Command
	Lesson *lesson.Lesson
	Reply  engine.Reply
	// Events is filled only when Options.Events is set.
	Events []engine.Event
	// Now is the clock after the command, in milliseconds.
	Now int64

	// These let a sentence say more than the events do. Either may be nil.
	store inspector
	past  *past
}

// Machine is an engine, or an engine patched with a reading or a mistake.
type Machine interface {
	Do(args ...string) engine.Reply
	Now() int64
}

// inspector is a Machine that shows its state.
type inspector interface {
	Mechanisms() engine.Mechanisms
	Key(name string) (engine.Key, bool)
	Limit() int
	Len() int
}

// Options say how to run a script.
type Options struct {
	// Lesson, if nil, is the default one.
	Lesson *lesson.Lesson
	Seed   uint64
	Events bool
	// Bounded is as in engine.Options. Set it for a script from a request or a link.
	Bounded bool
	// Start builds the machine. If nil, it is the plain engine.
	Start func(engine.Options) Machine
}

// Player runs commands one by one on one machine.
type Player struct {
	machine Machine
	step    Step
}

// NewPlayer starts a machine for the options' lesson.
func NewPlayer(options Options) *Player {
	p := &Player{step: Step{Lesson: cmp.Or(options.Lesson, lessons.Default())}}
	setup := engine.Options{Lesson: p.step.Lesson.Dialect.Spelling, Seed: options.Seed, Bounded: options.Bounded}
	if options.Events {
		setup.OnEvent = func(event engine.Event) { p.step.Events = append(p.step.Events, event) }
	}
	if options.Start != nil {
		p.machine = options.Start(setup)
	} else {
		p.machine = engine.New(setup)
	}
	if options.Events {
		p.step.store, _ = p.machine.(inspector)
		p.step.past = &past{keys: map[string]*life{}}
	}
	return p
}

// Play runs one command. The step and its events are reused by the following call.
func (p *Player) Play(command *script.Command) *Step {
	for i := range p.step.Events {
		p.step.past.learn(&p.step.Events[i])
	}
	p.step.Command = *command
	p.step.Events = p.step.Events[:0]
	if command.Problem != "" {
		p.step.Reply = engine.Reply{Kind: engine.Error, Text: command.ErrorText()}
	} else {
		p.step.Reply = p.machine.Do(command.Args...)
	}
	p.step.Now = p.machine.Now()
	p.step.hideRenewal()
	return &p.step
}
