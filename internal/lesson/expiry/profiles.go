package expiry

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson/generate"
)

// No generated script lets the clock stand within a second of a deadline: whether a key is dead at
// the very instant is left open, and a real clock runs a little ahead.

func (scripts) Profiles() []generate.Profile {
	return []generate.Profile{
		{Name: "deadlines", Keys: 5, OneType: true, Start: startClock, Step: step},
		{Name: "crowd", Keys: 40, OneType: true, Start: massDeath, Step: step},
		{Name: "every-state", Keys: 4, OneType: true, Step: func(w *generate.Writer) { InEveryState(w, nil) }},
	}
}

func startClock(w *generate.Writer) { wait(w, w.Between(1, 900)) }

// massDeath lets many keys die in one move of the clock, and then asks for each.
func massDeath(w *generate.Writer) {
	startClock(w)
	for _, name := range w.Names {
		setTimed(w, name, w.Value(), w.Between(2, 12))
	}
	wait(w, 9)
	for _, i := range w.Random.Perm(len(w.Names)) {
		w.Emit("GET", w.Names[i])
	}
}

func step(w *generate.Writer) {
	name := w.EdgeKey()
	switch roll := w.Random.IntN(100); {
	case roll < 18:
		if w.HoldsString(name) {
			setTimed(w, name, w.Value(), lifetime(w))
		}
	case roll < 36:
		wait(w, cmp.Or(w.NearDeadline(), w.Between(1, 6)))
	case roll < 56:
		w.Emit("GET", name)
	default:
		if try := generate.Pick(w, tries(w, strconv.Itoa(lifetime(w)))...); try[0] != "SET" || w.HoldsString(name) {
			w.Emit(try.on(name)...)
		}
	}
}

func lifetime(w *generate.Writer) int {
	return generate.Pick(w, 2, 3, 5, w.Between(6, 20), w.Between(21, 300))
}

// wait moves the clock by some seconds, and on past any deadline that it would stop at.
func wait(w *generate.Writer, seconds int) {
	keys := w.Store.Keys()
	for slices.ContainsFunc(keys, func(key engine.Key) bool { return key.Expires && key.Deadline == w.Store.Now()+int64(seconds)*1000 }) {
		seconds++
	}
	w.Emit("WAIT", strconv.Itoa(seconds*1000))
}

// setTimed stores a value with a deadline, in one of the ways that the program has.
func setTimed(w *generate.Writer, name, value string, seconds int) {
	ttl := strconv.Itoa(seconds)
	ways := slices.DeleteFunc(slices.Clone(Ways), func(way string) bool { return !w.Has(way) })
	switch {
	case len(ways) == 0:
		w.Emit("SET", name, value)
	case generate.Pick(w, ways...) == "EXPIRE":
		w.Emit("SET", name, value)
		w.Emit("EXPIRE", name, ttl)
	case w.Has("SET-EX") && (!w.Has("SET-PX") || w.Chance(50)):
		w.Emit("SET", name, value, "EX", ttl)
	default:
		w.Emit("SET", name, value, "PX", ttl+"000")
	}
}

// try is a command without its key.
type try []string

func (t try) on(name string) []string {
	if t[0] == "KEYS" || t[0] == "DBSIZE" {
		return t
	}
	return append([]string{t[0], name}, t[1:]...)
}

// tries returns every form of every command that the program has.
func tries(w *generate.Writer, ttl string) []try {
	value := w.Value()
	all := []try{
		{"GET"}, {"SET", value}, {"SET", value, "EX", ttl}, {"SET", value, "PX", ttl + "000"}, {"EXPIRE", ttl},
		{"TTL"}, {"PTTL"}, {"PERSIST"}, {"DEL"}, {"EXISTS"}, {"TYPE"}, {"KEYS", "*"}, {"DBSIZE"},
		{"SET", value, "NX"}, {"SET", value, "XX"}, {"SET", value, "KEEPTTL"},
		{"SET", value, "EX", ttl, "NX"}, {"SET", value, "EX", ttl, "XX"},
		{"INCR"}, {"LPUSH", "x"}, {"RPUSH", "y"}, {"LLEN"}, {"HSET", "f", "1"}, {"HGET", "f"},
	}
	return slices.DeleteFunc(all, func(t try) bool {
		return slices.ContainsFunc(optional, func(name string) bool { return !w.Has(name) && dialect.Is(t.on(""), name) })
	})
}
