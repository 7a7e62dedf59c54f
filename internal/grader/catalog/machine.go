// Package catalog lists the legal readings of the lessons and the known mistakes. Each is a small
// patch on the one engine: it replaces a decision, wraps a command or ranks the victims anew.
package catalog

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/decide"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// noKey is a name that no script is likely to store.
const noKey = "\x00no key"

// Model describes one program: its readings, and the mistakes that it makes.
type Model struct {
	Readings lesson.Readings
	Mistakes []Variant
}

// Chooser answers the open points while a Machine explores them.
type Chooser interface {
	// Reading returns the index of one of the point's options.
	Reading(lesson.Point) uint8
	// Pick returns a number below n, where any of n ways is legal.
	Pick(n int) int
	// Victim returns one of some keys that have an equal claim to go.
	Victim(tied []engine.Key) engine.Key
}

// Machine is an engine that acts out a Model.
type Machine struct {
	*engine.Engine

	lesson    *lesson.Lesson
	readings  lesson.Readings
	chooser   Chooser
	asked     []lesson.Point
	points    decide.Points
	run       func(args []string) engine.Reply
	listeners []func(engine.Event)
	victims   victims
	trimming  bool
	// args are those of the command being run.
	args     []string
	onCensus func()
	clock    realClock
	cache    cacheState
}

// Start returns an empty machine that behaves as the model says.
func Start(l *lesson.Lesson, model Model) *Machine { return StartWith(l, model, engine.Options{}) }

// StartWith is Start, with options for the engine.
func StartWith(l *lesson.Lesson, model Model, options engine.Options) *Machine {
	m := &Machine{lesson: l, readings: model.Readings, points: decide.Defaults()}
	m.run = func(args []string) engine.Reply { return m.Engine.Do(args...) }
	m.patchReadings()
	for _, variant := range model.Mistakes {
		variant.Mistake.patch(m, variant)
	}
	m.patchTrim()
	if options.OnEvent != nil {
		m.listen(m.noteTie)
		m.listen(options.OnEvent)
	}
	if len(m.listeners) > 0 {
		options.OnEvent = func(event engine.Event) {
			for _, listener := range m.listeners {
				listener(event)
			}
		}
	}
	options.Lesson, options.Decide = l.Dialect.Spelling, &m.points
	m.Engine = engine.New(options)
	return m
}

// Explore returns a machine with no mistakes that asks the chooser at every open point.
// All its state is in its Engine, which the caller may swap for a clone.
func Explore(l *lesson.Lesson, chooser Chooser) *Machine {
	m := StartWith(l, Model{}, engine.Options{Bounded: true})
	m.chooser = chooser
	return m
}

// Do runs one command.
func (m *Machine) Do(args ...string) engine.Reply {
	m.asked = m.asked[:0]
	if len(args) == 0 {
		return m.Engine.Do()
	}
	if command, known := engine.FindCommand(args[0]); known && command.Name != args[0] {
		args = append([]string{command.Name}, args[1:]...)
	}
	m.args = args
	return m.run(args)
}

// Asked returns the open points that the latest command met. The next command reuses the slice.
func (m *Machine) Asked() []lesson.Point { return m.asked }

// Output returns the bytes that the model prints for a script.
func (model Model) Output(l *lesson.Lesson, script op.Script) string {
	m := Start(l, model)
	var out []byte
	for _, args := range l.Dialect.Commands(script) {
		out = m.Do(args...).Append(out, l.Dialect.Spelling)
	}
	return string(out)
}

// LastReply returns the bytes that the model prints for a script's last line.
func (model Model) LastReply(l *lesson.Lesson, script op.Script) string {
	return model.Output(l, script)[len(model.Output(l, script[:len(script)-1])):]
}

// takes reports whether the program takes a reading.
func (m *Machine) takes(reading lesson.Reading) bool { return m.ask(reading.Point) == reading.Option }

// departsAt reports whether the program answers a point otherwise than the engine does.
func (m *Machine) departsAt(p lesson.Point) bool { return m.ask(p) != 0 }

func (m *Machine) ask(p lesson.Point) uint8 {
	if !m.lesson.LeavesOpen(p) {
		return 0
	}
	m.note(p)
	if m.chooser != nil {
		return m.chooser.Reading(p)
	}
	return m.readings[p]
}

func (m *Machine) note(p lesson.Point) {
	if !p.Unstated() && !slices.Contains(m.asked, p) {
		m.asked = append(m.asked, p)
	}
}

func (m *Machine) listen(listener func(engine.Event)) { m.listeners = append(m.listeners, listener) }

// handler runs a command, given with its name.
type handler = func(args []string) engine.Reply

// wrap puts a function in the place of the commands that it selects.
func (m *Machine) wrap(selects func(command string) bool, wrapper func(args []string, next handler) engine.Reply) {
	next := m.run
	m.run = func(args []string) engine.Reply {
		if selects(args[0]) {
			return wrapper(args, next)
		}
		return next(args)
	}
}

// given reports whether the command being run is a SET with an option.
func (m *Machine) given(option string) bool {
	return len(m.args) > 0 && dialect.Is(m.args, "SET-"+option)
}

func named(commands ...string) func(string) bool {
	return func(command string) bool { return slices.Contains(commands, command) }
}

// subject returns the stored key that a command names.
func (m *Machine) subject(args []string) (engine.Key, bool) {
	if len(args) < 2 {
		return engine.Key{}, false
	}
	return m.Key(args[1])
}

func (m *Machine) sweep() { m.Engine.Do("EXPIRE-COUNT") }

// writeNothing gives RoomFirst a chance to make the engine evict, under every other patch on eviction.
func (m *Machine) writeNothing() { m.Engine.Do("PERSIST", noKey) }

// trim evicts keys while there are more than the limit.
func (m *Machine) trim() {
	m.trimming = true
	m.writeNothing()
	m.trimming = false
}

func (m *Machine) patchTrim() {
	roomFirst, full := m.points.RoomFirst, m.points.Full
	m.points.RoomFirst = func(command string, stored bool) bool { return m.trimming || roomFirst(command, stored) }
	m.points.Full = func(command string, count, limit, gone int) bool {
		if m.trimming {
			count--
		}
		return full(command, count, limit, gone)
	}
}

func integer(n int64) engine.Reply { return engine.Reply{Kind: engine.Integer, Int: n} }

// Rereadings returns the models that differ from this one in one reading.
func (model Model) Rereadings(l *lesson.Lesson) (models []Model) {
	for _, p := range l.Points {
		for option := range p.Options() {
			if changed := model; uint8(option) != model.Readings[p] {
				changed.Readings[p] = uint8(option)
				models = append(models, changed)
			}
		}
	}
	return models
}

// PickedGhost reports whether an eviction has picked a name that is stamped but not stored.
func (m *Machine) PickedGhost() bool { return m.victims.pickedGhost }

// AppendState appends all that later replies can depend on, so that two machines in one state can be told.
// It leaves out the order of creation, which only breaks ties.
func AppendState(l *lesson.Lesson, state []byte, e *engine.Engine) []byte {
	keys := e.Keys()
	for i := 0; l.Cache != nil && i < len(keys); i++ {
		keys[i].Access = int64(i) // a cache has no ties, so only the order matters
	}
	slices.SortFunc(keys, func(a, b engine.Key) int { return strings.Compare(a.Name, b.Name) })
	for _, key := range keys {
		for _, number := range []int64{key.Access, key.Deadline, int64(len(key.Items))} {
			state = binary.AppendVarint(state, number)
		}
		for _, text := range append([]string{key.Name, key.Type, key.Value}, key.Items...) {
			state = append(binary.AppendVarint(state, int64(len(text))), text...)
		}
	}
	return state
}
