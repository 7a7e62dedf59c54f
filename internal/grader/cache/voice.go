package cache

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	lessoncache "github.com/mayfly-kv/mayfly/internal/lesson/cache"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Lesson returns the cache lesson as this cache takes it.
func (c *Cache) Lesson() *lesson.Lesson {
	shape := c.Shape
	shape.Voice = c
	return lessoncache.For(shape)
}

var methodName = regexp.MustCompile(`^\(?(?:await )?(?:\{cache\}|[\w.]*?)(?:\.|->)?(\w+)(?:\(|$)`)

// Name implements lesson.Voice.
func (c *Cache) Name(kind op.Kind) string {
	call := c.callFor(op.Op{Kind: kind})
	switch name := methodName.FindStringSubmatch(c.Plan.Table[call]); {
	case kind == op.Wait:
		return "the wait"
	case kind == op.Limit:
		return "the constructor"
	case name != nil:
		return name[1]
	}
	return operators[kind]
}

// operators name the calls that have no method's name, such as cache[key].
var operators = map[op.Kind]string{op.Set: "a write", op.Get: "a read", op.Delete: "a deletion", op.Exists: "a test for a key", op.Peek: "a peek", op.Count: "the size"}

// Call spells an operation as an expression.
func (c *Cache) Call(o op.Op) string {
	call, key := c.callFor(o), c.keyFor(o.Key)
	if !c.Plan.Table.NumberKeys() {
		key = strconv.Quote(key)
	}
	code := anyUnit.ReplaceAllString(c.Plan.Table[call], strconv.FormatInt(c.timeFor(call, o), 10))
	return c.Language.tidy(strings.NewReplacer(
		"{cache}", "cache", "{capacity}", strconv.Itoa(c.capacityFor(o)), "{key}", key, "{value}", c.Literal(o.Value),
	).Replace(code))
}

// Literal spells a value.
func (c *Cache) Literal(value string) string {
	if c.Plan.Table.TextValues() {
		return strconv.Quote(value)
	}
	return value
}

// Code implements lesson.Voice.
func (c *Cache) Code(o op.Op) string {
	switch l := c.Language; {
	case o.Kind == op.Wait:
		seconds := strconv.FormatFloat(float64(o.Time)/op.Second, 'f', -1, 64)
		wait := l.wait
		if l == Python && strings.HasPrefix(c.Plan.Table[Get], "await ") {
			wait = "await asyncio.sleep({seconds})"
		}
		return strings.NewReplacer("{seconds}", seconds, "{milliseconds}", strconv.FormatInt(o.Time, 10)).Replace(wait)
	case o.Kind != op.Limit:
		return c.Call(o) + l.end
	case c.Plan.Table[New] == "":
		return l.comment + " the cache starts empty"
	case c.MakerFails:
		return "cache, _ := " + c.Call(o)
	}
	return strings.Replace(c.Language.declare, "$1", c.Call(o), 1)
}

// Result implements lesson.Voice.
func (c *Cache) Result(kind op.Kind, reply engine.Reply) string {
	_, notNumber := strconv.Atoi(reply.Text)
	switch {
	case reply.Kind == engine.Nil:
		return c.missText()
	case reply.Kind == engine.Integer && kind == op.Exists:
		return []string{c.Language.no, c.Language.yes}[reply.Int]
	case reply.Kind == engine.Integer:
		return strconv.FormatInt(reply.Int, 10)
	case reply.Kind == engine.Bulk && (notNumber == nil || reply.Text == ""):
		return cmp.Or(c.Literal(reply.Text), `""`)
	}
	return reply.Text
}

func (c *Cache) missText() string {
	switch c.miss {
	case "":
		return "a miss"
	case "=false":
		return c.Language.no
	case "=":
		return `""`
	}
	return c.miss[1:]
}

// Miss returns what a driver prints for a missing key, or nothing if that is not known.
func (c *Cache) Miss() string { return c.miss }

// Throws returns the exceptions that are no faults in a read or a deletion.
func (c *Cache) Throws() []string { return c.caught }

// Table implements lesson.Voice.
func (c *Cache) Table() map[string]string { return maps.Clone(c.Plan.Table) }

// Driven implements lesson.Voice.
func (c *Cache) Driven() string {
	facts := []string{"A miss is " + c.missText()}
	switch c.Shape.Capacity {
	case lesson.Fixed:
		facts = append(facts, "it holds "+strconv.Itoa(c.Shape.MaxKeys)+" keys")
	case lesson.Given:
		if c.Shape.MaxKeys > 1 {
			facts = append(facts, "its least capacity is "+strconv.Itoa(c.Shape.MaxKeys))
		}
	}
	if c.Shape.Lifetime == lesson.Fixed {
		facts = append(facts, "its own ttl is "+play.Seconds(c.Shape.TTL))
	}
	text := "It was driven by this table. " + strings.Join(facts, "; ") + "."
	if dropped := slices.Compact(c.dropped); len(dropped) > 0 {
		text += " A trial of " + script.List(dropped, "and") + " did not go as the name suggests, so that was left out."
	}
	return text + "\n" + c.Plan.Table.rows(Calls)
}
