package drivers

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// This file reads the classes of a Java or C++ source. It needs no build, and passes over what it does not know.

// class is a class, or else a namespace or a file around some.
type class struct {
	name, kind string
	// modifiers are the words before its kind.
	modifiers []string
	outer     *class
	// hidden is set if code outside cannot name it.
	hidden, abstract bool
	generics         []variable
	// bases holds the types whose methods its users may call.
	bases   []string
	aliases map[string]string
	members []member
}

// member is a method or a constructor.
type member struct {
	name string
	// result holds its modifiers and the type that it returns.
	result           string
	hidden           bool
	generics, params []variable
}

// variable is a parameter of a function or of a template. Any part may be empty.
type variable struct{ kind, name, preset string }

var (
	notCode     = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|""".*?"""|\bR"\w*\(.*?\)\w*"|"(\\.|[^"\\\n])*"|'(\\.\w*|[^'\\\n])'`)
	decoration  = regexp.MustCompile(`(?m)^[ \t]*#(.*\\\r?\n)*.*|@[\w.]+(\s*\([^()]*\))?|\[\[.*?\]\]`)
	accessLabel = regexp.MustCompile(`^.*\b(public|protected|private) ?:`)
	classHead   = regexp.MustCompile(`^([\w -]*?)\b(class|struct|interface|record|enum|namespace)\b ?([\w:]*) ?(.*)`)
	memberHead  = regexp.MustCompile(`^([^,=(][^=(]*?[^\w~]|)(\w+) ?\(`)
	genericHead = regexp.MustCompile(`^(template|((public|protected|private|static|final|synchronized|default|abstract) )*) ?<`)
	aliasHead   = regexp.MustCompile(`^using (\w+) ?= ?(.+)|^typedef (.+)\b(\w+)$`)
	baseKeyword = regexp.MustCompile(`^(final)? ?:|\b(extends|implements)\b`)
	lastName    = regexp.MustCompile(`^(.*[^:\w]) ?\b(\w+)$`)
	plainName   = regexp.MustCompile(`(::|\.)?\w+`)
)

// blanked puts spaces where a pattern matches, so that all else keeps its place.
func blanked(text string, pattern *regexp.Regexp) string {
	return pattern.ReplaceAllStringFunc(text, func(found string) string { return strings.Repeat(" ", len(found)) })
}

// rewrite is ReplaceAllString, but it leaves comments and strings alone.
func rewrite(text string, pattern *regexp.Regexp, template string) string {
	var changed []byte
	done := 0
	for _, match := range pattern.FindAllStringSubmatchIndex(blanked(text, notCode), -1) {
		changed, done = pattern.ExpandString(append(changed, text[done:match[0]]...), template, text, match), match[1]
	}
	return string(changed) + text[done:]
}

// outside returns the place of the first of some characters that is in none of some pairs of brackets, or else the length.
func outside(code, wanted, opening, closing string) int {
	for i, depth := 0, 0; i < len(code); i++ {
		switch c := code[i : i+1]; {
		case strings.HasPrefix(code[i:], "<<"), strings.HasPrefix(code[i:], "->"):
			i++
		case depth == 0 && strings.Contains(wanted, c):
			return i
		case strings.Contains(opening, c):
			depth++
		case strings.Contains(closing, c):
			depth--
		}
	}
	return len(code)
}

// cutAt is strings.Cut at the place that outside finds.
func cutAt(code, wanted, opening, closing string) (before, after string) {
	i := outside(code, wanted, opening, closing)
	return strings.TrimSpace(code[:i]), strings.TrimSpace(code[min(i+1, len(code)):])
}

func listed(list string) (items []string) {
	for item := ""; list != ""; items = append(items, item) {
		item, list = cutAt(list, ",", "(<{", ")>}")
	}
	return items
}

func variablesIn(list string) (variables []variable) {
	for _, item := range listed(list) {
		var v variable
		v.kind, v.preset = cutAt(item, "=", "(<", ")>")
		v.kind, _, _ = strings.Cut(v.kind, " extends ")
		if named := lastName.FindStringSubmatch(v.kind); named != nil {
			v.kind, v.name = strings.TrimSpace(named[1]), named[2]
		}
		if v.kind != "void" {
			variables = append(variables, v)
		}
	}
	return variables
}

// classesIn returns the classes of a source, each before those within it.
func classesIn(text string, isJava bool) []*class {
	return (&class{aliases: map[string]string{}}).scan(blanked(blanked(text, notCode), decoration), isJava)
}

func (c *class) scan(code string, isJava bool) (classes []*class) {
	hidden := c.kind == "class"
	for code != "" {
		end := outside(code, ";{", "(", ")")
		head, hasBody, body := strings.Join(strings.Fields(code[:end]), " "), strings.HasPrefix(code[end:], "{"), ""
		if code = code[min(end+1, len(code)):]; hasBody {
			body, code = cutAt(code, "}", "{", "}")
		}
		if isJava {
			hidden = slices.Contains(strings.Fields(head), "private")
		} else if label := accessLabel.FindStringSubmatch(head); label != nil {
			hidden, head = label[1] != "public", strings.TrimSpace(head[len(label[0]):])
		}
		var generics string
		if start := genericHead.FindStringSubmatch(head); start != nil {
			generics, head = cutAt(head[len(start[0]):], ">", "(<", ")>")
			head = strings.TrimPrefix(start[1], "template") + head
		}
		parts := classHead.FindStringSubmatch(head)
		if alias := aliasHead.FindStringSubmatch(head); alias != nil && !hasBody {
			c.aliases[alias[1]+alias[4]] = alias[2] + alias[3]
		} else if parts != nil && hasBody && (!strings.Contains(head, "(") || parts[2] == "record" && parts[3] != "") {
			inner := c.declare(parts, generics, hidden, isJava)
			if inner.kind != "namespace" {
				classes = append(classes, inner)
			}
			classes = append(classes, inner.scan(body, isJava)...)
		} else {
			c.addMember(head, generics, hidden)
		}
	}
	return classes
}

// declare makes a class from the parts of a classHead.
func (c *class) declare(parts []string, generics string, hidden, isJava bool) *class {
	inner := &class{modifiers: strings.Fields(parts[1]), kind: parts[2], name: parts[3], outer: c, hidden: hidden || c.hidden, aliases: maps.Clone(c.aliases)}
	rest := parts[4]
	if inner.kind == "namespace" {
		inner.aliases = c.aliases
	} else if !isJava {
		// A colon may follow the name with no space.
		inner.name, rest = cutAt(inner.name+" "+rest, ": ", "", "")
	} else if list, isGeneric := strings.CutPrefix(rest, "<"); isGeneric {
		generics, rest = cutAt(list, ">", "<", ">")
	}
	inner.generics = variablesIn(generics)
	inner.abstract = slices.Contains(inner.modifiers, "abstract") || inner.kind != "class" && inner.kind != "struct"
	for _, base := range listed(baseKeyword.ReplaceAllString(rest, ",")) {
		if base, isPublic := strings.CutPrefix(strings.Replace(base, "virtual ", "", 1), "public "); base != "" && (isPublic || isJava || inner.kind == "struct") {
			inner.bases = append(inner.bases, base)
		}
	}
	return inner
}

func (c *class) addMember(head, generics string, hidden bool) {
	parts := memberHead.FindStringSubmatch(head)
	if parts == nil || strings.HasPrefix(head, "friend ") {
		return
	}
	params, rest := cutAt(head[len(parts[0]):], ")", "(", ")")
	rest = strings.ReplaceAll(rest, " ", "")
	_, trailing, _ := strings.Cut(rest, "->")
	c.abstract = c.abstract || strings.HasSuffix(rest, "=0")
	c.members = append(c.members, member{
		name: parts[2], result: parts[1] + trailing, hidden: hidden || strings.HasSuffix(rest, "=delete"),
		generics: variablesIn(generics), params: variablesIn(params),
	})
}

// path returns the class's name behind those around it.
func (c *class) path(separator string) string {
	if c.outer == nil {
		return ""
	}
	return strings.Trim(c.outer.path(separator)+separator+c.name, separator)
}

// constructors returns those that are not hidden, or the one that a class with none is given.
func (c *class) constructors() []member {
	declared := slices.DeleteFunc(slices.Clone(c.members), func(m member) bool { return m.name != c.name })
	if len(declared) == 0 {
		declared = []member{{name: c.name}}
	}
	return slices.DeleteFunc(declared, func(m member) bool { return m.hidden || c.abstract })
}

func (m member) returns(name string) bool {
	return slices.Contains(identifier.FindAllString(m.result, -1), name)
}

func (m member) isStatic() bool { return m.returns("static") }

// resolved spells a type without aliases, and with the arguments of generics.
func resolved(kind string, names map[string]string) string {
	const deepestAlias = 4
	for range deepestAlias {
		kind = plainName.ReplaceAllStringFunc(kind, func(name string) string {
			if meant, known := names[name]; known {
				return meant
			}
			return name
		})
	}
	return kind
}

// methods returns those that the class's users may call, its own first, with their types resolved for some arguments of its generics.
// It also returns the bases that are none of the known classes.
func (c *class) methods(arguments []string, known []*class) (methods []member, foreign []string) {
	names := c.names(arguments)
	for _, m := range c.members {
		if !m.hidden && m.name != c.name {
			methods = append(methods, m.resolved(names))
		}
	}
	known = slices.DeleteFunc(slices.Clone(known), func(other *class) bool { return other == c })
	for _, base := range c.bases {
		base = resolved(base, names)
		name, given := splitGeneric(base)
		i := slices.IndexFunc(known, func(other *class) bool { return other.name == name })
		if i < 0 {
			foreign = append(foreign, base)
			continue
		}
		inherited, further := known[i].methods(given, known)
		inherited = slices.DeleteFunc(inherited, func(m member) bool {
			return slices.ContainsFunc(c.members, func(own member) bool { return own.name == m.name && len(own.params) == len(m.params) })
		})
		methods, foreign = append(methods, inherited...), append(foreign, further...)
	}
	return methods, foreign
}

// splitGeneric turns "util.Map<K, V>" into Map, and K and V.
func splitGeneric(kind string) (name string, arguments []string) {
	name, list, _ := strings.Cut(kind, "<")
	list, _ = cutAt(list, ">", "<", ">")
	return strings.TrimSpace(name[strings.LastIndexAny(name, ".:")+1:]), listed(list)
}

// names returns what the class's aliases and generics stand for.
func (c *class) names(arguments []string) map[string]string {
	names := maps.Clone(c.aliases)
	for i, generic := range c.generics {
		if names[generic.word()] = generic.preset; i < len(arguments) {
			names[generic.word()] = arguments[i]
		}
	}
	return names
}

// word returns the name of a generic, which in Java stands alone.
func (v variable) word() string {
	if v.name == "" {
		return v.kind
	}
	return v.name
}

// resolved leaves the type of a parameter empty where it is the member's own generic.
func (m member) resolved(names map[string]string) member {
	names = maps.Clone(names)
	for _, generic := range m.generics {
		names[generic.word()] = ""
	}
	m.result, m.params = resolved(m.result, names), slices.Clone(m.params)
	for i := range m.params {
		m.params[i].kind = resolved(m.params[i].kind, names)
	}
	return m
}
