// Package lesson says what a lesson is. Each folder beside it holds one, and package lessons lists them.
// The grader, the hosts and the page ask a lesson for what they need, and never which lesson it is.
package lesson

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson/generate"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Lesson is one exercise. Its cases are the folder of its name in testscripts.
type Lesson struct {
	Name    engine.Lesson
	Title   string
	Dialect *dialect.Dialect
	// Write stores a value, and Clock moves the clock.
	Write, Clock string

	// Required holds the commands that every program must have. Optional holds those that the
	// checks use if it has them; an option is named with its command, as in SET-EX.
	Required, Optional []string
	// OneOf holds optional commands of which a program must have at least one.
	OneOf []string
	// Earlier holds further optional commands, from an earlier lesson. The lesson does not say how they
	// bear on its own subject, so only its built-in checks use them, and apart from that subject.
	Earlier []string
	// Adds is the required command that sets the lesson apart from the one before it in its course.
	Adds string
	// RealClock is set if a program may add the real time to its clock.
	RealClock bool
	// Types is set if the lesson states what a command does with a live key of another type.
	Types bool
	// Pauses is set in the copy that OnServer returns.
	Pauses bool
	// Cache is set if the program is a cache, which is called and reads no commands.
	Cache *Cache
	// Examples holds, for each required command, a script in which its effect shows.
	Examples map[string]string
	// Subject holds scripts whose replies depend on the lesson's subject, which is a ttl or a limit.
	// It is empty if the probes of OneOf tell the same.
	Subject []string
	// Points are the questions that the lesson leaves open.
	Points []Point

	Scripts
	// Samples are the scripts that a learner can run by hand, where Mayfly cannot start their program.
	Samples []Sample
	Course  Course
}

// Scripts makes the scripts that only grading needs. They come from methods, which the linker
// drops from a program that never calls them: so the playground's first download is smaller.
type Scripts interface {
	// Probes find out which optional commands a program has.
	Probes() []Probe
	// Beyond returns the trials for warnings.
	Beyond() []Trial
	Profiles() []generate.Profile
}

// Course says where a lesson stands in a published course.
type Course struct {
	Name string
	// Folders are those of the course's own tests for the lesson, such as 03-ttl.
	Folders []string
	// TiedTest is a script like one of those tests, which expects one choice at a tie.
	TiedTest string
}

// Sample is a generated script that is meant to be the only evidence on a program.
// A test holds the seeds of a lesson's samples to exposing every known mistake.
type Sample struct {
	Name, Profile string
	Seed          uint64
	Length        int
	// Commands are the optional ones that it may use. If nil, it may use all of them.
	Commands []string
}

func (l *Lesson) String() string { return string(l.Name) }

// Commands returns every command that the lesson scores, the required ones first.
func (l *Lesson) Commands() []string { return slices.Concat(l.Required, l.Optional, l.Earlier) }

// Evicts reports whether the lesson limits the number of keys, so that access times matter.
func (l *Lesson) Evicts() bool {
	return slices.Contains(l.Required, "MAXKEYS") || l.Cache != nil && l.Cache.Capacity != Lacking
}

// NewStore returns an empty reference store.
func (l *Lesson) NewStore() *engine.Engine {
	return engine.New(engine.Options{Lesson: l.Dialect.Spelling})
}

// OnServer returns the lesson as a server takes it. There the clock's command is a real pause.
func (l *Lesson) OnServer() *Lesson {
	copied := *l
	copied.Pauses = true
	return &copied
}

// Sent returns the commands that a program is sent. A server gets no count of its keys, since other scripts share it.
// Neither a server nor a cache is told that time passes.
func (l *Lesson) Sent() []string {
	return slices.DeleteFunc(l.Commands(), func(name string) bool {
		return l.Pauses && name == "DBSIZE" || (l.Pauses || l.Cache != nil) && name == l.Clock
	})
}

// Uses returns the commands and options in a script, each under its name in the lesson.
func (l *Lesson) Uses(script op.Script) map[string]bool {
	used := map[string]bool{}
	for _, o := range script {
		for _, feature := range l.Dialect.Features(o) {
			used[feature] = true
		}
	}
	return used
}

// Needs returns the optional commands that a script uses.
func (l *Lesson) Needs(script op.Script) []string {
	used := l.Uses(script)
	return slices.DeleteFunc(slices.Clone(l.Optional), func(name string) bool { return !used[name] })
}

// Lacks returns the commands that a script uses and that are neither required nor among those present.
func (l *Lesson) Lacks(script op.Script, present []string) []string {
	used := l.Uses(script)
	return slices.DeleteFunc(slices.Concat(l.Optional, l.Earlier), func(name string) bool {
		return !used[name] || slices.Contains(present, name)
	})
}

// Allows reports whether a script can be scored on a program that has some optional commands.
func (l *Lesson) Allows(script op.Script, present []string) bool {
	fair, _ := l.FairPrefixLen(script)
	return len(script) > 0 && fair == len(script) && len(l.Lacks(script, present)) == 0
}

// NameOf returns the name under which an operation counts in a report: its last option, or else its command.
func (l *Lesson) NameOf(o op.Op) string {
	features := l.Dialect.Features(o)
	return features[len(features)-1]
}

// Generate returns the pieces of a profile's script. See generate.Profile.Pieces.
func (l *Lesson) Generate(profile string, seed uint64, label string, length int, present []string) (pieces []op.Script) {
	found, _ := l.Profile(profile)
	for _, piece := range found.Pieces(seed, label, length, present) {
		pieces = append(pieces, l.Dialect.Ops(piece))
	}
	if l.Cache != nil { // only its first piece makes the cache
		return []op.Script{l.Suit(slices.Concat(pieces...))}
	}
	return pieces
}

// Profile returns the lesson's profile of that name.
func (l *Lesson) Profile(name string) (generate.Profile, bool) {
	profiles := l.Profiles()
	i := slices.IndexFunc(profiles, func(p generate.Profile) bool { return p.Name == name })
	if i < 0 {
		return generate.Profile{}, false
	}
	return profiles[i], true
}

// Teaches reports whether a command belongs to the lesson, scored or not.
func (l *Lesson) Teaches(command engine.Command) bool {
	return command.Lesson == "" || command.Lesson == l.Name || slices.Contains(l.Commands(), command.Name)
}

// MoveClock returns the operation that takes the clock from one instant to another.
func (l *Lesson) MoveClock(from, to int64) op.Op {
	if l.Clock == l.Dialect.Word(op.Now) {
		return op.Op{Kind: op.Now, Time: to}
	}
	return op.Pause(to - from)
}
