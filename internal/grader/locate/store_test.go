package locate_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// source is what store claims to run. Its names tell nothing, so that only the runs can rank its lines.
const source = `for words in input:
    dispatch(words)

def gone(k):
    return k in b and later(t, b[k])

def one(k, v, s):
    store(a, k, v)
    if s:
        store(b, k, s)

def two(k):
    hide(k, gone(k))
    show(a, k)

def three(k):
    hide(k, gone(k))
    show(b, k)

def four(s):
    move(s)
`

// The lines of each function of source.
var functions = map[string][]int{"": {1, 2}, "gone": {5}, "one": {8, 9, 10}, "two": {13, 14}, "three": {17, 18}, "four": {21}}

// store is a trace.Recorder with PUT, GET, TTL and NOW, and one fault.
type store struct {
	fault string
	runs  int
}

// The faults of a store.
const (
	lateEverywhere = "a key outlives its deadline"
	lateInGet      = "GET alone serves a key at its deadline"
	loopsInGet     = "GET never ends"
	loopsAtStart   = "it never gets to its input"
	waitsInGet     = "GET never ends, and is in no loop"
	untraceable    = "it has no tracing"
)

func (*store) Sources() map[string]string { return map[string]string{"main.py": source} }

func (s *store) Record(_ context.Context, inputs []string, _ time.Duration, _ trace.Options) ([]trace.Run, error) {
	s.runs++
	if s.fault == untraceable {
		return nil, trace.ErrUnavailable
	}
	r := &run{fault: s.fault, values: map[string]string{}, deadlines: map[string]int{}}
	if s.fault == loopsAtStart {
		r.loop()
	}
	for _, args := range dialect.Words(inputs[0]) {
		if r.Seen.Ending == program.Exited {
			r.do(args)
		}
	}
	return []trace.Run{r.Run}, nil
}

type run struct {
	trace.Run
	fault     string
	now       int
	values    map[string]string
	deadlines map[string]int
}

func (r *run) call(function string) {
	for _, line := range functions[function] {
		place := trace.Place{File: "main.py", Line: line, Function: function}
		if !slices.Contains(r.Places, place) {
			r.Places = append(r.Places, place)
		}
		r.Hits = append(r.Hits, slices.Index(r.Places, place))
	}
}

func (r *run) do(args []string) {
	r.call("")
	switch args[0] {
	case "NOW":
		r.call("four")
		r.now, _ = strconv.Atoi(args[1])
		r.Seen.Stdout += "OK\n"
	case "PUT":
		r.call("one")
		r.values[args[1]] = args[2]
		delete(r.deadlines, args[1])
		if ttl, err := strconv.Atoi(strings.Join(args[3:], "")); err == nil {
			r.deadlines[args[1]] = r.now + ttl
		}
		r.Seen.Stdout += "OK\n"
	case "GET":
		r.call("two")
		r.get(args[1])
	case "TTL":
		r.call("three")
		left := -1
		if deadline, timed := r.deadlines[args[1]]; timed {
			left = deadline - r.now
		}
		r.reply(args[1], left, r.fault == lateEverywhere)
	}
}

func (r *run) loop() {
	for range trace.MaxHits {
		r.call("gone")
	}
	r.Seen.Ending = program.TimedOut
}

func (r *run) get(key string) {
	switch r.fault {
	case loopsInGet:
		r.loop()
	case waitsInGet:
		r.Seen.Ending = program.TimedOut
	default:
		r.reply(key, r.values[key], true)
	}
}

func (r *run) reply(key string, ifLive any, late bool) {
	r.call("gone")
	deadline, timed := r.deadlines[key]
	if r.values[key] == "" || timed && (r.now > deadline || r.now == deadline && !late) {
		ifLive = "<nil>"
	}
	r.Seen.Stdout += fmt.Sprintln(ifLive)
}
