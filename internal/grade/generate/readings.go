package generate

import "github.com/mayfly-kv/mayfly/internal/grade/scored"

// meetOpenPoints asks each open question of the lru lesson in turn, so that the report can give a
// program's readings under every seed. Under a limit of 2, each round's first keys push out the last round's.
func meetOpenPoints(w *writer) {
	write := func(commands ...[]string) {
		for _, args := range commands {
			w.emit(args...)
			w.emit("WAIT", "1000")
		}
	}
	round := 0
	names := func() (a, b, c string) {
		round++
		return w.names[3*round%9], w.names[3*round%9+1], w.names[3*round%9+2]
	}
	w.emit("MAXKEYS", "2")
	for _, look := range [][]string{{"EXISTS"}, {"TYPE"}, {"TTL"}, {"EXPIRE", "9000"}, {"HGET", "g"}} {
		if !w.has(look[0]) {
			continue
		}
		a, b, c := names()
		create := []string{"SET", a, w.value()}
		if look[0] == "HGET" {
			create = []string{"HSET", a, "f", w.value()}
		}
		write(create, []string{"SET", b, w.value()}, append([]string{look[0], a}, look[1:]...), []string{"SET", c, w.value()}, []string{"GET", b})
	}
	if !w.has(scored.SetEX) && !w.has("EXPIRE") {
		return
	}
	for _, looks := range []string{"", "DBSIZE", "INFO memory", "TTL", "DBSIZE; INFO memory", "INFO memory; DBSIZE", "TTL; DBSIZE; INFO memory"} {
		a, b, c := names()
		write([]string{"SET", a, w.value()})
		if w.has(scored.SetEX) {
			write([]string{"SET", b, w.value(), "EX", "1"})
		} else {
			write([]string{"SET", b, w.value()}, []string{"EXPIRE", b, "1"})
		}
		w.emit("WAIT", "1000")
		for _, look := range scored.Words(looks) {
			if look[0] != "TTL" {
				w.emit(look...)
			} else if w.has("TTL") {
				w.emit("TTL", b)
			}
		}
		write([]string{"SET", c, w.value()}, []string{"GET", a}, []string{"GET", b})
	}
}
