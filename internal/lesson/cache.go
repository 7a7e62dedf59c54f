package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Cache is what one cache class offers. The cache lesson's scripts are suited to it.
type Cache struct {
	// MaxKeys is the capacity if that is Fixed, or the least that can be Given.
	Capacity Setting
	MaxKeys  int
	// Lifetime is the ttl of a write that gives none. TTL is its length if it is Fixed.
	Lifetime Setting
	TTL      int64
	// TakesTTL is set if a write may give a ttl, and NeedsTTL if each must.
	TakesTTL, NeedsTTL bool
	// Unit is the step of a ttl, if that is more than a second.
	Unit int64
	// Calls holds those of Delete, Exists, Peek and Count that it has.
	Calls []op.Kind
	// IsLRU is set if it calls itself so. If not, it may evict by any steady rule.
	IsLRU bool
	// Swept is set if only a timer removes its dead keys.
	Swept bool
	// NumberKeys is set if its keys are numbers, and TextValues if its values are not.
	NumberKeys, TextValues bool
	// Miss is the value that it gives for a missing key, if that could be taken for a stored one.
	Miss *string
	// Voice is nil until there is a real cache.
	Voice Voice
}

// Setting says where a cache gets its capacity or its ttl from.
type Setting uint8

// The sources of a setting.
const (
	Lacking Setting = iota
	Given           // when the cache is made
	Fixed           // by its own code
)

// Voice speaks of a cache in its own language.
type Voice interface {
	// Name returns that of the method behind a kind of operation.
	Name(op.Kind) string
	// Code spells an operation as a line of code.
	Code(op.Op) string
	// Result spells what a call returned.
	Result(op.Kind, engine.Reply) string
	// Table returns the expressions that drive the cache, by their keys in a mayfly.toml.
	Table() map[string]string
	// Driven says in a line what was measured of the cache, and then gives each call of its table on another.
	Driven() string
}

const (
	// Roomy is the capacity that a script gives a cache when it is not about eviction.
	Roomy = 100
	// Lasting is the ttl that it gives when it is not about expiry.
	Lasting = 3600 * op.Second
	// LeastTTL is well over the second by which a cache's clock may be off.
	LeastTTL = 5 * op.Second
)

// Has returns the names of the lesson's optional commands that the cache has.
func (c *Cache) Has() (names []string) {
	if c.Capacity != Lacking {
		names = append(names, dialect.Capacity)
	}
	if c.Lifetime != Lacking {
		names = append(names, dialect.Lifetime)
	}
	if c.TakesTTL {
		names = append(names, "SET-EX")
	}
	for _, kind := range c.Calls {
		names = append(names, dialect.Calls.Word(kind))
	}
	return names
}

// Expires reports whether the cache has a ttl of any kind.
func (c *Cache) Expires() bool { return c.Lifetime != Lacking || c.TakesTTL }

// Suit returns a script of the lesson as this program takes it. Only a cache's is changed.
// What the cache lacks stays in the script, which is then skipped.
func (l *Lesson) Suit(script op.Script) op.Script {
	c := l.Cache
	if c == nil {
		return script
	}
	if len(script) == 0 || script[0].Kind != op.Limit {
		script = op.Script{{Kind: op.Limit}}.Then(script...)
	}
	return c.suitWords(c.suitCapacity(c.suitTimes(slices.Clone(script))))
}

func (c *Cache) suitTimes(script op.Script) op.Script {
	written := script[0].TTL
	scale := func(millis int64) int64 { return millis * max(c.Unit, op.Second) / op.Second }
	if c.Lifetime == Fixed && written > 0 {
		scale = func(millis int64) int64 { return (millis*c.TTL/written + op.Second/2) / op.Second * op.Second }
	}
	script = script.Changed(func(o *op.Op) {
		if o.Time = scale(o.Time); o.TTL > 0 {
			o.TTL = c.validTTL(scale(o.TTL))
		}
	})
	usual := script[0].TTL
	switch {
	case c.Lifetime == Fixed:
		script[0].TTL = c.TTL
	case c.Lifetime == Given && usual == 0:
		script[0].TTL = scale(Lasting)
	case c.Lifetime == Lacking && c.TakesTTL:
		script[0].TTL = 0
	}
	if c.NeedsTTL && usual == 0 {
		usual = scale(Lasting)
	}
	return script.Changed(func(o *op.Op) {
		if o.Kind == op.Set && o.TTL == 0 && (c.NeedsTTL || c.TakesTTL && c.Lifetime == Lacking) {
			o.TTL = usual
		}
	})
}

// validTTL rounds a ttl up to one that can be given.
func (c *Cache) validTTL(millis int64) int64 {
	unit := max(c.Unit, op.Second)
	return (max(millis, LeastTTL) + unit - 1) / unit * unit
}

// suitCapacity fills the room that a cache has beyond the script's, at the point where the script has filled its own.
func (c *Cache) suitCapacity(script op.Script) op.Script {
	written := script[0].MaxKeys
	switch {
	case c.Capacity == Lacking:
		return script
	case c.Capacity == Fixed:
		script[0].MaxKeys = c.MaxKeys
	case written == 0:
		script[0].MaxKeys = max(Roomy, c.MaxKeys)
	default:
		script[0].MaxKeys = max(written, c.MaxKeys)
	}
	spare, names := script[0].MaxKeys-written, map[string]bool{}
	if written == 0 || written+spare > MostDeadKeys && script.Has(op.Wait) {
		return script
	}
	for i, o := range script {
		if o.Kind == op.Set {
			names[o.Key] = true
		}
		if len(names) == written {
			var fillers op.Script
			for n := range spare {
				fillers = append(fillers, op.Write("k"+strconv.Itoa(n+1), strconv.Itoa(n+1)).Lasting(o.TTL))
			}
			return slices.Concat(script[:i+1], fillers, script[i+1:])
		}
	}
	return script
}

// MostDeadKeys bounds the keys that may die in a full cache: the judge must follow each choice among them.
const MostDeadKeys = 4

// suitWords gives the keys and values forms that the cache can take. Every value is a number, or the empty text.
func (c *Cache) suitWords(script op.Script) op.Script {
	names, next := map[string]string{}, 0
	for _, name := range script.Keys() {
		names[name] = name
		for !c.takesKey(names[name]) || names[name] != name && slices.Contains(script.Keys(), names[name]) {
			next++
			if names[name] = strconv.Itoa(next); !c.NumberKeys {
				names[name] = "key" + names[name]
			}
		}
	}
	return script.Renamed(func(name string) string { return names[name] }).Changed(func(o *op.Op) {
		if o.Kind != op.Set {
			return
		}
		if o.Value = strings.TrimLeft(o.Value, "abcdefghijklmnopqrstuvwxyzB"); o.Value == "0" && c.TextValues {
			o.Value = ""
		}
		if !c.takesValue(o.Value) {
			o.Value = "99"
		}
	})
}

func isNumber(word string) bool {
	n, err := strconv.ParseInt(word, 10, 32)
	return err == nil && n >= 0 && strconv.FormatInt(n, 10) == word
}

// takesKey refuses capitals, since some caches fold the case of their keys on purpose.
func (c *Cache) takesKey(name string) bool {
	return isNumber(name) || !c.NumberKeys && !notPlain(name) && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") == "" && name == strings.ToLower(name)
}

func (c *Cache) takesValue(value string) bool {
	return (isNumber(value) || value == "" && c.TextValues) && (c.Miss == nil || *c.Miss != value)
}

// PlainNames returns the names that a shrunk script gives its keys.
func (l *Lesson) PlainNames() []string {
	if l.Cache != nil && l.Cache.NumberKeys {
		return strings.Fields("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26")
	}
	return strings.Split("abcdefghijklmnopqrstuvwxyz", "")
}

func (c *Cache) fairPrefixLen(script op.Script) (length int, reason string) {
	for i, o := range script {
		switch {
		case (i == 0) != (o.Kind == op.Limit):
			return i, "a script makes its cache once, first, with NEW"
		case o.Kind == op.Limit && !c.canBeMade(o):
			return i, "this cache cannot be made with that capacity and that ttl"
		case o.Kind == op.Wait && !c.Expires():
			return i, "this cache has no ttl"
		case !slices.Contains([]op.Kind{op.Limit, op.Wait, op.Set, op.Get, op.Delete, op.Exists, op.Peek, op.Count}, o.Kind), o.Option != op.NoOption, o.InMillis:
			return i, "that is none of a cache's calls"
		case o.Key != "" && !c.takesKey(o.Key), o.Kind == op.Set && !c.takesValue(o.Value):
			return i, "only plain keys, and numbers for values, are scored"
		case o.Kind == op.Set && (o.TTL > 0 || c.NeedsTTL) && o.TTL != c.validTTL(o.TTL):
			return i, "that ttl is not scored"
		}
	}
	return len(script), ""
}

func (c *Cache) canBeMade(o op.Op) bool {
	if c.Voice == nil {
		return true
	}
	capacityFits := [...]bool{Lacking: o.MaxKeys == 0, Given: o.MaxKeys >= max(c.MaxKeys, 1), Fixed: o.MaxKeys == c.MaxKeys}
	ttlFits := [...]bool{Lacking: o.TTL == 0, Given: o.TTL == c.validTTL(o.TTL), Fixed: o.TTL == c.TTL}
	return capacityFits[c.Capacity] && ttlFits[c.Lifetime]
}

// Result spells the bytes of a cache's reply as its call returned them.
func (l *Lesson) Result(kind op.Kind, reply string) string {
	replies := l.Dialect.Read(nil, reply, false).Replies
	if len(replies) == 0 {
		return "nothing"
	}
	return l.Cache.Voice.Result(kind, replies[0].Reply)
}
