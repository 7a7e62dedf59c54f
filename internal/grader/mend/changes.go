package mend

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// This file makes the edits that stay within one line. Each function returns the line's other texts.

// alike holds the tokens that people write for one another.
var alike = [][]string{
	{"<", "<=", ">", ">=", "==", "!="}, {"===", "!==", "<", "<=", ">", ">="}, {"+", "-"}, {"*", "/"}, {"/", "//"}, {"=", "+=", "-="}, {"=", ":="}, {"++", "--"},
	{"and", "or"}, {"&&", "||"}, {"||", "??"}, {"True", "False"}, {"true", "false"}, {"min", "max"}, {"break", "continue", "return"}, {"if", "while"}, {"if", "elif"},
	{"Before", "After"}, {"floor", "ceil"}, {"push", "unshift"}, {"pop", "shift"}, {"append", "appendleft"}, {"pop", "popleft"},
	{"Front", "Back"}, {"PushFront", "PushBack"}, {"MoveToFront", "MoveToBack"}, {"Second", "Millisecond", "Minute"},
}

// opposites holds the pairs of words by which two statements mirror each other.
var opposites = [][2]string{
	{"prev", "next"}, {"previous", "next"}, {"head", "tail"}, {"left", "right"}, {"front", "back"}, {"first", "last"}, {"older", "newer"}, {"oldest", "newest"}, {"before", "after"},
}

func (s *source) otherOperators(l line) (texts []string) {
	for i, t := range l.tokens {
		for _, group := range alike {
			for _, other := range group {
				if slices.Contains(group, t.text) && other != t.text {
					texts = append(texts, l.with(i, i+1, other))
				}
			}
		}
		switch {
		case t.is("not", "!") && i+1 < len(l.tokens):
			texts = append(texts, l.with(i, i+2, l.tokens[i+1].text))
		case t.is("if") && i == 0 && !s.indents && s.bareConditions:
			texts = append(texts, l.with(0, 1, "for"))
		case t.is("while") && i == 0, t.is("for") && i == 0 && !l.has(";", "in", "of", "range"):
			texts = append(texts, l.with(0, 1, "if"))
		case t.is("or") && i > 0 && i+1 < len(l.tokens) && l.tokens[i-1].isName():
			texts = append(texts, l.with(i, i+1, "if "+l.tokens[i-1].text+" is not None else"))
		}
	}
	return texts
}

// otherNumbers is off by one, or by a unit of time.
func otherNumbers(l line) (texts []string) {
	for i, t := range l.tokens {
		if number, err := strconv.Atoi(t.text); err == nil {
			for _, other := range []int{number + 1, number - 1, 0, number * 10, number / 10, number * 1000, 1000} {
				texts = append(texts, l.with(i, i+1, strconv.Itoa(other)))
			}
		}
	}
	return texts
}

// moreOperands adds to a value, scales it, or converts it as the source does others.
func (n *names) moreOperands(l line, at scope) (texts []string) {
	if !l.has("<", "<=", ">", ">=", "==", "===", "+", "-", "=", ":=", "return", ",") {
		return nil
	}
	forms := []string{"$1 + 1", "$1 - 1", "$1 * 1000", "$1 / 1000"}
	for _, other := range slices.Concat(at.shared, at.locals[:min(3, len(at.locals))]) {
		forms = append(forms, other+" + $1", "$1 - "+other)
	}
	for _, conversion := range []string{"int", "float", "str", "list", "Number", "String"} {
		if slices.ContainsFunc(n.lines, func(other line) bool { return other.has(conversion) }) || conversion == "list" && n.indents {
			forms = append(forms, conversion+"($1)")
		}
	}
	for _, t := range n.wholeTerms(l) {
		if t.from > 0 && (t.to == len(l.tokens) || !l.tokens[t.to].is(".", "[", "=", ":=", "in", "of")) {
			for _, form := range forms {
				texts = append(texts, l.with(t.from, t.to, strings.Replace(form, "$1", l.span(t.from, t.to), 1)))
			}
		}
	}
	return texts
}

func (n *names) wholeTerms(l line) []term {
	all := n.terms(l)
	return slices.DeleteFunc(slices.Clone(all), func(t term) bool {
		return slices.ContainsFunc(all, func(longer term) bool { return longer.from == t.from && longer.to > t.to })
	})
}

// operand returns the end of the operand that starts at a token, or its start if step is -1.
func (l line) operand(at, step int, stops ...string) int {
	i := at
	for nesting := l.tokens[at-step].nesting; i >= 0 && i < len(l.tokens) && l.tokens[i].nesting >= nesting; i += step {
		if t := l.tokens[i]; t.nesting == nesting && (t.is(stops...) || t.is(",", ";", ":", "{", "?", "=", ":=", "=>", "if", "elif", "else", "while", "for", "return")) {
			break
		}
	}
	return i + max(0, -step)
}

// fewerOperands drops or swaps the sides of an operator, and the arguments of a call.
func (s *source) fewerOperands(l line) (texts []string) {
	logic := []string{"and", "or", "&&", "||", "??"}
	sums := append([]string{"+", "-", "<", "<=", ">", ">=", "==", "!=", "===", "!==", "+=", "-="}, logic...)
	for i, t := range l.tokens {
		stops := logic
		if t.is("+", "-", "*", "/", "//") {
			stops = sums
		} else if !t.is(logic...) && (!t.is(",") || t.nesting == 0) {
			continue
		}
		if i == 0 || i+1 == len(l.tokens) {
			continue
		}
		if from, to := l.operand(i-1, -1, stops...), l.operand(i+1, 1, stops...); from < i && to > i+1 {
			left, right := l.span(from, i), l.span(i+1, to)
			texts = append(texts, l.with(from, to, left), l.with(from, to, right), l.with(from, to, right+l.text[l.tokens[i-1].to:l.tokens[i+1].from]+left))
		}
	}
	return texts
}

// negated spells the opposite of a condition as a person would.
func (s *source) negated(condition string) string {
	lines := s.linesOf(condition)
	if len(lines) != 1 {
		return s.not + "(" + condition + ")"
	}
	l := lines[0]
	outer := slices.DeleteFunc(slices.Clone(l.tokens), func(t token) bool { return t.nesting > 0 })
	if slices.ContainsFunc(outer, func(t token) bool { return t.is("and", "or", "&&", "||") }) {
		return s.not + "(" + condition + ")"
	}
	for i, t := range l.tokens {
		flipped := map[string]string{"<": ">=", ">=": "<", ">": "<=", "<=": ">", "==": "!=", "!=": "==", "===": "!==", "!==": "==="}[t.text]
		switch {
		case t.nesting > 0:
		case t.is("not", "!") && i+1 < len(l.tokens):
			return l.with(i, i+2, l.tokens[i+1].text)
		case flipped != "":
			return l.with(i, i+1, flipped)
		case t.is("in") && s.indents:
			return l.with(i, i+1, "not in")
		case t.is("is") && !l.has("not"):
			return l.with(i, i+1, "is not")
		case t.is("in", "instanceof"):
			return "!(" + condition + ")"
		}
	}
	return s.not + condition
}

// clauses returns the parts of a line's condition that and and or join, by the indexes of their tokens.
func (s *source) clauses(l line) (parts []term) {
	from, to, found := s.condition(l)
	for i := from; found && i <= to; i++ {
		if i == to || l.tokens[i].nesting == l.tokens[from].nesting && l.tokens[i].is("and", "or", "&&", "||") {
			parts, from = append(parts, term{from, i}), i+1
		}
	}
	return slices.DeleteFunc(parts, func(part term) bool { return part.from >= part.to })
}

func (s *source) otherConditions(l line) (texts []string) {
	for _, part := range s.clauses(l) {
		text := l.span(part.from, part.to)
		texts = append(texts, l.with(part.from, part.to, s.negated(text)))
		// A value that counts as false is taken for none.
		if bare, isNegative := strings.CutPrefix(text, s.not); s.null != "" && isNegative {
			texts = append(texts, l.with(part.from, part.to, bare+s.isNull+s.null), l.with(part.from, part.to, bare+s.isNull+"null"))
		} else if s.null != "" && s.negated(text) == s.not+text {
			texts = append(texts, l.with(part.from, part.to, bare+s.notNull+s.null), l.with(part.from, part.to, bare+s.notNull+"null"))
		}
	}
	return texts
}

// guarded joins each of some conditions to the line's own, or puts it in its place.
func (s *source) guarded(l line, guards []string) (texts []string) {
	from, to, found := s.condition(l)
	if !found {
		return nil
	}
	own := l.span(from, to)
	bracketed := own
	if l.has("or", "||") {
		bracketed = "(" + own + ")"
	}
	for _, guard := range guards {
		if !strings.Contains(guard, ";") && !strings.Contains(own, guard) && s.negated(guard) != own {
			texts = append(texts, l.with(from, to, guard+s.and+bracketed), l.with(from, to, own+s.and+guard), l.with(from, to, own+s.or+guard), l.with(from, to, guard))
		}
	}
	return texts
}

// otherTerms puts another variable or field in the place of one.
func (n *names) otherTerms(l line, at scope, others []string) (texts []string) {
	for _, t := range n.terms(l) {
		if text := l.span(t.from, t.to); text != at.receiver {
			for _, other := range others {
				texts = append(texts, l.with(t.from, t.to, other))
			}
		}
	}
	return texts
}

// otherMembers puts another field, method or function in the place of one.
func (n *names) otherMembers(l line) (texts []string) {
	for i, t := range l.tokens {
		var others []string
		_, isOwn := n.functions[t.text]
		switch {
		case l.isCalled(i) && isOwn:
			others = n.functionNames()
		case l.isField(i) && l.isCalled(i) && slices.Contains(n.methods, t.text):
			others = n.methods
		case l.isField(i) && slices.Contains(n.fields, t.text):
			others = n.fields
		}
		for _, other := range others {
			texts = append(texts, l.with(i, i+1, other))
		}
	}
	return texts
}

// mirrors returns the opposite of each name that has one in the source.
func (n *names) mirrors() map[string]string {
	mirrors, known := map[string]string{}, slices.AppendSeq(slices.Clone(n.fields), maps.Keys(n.variables))
	for _, pair := range opposites {
		title := func(side int) string { return strings.ToUpper(pair[side][:1]) + pair[side][1:] }
		swap := strings.NewReplacer(pair[0], pair[1], pair[1], pair[0], title(0), title(1), title(1), title(0))
		for _, name := range known {
			if other := swap.Replace(name); other != name && slices.Contains(known, other) {
				mirrors[name] = other
			}
		}
	}
	return mirrors
}

func (n *names) mirrored(code string) string {
	return n.token.ReplaceAllStringFunc(code, func(word string) string { return cmp.Or(n.opposite[word], word) })
}
