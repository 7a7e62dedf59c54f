package expiry

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson/generate"
)

// A state prepares a key for a command. Any deadline that it leaves is at most 20 seconds away.
type state func(w *generate.Writer, name string, create try)

func missing(*generate.Writer, string, try) {}

func permanent(w *generate.Writer, name string, create try) { w.Emit(create.on(name)...) }

func live(w *generate.Writer, name string, create try) {
	if create[0] == "SET" {
		setTimed(w, name, create[1], 20)
	} else {
		w.Emit(create.on(name)...)
		w.Emit("EXPIRE", name, "20")
	}
	wait(w, 4)
}

func dead(w *generate.Writer, name string, create try) {
	live(w, name, create)
	wait(w, 17)
}

func foundDead(w *generate.Writer, name string, create try) {
	dead(w, name, create)
	w.Emit("GET", name)
}

func deleted(w *generate.Writer, name string, create try) {
	live(w, name, create)
	w.Emit("DEL", name)
}

// InEveryState tries each of some commands, or each that the program has, on a key in every state.
// It leaves nothing to chance but the order and the way in which a deadline is set.
func InEveryState(w *generate.Writer, only []string) {
	states := []state{missing, permanent, live, dead, foundDead}
	if w.Has("DEL") {
		states = append(states, deleted)
	}
	var rounds []func(name string)
	for _, t := range tries(w, "30") {
		if only != nil && !slices.ContainsFunc(only, func(name string) bool { return dialect.Is(t.on(""), name) }) {
			continue
		}
		for _, create := range creations(w, t) {
			for i, prepare := range states {
				// Only EXPIRE can give a list or a hash a deadline, and one way for it to be gone is enough.
				if create[0] == "SET" || i == 1 || w.Has("EXPIRE") && (i == 2 || i == 3) {
					rounds = append(rounds, func(name string) { playRound(w, name, prepare, create, t) })
				}
			}
		}
	}
	w.Random.Shuffle(len(rounds), func(i, j int) { rounds[i], rounds[j] = rounds[j], rounds[i] })
	startClock(w)
	for _, play := range rounds {
		play(freshName(w))
		w.Break()
	}
	partsOfSeconds(w)
}

// creations returns the ways to make a key that a command is tried on.
func creations(w *generate.Writer, t try) []try {
	all := []try{{"SET", "7"}}
	if t[0] == "SET" {
		return all
	}
	for _, create := range []try{{"RPUSH", "x"}, {"LPUSH", "x"}} {
		if w.Has(create[0]) && len(all) == 1 && t[0] != "HSET" && t[0] != "HGET" {
			all = append(all, create)
		}
	}
	if w.Has("HSET") && (len(all) == 1 || t[0] == "EXISTS") {
		all = append(all, try{"HSET", "f", "2"})
	}
	return all
}

// playRound looks at the key just after the command, and again after each deadline that it could have.
func playRound(w *generate.Writer, name string, prepare state, create, t try) {
	prepare(w, name, create)
	w.Emit(t.on(name)...)
	if w.Has("TTL") {
		w.Emit("TTL", name)
	}
	for _, seconds := range []int{18, 20, 0} {
		w.Emit(reading(w, name), name)
		if _, stored := w.Store.Key(name); !stored {
			return
		}
		if seconds > 0 {
			wait(w, seconds)
		}
	}
	if w.Has("DEL") {
		w.Emit("DEL", name)
	}
}

// reading returns a command that shows a key, and suits its type if the program has one that does.
func reading(w *generate.Writer, name string) string {
	if w.HoldsString(name) {
		return "GET"
	}
	commands := []string{"EXISTS", "TYPE"}
	if key, _ := w.Store.Key(name); key.Type == "list" {
		commands = []string{"LLEN", "EXISTS", "TYPE"}
	}
	return append(slices.DeleteFunc(commands, func(command string) bool { return !w.Has(command) }), "GET")[0]
}

// freshName returns a name that no live key has. Without DEL, a permanent key keeps its name for good.
func freshName(w *generate.Writer) string {
	for n := 0; ; n++ {
		name := w.Names[n%len(w.Names)] + strings.Repeat("x", n/len(w.Names)%4) + strings.Repeat("y", n/len(w.Names)/4)
		if _, stored := w.Store.Key(name); !stored {
			return name
		}
	}
}

// partsOfSeconds shows whether milliseconds are kept, to a program that has a command for them.
func partsOfSeconds(w *generate.Writer) {
	if !w.Has("SET-PX") {
		return
	}
	name := freshName(w)
	w.Emit("SET", name, w.Value(), "PX", "5900")
	if w.Has("PTTL") {
		w.Emit("PTTL", name)
	}
	for _, millis := range []string{"5000", "950"} {
		w.Emit("WAIT", millis)
		w.Emit("GET", name)
	}
	w.Emit("WAIT", "50")
}
