package cache

import (
	"regexp"
	"slices"
	"strings"
)

var typeParameter = regexp.MustCompile(`^([A-Z]|T[A-Z]\w*|Value|Key)$`)

// addTypeScriptTypes reads from a source's text the types that its build has erased.
func addTypeScriptTypes(o *Outline, text string) {
	for _, function := range slices.Concat(o.Makers, o.Methods) {
		for i := range function.Params {
			param := &function.Params[i]
			stated := regexp.MustCompile(`\b` + regexp.QuoteMeta(function.Name) + `\b[^()\n]*\([^()]*?\b` + regexp.QuoteMeta(param.Name) + `(\??)\s*:\s*([^,)=]+)`)
			match := stated.FindStringSubmatch(text)
			if match == nil {
				continue
			}
			if param.Optional = param.Optional || match[1] != ""; param.Fields != nil || param.Type != AnyType {
				continue
			}
			first, _, _ := strings.Cut(strings.TrimSpace(match[2]), " ")
			bound := regexp.MustCompile(`\b` + regexp.QuoteMeta(first) + ` extends (\{|object|[A-Z])`)
			switch {
			case first == "number":
				param.Type = NumberType
			case first == "string":
				param.Type = TextType
			case first != "any" && first != "unknown" && !typeParameter.MatchString(first) || bound.MatchString(text):
				param.Type = ObjectType
			}
		}
	}
}
