package lru

import (
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson/generate"
)

// The profiles in this file leave nothing to chance but names and order: each tries every command
// that the program has on a key in every state. They work in rounds under a limit of 2, so that a
// round's first two keys push out those of the round before.

// round has three names that the last two rounds did not use. a is the key under test.
type round struct {
	*generate.Writer
	a, b, c string
}

func playRounds(w *generate.Writer, rounds []func(round)) {
	w.Random.Shuffle(len(rounds), func(i, j int) { rounds[i], rounds[j] = rounds[j], rounds[i] })
	w.Emit("MAXKEYS", "2")
	for i, play := range rounds {
		names := w.Names[3*i%9:]
		play(round{w, names[0], names[1], names[2]})
	}
}

// do writes a command on a key, then moves the clock so that no two keys share a stamp.
func (r round) do(args ...string) {
	r.Emit(args...)
	r.Emit("WAIT", "1000")
}

func (r round) set(name string) { r.do("SET", name, r.Value()) }

// try is a command on a key: its name, then the arguments after the key.
type try []string

func (t try) on(name string) []string { return append([]string{t[0], name}, t[1:]...) }

var (
	number, word, list, hash = try{"SET", "7"}, try{"SET", "text"}, try{"RPUSH", "x"}, try{"HSET", "f", "1"}

	creations = []try{word, {"INCR"}, {"LPUSH", "y"}, list, {"HSET", "g", "2"}}
	allTries  = slices.Concat(creations, []try{
		{"GET"}, {"LLEN"}, {"HGET", "f"}, {"HGET", "h"}, {"DEL"}, {"EXISTS"}, {"TYPE"}, {"TTL"}, {"EXPIRE", "900"},
	})
)

func tries(w *generate.Writer, among ...try) []try {
	return slices.DeleteFunc(slices.Clone(among), func(t try) bool { return !knows(w, t[0]) })
}

// suiting returns a way to create a key of the type that a command works on.
func suiting(w *generate.Writer, t try) try {
	switch t[0] {
	case "LPUSH", "RPUSH", "LLEN":
		return append(tries(w, list, try{"LPUSH", "x"}), number)[0]
	case "HSET", "HGET":
		return append(tries(w, hash), number)[0]
	}
	return number
}

// everyAccess shows whether each command stamps a key of each type, or a missing one, and whether it evicts.
func everyAccess(w *generate.Writer) {
	var rounds []func(round)
	for _, t := range tries(w, allTries...) {
		for _, create := range append(tries(w, number, word, suiting(w, try{"LLEN"}), hash), nil) {
			rounds = append(rounds, func(r round) {
				if create == nil {
					r.set(r.c)
				} else {
					r.do(create.on(r.a)...)
				}
				r.set(r.b)
				r.do(t.on(r.a)...)
				r.Emit("DBSIZE")
				r.set(r.c)
				r.do("GET", r.b)
			})
		}
	}
	if w.Has("DEL") {
		// A stamp that DEL left would be the oldest at the second creation.
		rounds = append(rounds, func(r round) {
			r.set(r.a)
			r.set(r.b)
			r.do("DEL", r.a)
			r.set(r.c)
			r.set(w.Names[9])
			r.Emit("DBSIZE")
		})
	}
	playRounds(w, rounds)
	aboveTheLimit(w)
}

// aboveTheLimit shows which commands evict once the limit has been lowered.
func aboveTheLimit(w *generate.Writer) {
	for i, t := range slices.Concat(tries(w, allTries...), tries(w, creations...)) {
		r, subject := round{Writer: w}, w.Names[9+i%3]
		w.Emit("MAXKEYS", "3")
		r.set(w.Names[3*i%9])
		r.set(w.Names[3*i%9+1])
		if i < len(tries(w, allTries...)) {
			r.do(suiting(w, t).on(subject)...)
		} else {
			r.set(w.Names[3*i%9+2])
		}
		w.Emit("MAXKEYS", "2")
		r.do(t.on(subject)...)
		count(w)
	}
}

// createTimed makes the key under test with some seconds to live, and one more key.
func (r round) createTimed(create try, seconds int) {
	if ttl := strconv.Itoa(seconds); create[0] == "SET" && r.Has("SET-EX") && (!r.Has("EXPIRE") || r.Chance(50)) {
		r.do(append(create.on(r.a), "EX", ttl)...)
	} else if r.Has("EXPIRE") {
		r.do(create.on(r.a)...)
		r.do("EXPIRE", r.a, ttl)
	} else {
		r.do(create.on(r.a)...)
	}
	r.set(r.b)
}

// showDeadline looks at the key under test now, and again after its first deadline.
func (r round) showDeadline() {
	if r.Has("TTL") {
		r.Emit("TTL", r.a)
	}
	r.Emit("GET", r.a)
	r.Emit("WAIT", "25000")
	r.do("GET", r.a)
}

// everyDeadline shows what each command does with a key before, at and after its deadline,
// and that a key made again has nothing of the one before.
func everyDeadline(w *generate.Writer) {
	all := tries(w, slices.Concat(allTries, []try{{"EXPIRE", "5"}})...)
	if w.Has("SET-EX") {
		all = append(all, try{"SET", "v", "EX", "5"}, try{"SET", "v", "EX", "900"})
	}
	var rounds []func(round)
	for _, t := range all {
		// The key has 18 seconds left when the wait starts.
		for _, wait := range []string{"4000", "18000", "21000"} {
			rounds = append(rounds, func(r round) {
				r.createTimed(suiting(w, t), 20)
				r.Emit("WAIT", wait)
				r.do(t.on(r.a)...)
				r.showDeadline()
			})
		}
	}
	removals := []func(round){
		func(r round) { r.set(r.c) },
		func(r round) { r.Emit("WAIT", "21000"); r.do("GET", r.a) },
		func(r round) { r.Emit("WAIT", "21000"); count(r.Writer) },
		func(r round) { r.set(r.c); r.Emit("WAIT", "21000") },
	}
	if w.Has("DEL") {
		removals = append(removals, func(r round) { r.do("DEL", r.a) })
	}
	for _, remove := range removals {
		for _, t := range tries(w, creations...) {
			rounds = append(rounds, func(r round) {
				r.createTimed(number, 20)
				remove(r)
				r.do(t.on(r.a)...)
				r.showDeadline()
			})
		}
	}
	playRounds(w, append(rounds, deadKeyRounds(w)...))
}

// deadKeyRounds show the readings that concern a dead key that is still stored.
func deadKeyRounds(w *generate.Writer) (rounds []func(round)) {
	for _, looks := range []string{
		"", "DBSIZE", "INFO memory", "TTL", "DBSIZE; INFO memory", "INFO memory; DBSIZE",
		"TTL; DBSIZE; INFO memory", "TTL; INFO memory; DBSIZE",
	} {
		rounds = append(rounds, func(r round) {
			r.createTimed(number, 4)
			r.do("GET", r.a)
			r.Emit("WAIT", "1000")
			for _, look := range dialect.Words(looks) {
				if look[0] != "TTL" {
					r.Emit(look...)
				} else if w.Has("TTL") {
					r.Emit("TTL", r.a)
				}
			}
			r.set(r.c)
			r.do("GET", r.b)
			r.do("GET", r.a)
		})
	}
	return rounds
}
