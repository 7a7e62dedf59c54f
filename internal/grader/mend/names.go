package mend

import (
	"maps"
	"slices"
	"strings"
)

// term is a variable with any fields after it, such as node.key or args[1], by the indexes of its tokens.
type term struct{ from, to int }

func (l line) isField(i int) bool  { return i > 0 && l.tokens[i-1].is(".", "?.") }
func (l line) isCalled(i int) bool { return i+1 < len(l.tokens) && l.tokens[i+1].is("(") }

// names is what a source calls things.
type names struct {
	*source
	// variables are the names that it gives values, and globals those of them that all functions see.
	variables, globals map[string]bool
	// fields and methods are the names that follow a dot.
	fields, methods []string
	// functions holds the index of the head of each that has a name.
	functions map[string]int
	opposite  map[string]string
}

func namesIn(s *source) *names {
	n := &names{source: s, variables: map[string]bool{"self": true, "this": true}, globals: map[string]bool{}, functions: map[string]int{}}
	for i, l := range s.lines {
		for _, name := range s.declared(l) {
			n.variables[name] = true
			n.globals[name] = n.globals[name] || l.function < 0 && !s.startsFunction(l) && !s.opens(l) && l.depth == 0
		}
		if name := s.functionName(l); name != "" {
			n.functions[name] = i
		}
	}
	for _, l := range s.lines {
		for i, t := range l.tokens {
			// What a library's name is followed by would only cost runs.
			if !l.isField(i) || !t.isWord() || i > 1 && l.tokens[i-2].isName() && !l.isField(i-2) && !n.variables[l.tokens[i-2].text] {
				continue
			} else if l.isCalled(i) {
				n.methods = append(n.methods, t.text)
			} else {
				n.fields = append(n.fields, t.text)
			}
		}
	}
	n.fields, n.methods = distinct(n.fields), distinct(n.methods)
	n.opposite = n.mirrors()
	return n
}

// distinct keeps the first of each.
func distinct(texts []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(texts, func(text string) bool {
		defer func() { seen[text] = true }()
		return seen[text]
	})
}

// declared returns the variables that a line gives values, or the parameters of the function that it starts.
func (s *source) declared(l line) (declared []string) {
	end := slices.IndexFunc(l.tokens, func(t token) bool {
		return t.is("=", ":=") && (t.nesting == 0 || l.tokens[0].is("for")) || t.is("in", "of") && l.tokens[0].is("for")
	})
	if s.startsFunction(l) || l.tokens[0].is("var", "let") && end < 0 {
		end = len(l.tokens)
	}
	for i, t := range l.tokens[:max(end, 0)] {
		follows := i == 0 || l.tokens[i-1].is("(", ",", "[", "{", "const", "let", "var", "for", "if", "private", "readonly")
		isIndex := t.nesting > 0 && l.tokens[0].isName() && !s.startsFunction(l)
		if t.isName() && follows && !isIndex && !l.isCalled(i) && (i+1 == len(l.tokens) || !l.tokens[i+1].is(".", "[")) {
			declared = append(declared, t.text)
		}
	}
	return declared
}

// functionName returns nothing unless the line starts a function with a name.
func (s *source) functionName(l line) string {
	for i, t := range l.tokens {
		if s.startsFunction(l) && t.nesting == 0 && t.isName() && (l.isCalled(i) && !l.isField(i) || i+1 < len(l.tokens) && l.tokens[i+1].is("=", ":=")) {
			return t.text
		}
	}
	return ""
}

// terms returns those of a line. Each start of a longer one is a term too.
func (n *names) terms(l line) (terms []term) {
	for i, t := range l.tokens {
		if !n.variables[t.text] || l.isField(i) || l.isCalled(i) {
			continue
		}
		for to := i + 1; ; {
			terms = append(terms, term{i, to})
			if rest := l.tokens[to:]; len(rest) > 1 && rest[0].is(".") && !l.isCalled(to+1) {
				to += 2
			} else if len(rest) > 2 && rest[0].is("[") && rest[1].isNumber() && rest[2].is("]") {
				to += 3
			} else {
				break
			}
		}
	}
	return terms
}

// scope is what can be named at a line.
type scope struct {
	visible map[string]bool
	// locals are the variables and terms that came into use most lately, the nearest first. Shared are the globals and the object's own fields.
	locals, shared []string
	// receiver is what the methods of the object are called on, if there is one.
	receiver string
}

const mostLocals = 10

func (n *names) scopeAt(at int) scope {
	s := scope{visible: maps.Clone(n.globals)}
	var used []string
	for i, depth := at, n.lines[at].depth; i >= 0; i-- {
		l := n.lines[i]
		isAround := l.depth < depth
		if i < at && (l.depth > depth || !isAround && n.startsFunction(l)) {
			continue
		}
		for _, name := range n.declared(l) {
			s.visible[name] = s.visible[name] || isAround || i == at || n.indents || !n.opens(l)
		}
		if l.function >= 0 || n.lines[at].function < 0 || isAround {
			for _, t := range n.terms(l) {
				used = append(used, l.span(t.from, t.to))
			}
		}
		if isAround && n.startsFunction(l) && s.receiver == "" {
			s.receiver = n.receiverOf(l)
		}
		depth = min(depth, l.depth)
	}
	s.visible[s.receiver] = true
	for _, text := range distinct(used) {
		if root := rootOf(text); s.visible[root] && root != s.receiver && !n.globals[root] && len(s.locals) < mostLocals {
			s.locals = append(s.locals, text)
		}
	}
	for _, l := range n.lines {
		for _, t := range n.terms(l) {
			if text := l.span(t.from, t.to); text != s.receiver && (rootOf(text) == s.receiver || n.globals[rootOf(text)]) {
				s.shared = append(s.shared, text)
			}
		}
	}
	s.shared = distinct(s.shared)
	return s
}

func rootOf(text string) string { return text[:strings.IndexAny(text+".", ".[")] }

func (n *names) receiverOf(head line) string {
	switch {
	case head.has("self"):
		return "self"
	case head.tokens[0].is("func") && head.tokens[1].is("("):
		return head.tokens[2].text
	case !n.bareConditions && !head.has("=>") && (!head.has("function") || head.has("prototype")):
		return "this"
	}
	return ""
}

// adapted returns the ways to write some code where a scope holds. A variable that is not visible there becomes
// each of the locals in turn. If all are visible, the code comes first as it is, and then with one of them changed.
func (n *names) adapted(code string, to scope) (forms []string) {
	var foreign, known, bound []string
	lines := n.linesOf(code)
	for _, l := range lines {
		if len(lines) > 1 {
			bound = append(bound, n.declared(l)...)
		}
		for _, t := range n.terms(l) {
			switch name := l.tokens[t.from].text; {
			case slices.Contains(bound, name):
			case !to.visible[name]:
				foreign = append(foreign, name)
			case name != to.receiver && !n.globals[name]:
				known = append(known, name)
			}
		}
	}
	switch foreign = distinct(foreign); len(foreign) {
	case 0:
		forms = []string{code}
		for _, name := range distinct(known) {
			forms = append(forms, n.renamed(code, name, to.locals[:min(4, len(to.locals))])...)
		}
	case 1:
		forms = n.renamed(code, foreign[0], to.locals)
	case 2:
		for _, form := range n.renamed(code, foreign[0], to.locals[:min(3, len(to.locals))]) {
			forms = append(forms, n.renamed(form, foreign[1], to.locals[:min(3, len(to.locals))])...)
		}
	}
	return distinct(forms)
}

// renamed returns some code with a variable replaced by each of some terms.
func (n *names) renamed(code, name string, others []string) (forms []string) {
	var parts []string
	done, start := 0, 0
	for _, l := range n.linesOf(code) {
		start += strings.Index(code[start:], l.text)
		for i, t := range l.tokens {
			if t.text == name && !l.isField(i) {
				parts, done = append(parts, code[done:start+t.from]), start+t.to
			}
		}
		start += len(l.text)
	}
	for _, other := range others {
		forms = append(forms, strings.Join(append(slices.Clip(parts), code[done:]), other))
	}
	return forms
}
