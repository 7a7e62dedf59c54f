package cache

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// A driver is a program that loads a cache, and makes the calls of its table. Its input is
//
//	CAUGHT...            the exceptions that are results of get, peek and delete, or * for all, of every call
//	{"new": "…", …}      the table's Expressions, with keys and values; a compiled driver has them already
//	CALL KEY VALUE TIME  for each call, with _ for an empty field
//
// CALL is a key of the table, where new has its capacity for a KEY. It may also be wait, which moves the
// faked clock by TIME milliseconds, or sleep, which lets as many real ones pass. Before each call of the
// table, the clock gains a millisecond, since some caches order their keys by it.
//
// For each call a driver prints Mark, one of these, and a line break. All else that is printed is the cache's own.
//
//	.      the call was made, and its result does not matter
//	=TEXT  it returned a number, a text, bytes, true or false
//	-CODE  it returned null, a false ok, an error or the like, which the language spells so
//	?CODE  it returned anything else
//	!NAME  it threw an exception that is CAUGHT. Any other ends the driver, with its message on standard error.

// Mark starts a driver's own lines.
const Mark = "\x01"

// Cache is a cache behind its driver. It is a program.Program for the scripts of the cache lesson, and their lesson.Voice.
type Cache struct {
	Plan
	Shape  lesson.Cache
	driver program.Program
	// miss is what get gives for a missing key, as a driver prints it, and caught lists the exceptions that are no faults.
	miss   string
	caught []string
	// dropped names the methods that did not do what their names say.
	dropped []string
}

// step is one line of a driver's input.
func (c *Cache) step(o op.Op) string {
	call, key, number := c.callFor(o), o.Key, o.Time
	switch {
	case o.Kind == op.Limit:
		key, number = strconv.Itoa(c.capacityFor(o)), c.timeFor(call, o)
	case o.Kind == op.Set:
		number = c.timeFor(call, o)
	case o.Kind == op.Wait:
		call = "wait"
	case o.Kind == op.Other && o.Words[0] == realSleep:
		call = realSleep
	case c.Plan.Table[call] == "":
		call = "wait"
	}
	return fmt.Sprintln(call, field(c.keyFor(key)), field(o.Value), number)
}

const realSleep = "sleep"

func field(word string) string {
	if word == "" || strings.ContainsFunc(word, func(r rune) bool { return r <= ' ' }) {
		return "_"
	}
	return word
}

func (c *Cache) callFor(o op.Op) string {
	if o.Kind == op.Set && c.Plan.Table[SetWithTTL] != "" && (o.TTL > 0 || c.Plan.Table[Set] == "") {
		return SetWithTTL
	}
	return callOf[o.Kind]
}

// keyFor gives a number for a name that is none, if it must. No scored script has such a name.
func (c *Cache) keyFor(name string) string {
	if _, err := strconv.Atoi(name); err != nil && name != "" && c.Plan.Table.NumberKeys() {
		return strconv.Itoa(1000 + int(name[0]))
	}
	return name
}

func (c *Cache) capacityFor(o op.Op) int {
	if o.MaxKeys == 0 || c.Shape.Capacity != lesson.Given {
		return max(lesson.Roomy, c.Shape.MaxKeys)
	}
	return o.MaxKeys
}

// timeFor returns the number that a call gets for its ttl. A parameter that has turned out to be none gets a long time.
func (c *Cache) timeFor(call string, o op.Op) int64 {
	unit := c.Plan.Table.unit(call)
	switch {
	case unit == 0:
		return 0
	case o.TTL == 0 || call == New && c.Shape.Lifetime != lesson.Given:
		return max(1, lesson.Lasting/unit)
	}
	return max(1, o.TTL/unit)
}

// input returns what a driver reads for a script, which must start by making the cache.
func (c *Cache) input(script op.Script, caught []string) string {
	table := map[string]string{Keys: c.Plan.Table[Keys], Values: c.Plan.Table[Values]}
	for _, call := range Calls {
		table[call] = c.Plan.Table.Expression(call)
	}
	header, _ := json.Marshal(table) // strings always encode
	var text strings.Builder
	fmt.Fprintf(&text, "%s\n%s\n", strings.Join(caught, " "), header)
	for _, o := range script {
		text.WriteString(c.step(o))
	}
	return text.String()
}

// resultsIn returns a driver's own lines, less one that was cut short.
func resultsIn(printed string) (results []string) {
	for _, part := range strings.Split(printed, Mark)[1:] {
		if result, _, whole := strings.Cut(part, "\n"); whole && result != "" {
			results = append(results, strings.TrimSuffix(result, "\r"))
		}
	}
	return results
}

// isMiss reports whether a result says that a key is not there. No script stores false or -1.
func (c *Cache) isMiss(result string) bool {
	return result == c.miss || result[0] == '-' || result == "=false" || result == "=-1"
}

func (c *Cache) reply(o op.Op, result string) engine.Reply {
	number, notNumber := strconv.ParseInt(result[1:], 10, 64)
	switch {
	case o.Kind == op.Other || o.Kind != op.Limit && o.Kind != op.Wait && c.Plan.Table[c.callFor(o)] == "":
		return engine.Reply{Kind: engine.Error, Text: "ERR the cache has no such call"}
	case !o.Kind.OnlyReads():
		return engine.Reply{Kind: engine.Status, Text: "OK"}
	case o.Kind == op.Exists && (result == "=true" || result == "=1"):
		return engine.Reply{Kind: engine.Integer, Int: 1}
	case o.Kind == op.Exists && (result == "=0" || c.isMiss(result)):
		return engine.Reply{Kind: engine.Integer}
	case o.Kind == op.Count && notNumber == nil:
		return engine.Reply{Kind: engine.Integer, Int: number}
	case o.Kind != op.Count && c.isMiss(result):
		return engine.Reply{}
	}
	return engine.Reply{Kind: engine.Bulk, Text: result[1:]}
}

// translate returns a driver's input for a script of the lesson, and the way back from what it prints.
func (c *Cache) translate(text string) (input string, back func(program.Observation) program.Observation) {
	script, _ := dialect.Calls.Parse(text) // an unreadable one has no calls
	unasked := 0
	if len(script) > 0 && script[0].Kind != op.Limit {
		script, unasked = op.Script{{Kind: op.Limit}}.Then(script...), 1
	}
	return c.input(script, c.caught), func(seen program.Observation) program.Observation {
		var replies []byte
		for i, result := range resultsIn(seen.Stdout) {
			if i >= unasked && i < len(script) {
				replies = c.reply(script[i], result).Append(replies, engine.Cache)
			}
		}
		seen.Stdout = string(replies)
		return seen
	}
}

// Run implements program.Program.
func (c *Cache) Run(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	input, back := c.translate(script)
	seen, err := c.driver.Run(ctx, input, limit)
	return back(seen), err
}

// RunQuickly implements program.Quick.
func (c *Cache) RunQuickly(ctx context.Context, script string, limit time.Duration) (program.Observation, error) {
	input, back := c.translate(script)
	seen, err := c.quickly(ctx, input, limit)
	return back(seen), err
}

func (c *Cache) quickly(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
	if quick, isQuick := c.driver.(program.Quick); isQuick {
		return quick.RunQuickly(ctx, input, limit)
	}
	return c.driver.Run(ctx, input, limit)
}

// Edited implements mend.Workshop.
func (c *Cache) Edited(ctx context.Context, edits []mend.Edit) ([]program.Program, error) {
	workshop, canEdit := c.driver.(mend.Workshop)
	if !canEdit {
		return nil, errors.New("it has no source")
	}
	programs, err := workshop.Edited(ctx, edits)
	for i, driver := range programs {
		if edited := *c; driver != nil {
			edited.driver, programs[i] = driver, &edited
		}
	}
	return programs, err
}

// Record implements trace.Recorder.
func (c *Cache) Record(ctx context.Context, scripts []string, limit time.Duration, options trace.Options) ([]trace.Run, error) {
	recorder, records := c.driver.(trace.Recorder)
	if !records {
		return nil, errors.Join(trace.ErrUnavailable, errors.New("it has no source"))
	}
	inputs, backs := slices.Clone(scripts), make([]func(program.Observation) program.Observation, len(scripts))
	for i, script := range scripts {
		inputs[i], backs[i] = c.translate(script)
	}
	runs, err := recorder.Record(ctx, inputs, limit, options)
	for i := range runs {
		runs[i].Seen = backs[i](runs[i].Seen)
	}
	return runs, err
}

// Sources implements trace.Recorder.
func (c *Cache) Sources() map[string]string {
	if recorder, records := c.driver.(trace.Recorder); records {
		return recorder.Sources()
	}
	return nil
}
