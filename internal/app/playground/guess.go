package playground

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
)

// maxExplored is the longest script whose other legal replies are looked for. That takes a run for each reading.
const maxExplored = 200

// Outcome describes the script's last step, and judges a person's guess at its reply.
func (s *Session) Outcome(guess string) Outcome {
	last := len(s.commands)
	if last == 0 || s.problem != "" {
		return Outcome{Verdict: wrongGuess}
	}
	outcome := Outcome{Last: new(s.describe(last, fullBytes)), Sentence: s.correct.momentAt(last).sentence, Verdict: wrongGuess}
	reply, meant := s.correct.reply(last), meanings(guess, s.correct.commandName(last))
	isReply := func(meaning engine.Reply) bool { return s.lesson.Dialect.Spell(meaning) == reply }
	switch {
	case strings.TrimSpace(guess) == "":
	case s.spells(guess, reply) || slices.ContainsFunc(meant, isReply):
		outcome.Verdict = rightGuess
	case s.allowsLast(meant):
		outcome.Verdict = allowedGuess
	}
	return outcome
}

// spells reports whether a guess is a reply written out: as a value or as bytes, with or without quotes.
func (s *Session) spells(guess, reply string) bool {
	value, guessed := looseWords(readable(s.lesson, reply, fullBytes)), looseWords(guess)
	if slices.Equal(guessed, value) || slices.Equal(guessed, looseWords(dialect.Escape(reply))) {
		return true
	}
	isError := s.correct.steps[len(s.commands)-1].failed
	return isError && len(guessed) > 0 && (guessed[0] == value[0] || guessed[len(guessed)-1] == "error")
}

func looseWords(text string) []string {
	// Keyboards and word processors put a dash of their own for a minus sign.
	text = strings.Map(func(r rune) rune {
		if strings.ContainsRune("−‐‑‒–—﹣－", r) {
			return '-'
		}
		return r
	}, strings.ToLower(text))
	for _, filler := range []string{`\r`, `\n`, "(integer)"} {
		text = strings.ReplaceAll(text, filler, " ")
	}
	return words(strings.TrimRight(text, ".! "))
}

func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\n,\"'“”‘’`()<>", r) })
}

// meanings returns the replies that a guess may stand for.
func meanings(guess, command string) []engine.Reply {
	var items []engine.Reply
	for _, word := range words(guess) {
		items = append(items, engine.Reply{Kind: engine.Bulk, Text: word})
	}
	meant := []engine.Reply{{Kind: engine.Array, Items: items}, {Kind: engine.Bulk, Text: strings.Trim(guess, `"' `)}}
	loose := strings.Join(looseWords(guess), " ")
	switch strings.TrimPrefix(loose, "key ") {
	case "nil", "null", "undefined", "$-1", "no value", "no key", "no such key", "not found", "not there", "missing", "miss", "a miss",
		"does not exist", "doesn t exist", "gone", "dead", "expired", "evicted":
		return append(meant, engine.Reply{})
	case "none", "nothing", "empty":
		meant = append(meant, engine.Reply{}, engine.Reply{Kind: engine.Array})
	case "error", "wrongtype":
		return append(meant, engine.Reply{Kind: engine.Error, Text: "WRONGTYPE"})
	}
	if n, ok := quantity(strings.Join(looseWords(ungrouped(guess)), " "), command); ok {
		meant = append(meant, engine.Reply{Kind: engine.Integer, Int: n})
	}
	return append(meant, engine.Reply{Kind: engine.Status, Text: loose})
}

// ungrouped closes up a number whose thousands are set apart, as in "17,500 ms". It leaves a list such as "1,2" alone.
func ungrouped(guess string) string {
	start, end := strings.IndexAny(guess, "123456789"), strings.LastIndexAny(guess, "0123456789")+1
	if start < 0 || strings.ContainsAny(guess[:start], "0.") {
		return guess
	}
	number := guess[start:end]
	for _, separator := range []string{" ", "\u00a0", "\u2009", "\u202f", "'", "’"} {
		number = strings.ReplaceAll(number, separator, ",")
	}
	whole, _, _ := strings.Cut(number, ".")
	for i, group := range strings.Split(whole, ",") {
		if len(group) > 3 || i > 0 && len(group) < 3 {
			return guess
		}
	}
	return guess[:start] + strings.ReplaceAll(whole, ",", "") + number[len(whole):] + guess[end:]
}

// quantity reads a number that may come with its unit, as in "18 s" or "two keys", in the unit of a command's reply.
func quantity(text, command string) (int64, bool) {
	text = strings.TrimSuffix(strings.TrimPrefix(text, ":"), " left")
	for _, minus := range []string{"minus ", "negative ", "- "} {
		if rest, isNegative := strings.CutPrefix(text, minus); isNegative {
			n, ok := quantity(rest, command)
			return -n, ok && n > 0
		}
	}
	unit := strings.TrimLeft(text, "+-0123456789.")
	digits := strings.TrimSuffix(text, unit)
	if digits == "" {
		digits, unit, _ = strings.Cut(text, " ")
	}
	n, ok := thousandths(digits)
	if i := slices.Index([]string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}, digits); i >= 0 {
		n, ok = int64(i)*1000, true
	}
	inMillis := command == "PTTL" || command == "PEXPIRETIME"
	isTime := inMillis || command == "TTL" || command == "EXPIRETIME" || command == "OBJECT"
	perReply := int64(1000)
	switch strings.TrimSpace(unit) {
	case "":
	case "s", "sec", "secs", "second", "seconds":
		if ok = ok && isTime; inMillis {
			perReply = 1
		}
	case "ms", "millisecond", "milliseconds":
		if ok = ok && isTime; !inMillis {
			perReply = 1000 * 1000
		}
	case "key", "keys", "item", "items":
		ok = ok && !isTime
	default:
		ok = false
	}
	if text == "none" && !isTime && command != "GET" {
		return 0, true
	}
	return n / perReply, ok && n%perReply == 0
}

// thousandths reads a decimal number exactly. strconv.ParseFloat would add its tables to the page's first download.
func thousandths(number string) (int64, bool) {
	whole, fraction, _ := strings.Cut(number, ".")
	n, err := strconv.ParseInt(whole+(fraction + "000")[:3], 10, 64)
	return n, err == nil && len(fraction) <= 3 && strings.Trim(number, "+-.") != ""
}

// allowsLast reports whether the grader accepts one of some replies to the last command.
func (s *Session) allowsLast(replies []engine.Reply) bool {
	script := s.lesson.Dialect.Of(s.commands)
	// The lessons say nothing of Redis's policies, so the grader would take any of them for its own.
	if len(script) > maxExplored || s.lesson.Uses(script)["CONFIG"] {
		return false
	}
	// The replies before the last may depend on the same choice, so each reading gives its own.
	tried := map[string]bool{}
	for _, model := range append(s.correct.model.Rereadings(s.lesson), catalog.Model{Readings: s.readings}) {
		earlier := newRun(s.lesson, s.commands[:len(script)-1], model)
		output := string(earlier.output)
		if earlier.problem != "" || tried[output] {
			continue
		}
		tried[output] = true
		for _, reply := range replies {
			transcript := judge.Read(s.lesson, script, output+s.lesson.Dialect.Spell(reply), false)
			transcript.Drift = 0
			if verdict := transcript.Judge(judge.Every(s.lesson)); verdict.Mismatch == nil && !verdict.Inconclusive && !transcript.Outcomes(model)[len(script)-1].Slipped {
				return true
			}
		}
	}
	return false
}
