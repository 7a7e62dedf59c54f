package cache

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Plan is a table with what is known of it before any experiment.
type Plan struct {
	Source
	Name  string
	Table Table
	// Given is set if a user wrote the table. Then nothing in it is a guess.
	Given bool
	// MakerFails is set if the constructor also returns an error, as in Go.
	MakerFails bool
	// doubts holds the guesses that count only if an experiment confirms them.
	doubts map[doubt]bool
	// avoidsZero is set if 0 is not of the values' stated type.
	avoidsZero bool
	// typesOpen is set if no type says what the keys and values are.
	typesOpen bool
	// ownCalls holds the calls whose methods the cache also makes itself, and idle a method that may start its timer.
	ownCalls []string
	idle     string
}

// Source is where a cache is written.
type Source struct {
	Language *Language
	// Place holds the names of its file and of its package.
	Place string
	Text  string
	// Unfaked names something in it that may read the real clock, or wait on it.
	Unfaked string
}

// doubt is one guess about one call.
type doubt struct {
	call string
	of   guess
}

type guess int

const (
	itsCapacity guess = iota
	itsTTL
	itsUnit
	itsPurpose
)

var (
	otherPolicy = regexp.MustCompile(`\b(lfu|mru|lifo|mfu|rr|random|arc|slru|tlru|sieve|two ?queue|2 q|lru ?k|tiny ?lfu|second chance)`)
	keyName     = regexp.MustCompile(`^(k|id|name|(\w+ )?key|)$`)
	startsTimer = regexp.MustCompile(`^(start|run|init)\b|\b(clean ?up|purge|prune|sweep|reap|gc|expired?|tick)\b`)
)

// GivenPlan is that of a table from a mayfly.toml.
func GivenPlan(table Table, source Source) Plan {
	name := regexp.MustCompile(`^(new |await )*([\w.:]*)`).FindStringSubmatch(cmp.Or(table[New], table[Get]))[2]
	return Plan{Source: source, Name: cmp.Or(name, "The cache"), Table: table, Given: true}
}

// Guess writes the table of an outline, for which IsCache holds.
func Guess(o Outline, source Source) (Plan, error) {
	p := Plan{Source: source, Name: o.Name, Table: Table{}, doubts: map[doubt]bool{}}
	if words := wordsOf(o.Name); otherPolicy.MatchString(words) {
		return p, NotCovered(o.Name, "evicts by another policy than age")
	}
	if !p.guessWrites(o) || !p.guessCall(o, Get) {
		p.Table[Set], p.Table[Get] = slices.Concat(o.methodsFor(Set), o.methodsFor(SetWithTTL))[0].with([]string{"{key}", "{value}"}), o.methodsFor(Get)[0].with([]string{"{key}"})
		_ = p.guessMaker(o) // the reason to give is this one
		return p, &UnclearError{Reason: "cannot tell how to write a text or a number into " + o.Name + " and read it back.", Table: p.Table}
	}
	for _, call := range []string{Delete, Has, Peek, Size} {
		p.guessCall(o, call)
	}
	for _, method := range o.Methods {
		if startsTimer.MatchString(wordsOf(method.Name)) && method.Name[0] != '_' && p.Language.isPublic(method.Name) && !p.calls(method) {
			p.idle = method.Name
		}
	}
	return p, p.guessMaker(o)
}

// isLRU reports whether the cache calls itself so, in its name, its file or its package.
func (p *Plan) isLRU() bool {
	name := strings.ToLower(p.Name)
	return strings.Contains(name, "lru") || strings.Contains(strings.ToLower(p.Place), "lru") && !strings.Contains(name, "fifo")
}

// calls reports whether the source calls one of its own methods.
func (p *Plan) calls(method Function) bool {
	name := regexp.QuoteMeta(method.Name)
	own := regexp.MustCompile(`(\b(self|this|c|l|cache|lru)(\.|->)|(?m:^\s*)(go |return )?)` + name + `\([^)]*\)+\s*(;|(?m:$))`)
	return own.MatchString(p.Text)
}

// arguments fills in a call. choose returns the argument of a parameter, or nothing. The result is
// not complete if a parameter is left with none that must have one.
func arguments(params []Param, choose func(Param) string) (args []string, complete bool) {
	complete = true
	var skipped []string
	for _, param := range params {
		arg := choose(param)
		if param.Fields != nil {
			fields, whole := arguments(param.Fields, choose)
			if arg = strings.Join(fields, ", "); arg == "" && !param.Optional {
				arg = " "
			}
			complete = complete && whole
		}
		switch {
		case arg == "" && param.Optional && param.Named:
			continue
		case arg == "" && param.Optional:
			skipped = append(skipped, param.Filler)
			continue
		case arg == "":
			arg, complete = cmp.Or(param.Filler, "…"), complete && param.Filler != ""
			if param.Named {
				arg = strings.Replace(param.Form, "$1", arg, 1)
			}
		default:
			arg = strings.Replace(cmp.Or(param.Form, "$1"), "$1", strings.TrimSpace(arg), 1)
		}
		complete = complete && !slices.Contains(skipped, "")
		args, skipped = append(append(args, skipped...), arg), nil
	}
	return args, complete
}

func (f Function) with(args []string) string {
	padded := append(slices.Clip(args), "", "")
	return strings.ReplaceAll(strings.NewReplacer("$*", strings.Join(args, ", "), "$1", padded[0], "$2", padded[1]).Replace(f.Form), "{  }", "{}")
}

// flat lists some parameters, with the fields in the place of one that holds options.
func flat(params []Param) (all []Param) {
	for _, param := range params {
		if param.Fields != nil {
			all = append(all, flat(param.Fields)...)
		} else {
			all = append(all, param)
		}
	}
	return all
}

// best returns the parameter with a role, one that plainly has it first. Its name is empty if there is none.
func best(params []Param, wanted role) (found Param) {
	// Beside another limit, a maximum size is one in bytes.
	isSize := func(param Param) bool { return wordsOf(param.Name) == "max size" }
	for _, param := range flat(params) {
		m := param.meaning()
		if m.role == wanted && (found.Name == "" || m.plain && !found.meaning().plain && !isSize(param) || isSize(found) && strings.HasPrefix(param.Name, "max")) {
			found = param
		}
	}
	return found
}

// data returns the parameters that may be a key and a value. A context, say, has a filler and is neither.
func data(f Function) []Param {
	return slices.DeleteFunc(slices.Clone(f.Params), func(param Param) bool { return strings.HasPrefix(param.Filler, "context.") })
}

// timeFor returns the placeholder for a ttl, and notes what is in doubt about it.
func (p *Plan) timeFor(call string, param Param, plain bool) string {
	m := param.meaning()
	p.doubts[doubt{call, itsTTL}], p.doubts[doubt{call, itsUnit}] = !m.plain && !plain, m.unit == ""
	return cmp.Or(m.unit, p.Language.Unit)
}

func (p *Plan) guessWrites(o Outline) bool {
	for _, method := range slices.Concat(o.methodsFor(Set), o.methodsFor(SetWithTTL)) {
		params := data(method)
		if len(params) < 2 {
			continue
		}
		key, value, ttl := params[0], params[1], best(params[2:], ttlRole)
		if len(params) > 2 && ttl.Name == "" && value.meaning().plain {
			value, ttl = params[2], value
		}
		if key.Type == OtherType || value.Type == OtherType || key.Type == SpanType || value.Type == SpanType {
			continue
		}
		for _, call := range []string{Set, SetWithTTL} {
			given := map[string]string{key.Name: "{key}", value.Name: "{value}"}
			if p.Table[call] != "" || call == SetWithTTL && ttl.Name == "" || call == Set && ttl.Name != "" && !ttl.Optional {
				continue
			} else if call == SetWithTTL {
				given[ttl.Name] = p.timeFor(call, ttl, false)
			}
			if args, complete := arguments(method.Params, func(param Param) string { return given[param.Name] }); complete {
				p.Table[call] = method.with(args)
				p.noteTypes(key, value)
				p.doubts[doubt{call, itsPurpose}] = !regexp.MustCompile(`set|put`).MatchString(wordsOf(method.Name))
			}
		}
	}
	return p.Table[Set]+p.Table[SetWithTTL] != ""
}

func (p *Plan) noteTypes(key, value Param) {
	if p.Table[Keys] != "" {
		return
	}
	p.Table[Keys], p.Table[Values] = Text, Int
	if key.Type == NumberType {
		p.Table[Keys] = Int
	}
	if value.Type == TextType {
		p.Table[Values] = Text
	}
	p.avoidsZero, p.typesOpen = value.Type == ObjectType, !p.Language.Compiled && key.Type == AnyType
}

// guessCall finds the method for a call that takes at most a key.
func (p *Plan) guessCall(o Outline, call string) bool {
	for _, method := range o.methodsFor(call) {
		params, key := data(method), Param{}
		if call != Size {
			if len(params) == 0 || !p.takesKey(params[0]) || call != Get && !keyName.MatchString(wordsOf(params[0].Name)) {
				continue
			}
			key = params[0]
		}
		args, complete := arguments(method.Params, func(param Param) string {
			if call != Size && param.Name == key.Name {
				return "{key}"
			}
			return ""
		})
		// Where even the read is not public, as in a Go package of one file, no name tells a helper from a call.
		if complete && (call == Get || p.Language.isPublic(method.Name) || !p.Language.isPublic(o.methodsFor(Get)[0].Name)) {
			p.Table[call] = method.with(args)
			if p.calls(method) {
				p.ownCalls = append(p.ownCalls, call)
			}
			return true
		}
	}
	return false
}

func (p *Plan) takesKey(param Param) bool {
	return param.Type == AnyType || param.Type == ObjectType || param.Type == NumberType && p.Table.NumberKeys() || param.Type == TextType && !p.Table.NumberKeys()
}

// guessMaker takes the constructor that can be told the most.
func (p *Plan) guessMaker(o Outline) error {
	if len(o.Makers) == 0 {
		return nil
	}
	merit := func(maker Function) int {
		call, complete := (&Plan{Source: p.Source, Name: p.Name, Table: p.Table, doubts: map[doubt]bool{}}).making(maker)
		if !complete {
			return -100
		}
		return 10*len(placeholder.FindAllString(call, -1)) - len(maker.Params)
	}
	maker := slices.MaxFunc(o.Makers, func(a, b Function) int { return merit(a) - merit(b) })
	call, complete := p.making(maker)
	p.Table[New], p.MakerFails = call, maker.Fails
	if weight := best(maker.Params, weightRole); weight.Name != "" && !weight.Optional && !strings.Contains(call, "{capacity}") {
		return NotCovered(o.Name, "weighs its entries")
	}
	if !complete {
		return &UnclearError{Reason: "cannot tell what to give " + maker.Name + " where the table has … .", Table: p.Table}
	}
	return nil
}

func (p *Plan) making(maker Function) (call string, complete bool) {
	capacity, ttl := best(maker.Params, capacityRole), best(maker.Params, ttlRole)
	isUnnamedNumber := func(param Param) bool {
		return !param.Optional && param.meaning().role == unknownRole && (param.Type == NumberType || param.Type == AnyType && len(maker.Params) == 1 && param.Fields == nil)
	}
	if i := slices.IndexFunc(maker.Params, isUnnamedNumber); capacity.Name == "" && i >= 0 {
		capacity = maker.Params[i]
	}
	// With no other ttl, the time between sweeps is also the age at which they remove a key.
	hasOtherTTL := p.Table[SetWithTTL] != ""
	if ttl.Name == "" && !hasOtherTTL {
		ttl = best(maker.Params, sweepRole)
	} else if hasOtherTTL && !ttl.meaning().plain {
		ttl = Param{}
	}
	args, complete := arguments(maker.Params, func(param Param) string {
		switch m := param.meaning(); {
		case param.Name == "":
		case param.Name == capacity.Name:
			p.doubts[doubt{New, itsCapacity}] = !m.plain && !p.isLRU()
			return "{capacity}"
		case param.Name == ttl.Name:
			// A cache has a capacity or a ttl, so its only setting is one of them.
			return p.timeFor(New, param, len(maker.Params) == 1 && !param.Optional && !hasOtherTTL && !p.isLRU())
		case (m.role == sweepRole || m.role == ttlRole) && !param.Optional:
			const often = 5000
			return strconv.FormatInt(max(1, often/units[cmp.Or(m.unit, p.Language.Unit)]), 10)
		}
		return ""
	})
	return maker.with(args), complete
}
