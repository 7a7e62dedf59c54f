package mend

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// This file makes the edits that add, remove or move a whole statement.

const (
	// mostCopied is the most lines of a statement that is copied or guarded, and farthest how many lines one is moved.
	mostCopied = 4
	farthest   = 14
)

// gap is a place for a statement: before a physical line, beside a line of the outline.
type gap struct{ before, beside int }

// gapsAround returns those before and after the statement that a line starts.
func (s *source) gapsAround(i int) []gap {
	gaps := []gap{{s.lines[i].first, i}}
	if !jump.MatchString(s.lines[i].text) {
		gaps = append(gaps, gap{s.lines[s.lines[i].end].last + 1, i})
	}
	return gaps
}

var jump = regexp.MustCompile(`^(return|continue|break|raise|throw)\b`)

func (s *source) insertion(at gap, code string) Edit {
	beside := s.lines[at.beside]
	edit := Edit{File: s.file, From: at.before, To: at.before, Lines: s.laidOut(code, beside.indent), Line: at.before, Adds: true}
	endsBlock := at.before > beside.first && (beside.end+1 == len(s.lines) || s.lines[beside.end+1].depth < beside.depth)
	edit.drops = !endsBlock && jump.MatchString(code)
	return edit
}

// replacement puts some code in the place of a statement.
func (s *source) replacement(i int, code string) Edit {
	l := s.lines[i]
	return Edit{File: s.file, From: l.first, To: s.lines[l.end].last + 1, Lines: s.laidOut(code, l.indent), Line: l.first}
}

func (s *source) deletion(i int) Edit {
	edit, l := s.replacement(i, "pass"), s.lines[i]
	isAlone := i > 0 && s.lines[i-1].depth < l.depth && (l.end+1 == len(s.lines) || s.lines[l.end+1].depth < l.depth)
	if !s.indents || !isAlone {
		edit.Lines = nil
	}
	return edit
}

// move returns false if the gap is in or beside the statement itself.
func (s *source) move(i int, to gap) (Edit, bool) {
	edit, moved := s.deletion(i), s.laidOut(s.code(i), s.lines[to.beside].indent)
	switch {
	case to.beside >= i && to.beside <= s.lines[i].end:
		return edit, false
	case to.before <= edit.From:
		edit.From, edit.Lines = to.before, slices.Concat(moved, s.physical[to.before-1:edit.From-1], edit.Lines)
	default:
		edit.To, edit.Lines = to.before, slices.Concat(edit.Lines, s.physical[edit.To-1:to.before-1], moved)
	}
	return edit, true
}

// under returns some code within an if.
func (s *source) under(condition, code string) string {
	body := s.step() + strings.ReplaceAll(code, "\n", "\n"+s.step())
	switch {
	case s.indents:
		return "if " + condition + ":\n" + body
	case s.bareConditions:
		return "if " + condition + " {\n" + body + "\n}"
	}
	return "if (" + condition + ") {\n" + body + "\n}"
}

// conditions returns each clause of every condition in the source, and its opposite.
func (s *source) conditions() (all []string) {
	for _, l := range s.lines {
		from, _, _ := s.condition(l)
		start := ""
		if from > 1 && l.tokens[0].is("if") && l.tokens[from-1].is(";") {
			start = l.span(1, from) + " "
		}
		for _, part := range s.clauses(l) {
			// One that tells commands apart guards no data.
			if text := l.span(part.from, part.to); !strings.ContainsAny(text, "\"'\n") {
				all = append(all, start+text, start+s.negated(text))
			}
		}
	}
	return distinct(all)
}

// comparisons tests each local against the field of that name in another, as code does that checks whether a record is still current.
func (n *names) comparisons(at scope) (conditions []string) {
	for _, local := range at.locals {
		for _, other := range n.fieldsOfLocals(at) {
			if strings.HasSuffix(other, "."+local) {
				conditions = append(conditions, other+" == "+local, other+" != "+local)
			}
		}
	}
	return conditions
}

func (n *names) fieldsOfLocals(at scope) (terms []string) {
	for _, local := range at.locals {
		for _, field := range n.fields {
			if local == rootOf(local) && !slices.Contains(at.shared, at.receiver+"."+field) {
				terms = append(terms, local+"."+field)
			}
		}
	}
	return terms
}

// copyable returns the short statements that do more than name a value or print one. One that counts also comes counting the other way.
func (n *names) copyable() (all []string) {
	for i, l := range n.lines {
		isLocal := slices.ContainsFunc(n.declared(l), func(name string) bool { return !n.globals[name] }) || l.tokens[0].is("const", "let", "var")
		code := n.code(i)
		if n.isStatement(i) && l.end-i < mostCopied && (!isLocal || n.opens(l)) && (l.depth > 0 || n.opens(l)) && (n.opens(l) || !strings.ContainsAny(code, "\"'`")) {
			all = append(all, code, strings.NewReplacer("++", "--", "--", "++", "+=", "-=", "-=", "+=").Replace(code))
		}
	}
	return distinct(all)
}

func (n *names) functionNames() []string { return slices.Sorted(maps.Keys(n.functions)) }

// helperCalls returns a call of each of the source's own functions that takes at most two arguments.
func (n *names) helperCalls(at scope) (calls []string) {
	for _, name := range n.functionNames() {
		head := n.lines[n.functions[name]]
		own := n.receiverOf(head)
		params := slices.DeleteFunc(n.declared(head), func(param string) bool { return param == own || param == name })
		if own != "" && at.receiver == "" || len(params) > 2 || name == "main" || name == "constructor" || strings.HasPrefix(name, "__") {
			continue
		} else if own != "" {
			name = at.receiver + "." + name
		}
		calls = append(calls, n.adapted(n.ended(name+"("+strings.Join(params, ", ")+")"), at)...)
	}
	return calls
}

// ended gives a statement a semicolon, if the source's have them.
func (s *source) ended(code string) string {
	if !s.bareConditions && slices.ContainsFunc(s.lines, func(l line) bool { return strings.HasSuffix(l.text, ";") }) {
		return code + ";"
	}
	return code
}

// counterparts returns what a statement may lack beside it: its mirror, its global, the link back, and the same done to another container.
func (n *names) counterparts(i int, at scope) (codes []string) {
	l := n.lines[i]
	if l.end-i >= mostCopied {
		return nil
	}
	codes = []string{n.mirrored(n.code(i))}
	if n.indents && n.globals[l.tokens[0].text] {
		codes = append(codes, "global "+l.tokens[0].text)
	}
	// After a.next = b comes b.prev = a.
	if equals := slices.IndexFunc(l.tokens, func(t token) bool { return t.is("=") }); equals > 2 && equals+1 < len(l.tokens) && l.isField(equals-1) && l.end == i {
		other := strings.TrimSuffix(l.span(equals+1, len(l.tokens)), ";")
		link := other + "." + n.mirrored(l.tokens[equals-1].text) + " = " + l.span(0, equals-2)
		codes = append(codes, n.ended(link), n.under(other+n.notNullOrNil(), n.ended(link)))
		// The other end of a node that goes first or last leads nowhere.
		for _, nothing := range []string{"None", "nil", "null", "undefined"} {
			if slices.ContainsFunc(n.lines, func(other line) bool { return other.has(nothing) }) {
				codes = append(codes, n.ended(l.span(0, equals-1)+n.mirrored(l.tokens[equals-1].text)+" = "+nothing))
			}
		}
	}
	for _, t := range n.terms(l) {
		if l.end == i && slices.Contains(at.shared, l.span(t.from, t.to)) {
			for _, other := range at.shared {
				codes = append(codes, l.with(t.from, t.to, other))
			}
		}
	}
	return slices.DeleteFunc(codes, func(code string) bool { return code == n.code(i) })
}

func (s *syntax) notNullOrNil() string {
	if s.null == "" {
		return " != nil"
	}
	return ""
}

// keyed returns the ways to take a key out of each of the source's maps, and to put a value back in.
func (n *names) keyed(at scope) (codes []string) {
	// Each form has the text by which a container is known to take it.
	forms := [][2]string{{".get(", "$c.delete($k)"}, {".get(", "$c.set($k, $v)"}, {"[", "delete $c[$k]"}}
	if n.indents {
		forms = [][2]string{{"[", "$c.pop($k, None)"}}
	} else if n.bareConditions {
		forms = [][2]string{{"[", "delete($c, $k)"}}
	}
	whole := strings.Join(n.physical, "\n")
	for _, container := range at.shared {
		for _, form := range append(forms, [2]string{"[", "$c[$k] = $v"}) {
			for _, key := range at.locals {
				for _, value := range at.locals[:min(3, len(at.locals))] {
					if strings.Contains(whole, container+form[0]) && value != key {
						codes = append(codes, n.ended(strings.NewReplacer("$c", container, "$k", key, "$v", value).Replace(form[1])))
					}
				}
			}
		}
	}
	return distinct(codes)
}
