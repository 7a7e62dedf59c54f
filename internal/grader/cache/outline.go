package cache

import (
	"regexp"
	"slices"
	"strings"
)

// Outline is something in a source that may be a cache: a class, a factory, an instance, or a module's functions.
type Outline struct {
	Name string `json:"name"`
	// Makers are the ways to make one. An instance or a module has none.
	Makers  []Function `json:"makers"`
	Methods []Function `json:"methods"`
}

// Function is a constructor or a method.
type Function struct {
	Name string `json:"name"`
	// Form is its call, such as "{cache}.put($*)". $* stands for all arguments, and $1 and $2 for the first two.
	Form   string  `json:"form"`
	Params []Param `json:"params"`
	// Fails is set if it returns an error beside its result.
	Fails bool `json:"-"`
}

// Param is a parameter, or a field of one that holds options.
type Param struct {
	Name string `json:"name"`
	Type Type   `json:"type"`
	// Form is an argument for it, if that is more than $1 alone: "[]byte($1)" or "maxsize=$1". $1 counts seconds for a Span.
	Form     string `json:"form"`
	Optional bool   `json:"optional"`
	// Filler is what it gets if Mayfly has nothing for it, and it cannot be left out.
	Filler string `json:"filler"`
	// Named is set if it does not go by its position.
	Named bool `json:"named"`
	// Fields are those of a parameter that holds options. Their arguments are its $1.
	Fields []Param `json:"fields"`
}

// Type is as much of a parameter's type as matters.
type Type string

// The types.
const (
	AnyType    Type = "" // not stated, or generic
	NumberType Type = "number"
	TextType   Type = "text"
	SpanType   Type = "span" // a length of time
	// ObjectType is any other in a language that does not enforce it, and OtherType in one that does.
	ObjectType Type = "object"
	OtherType  Type = "other"
)

var (
	word    = regexp.MustCompile(`[A-Z]+[a-z]*|[a-z]+|\d+`)
	acronym = regexp.MustCompile(`TTL|LRU`)
)

// wordsOf spells a name in any style as lower-case words with spaces between.
func wordsOf(name string) string {
	name = acronym.ReplaceAllString(name, "_${0}_")
	return strings.ToLower(strings.Join(word.FindAllString(name, -1), " "))
}

// verbs holds the names of the methods that make each call, the likeliest first.
var verbs = map[string][]string{
	Set:        {"set", "put", "setitem", "add", "insert", "store", "save", "write"},
	SetWithTTL: {"set ttl", "put ttl", "add ttl", "set ex", "setex", "set expire", "set expiry", "set expiration", "put expiry", "add expire"},
	Get:        {"get", "getitem", "lookup", "fetch", "retrieve", "find", "load", "read"},
	Delete:     {"delete", "remove", "del", "delitem", "invalidate", "erase"},
	Has:        {"has", "contains", "exists"},
	Peek:       {"peek"},
	Size:       {"len", "size", "length", "count", "get size"},
}

// padding matches the words of a method's name that add nothing to its verb.
var padding = regexp.MustCompile(`\b(cached?|memory|from|to|in|with|item|value|data|entry|node)\b`)

// methodsFor returns the methods whose names are those of a call, the likeliest first.
func (o Outline) methodsFor(call string) (found []Function) {
	for _, padded := range []bool{false, true} {
		for _, verb := range verbs[call] {
			for _, method := range o.Methods {
				whole := wordsOf(method.Name)
				bare := strings.Join(strings.Fields(padding.ReplaceAllString(whole, "")), " ")
				if call == Has || call == Delete {
					bare = strings.TrimSuffix(bare, " key")
				}
				if bare == verb && padded == (whole != bare) {
					found = append(found, method)
				}
			}
		}
	}
	// A helper is no way in, unless there is no other.
	if public := slices.DeleteFunc(slices.Clone(found), func(f Function) bool { return !Python.isPublic(f.Name) }); len(public) > 0 {
		return public
	}
	return found
}

// IsCache reports whether the outline has a write and a read.
func (o Outline) IsCache() bool {
	takes := func(count int) func(Function) bool { return func(f Function) bool { return len(f.Params) >= count } }
	return slices.ContainsFunc(slices.Concat(o.methodsFor(Set), o.methodsFor(SetWithTTL)), takes(2)) && slices.ContainsFunc(o.methodsFor(Get), takes(1))
}

var cacheName = regexp.MustCompile(`(?i)cache|lru|ttl|expir`)

// Likeliest returns those outlines that may be the cache which a user means. A class comes before an
// instance of it or the functions around that, and a cache's name before another.
func Likeliest(outlines []Outline) []Outline {
	outlines = slices.DeleteFunc(slices.Clone(outlines), func(o Outline) bool { return !o.IsCache() })
	for _, lesser := range []func(Outline) bool{
		func(o Outline) bool { return !cacheName.MatchString(o.Name) },
		func(o Outline) bool { return len(o.Makers) == 0 },
	} {
		if kept := slices.DeleteFunc(slices.Clone(outlines), lesser); len(kept) > 0 {
			outlines = kept
		}
	}
	return outlines
}

// Named returns the caches with a name. If that is the name of one of a cache's makers, it keeps no other.
func Named(outlines []Outline, name string) (found []Outline) {
	for _, o := range outlines {
		makers := slices.DeleteFunc(slices.Clone(o.Makers), func(maker Function) bool { return !strings.EqualFold(maker.Name, name) })
		if len(makers) > 0 {
			o.Makers = makers
		}
		if o.IsCache() && (len(makers) > 0 || strings.EqualFold(o.Name, name)) {
			found = append(found, o)
		}
	}
	return found
}

// role is what a parameter is for.
type role int

const (
	unknownRole role = iota
	capacityRole
	ttlRole
	// sweepRole is how often dead keys are removed, and weightRole a limit in bytes.
	sweepRole
	weightRole
)

var (
	unitWords = map[string]*regexp.Regexp{
		"{milliseconds}": regexp.MustCompile(`( in)?(^| )(ms|msecs?|millis?|milli ?seconds?)$`),
		"{seconds}":      regexp.MustCompile(`( in)?(^| )(s|secs?|seconds?)$`),
		"{minutes}":      regexp.MustCompile(`( in)?(^| )(mins|minutes?)$| min$`),
		"{hours}":        regexp.MustCompile(`( in)?(^| )(hrs?|hours?)$`),
	}
	qualifier = regexp.MustCompile(`^((default|cache|lru|item|entry|key|std|global|custom|the) )+`)

	plainCapacity = regexp.MustCompile(`^(max(imum)? ?(cache )?(num(ber)? )?(of )?(size|items?|entries|len|length|keys|count|elements|objects|capacity|(item|entry) count)|` +
		`cap|capacity|(size|entry|item|count) limit)$`)
	vagueCapacity = regexp.MustCompile(`^(max|size|limit|n|count|len|length|num (entries|items))$`)
	plainTTL      = regexp.MustCompile(`^(max )?(ttl|time to live|max ?age|life ?time|life ?span|expires? (in|after))$`)
	vagueTTL      = regexp.MustCompile(`^(max )?(expir(e|es|y|ation)( time| duration| period)?|time ?out|duration|interval|time|age|period|validity|retention|exp?|d|)$`)
	sweepName     = regexp.MustCompile(`\b(clean ?up|clean|cleaning|purge|sweep|check|gc|prune|reap|reaper|janitor|eviction|tick) ?(interval|period|frequency|every|time|delay)$`)
	weightName    = regexp.MustCompile(`\b(bytes?|[kmg]b|memory|mem|cost|weight)\b`)
)

// meaning is what a parameter's name and type say of it.
type meaning struct {
	role role
	// plain is set if they leave no doubt. The parameter is then a promise.
	plain bool
	// unit is the placeholder of a time whose unit they tell.
	unit string
}

func (p Param) meaning() (m meaning) {
	if p.Type != AnyType && p.Type != NumberType && p.Type != SpanType {
		return m
	}
	name := qualifier.ReplaceAllString(wordsOf(p.Name), "")
	for unit, pattern := range unitWords {
		if pattern.MatchString(name) && name != "s" {
			name, m.unit = pattern.ReplaceAllString(name, ""), unit
			break
		}
	}
	if p.Type == SpanType {
		m.unit = "{seconds}"
	}
	switch {
	case plainTTL.MatchString(name), strings.HasPrefix(name, "expir") && m.unit != "" && vagueTTL.MatchString(name):
		m.role, m.plain = ttlRole, true
	case sweepName.MatchString(name):
		m.role = sweepRole
	case p.Name != "" && vagueTTL.MatchString(name), p.Type == SpanType && !p.Optional:
		m.role = ttlRole
	case m.unit != "":
	case plainCapacity.MatchString(name):
		m.role, m.plain = capacityRole, true
	case vagueCapacity.MatchString(name):
		m.role = capacityRole
	case weightName.MatchString(name):
		m.role = weightRole
	}
	return m
}
