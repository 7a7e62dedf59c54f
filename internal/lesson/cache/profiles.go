package cache

import (
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/generate"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Every wait is a multiple of 4 s, and every ttl is 2 s more than one. So under any reading, no call
// comes within the second around a deadline in which a key may be alive or dead.
const (
	beat     = 4
	usualTTL = 14
)

var ttls = []int{6, 6, 10, 18, 42}

// mix says what a script is about.
type mix struct {
	*lesson.Cache
	// capacity is 0 for a cache that never fills.
	capacity int
	timed    bool
}

func (s scripts) Profiles() []generate.Profile {
	evicts, expires := []string{dialect.Capacity}, []string{dialect.Lifetime, "SET-EX"}
	return []generate.Profile{
		s.mix(1, false).profile("one-key", evicts),
		s.mix(3, false).profile("few-keys", evicts),
		s.mix(8, false).profile("many-keys", evicts),
		s.mix(0, true).profile("deadlines", expires),
		s.mix(3, true).profile("both", expires),
	}
}

func (s scripts) mix(capacity int, timed bool) mix {
	if capacity > 0 {
		capacity = max(capacity, s.MaxKeys)
	}
	if capacity > 0 && s.Capacity == lesson.Fixed {
		capacity = s.MaxKeys
	}
	if s.Capacity == lesson.Lacking || timed && capacity > lesson.MostDeadKeys {
		capacity = 0
	}
	return mix{s.Cache, capacity, timed}
}

func (m mix) profile(name string, needsOneOf []string) generate.Profile {
	keys := m.capacity + 4
	if m.timed {
		keys = max(m.capacity, 3) // with the two of digits, just enough to overfill it
	}
	return generate.Profile{Name: name, NeedsOneOf: needsOneOf, Keys: keys, Start: m.start, Step: m.step}
}

func (m mix) start(w *generate.Writer) {
	ttl := 0
	if m.timed && m.Lifetime != lesson.Lacking {
		ttl = usualTTL
	}
	w.Emit("NEW", strconv.Itoa(m.capacity), strconv.Itoa(ttl))
	// A large cache would take the whole script to fill.
	if m.capacity > lesson.Roomy/10 {
		for _, name := range w.Names[:m.capacity] {
			m.write(w, name)
		}
		w.Length = m.capacity + w.Length/4
	}
}

func (m mix) step(w *generate.Writer) {
	switch roll := w.Random.IntN(100); {
	case roll < 20 && m.timed && m.mayWait(w):
		w.Emit("WAIT", strconv.Itoa(1000*beat*generate.Pick(w, 1, 1, 1, 2, 2, 3, 5, 9)))
	case roll < 45:
		m.create(w)
	default:
		m.use(w, m.subject(w))
	}
}

// mayWait keeps a script within some hours, also where it is stretched to a cache's own long ttl.
// A cache may have a timer that runs every second of them.
func (m mix) mayWait(w *generate.Writer) bool {
	stretch := max(m.TTL/usualTTL, m.Unit, op.Second) / op.Second
	return w.Store.Now()*stretch < 12*lesson.Lasting
}

// create makes a key, and often then asks for the one that should have gone, which uses none.
func (m mix) create(w *generate.Writer) {
	before := w.Removals
	m.write(w, w.MissingKey())
	if w.Removals > before && w.Chance(50) {
		w.Emit("GET", w.Removed)
	}
}

func (m mix) write(w *generate.Writer, name string) {
	if m.timed && m.TakesTTL && w.Chance(65) {
		w.Emit("SET", name, w.Value(), "EX", strconv.Itoa(generate.Pick(w, ttls...)))
	} else {
		w.Emit("SET", name, w.Value())
	}
}

// subject favours the two ends of the order, where a linked list has its special cases.
func (m mix) subject(w *generate.Writer) string {
	keys := w.Store.Keys()
	switch roll := w.Random.IntN(100); {
	case roll < 12 || len(keys) == 0:
		return w.MissingKey()
	case roll < 40:
		return keys[0].Name
	case roll < 55:
		return keys[len(keys)-1].Name
	case roll < 70:
		return keys[min(1, len(keys)-1)].Name
	}
	return generate.Pick(w, keys...).Name
}

func (m mix) use(w *generate.Writer, name string) {
	switch call := generate.Pick(w, "GET", "GET", "GET", "GET", "SET", "SET", "DELETE", "HAS", "PEEK", "SIZE"); {
	case call == "SET":
		m.write(w, name)
	case !w.Has(call):
		w.Emit("GET", name)
	case call == "SIZE":
		w.Emit(call)
	default:
		w.Emit(call, name)
	}
}
