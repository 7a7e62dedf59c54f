package drivers

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
)

// javaOutline describes one of some known classes.
func javaOutline(c *class, known []*class) cache.Outline {
	arguments := javaArguments(c.generics)
	methods, foreign := c.methods(arguments, known)
	o, statics := cache.Outline{Name: c.name}, cache.Outline{Name: c.name}
	for _, m := range c.constructors() {
		o.Makers = append(o.Makers, javaFunction(c.javaNew(arguments), m.resolved(c.names(arguments))))
	}
	for _, m := range c.members {
		if !m.hidden && m.isStatic() && m.returns(c.name) {
			own := &class{aliases: c.aliases, generics: m.generics}
			given := javaArguments(m.generics)
			m.generics = nil
			o.Makers = append(o.Makers, javaFunction(c.path(".")+"."+angled(given)+m.name, m.resolved(own.names(given))))
		}
	}
	for _, m := range methods {
		if o.Methods = append(o.Methods, javaFunction("{cache}."+m.name, m)); m.isStatic() {
			statics.Methods = append(statics.Methods, javaFunction(c.path(".")+"."+m.name, m))
		}
	}
	for _, base := range foreign {
		if name, given := splitGeneric(base); strings.HasSuffix(name, "HashMap") {
			o.Methods = append(o.Methods, mapMethods(o, append(given, "Object", "Object"))...)
		}
	}
	return madeOr(o, statics, c, c.javaNew(arguments))
}

// javaArguments gives text for the keys of a generic cache, and numbers for its values.
func javaArguments(generics []variable) []string {
	arguments := slices.Repeat([]string{"Integer"}, len(generics))
	if len(arguments) > 1 {
		arguments[0] = "String"
	}
	return arguments
}

// javaNew returns the call of a constructor, up to its arguments. An inner class needs an instance of the outer one.
func (c *class) javaNew(arguments []string) string {
	if c.outer.kind == "class" && !slices.Contains(c.modifiers, "static") {
		return c.outer.javaNew(nil) + "().new " + c.name + angled(arguments)
	}
	return "new " + c.path(".") + angled(arguments)
}

// mapMethods returns what a cache takes from the library's map that it extends. One with a write of
// its own may keep more than the map knows of, so the map's other calls are left alone.
func mapMethods(own cache.Outline, types []string) []cache.Function {
	method := func(name string, params ...variable) cache.Function {
		return javaFunction("{cache}."+name, member{name: name, params: params})
	}
	key := variable{kind: types[0], name: "key"}
	if own.Methods = append(slices.Clip(own.Methods), method("get", key)); own.IsCache() {
		if own.Methods = own.Methods[:len(own.Methods)-1]; own.IsCache() {
			return nil
		}
		return []cache.Function{method("get", key)}
	}
	return []cache.Function{method("put", key, variable{kind: types[1], name: "value"}), method("get", key), method("remove", key), method("containsKey", key), method("size")}
}

var (
	javaParams = map[string]cache.Param{
		"": {}, "Object": {}, "Serializable": {},
		"int": {Type: cache.NumberType}, "Integer": {Type: cache.NumberType}, "long": {Type: cache.NumberType}, "double": {Type: cache.NumberType},
		"Long": {Type: cache.NumberType, Form: "(long) $1"}, "Double": {Type: cache.NumberType, Form: "(double) $1"},
		"String": {Type: cache.TextType}, "CharSequence": {Type: cache.TextType}, "byte[]": {Type: cache.TextType, Form: "$1.getBytes()"},
		"Duration":   {Type: cache.SpanType, Form: "Duration.ofSeconds($1)"},
		"TimeUnit":   {Type: cache.OtherType, Filler: "TimeUnit.SECONDS"},
		"ChronoUnit": {Type: cache.OtherType, Filler: "ChronoUnit.SECONDS"},
		"Clock":      {Type: cache.OtherType, Filler: "Clock.systemUTC()"},
	}
	timeWord = regexp.MustCompile(`(?i)ttl|time|expir|duration|age|interval|period|delay|life|amount`)
)

func javaFunction(call string, m member) cache.Function {
	f := cache.Function{Name: m.name, Form: call + "($*)"}
	unit := slices.IndexFunc(m.params, func(v variable) bool { return strings.HasSuffix(v.kind, "Unit") })
	for i, v := range m.params {
		kind, _ := splitGeneric(strings.TrimPrefix(v.kind, "final"))
		param, known := javaParams[kind]
		switch {
		case strings.HasSuffix(v.kind, "..."), !known:
			param = cache.Param{Type: cache.OtherType, Optional: strings.HasSuffix(v.kind, "...")}
		case unit >= 0 && param.Type == cache.NumberType && (timeWord.MatchString(v.name) || i == unit-1 && kind == "long"):
			param.Type = cache.SpanType
		}
		param.Name = v.name
		f.Params = append(f.Params, param)
	}
	return f
}
