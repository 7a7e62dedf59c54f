package mend

import (
	"slices"
	"strings"
)

// An outline goes by tokens and lines, since a line is what a place names. It need not be exact: an
// edit that it misplaces is refused by the language's own compiler, or by the checks.

// line is a simple statement, or the head or the end of a block.
type line struct {
	// first and last are its numbers in the file. Its text lacks the indent and any comment at its end.
	first, last  int
	indent, text string
	tokens       []token
	// depth counts the blocks around it, and end is the index of the last line of the statement that it starts.
	depth, end int
	// function is the index of the head of the innermost function around it, or -1.
	function int
}

// source is a file with its outline.
type source struct {
	*syntax
	file string
	// physical holds the file's lines as they are, with any carriage returns.
	physical []string
	lines    []line
	// fragments holds the outline of each piece of code that an edit has been made from.
	fragments map[string][]line
}

func outline(file, text string) *source {
	s := &source{syntax: syntaxOf(file), file: file, physical: strings.Split(text, "\n"), fragments: map[string][]line{}}
	var pending []token
	number, first, nesting := 1, 1, 0
	finish := func() {
		from, to := pending[0].from, pending[len(pending)-1].to
		for i := range pending {
			pending[i].from, pending[i].to = pending[i].from-from, pending[i].to-from
		}
		indent := text[strings.LastIndexByte(text[:from], '\n')+1 : from]
		s.lines = append(s.lines, line{first: first, last: first + strings.Count(text[from:to], "\n"), indent: indent, text: text[from:to], tokens: pending})
		pending, nesting = nil, 0
	}
	text += "\n"
	for _, at := range s.token.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		switch {
		case word == "\n":
			if pending != nil && s.isWhole(pending, nesting, strings.TrimSpace(text[at[1]:])) {
				finish()
			}
		case !s.isComment(word):
			if pending == nil {
				first = number
			}
			nesting = max(0, nesting+min(0, brackets(word)))
			pending = append(pending, token{word, at[0], at[1], nesting})
			nesting += max(0, brackets(word))
		}
		number += strings.Count(word, "\n")
	}
	s.nest()
	return s
}

// isWhole reports whether some tokens make a line, at a line break before the rest of the file.
func (s *source) isWhole(tokens []token, nesting int, rest string) bool {
	last := tokens[len(tokens)-1]
	switch {
	case s.indents:
		return nesting == 0
	case last.is("{"):
		return true
	case nesting > 0, last.is("&&", "||", "??", "+", "-", "=", ".", "?", "=>", "else"):
		return false
	case tokens[0].is("if", "for", "while") && last.is(")") && !slices.ContainsFunc(tokens[1:len(tokens)-1], func(t token) bool { return t.nesting == 0 && t.is(")") }):
		return false // its body has no braces, or its brace is yet to come
	}
	return rest == "" || !strings.ContainsAny(rest[:1], ".?:&|")
}

// nest works out each line's depth, end and function.
func (s *source) nest() {
	depth := 0
	var open []int
	for i := range s.lines {
		l := &s.lines[i]
		if l.depth = len(l.indent); !s.indents {
			l.depth = depth
			for _, t := range l.tokens {
				if t.is("{", "}") {
					depth += brackets(t.text)
					l.depth = min(l.depth, depth)
				}
			}
		}
		open = slices.DeleteFunc(open, func(head int) bool { return s.lines[head].depth >= l.depth })
		if l.function = -1; len(open) > 0 {
			l.function = open[len(open)-1]
		}
		if s.startsFunction(*l) {
			open = append(open, i)
		}
	}
	for i := range s.lines {
		end := i
		for end+1 < len(s.lines) && s.opens(s.lines[i]) && (s.lines[end+1].depth > s.lines[i].depth || s.lines[end+1].depth == s.lines[i].depth && s.lines[end+1].continues()) {
			end++
		}
		s.lines[i].end = end
	}
}

func (s *source) opens(l line) bool {
	last := l.tokens[len(l.tokens)-1]
	return last.is("{") || s.indents && (last.is(":") || l.tokens[0].is("if", "elif"))
}

// continues reports whether a line belongs to the statement before it.
func (l line) continues() bool {
	return l.tokens[0].is("}", "else", "elif", "except", "catch", "finally")
}

func (s *source) startsFunction(l line) bool {
	if !s.opens(l) || l.tokens[0].is("if", "for", "while", "switch", "type", "}") {
		return false
	}
	// A method has no keyword, and nothing but its name and its type outside its brackets.
	isOther := func(t token) bool { return t.nesting == 0 && t.is("=", ":=", ".", "return", "class") }
	return l.has("def", "func", "function", "=>") || !s.indents && l.has(")") && !slices.ContainsFunc(l.tokens, isOther)
}

func (l line) has(texts ...string) bool {
	return slices.ContainsFunc(l.tokens, func(t token) bool { return t.is(texts...) })
}

// isStatement reports whether a line starts a whole statement, which could stand elsewhere.
func (s *source) isStatement(i int) bool {
	l := s.lines[i]
	first, last := l.tokens[0], s.lines[l.end].tokens[len(s.lines[l.end].tokens)-1]
	return !l.continues() && !s.startsFunction(l) && !last.is(",") && !strings.ContainsAny(first.text, "\"'`@") &&
		!first.is("case", "default", "class", "import", "from", "package", "type", "interface", "global", "nonlocal", "export", "pass")
}

// condition returns the indexes of the first token of a line's condition, and of the one after its last.
func (s *source) condition(l line) (from, to int, found bool) {
	from = 1 + slices.IndexFunc(l.tokens[:min(3, len(l.tokens))], func(t token) bool { return t.is("if", "elif", "while", "for") })
	if from == 0 || from > 1 && !l.continues() || l.tokens[from-1].is("for") && (s.indents || !s.bareConditions || l.has(";", "range")) {
		return 0, 0, false
	}
	for to = from; to < len(l.tokens); to++ {
		switch t := l.tokens[to]; {
		case t.nesting > 0:
		case !s.bareConditions && t.is(")"):
			return from + 1, to, to > from+1
		case s.bareConditions && t.is(";"):
			from = to + 1
		case s.bareConditions && t.is(":", "{"):
			return from, to, to > from
		}
	}
	return 0, 0, false
}

// span returns the text of some of a line's tokens.
func (l line) span(from, to int) string { return l.text[l.tokens[from].from:l.tokens[to-1].to] }

// with returns a line's text with another in the place of some of its tokens.
func (l line) with(from, to int, text string) string {
	return l.text[:l.tokens[from].from] + text + l.text[l.tokens[to-1].to:]
}

// linesOf outlines some code that an edit may add.
func (s *source) linesOf(code string) []line {
	if _, known := s.fragments[code]; !known {
		s.fragments[code] = outline(s.file, code).lines
	}
	return s.fragments[code]
}
