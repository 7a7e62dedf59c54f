package mend

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Edit replaces some whole lines of a file. The zero Edit changes nothing.
type Edit struct {
	File string
	// Lines take the place of those from the number From up to the number To, which is kept.
	From, To int
	Lines    []string
	// Line is where the fault is, if the edit mends it. If Adds is set, the edit only adds something before that line.
	Line int
	Adds bool
	// drops is set if it only takes code out of use.
	drops bool
}

// Apply returns the text of the edit's file, or of a copy whose lines have the same numbers, with the edit made.
func (e Edit) Apply(text string) string {
	if e.From == 0 {
		return text
	}
	lines := strings.Split(text, "\n")
	return strings.Join(slices.Concat(lines[:e.From-1], e.Lines, lines[e.To-1:]), "\n")
}

// Diff returns the edit as patch -p0 takes it.
func (e Edit) Diff(text string) string {
	name := e.File
	if strings.Contains(name, " ") {
		name += "\t" // or else patch would end the name at the space
	}
	_, unified, _ := strings.Cut(string(diff.Diff(name, []byte(text), name, []byte(e.Apply(text)))), "\n")
	return unified
}

// FuelCall is what Fuelled puts in each loop. A host defines it to crash the run once it has been called more often
// than Fuel allows. Many edits make a loop endless, and a count is quicker and steadier than a clock.
const FuelCall = "mayflyFuel()"

// Fuel returns how many turns of all its loops a program may take for an input.
func Fuel(input string) int { return 20_000 + 1000*strings.Count(input, "\n") }

// Fuelled returns a source whose loops make the FuelCall at each turn. Its lines keep their numbers.
func Fuelled(file, text string) string {
	s := outline(file, text)
	for _, l := range s.lines {
		from, to, tests := s.condition(l)
		switch {
		case !l.tokens[0].is("for", "while", "do"):
		case !s.indents && s.opens(l):
			s.rewrite(l, l.text+FuelCall+";")
		case tests && s.indents:
			s.rewrite(l, l.with(from, to, FuelCall+" and ("+l.span(from, to)+")"))
		case tests:
			s.rewrite(l, l.with(from, to, FuelCall+", "+l.span(from, to)))
		}
	}
	return strings.Join(s.physical, "\n")
}

// Fuelled returns the edit as it is made to a Fuelled source.
func (e Edit) Fuelled() Edit {
	if len(e.Lines) > 0 {
		e.Lines = strings.Split(Fuelled(e.File, strings.Join(e.Lines, "\n")), "\n")
	}
	return e
}

// rewrite changes a line's text to another of as many lines.
func (s *source) rewrite(l line, text string) { copy(s.physical[l.first-1:], s.replacing(l, text)) }

// replacing returns the physical lines of a line, with another text.
func (s *source) replacing(l line, text string) []string {
	return strings.Split(strings.Replace(strings.Join(s.physical[l.first-1:l.last], "\n"), l.text, text, 1), "\n")
}

// change is the edit that gives a line another text.
func (s *source) change(l line, text string) Edit {
	same := 0
	for same < min(len(text), len(l.text)) && text[same] == l.text[same] {
		same++
	}
	return Edit{File: s.file, From: l.first, To: l.last + 1, Lines: s.replacing(l, text), Line: l.first + strings.Count(text[:same], "\n")}
}

// code returns the statement that a line starts, without that line's indent.
func (s *source) code(i int) string {
	var lines []string
	for _, l := range s.lines[i : s.lines[i].end+1] {
		lines = append(lines, strings.TrimPrefix(l.indent, s.lines[i].indent)+strings.ReplaceAll(l.text, "\n"+s.lines[i].indent, "\n"))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n"), "\r", "")
}

// laidOut returns the physical lines of some code, which end as the file's others do.
func (s *source) laidOut(code, indent string) (lines []string) {
	for text := range strings.SplitSeq(code, "\n") {
		lines = append(lines, indent+text+s.physical[0][len(strings.TrimSuffix(s.physical[0], "\r")):])
	}
	return lines
}

// step returns the file's unit of indentation.
func (s *source) step() string {
	for _, l := range s.lines {
		if l.indent != "" {
			return l.indent
		}
	}
	return "    "
}
