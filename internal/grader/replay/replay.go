// Package replay runs a script on a correct store, and says what each line met and did there.
package replay

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// State is that of the key which a command names, just before the command.
type State uint8

// The states of a key.
const (
	NoKey State = iota // the command names none
	Missing
	Permanent
	Timed
	Dead // past its deadline, whether or not something has removed it since
)

// Situation is a command together with what it meets. A fault in a program is in some situations and not in others.
type Situation struct {
	Kind   op.Kind
	Option op.Option
	// WithTTL is set for a write that gives a ttl.
	WithTTL bool
	// LetsDie is set for the commands without which no key ever dies.
	LetsDie bool
	// Lifts and Lowers are set for a limit of 0, and for one below the number of keys.
	Lifts, Lowers bool
	Key           State
	// Collection is set if the key holds a list or a hash.
	Collection bool
	// WrongType is set if the command is for another type than the key holds.
	WrongType bool
	// Limited is set if the store has a limit, and Full if a new key would need room.
	Limited, Full bool
}

// typeFor holds the type that a command works on, if it is only one.
var typeFor = map[op.Kind]string{
	op.Get: "string", op.Increment: "string", op.PushLeft: "list", op.PushRight: "list", op.Length: "list", op.SetField: "hash", op.GetField: "hash",
}

// Writes reports whether the command stores a whole value.
func (s Situation) Writes() bool { return s.Kind == op.Set }

// Live reports whether the command's key is there.
func (s Situation) Live() bool { return s.Key == Permanent || s.Key == Timed }

// MovesClock reports whether the command moves the clock.
func (s Situation) MovesClock() bool { return s.Kind.MovesClock() }

// GivesDeadline is LetsDie as a test of situations.
func (s Situation) GivesDeadline() bool { return s.LetsDie }

// SetsScene reports whether the command is one of those without which no script shows anything:
// it makes a key, gives it its first deadline, moves the clock or sets a limit.
func (s Situation) SetsScene() bool {
	switch {
	case s.Kind == op.Limit:
		return !s.Lifts && !s.Lowers
	case s.Kind.Stores():
		return s.Key == Missing && s.Option == op.NoOption
	}
	return s.MovesClock() || s.Kind == op.Expire && s.Key == Permanent && !s.Collection
}

// Step is one line of a script on a correct store.
type Step struct {
	Situation
	Op op.Op
	// Command is the name that the program knows it by.
	Command string
	Reply   engine.Reply
	// Sentence says what it did, and why. Only Told gives it.
	Sentence string
	// Now, Limit and Keys are the clock, the limit and the number of keys after it.
	Now         int64
	Limit, Keys int
	// Held is the type of its key before it, if that was stored.
	Held string
	// Stale is set if its key was dead, and still stored.
	Stale bool
	// Evicted is set if it evicted a key, and Tied if several had an equal claim to go.
	Evicted, Tied bool
	// Victim is the key that it evicted last.
	Victim string
}

// Store is a correct store that takes the readings of a model.
type Store struct {
	lesson  *lesson.Lesson
	player  *play.Player
	machine *catalog.Machine
	tells   bool
	// expired holds the names whose last key died, and has been removed.
	expired map[string]bool
}

// Start returns an empty store. It leaves out the model's mistakes.
func Start(l *lesson.Lesson, model catalog.Model) *Store {
	s := &Store{lesson: l, expired: map[string]bool{}}
	s.player = play.NewPlayer(play.Options{Lesson: l, Events: true, Start: func(options engine.Options) play.Machine {
		s.machine = catalog.StartWith(l, catalog.Model{Readings: model.Readings}, options)
		return s.machine
	}})
	return s
}

// Meets returns the situation that a command would meet.
func (s *Store) Meets(o op.Op) Situation {
	met := Situation{Kind: o.Kind, Option: o.Option, WithTTL: o.IsTimedSet(), Limited: s.machine.Limit() > 0}
	met.Lifts = o.Kind == op.Limit && o.MaxKeys == 0 && s.lesson.Cache == nil
	met.LetsDie = met.WithTTL || o.Kind == op.Expire
	if s.lesson.Cache != nil {
		met.LetsDie = o.Kind == op.Wait // each of its writes may have a ttl
	}
	met.Lowers = o.MaxKeys > 0 && o.MaxKeys < s.machine.Len()
	if o.Key == "" {
		return met
	}
	key, stored := s.machine.Key(o.Key)
	switch {
	case key.Dead || !stored && s.expired[o.Key]:
		met.Key = Dead
	case !stored:
		met.Key = Missing
	case key.Expires:
		met.Key, met.Collection = Timed, key.Type != "string"
	default:
		met.Key, met.Collection = Permanent, key.Type != "string"
	}
	met.WrongType = met.Live() && typeFor[o.Kind] != "" && typeFor[o.Kind] != key.Type
	met.Full = met.Limited && s.machine.Len() >= s.machine.Limit() && !met.Live()
	return met
}

// Play runs one command.
func (s *Store) Play(o op.Op) Step {
	key, _ := s.machine.Key(o.Key)
	step := Step{Situation: s.Meets(o), Op: o, Held: key.Type, Stale: key.Dead}
	played := s.player.Play(&script.Command{Args: s.lesson.Dialect.Command(o)})
	step.Command, step.Reply, step.Now = played.Args[0], played.Reply, played.Now
	step.Limit, step.Keys, step.Tied = s.machine.Limit(), s.machine.Len(), slices.Contains(s.machine.Asked(), lesson.Ties)
	for _, event := range played.Events {
		if event.Kind == engine.Created || event.Kind == engine.Removed {
			s.expired[event.Key] = event.Kind == engine.Removed && event.Expires && event.Deadline <= event.At
		}
		if event.Cause == engine.Evicted {
			step.Evicted, step.Victim = true, event.Key
		}
	}
	if s.tells {
		step.Sentence = played.Sentence()
	}
	return step
}

func (s *Store) playAll(ops op.Script) []Step {
	steps := make([]Step, len(ops))
	for i, o := range ops {
		steps[i] = s.Play(o)
	}
	return steps
}

// Script returns the steps of a whole script.
func Script(l *lesson.Lesson, model catalog.Model, ops op.Script) []Step {
	return Start(l, model).playAll(ops)
}

// Told is Script, with a sentence for each step.
func Told(l *lesson.Lesson, model catalog.Model, ops op.Script) []Step {
	store := Start(l, model)
	store.tells = true
	return store.playAll(ops)
}

// Without returns the script without the commands that would meet some situations.
func Without(l *lesson.Lesson, model catalog.Model, ops op.Script, avoided func(Situation) bool) (kept op.Script) {
	store := Start(l, model)
	for _, o := range ops {
		if !avoided(store.Meets(o)) {
			store.Play(o)
			kept = append(kept, o)
		} else if o.Kind == op.Limit && l.Cache != nil {
			return nil // no call can do without its cache
		}
	}
	return kept
}
