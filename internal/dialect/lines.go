package dialect

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

// vocabulary tells the lines that could be replies to a script from those that could not.
type vocabulary struct {
	script    [][]string
	words     map[string]bool
	reference map[string]bool
}

func newVocabulary(script [][]string) *vocabulary {
	v := &vocabulary{script: script, words: map[string]bool{"OK": true, "<nil>": true, "": true}}
	for _, args := range script {
		for _, word := range args[1:] {
			v.words[word] = true
		}
	}
	return v
}

func (v *vocabulary) has(line string) bool {
	if v.words[line] {
		return true
	}
	// A key with the wrong value, or in the wrong case, is a wrong line of LIST and not a stray one.
	if key, value, listed := strings.Cut(line, "="); listed && (v.words[value] || !strings.Contains(value, " ")) &&
		(v.words[key] || v.words[strings.ToLower(key)] || v.words[strings.ToUpper(key)]) {
		return true
	}
	if _, exact, _ := wholeNumber(line); exact {
		return true
	}
	// An instructor's script may use commands with other replies, such as PING.
	if v.reference == nil {
		v.reference = map[string]bool{}
		reference := engine.New(engine.Options{Bounded: true})
		for _, args := range v.script {
			for line := range strings.Lines(string(reference.Do(args...).Append(nil, engine.TTL))) {
				v.reference[strings.TrimSuffix(line, "\n")] = true
			}
		}
	}
	return v.reference[line] || strings.HasPrefix(line, "ERR") || strings.HasPrefix(line, "WRONGTYPE")
}

// respell returns the reply that a line was meant to be.
func (v *vocabulary) respell(line string) (string, SlipKind, bool) {
	if _, _, number := wholeNumber(line); number {
		digits, _, _ := strings.Cut(strings.TrimSpace(line), ".")
		return digits, MisspeltWord, v.has(digits)
	}
	switch trimmed := strings.TrimSpace(line); {
	case v.has(trimmed):
		return trimmed, MisspeltWord, true
	case spellsNil(line):
		return "<nil>", NilSpelling, true
	case spellsOK(line):
		return "OK", MisspeltWord, true
	}
	parts := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t=:,", r) })
	if len(parts) == 2 && v.words[parts[0]] && v.words[parts[1]] {
		return parts[0] + "=" + parts[1], MisspeltWord, true
	}
	return line, 0, false
}

func (o *Output) readLines(script [][]string, printed string) {
	printed = strings.TrimRight(printed, "\r\n")
	known := newVocabulary(script)
	lists := countLists(script)
	blanksAreStray := strings.Count(strings.ReplaceAll(printed, "\r", ""), "\n\n") > lists
	for raw := range strings.Lines(printed) {
		line := strings.TrimRight(raw, "\r\n")
		if strings.HasSuffix(raw, "\r\r\n") {
			o.slip(DoubleCR)
		}
		o.CRLF = o.CRLF || strings.HasSuffix(raw, "\r\n")
		junk := line == "" && blanksAreStray
		if !known.has(line) {
			meant, kind, repaired := known.respell(line)
			junk = !repaired
			if repaired {
				o.slip(kind)
				line = meant
			}
		}
		o.add(Reply{Reply: engine.Reply{Kind: engine.Bulk, Text: line}, Junk: junk, endLine: len(o.Replies) + 1})
	}
	o.markSurplus(script)
	o.dropJunk(len(script)-lists, func(reply Reply) bool { return !reply.Listed() })
}

// countLists counts the commands that may print no line at all.
func countLists(script [][]string) int {
	return len(slices.DeleteFunc(slices.Clone(script), func(args []string) bool { return !isList(args) }))
}

// Listed reports whether a plain line looks like a part of LIST's reply.
func (r Reply) Listed() bool { return r.Text == "" || strings.Contains(r.Text, "=") }

// ListingEnd returns the index after the lines that seem to be a listing which starts at an index.
func (o *Output) ListingEnd(start int) int {
	end := start
	for end < len(o.Replies) && (o.Replies[end].Listed() || o.Replies[end].Junk || firstWord(o.Replies[end].Text) == "ERR") {
		end++
	}
	return end
}

// markSurplus takes a bare key or number for junk if there are more lines than replies. Which ones
// are too many, only the reference store's replies can tell.
func (o *Output) markSurplus(script [][]string) {
	var lines []*Reply
	listed := false
	for i, reply := range o.Replies {
		if listed = listed || reply.Listed() && reply.Text != ""; !reply.Junk && !reply.Listed() {
			lines = append(lines, &o.Replies[i])
		}
	}
	if len(lines) <= len(script)-countLists(script) {
		return
	}
	var wanted []string
	reference := engine.New(engine.Options{Bounded: true})
	for _, args := range script {
		for line := range strings.Lines(string(reference.Do(args...).Append(nil, engine.TTL))) {
			if isList(args) && !listed {
				return // the lines too many are those of a LIST that is spelled otherwise
			} else if !strings.Contains(line, "=") && line != "\n" {
				wanted = append(wanted, strings.TrimSuffix(line, "\n"))
			}
		}
	}
	for ; len(lines) > len(wanted); wanted, lines = wanted[1:], lines[1:] {
		stray := strayBefore(lines, wanted)
		for _, line := range lines[:stray] {
			line.Junk = true
		}
		if lines = lines[stray:]; len(wanted) == 0 {
			return
		}
	}
}

// strayBefore counts the lines that stand before the first of the wanted replies, or before the wrong one in its place.
func strayBefore(lines []*Reply, wanted []string) int {
	const mostInARow = 4
	surplus := len(lines) - len(wanted)
	if len(wanted) == 0 {
		return surplus
	}
	for ahead := range min(len(wanted), 2) {
		for stray := range min(surplus, mostInARow) + 1 {
			if lines[stray+ahead].Text == wanted[ahead] {
				return stray
			}
		}
	}
	return 0
}
