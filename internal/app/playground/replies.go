package playground

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// How much of a text is shown: as a name, in a table's cell or beside a line, and in full.
const (
	nameBytes = 40
	cellBytes = 120
	fullBytes = 2000
)

// shown spells a user's word as a script would, cut to about that many bytes.
func shown(word string, limit int) string {
	word, more := cut(word, limit)
	return script.Quote(word) + more
}

func cut(text string, limit int) (start, more string) {
	if len(text) <= limit {
		return text, ""
	}
	end := limit
	for end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end], "…"
}

// spell gives a reply's two forms. They come from its bytes, so that a program's replies get them too.
func (s *Session) spell(step int, reply string, limit int) Reply {
	wire, more := cut(reply, limit)
	text := readable(s.lesson, reply, limit)
	if len(s.code) > 0 {
		text = cmp.Or(s.code[s.correct.commandName(step)+" "+reply], text)
	}
	value, moreValue := cut(text, limit)
	return Reply{Wire: dialect.Escape(wire) + more, Value: value + moreValue}
}

// readable has a line for each item of the reply, and stops soon after limit bytes.
func readable(l *lesson.Lesson, reply string, limit int) string {
	return strings.Join(l.Dialect.Values(reply, limit), "\n")
}
