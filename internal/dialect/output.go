package dialect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

// Reply is one reply in RESP, or one plain line, whose Kind is always Bulk.
type Reply struct {
	engine.Reply
	// Junk marks text that is no reply of any kind.
	Junk bool
	// Slipped is set if the reply was repaired, or has stray text beside it.
	Slipped bool
	// endLine counts the lines of the output, up to and with this reply's.
	endLine int
}

// SlipKind is a way to misspell a reply.
type SlipKind int

// The slips of format.
const (
	BareLF       SlipKind = iota // LF where RESP needs CRLF
	DoubleCR                     // \r\r\n, from Windows text mode
	BulkLength                   // a length that is not the payload's
	InfoNewline                  // a line break inside the payload of INFO memory
	Prompt                       // the same text before every reply
	StrayLine                    // a line that is no reply
	NilSpelling                  // nil, None or null
	MisspeltWord                 // ok for OK, 5.0 for 5, stray spaces
	SimpleValue                  // a value as a simple string
	BulkOK                       // OK as a bulk string
)

// Slip is one misspelling.
type Slip struct {
	Kind SlipKind
	// At is the index of the reply that has the slip, or that follows it.
	At int
}

// Output is all that a program printed for a script. Slips of format are repaired, and recorded, so
// that the logic behind them can still be judged.
type Output struct {
	Replies []Reply
	// Slips holds the first slip of each kind.
	Slips []Slip
	// CRLF is set if plain lines ended as they do on Windows, which is no slip.
	CRLF bool

	lines    []string // as they were printed
	slipping bool     // the reply being read has a slip
}

// Read splits a program's output. If the program was cut short, half of a last reply is dropped.
func (d *Dialect) Read(script [][]string, printed string, cutShort bool) Output {
	out := Output{lines: slices.Collect(strings.Lines(printed))}
	if cutShort && strings.Count(printed, "\n") < len(script)-countLists(script)-1 {
		printed = printed[:strings.LastIndexByte(printed, '\n')+1]
	}
	d.split(&out, script, out.dropPrompt(printed, len(script)))
	return out
}

// Printed returns the unrepaired bytes of the replies from one index up to another, with any stray
// text before them. An end past the last reply takes all that is left.
func (o *Output) Printed(from, to int) string {
	lineAt := func(reply int) int {
		switch {
		case reply == 0:
			return 0
		case reply > len(o.Replies):
			return len(o.lines)
		}
		return min(o.Replies[reply-1].endLine, len(o.lines))
	}
	return strings.Join(o.lines[lineAt(from):lineAt(to)], "")
}

func (o *Output) add(reply Reply) {
	reply.Slipped, o.slipping = o.slipping, false
	o.Replies = append(o.Replies, reply)
}

func (o *Output) slip(kind SlipKind) {
	o.slipping = true
	if !slices.ContainsFunc(o.Slips, func(s Slip) bool { return s.Kind == kind }) {
		o.Slips = append(o.Slips, Slip{kind, len(o.Replies)})
	}
}

// dropPrompt removes text such as "> " that stands before the reply to every command.
func (o *Output) dropPrompt(printed string, commands int) string {
	if rest, marked := strings.CutPrefix(printed, "\ufeff"); marked {
		o.slip(StrayLine)
		printed = rest
	}
	for line := range strings.Lines(printed) {
		prompt, _, found := strings.Cut(line, "OK")
		if !found {
			continue
		}
		prompt = strings.TrimSuffix(prompt, "+")
		if !strings.ContainsAny(prompt, ">:$?#") || !strings.HasSuffix(prompt, " ") && !strings.HasSuffix(prompt, ">") ||
			strings.Count(printed, prompt) < commands {
			break
		}
		o.slip(Prompt)
		return strings.ReplaceAll(printed, prompt, "")
	}
	return printed
}

// dropJunk removes the junk, as stray lines, if there are enough replies without it.
// If there are not, the junk stands in the place of replies, and is judged as such.
func (o *Output) dropJunk(needed int, counts func(Reply) bool) {
	first := slices.IndexFunc(o.Replies, isJunk)
	if first < 0 {
		return
	}
	for _, reply := range o.Replies {
		if !reply.Junk && counts(reply) {
			needed--
		}
	}
	if needed > 0 {
		return
	}
	for i, slip := range o.Slips {
		o.Slips[i].At = len(slices.DeleteFunc(slices.Clone(o.Replies[:slip.At]), isJunk))
	}
	o.Slips = slices.DeleteFunc(o.Slips, func(s Slip) bool { return s.Kind == StrayLine })
	o.Slips = append(o.Slips, Slip{StrayLine, first})
	for i := 1; i < len(o.Replies); i++ {
		o.Replies[i].Slipped = o.Replies[i].Slipped || o.Replies[i-1].Junk
	}
	o.Replies = slices.DeleteFunc(o.Replies, isJunk)
}

func isJunk(reply Reply) bool { return reply.Junk }

func spellsNil(text string) bool {
	return slices.Contains([]string{"nil", "none", "null", "undefined", "$-1", "_"}, strings.ToLower(strings.Trim(text, "<>() ")))
}

func spellsOK(text string) bool { return strings.EqualFold(strings.Trim(text, "+ "), "OK") }

// wholeNumber reads 5, and the misspelt 5.0 and " 5", as "5".
func wholeNumber(text string) (n int64, exact, ok bool) {
	digits, zeros, _ := strings.Cut(strings.TrimSpace(text), ".")
	n, err := strconv.ParseInt(digits, 10, 64)
	if err != nil || strings.Trim(zeros, "0") != "" {
		return 0, false, false
	}
	return n, strconv.FormatInt(n, 10) == text, true
}
