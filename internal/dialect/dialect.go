// Package dialect is the edge between Mayfly and a program. It spells operations as commands, and it
// reads, compares and shows replies, as plain lines and as RESP. The grader, the audit and the
// playground all use it, so they cannot disagree about a reply.
package dialect

import (
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Dialect is one way to spell commands and replies.
type Dialect struct {
	// Name completes "replies in …".
	Name    string
	LineEnd string
	// Typed is set if a reply starts with a mark of its type and says where it ends. If not, every
	// reply is a line of text, and a listing is as many lines as it has items.
	Typed bool
	// Spelling makes the engine answer in this dialect.
	Spelling engine.Lesson

	// write is the command that stores a value.
	write string
	// ownForms holds the commands that it does not spell as the others do.
	ownForms map[op.Kind][]string
	split    func(o *Output, script [][]string, printed string)
	same     func(got Reply, want engine.Reply) bool
	// hallmarks start lines that the other dialect never prints.
	hallmarks []string
}

// The dialects.
var (
	Plain = &Dialect{
		Name: "plain lines", LineEnd: "\n", Spelling: engine.TTL, write: "PUT", split: (*Output).readLines, same: sameLine,
		hallmarks: []string{"OK", "<nil>", "ERR"},
	}
	RESP = &Dialect{
		Name: "RESP", LineEnd: "\r\n", Typed: true, Spelling: engine.LRU, write: "SET", split: (*Output).readRESP, same: sameRESP,
		hallmarks: []string{"+", "$", ":", "-ERR", "-WRONGTYPE"},
	}
	// Calls stands for the calls of a cache. Its table turns them into code, and their results into RESP.
	Calls = &Dialect{
		Name: "RESP", LineEnd: "\r\n", Typed: true, Spelling: engine.Cache, write: "SET", ownForms: callForms, split: (*Output).readRESP, same: sameRESP,
	}
)

// Spell returns the bytes of a reply.
func (d *Dialect) Spell(reply engine.Reply) string { return string(reply.Append(nil, d.Spelling)) }

// Shows reports whether some line of an output can only be in this dialect.
func (d *Dialect) Shows(printed string) bool {
	for line := range strings.Lines(printed) {
		for _, hallmark := range d.hallmarks {
			if strings.HasPrefix(strings.TrimLeft(line, "> \ufeff"), hallmark) {
				return true
			}
		}
	}
	return false
}

// RunsOn reports whether a command's reply takes any number of lines, with nothing to mark its end.
func (d *Dialect) RunsOn(args []string) bool { return !d.Typed && isList(args) }

func isList(args []string) bool { return args[0] == "LIST" }

// IsError reports whether some line of an output is an error.
func IsError(printed string) bool {
	return strings.HasPrefix(printed, "-ERR") || strings.Contains(printed, "\n-ERR")
}
