package drivers

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
)

var (
	cppQualifier = regexp.MustCompile(`\b(const|typename)\b|\bstd::|&`)
	cppNumber    = regexp.MustCompile(`^((unsigned|signed|int|long|short|double|float|s?size_t|time_t|u?int(16|32|64)_t) ?)+$`)
	cppSpan      = regexp.MustCompile(`^[\w:]*\b((nano|micro|milli)?seconds|duration(<.*)?|minutes|hours)$`)
	cppPlain     = regexp.MustCompile(`^(-?\d[\w.]*|true|false|nullptr|std::nullopt|\{\})$`)
	cppRead      = regexp.MustCompile(`(?i)^(?:try_?)?((?:get|find|lookup|fetch|retrieve|load|peek).*)`)
	cppPointer   = regexp.MustCompile(`[*&]|_ptr\b`)
)

// cppOutline describes one of some known classes.
func cppOutline(c *class, known []*class) cache.Outline {
	arguments := cppArguments(c.generics)
	name := c.path("::") + angled(arguments)
	if len(arguments) == 0 && len(c.generics) > 0 {
		name += "<>"
	}
	methods, _ := c.methods(arguments, known)
	o, statics := cache.Outline{Name: c.name}, cache.Outline{Name: c.name}
	for _, m := range c.constructors() {
		// A copy needs a cache to start from.
		if len(m.params) != 1 || !slices.Contains(identifier.FindAllString(m.params[0].kind, -1), c.name) {
			o.Makers = append(o.Makers, cppFunction(name, m.resolved(c.names(arguments))))
		}
	}
	var pointers []cache.Function
	for _, m := range methods {
		switch call := name + "::" + m.name; {
		case !m.isStatic():
		case !m.returns(c.name):
			statics.Methods = append(statics.Methods, cppFunction(call, m))
		case strings.Contains(m.result, "&"):
			pointers = append(pointers, cppFunction("&"+call, m))
		case cppPointer.MatchString(m.result):
			pointers = append(pointers, cppFunction(call, m))
		default:
			o.Makers = append(o.Makers, cppFunction(call, m))
		}
	}
	owner := "{cache}."
	if len(o.Makers) == 0 && len(pointers) > 0 {
		o.Makers, owner = pointers, "{cache}->"
	}
	for _, m := range methods {
		o.Methods = append(o.Methods, cppFunction(owner+m.name, m))
	}
	return madeOr(o, statics, c, name)
}

// cppArguments gives text for the keys of a template, and numbers for its values. A number in it may be its capacity.
func cppArguments(generics []variable) (arguments []string) {
	isType := func(v variable) bool {
		return v.kind == "class" || v.kind == "typename" || !cppNumber.MatchString(bareType(v.kind))
	}
	for i, generic := range generics {
		switch {
		case generic.preset != "":
			return arguments
		case !isType(generic):
			arguments = append(arguments, "4")
		case i == 0 && len(generics) > 1 && isType(generics[1]) && generics[1].preset == "":
			arguments = append(arguments, "std::string")
		default:
			arguments = append(arguments, "int")
		}
	}
	return arguments
}

func bareType(kind string) string { return strings.TrimSpace(cppQualifier.ReplaceAllString(kind, "")) }

// isWritable reports whether a parameter is a reference through which the function may write.
func (v variable) isWritable() bool {
	return strings.HasSuffix(v.kind, "&") && !strings.HasSuffix(v.kind, "&&") && !strings.Contains(v.kind, "const")
}

func cppFunction(call string, m member) cache.Function {
	f := cache.Function{Name: m.name, Form: call + "($*)"}
	for i, v := range m.params {
		param := cppParam(v)
		// A declaration need not name its parameters.
		param.Name = cmp.Or(v.name, "_"+strconv.Itoa(i))
		if v.name == "" && i == 0 && strings.HasPrefix(call, "{cache}") {
			param.Name = "key"
		}
		if unit := bareType(v.kind); param.Type == cache.SpanType && (strings.HasSuffix(unit, "minutes") || strings.HasSuffix(unit, "hours")) {
			// Seconds do not convert to these, so the name carries the unit.
			unit, _ = splitGeneric(unit)
			param.Type, param.Name, param.Form = cache.NumberType, param.Name+"_"+unit, "std::chrono::"+unit+"($1)"
		}
		if param.Optional = v.preset != ""; cppPlain.MatchString(v.preset) {
			param.Filler = v.preset
		}
		f.Params = append(f.Params, param)
	}
	// A read may answer whether it found the key, and put the value in its second parameter.
	if read := cppRead.FindStringSubmatch(m.name); read != nil && m.returns("bool") && len(m.params) == 2 {
		out, argument := m.params[1], "found"
		if strings.HasSuffix(out.kind, "*") {
			argument = "&found"
		} else if !out.isWritable() {
			return f
		}
		f.Name, f.Params = read[1], f.Params[:1]
		f.Form = "[&] { " + strings.TrimRight(out.kind, "&* ") + " found{}; return " + call + "($1, " + argument + ") ? std::optional(found) : std::nullopt; }()"
	}
	return f
}

func cppParam(v variable) (param cache.Param) {
	kind := bareType(v.kind)
	wrapper, within := splitGeneric(kind)
	switch {
	case kind == "", kind == "any", kind == "auto":
		return cache.Param{}
	case cppSpan.MatchString(kind):
		return cache.Param{Type: cache.SpanType, Form: "std::chrono::seconds($1)"}
	case cppNumber.MatchString(kind):
		param.Type = cache.NumberType
	case kind == "string", kind == "string_view":
		param.Type, kind = cache.TextType, "std::"+kind
	case strings.ReplaceAll(v.kind, " ", "") == "constchar*":
		param.Type = cache.TextType
	case wrapper == "optional" && len(within) == 1:
		return cppParam(variable{kind: within[0]})
	default:
		return cache.Param{Type: cache.OtherType}
	}
	if v.isWritable() { // it does not bind to a literal
		param.Form = "*new " + kind + "($1)"
	}
	return param
}
