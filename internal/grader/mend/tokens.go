package mend

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// syntax is how one language spells the little that the edits need to write.
type syntax struct {
	token *regexp.Regexp
	// indents is set if blocks have no braces, and bareConditions if a condition has no brackets.
	indents, bareConditions bool
	and, or, not, yes, no   string
	// null is empty if no value counts as false.
	null, notNull, isNull string
}

const (
	quoted    = `"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`
	operators = `\d[\w.]*|[#$\pL_][$\pL\w]*|===|!==|>>>|\.\.\.|\?\?=?|\?\.|[-+*/%<>=!:|&]=|&&|\|\||\+\+|--|=>|->|<-|<<|>>|\*\*|//|\n|\S`
	slashes   = `//[^\n]*|(?s:/\*.*?\*/)|`
)

// syntaxes are compiled on first use, so that a wasm host starts quickly.
var syntaxes = sync.OnceValue(func() map[string]*syntax {
	python := &syntax{
		token:   regexp.MustCompile(`#[^\n]*|\\\r?\n|[rbfRBF]{0,2}(?:(?s:""".*?"""|'''.*?''')|` + quoted + `)|` + operators),
		indents: true, bareConditions: true, and: " and ", or: " or ", not: "not ", yes: "True", no: "False", null: "None", notNull: " is not ", isNull: " is ",
	}
	node := &syntax{
		// The third is a regular expression, as it usually stands.
		token: regexp.MustCompile(slashes + "`(?:\\\\.|[^`\\\\])*`|" + `\(/(?:\\.|[^/\\\n*])+/\w*[),]|` + quoted + "|" + operators),
		and:   " && ", or: " || ", not: "!", yes: "true", no: "false", null: "undefined", notNull: " !== ", isNull: " === ",
	}
	golang := &syntax{
		token: regexp.MustCompile(slashes + "`[^`]*`|" + quoted + "|" + operators), bareConditions: true, and: " && ", or: " || ", not: "!", yes: "true", no: "false",
	}
	return map[string]*syntax{".py": python, ".js": node, ".mjs": node, ".cjs": node, ".ts": node, ".mts": node, ".cts": node, ".go": golang}
})

// syntaxOf returns nil for a file in another language.
func syntaxOf(file string) *syntax { return syntaxes()[strings.ToLower(path.Ext(file))] }

// token is a word, a literal or an operator. From and to are offsets in the text of its line.
type token struct {
	text     string
	from, to int
	// nesting counts the brackets of its line that are open around it.
	nesting int
}

var keywords = strings.Fields(`and as assert async await bool break byte case catch chan class const continue def default defer del delete do elif else error
	except export extends false False finally float64 for from func function global go if import in instanceof int int64 interface is lambda let map new nil None nonlocal
	not null number of or pass private raise range readonly return select static str string struct switch throw true True try type typeof undefined var void while with yield _`)

func (t token) isWord() bool {
	first := t.text[0]
	return (first == '_' || first == '#' || first == '$' || first|0x20 >= 'a' && first|0x20 <= 'z' || first >= 0x80) && !strings.ContainsAny(t.text, `"'`)
}

func (t token) isName() bool   { return t.isWord() && !slices.Contains(keywords, t.text) }
func (t token) isNumber() bool { return t.text[0] >= '0' && t.text[0] <= '9' }

func (t token) is(texts ...string) bool { return slices.Contains(texts, t.text) }

func (s *syntax) isComment(text string) bool {
	if s.indents {
		return text[0] == '#' || text[0] == '\\'
	}
	return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

// brackets returns how many more brackets are open after a token.
func brackets(text string) int {
	switch {
	case len(text) > 1 && text[0] == '(' && strings.HasSuffix(text, ","), text == "(", text == "[", text == "{":
		return 1
	case text == ")", text == "]", text == "}":
		return -1
	}
	return 0
}
