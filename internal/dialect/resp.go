package dialect

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

type respReader struct {
	// text is the output without its trailing line endings, which are not scored. whole has them.
	text, whole string
	at          int
	slips       []SlipKind // those of the reply being read
}

func (o *Output) readRESP(script [][]string, printed string) {
	r := respReader{text: strings.TrimRight(printed, "\r\n"), whole: printed}
	lines := 0
	for r.at < len(r.text) {
		start := r.at
		r.slips = r.slips[:0]
		reply, ok := r.reply(true)
		if r.at == len(r.text) {
			// Output that stops far too soon may stop in the middle of a reply.
			short := slices.Contains(r.slips, BulkLength) || slices.Contains(r.slips, InfoNewline)
			if len(o.Replies) > 0 && len(o.Replies) < len(script)-1 && (!ok || short) {
				break
			}
		}
		if at := len(o.Replies); ok && at < len(script) && isSimpleValue(script, at, reply) {
			reply.Kind, r.slips = engine.Bulk, append(r.slips, SimpleValue)
		} else if ok && at < len(script) && isBulkOK(script[at], reply) {
			reply.Kind, r.slips = engine.Status, append(r.slips, BulkOK)
		}
		for i := 0; ok && i < len(r.slips); i++ {
			o.slip(r.slips[i])
		}
		lines += strings.Count(strings.TrimSuffix(r.text[start:r.at], "\n"), "\n") + 1
		o.add(Reply{Reply: reply, Junk: !ok, endLine: lines})
	}
	o.dropJunk(len(script), func(Reply) bool { return true })
}

// isSimpleValue reports whether a GET is answered by a simple string that holds a value which its key was given.
func isSimpleValue(script [][]string, at int, reply engine.Reply) bool {
	if reply.Kind != engine.Status || script[at][0] != "GET" || len(script[at]) != 2 {
		return false
	}
	_, _, isNumber := wholeNumber(reply.Text) // as INCR leaves
	return isNumber || reply.Text != "OK" && slices.ContainsFunc(script[:at], func(args []string) bool {
		return len(args) > 2 && args[2] == reply.Text
	})
}

func isBulkOK(args []string, reply engine.Reply) bool {
	return reply.Kind == engine.Bulk && reply.Text == "OK" && args[0] == "SET" && !slices.Contains(args, "GET")
}

func (r *respReader) line() string {
	raw, _, ended := strings.Cut(r.text[r.at:], "\n")
	r.at += len(raw)
	line := strings.TrimRight(raw, "\r")
	if ended {
		r.at++
		if crs := len(raw) - len(line); crs == 0 {
			r.slips = append(r.slips, BareLF)
		} else if crs > 1 {
			r.slips = append(r.slips, DoubleCR)
		}
	}
	return line
}

// reply reads one reply. No command answers with an array inside an array.
func (r *respReader) reply(outermost bool) (engine.Reply, bool) {
	line := r.line()
	if line == "" {
		return engine.Reply{}, false
	}
	mark, rest := line[0], line[1:]
	n, exact, isNumber := wholeNumber(rest)
	switch {
	case line == "$-1":
		return engine.Reply{}, true
	case line == "*-1":
		return engine.Reply{Kind: engine.NilArray}, true
	case line != "+OK" && spellsOK(line):
		r.slips = append(r.slips, MisspeltWord)
		return engine.Reply{Kind: engine.Status, Text: "OK"}, true
	case mark == '+':
		return engine.Reply{Kind: engine.Status, Text: rest}, true
	case mark == '-' && rest != "" && rest[0] != '-' && !isNumber:
		return engine.Reply{Kind: engine.Error, Text: rest}, true
	case mark == ':' && isNumber:
		if !exact {
			r.slips = append(r.slips, MisspeltWord)
		}
		return engine.Reply{Kind: engine.Integer, Int: n}, true
	case mark == '$' && exact && n >= 0:
		return engine.Reply{Kind: engine.Bulk, Text: r.payload(n)}, true
	case mark == '*' && exact && n >= 0 && outermost:
		return r.array(n)
	case spellsNil(line):
		r.slips = append(r.slips, NilSpelling)
		return engine.Reply{}, true
	}
	return engine.Reply{}, false
}

func (r *respReader) array(n int64) (engine.Reply, bool) {
	array := engine.Reply{Kind: engine.Array}
	for range n {
		item, ok := r.reply(false)
		if !ok {
			return array, false
		}
		array.Items = append(array.Items, item)
	}
	return array, true
}

func (r *respReader) payload(length int64) string {
	rest := r.text[r.at:]
	if strings.HasPrefix(rest, "keys:") {
		return r.infoPayload(length)
	}
	if last := r.whole[r.at:]; length > int64(len(rest)) && length == int64(len(last)-2) && strings.HasSuffix(last, "\r\n") {
		r.at = len(r.text) // the last value may itself end in line breaks
		return last[:length]
	}
	if length <= int64(len(rest)) && strings.Contains(rest[:length], "\n") && strings.HasPrefix(rest[length:]+"\r\n", "\r\n") {
		// A value may hold line breaks, but then the next reply must start where it ends.
		if after := rest[min(int(length)+2, len(rest)):]; after == "" || strings.ContainsRune("+-:$*", rune(after[0])) {
			r.at += int(length)
			return rest[:length] + r.line()
		}
	}
	text := r.line()
	if int64(len(text)) != length {
		r.slips = append(r.slips, BulkLength)
	}
	return text
}

// infoPayload also reads the payload of a program that ends each field with a line break, as Redis does.
func (r *respReader) infoPayload(length int64) string {
	text, broken := r.line(), false
	if strings.HasPrefix(r.text[r.at:], "maxkeys:") {
		text, broken = strings.TrimSuffix(text, ",")+","+r.line(), true
	}
	extra := length - int64(len(text))
	if rest := strings.TrimLeft(r.text[r.at:], "\r"); extra > 0 && (strings.HasPrefix(rest, "\n") || rest == "" && extra == 2) {
		r.line()
		broken = true
	}
	if broken {
		r.slips = append(r.slips, InfoNewline)
	} else if extra != 0 {
		r.slips = append(r.slips, BulkLength)
	}
	return text
}
