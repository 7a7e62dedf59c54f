// Package own reads a user's own workload: a list of keys, a table, a script, or the output of Redis's MONITOR.
// Nothing marks a text as one of those, so the package guesses, says what it guessed, and obeys any Choices.
package own

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mayfly-kv/mayfly/internal/script"
)

// MaxText is the size in bytes of the largest text.
const MaxText = 8 << 20

// MaxRequests is the length of the longest workload.
const MaxRequests = 1_000_000

// The formats.
const (
	List    = "keys"
	Table   = "table"
	Script  = "script"
	Monitor = "monitor"
)

// The words that each of the Choices may be.
var (
	Formats    = []string{List, Table, Script, Monitor}
	Separators = []string{"tab", "semicolon", "comma", "pipe", "space"}
	Headers    = []string{"yes", "no"}
)

// Choices overrule the guesses. An empty one is left to be guessed.
type Choices struct {
	Format string
	// The rest describe a table. Column is the name of the key's column, or its number from 1.
	Separator, Header, Column string
}

// Workload is a text that has been read.
type Workload struct {
	Format string
	// Description tells the user how the text was read, and what was left out.
	Description string
	// Keys holds the key of each request.
	Keys []string
	// Commands is set for the formats that have their own clock and deadlines.
	Commands []script.Command
}

// GuessError is a refusal that other Choices may cure.
type GuessError struct{ error }

// Read reads a text.
func Read(text string, choices Choices) (Workload, error) {
	text = strings.TrimPrefix(text, "\ufeff")
	format, err := formatOf(text, choices)
	if err != nil {
		return Workload{}, err
	}
	var workload Workload
	switch format {
	case List:
		workload = readList(text)
	case Table:
		workload, err = readTable(text, choices)
	case Script:
		workload, err = readScript(text)
	case Monitor:
		workload, err = readMonitor(text)
	}
	workload.Format = format
	switch {
	case err != nil:
		return workload, GuessError{err}
	case len(workload.Keys) == 0:
		return workload, fmt.Errorf("the workload names no key. %s", strings.TrimSuffix(workload.Description, "."))
	case len(workload.Keys) > MaxRequests:
		return workload, errors.New("the workload is over the limit of 1,000,000 requests")
	}
	return workload, nil
}

// Columns returns a label for each column, if Read takes the text for a table.
func Columns(text string, choices Choices) []string {
	text = strings.TrimPrefix(text, "\ufeff")
	if format, _ := formatOf(text, choices); format != Table {
		return nil
	}
	return layoutOf(text, choices).labels()
}

// ChoiceFor returns the Format to choose for a text, which is none if the guess is right.
func ChoiceFor(text, format string) string {
	if guess, _ := formatOf(text, Choices{}); guess == format {
		return ""
	}
	return format
}

func formatOf(text string, choices Choices) (string, error) {
	if err := choices.check(); err != nil {
		return "", err
	}
	if len(text) > MaxText {
		return "", errors.New("the workload is over the limit of 8 MiB")
	}
	format := choices.Format
	if format == "" {
		format = guessFormat(text, choices)
	}
	// A script may hold any bytes in its values.
	if strings.ContainsFunc(text, isBinary) && (format != Script || !looksLikeScript(text)) {
		return "", errors.New("this is a binary file, not text: unpack it if it is compressed, or save it as CSV in UTF-8")
	}
	if choices == (Choices{}) && looksLikeJSON(text) {
		return "", GuessError{errors.New("this is JSON, which the lab does not read: give a list of keys, or CSV")}
	}
	if choices.Format == "" && format == List {
		return format, checkNoTimes(text)
	}
	return format, nil
}

func guessFormat(text string, choices Choices) string {
	if choices.describeTable() {
		return Table
	}
	if looksLikeMonitor(text) {
		return Monitor
	}
	// A row such as "GET<tab>a" is also a command, so a header has the first say.
	layout := layoutOf(text, choices)
	switch {
	case layout.namesKey() && layout.separator != ' ':
		return Table
	case looksLikeScript(text):
		return Script
	case layout.looksLikeTable():
		return Table
	}
	return List
}

func (c Choices) describeTable() bool { return c.Separator != "" || c.Header != "" || c.Column != "" }

func (c Choices) check() error {
	for _, choice := range []struct {
		name, word string
		allowed    []string
	}{{"format", c.Format, Formats}, {"separator", c.Separator, Separators}, {"header", c.Header, Headers}} {
		if choice.word != "" && !slices.Contains(choice.allowed, choice.word) {
			return fmt.Errorf("unknown %s %.40q: choose %s", choice.name, choice.word, script.List(choice.allowed, "or"))
		}
	}
	if c.describeTable() && c.Format != "" && c.Format != Table {
		return errors.New("only a table has a column, a separator or a header")
	}
	return nil
}

// isBinary is true of the control characters that no text holds. A terminal's log may hold an escape.
func isBinary(r rune) bool { return r < ' ' && !unicode.IsSpace(r) && r != '\x1b' }

// looksLikeJSON is true of an object or an array, and of one on each line.
func looksLikeJSON(text string) bool {
	text = strings.TrimSpace(text)
	line, _, _ := strings.Cut(text, "\n")
	return strings.IndexAny(text, "{[") == 0 && (json.Valid([]byte(line)) || json.Valid([]byte(text)))
}

func readList(text string) Workload {
	workload := Workload{Description: "Read as a list of keys, split at spaces, commas, semicolons and line ends."}
	isSeparator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for line := range strings.Lines(withLineFeeds(text)) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			workload.Keys = append(workload.Keys, strings.FieldsFunc(line, isSeparator)...)
		}
	}
	if len(workload.Keys) > 0 {
		workload.Description += " It starts: " + excerpts(workload.Keys, 4) + "."
	}
	return workload
}

// withLineFeeds ends each line with LF. Excel for the Mac can end them with CR alone.
func withLineFeeds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func excerpts(words []string, most int) string {
	var shown []string
	for _, word := range words[:min(len(words), most)] {
		shown = append(shown, script.Excerpt(word))
	}
	return strings.Join(shown, ", ")
}

// tally counts the lines that were left out, or noted, for one reason.
type tally struct{ count, firstLine int }

func (o *tally) add(line int) {
	if o.count++; o.count == 1 {
		o.firstLine = line
	}
}

// sentence is empty, or starts with a space.
func (o tally) sentence(reason string) string {
	first := strconv.Itoa(o.firstLine)
	switch o.count {
	case 0:
		return ""
	case 1:
		return " Line " + first + " is left out: " + reason + "."
	}
	return " Line " + first + " and " + strconv.Itoa(o.count-1) + " more are left out: " + reason + "."
}
