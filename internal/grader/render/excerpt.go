package render

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

const (
	maxScriptLines = 20
	// shortScriptLines is for a short report. Nearly every script is shrunk to so few.
	shortScriptLines = 12
	maxShownRunes    = 160
)

// Excerpt is the part of a finding's script that is worth showing, safe to print.
type Excerpt struct {
	Lines []Line
	// Expected and Got are empty if no reply is to blame.
	Expected, Got string
	// IsCode is set if the lines are a cache's calls.
	IsCode bool
}

// Line is one line of a script. One with no Number stands for lines that are left out.
type Line struct {
	Number int
	Text   string
	// Wrong is set on the line that got the first wrong reply.
	Wrong bool
	Notes []string
}

// ShownLines returns the numbers of the lines worth showing. Of a long script, those are the lines
// that lead to the wrong reply, and any that has a note or that the explanation cites.
func ShownLines(finding report.Finding) []int { return shownLines(finding, shortScriptLines) }

func shownLines(finding report.Finding, limit int) (numbers []int) {
	cited := map[int]bool{finding.Diverges: true, finding.ContrastLine: true}
	for _, match := range regexp.MustCompile(`(?i)\bline (\d+)`).FindAllStringSubmatch(finding.Why, -1) {
		number, _ := strconv.Atoi(match[1])
		cited[number] = true
	}
	count := strings.Count(strings.TrimSuffix(finding.Script, "\n"), "\n") + min(1, len(finding.Script))
	from, to := 1, limit
	if count > limit && finding.Line > 0 && finding.Line <= count {
		from, to = finding.Line-limit+1, finding.Line
	}
	for number := 1; number <= count; number++ {
		if from <= number && number <= to || cited[number] {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// ExcerptOf cuts a script down to its ShownLines.
func ExcerptOf(finding report.Finding, d *dialect.Dialect) Excerpt {
	return excerptOf(finding, d, shortScriptLines)
}

func excerptOf(finding report.Finding, d *dialect.Dialect, limit int) Excerpt {
	var lines []Line
	for text := range strings.Lines(cmp.Or(finding.Example, finding.Script)) {
		number := len(lines) + 1
		line := Line{Number: number, Text: Cut(OneLine(strings.TrimRight(text, "\r\n")), maxShownRunes), Wrong: number == finding.Line}
		if number == finding.Diverges && finding.Divergence != "" {
			line.Notes = append(line.Notes, OneLine(finding.Divergence))
		}
		if number == finding.ContrastLine {
			line.Notes = append(line.Notes, OneLine(finding.ContrastNote))
		}
		lines = append(lines, line)
	}
	e := Excerpt{IsCode: finding.Example != ""}
	last := 0
	for _, number := range shownLines(finding, limit) {
		if gap := number - last - 1; gap > 0 && last == 0 {
			e.Lines = append(e.Lines, Line{Text: "… " + Count(gap, "earlier line")})
		} else if gap > 0 {
			e.Lines = append(e.Lines, Line{Text: "… " + Count(gap, "more line")})
		}
		e.Lines, last = append(e.Lines, lines[number-1]), number
	}
	if last < len(lines) {
		e.Lines = append(e.Lines, Line{Text: "… " + Count(len(lines)-last, "more line")})
	}
	if e.IsCode {
		e.Expected, e.Got = Cut(OneLine(finding.Returns), maxShownRunes), Cut(OneLine(finding.Returned), maxShownRunes)
	} else if finding.Expected != finding.Got {
		e.Expected, e.Got = contrast(finding, d)
	}
	return e
}

// Values spells a finding's two replies as values, such as "2" and (nil). It reports false if their bytes are the point.
func Values(f report.Finding, d *dialect.Dialect) (expected, got string, ok bool) {
	expected, expectedOK := value(f.Expected, d)
	got, gotOK := value(f.Got, d)
	return expected, got, expectedOK && gotOK && f.Kind != report.KindFormat && (expected != got || f.Expected == f.Got)
}

func value(reply string, d *dialect.Dialect) (shown string, wellFormed bool) {
	if reply == "" || !d.Typed && strings.Count(reply, "\n") < 2 {
		return Reply(reply, d), true
	}
	shown = strings.Join(d.Values(reply, 4*len(reply)), ", ")
	if !d.Typed {
		return shown, !strings.ContainsAny(reply, " ,\r")
	}
	return shown, shown != dialect.Escape(reply) && shown != "" && shown == strings.TrimSpace(shown)
}

// contrast shows two replies so that their first difference can be seen.
func contrast(f report.Finding, d *dialect.Dialect) (string, string) {
	shown := [2]string{Reply(f.Expected, d), Reply(f.Got, d)}
	if expected, got, ok := Values(f, d); ok {
		shown = [2]string{expected, got}
	}
	if shown[0] == shown[1] {
		shown = [2]string{exact(f.Expected), exact(f.Got)}
	}
	same := 0
	for same < min(len(shown[0]), len(shown[1])) && shown[0][same] == shown[1][same] {
		same++
	}
	for i, text := range shown {
		if from := same - maxShownRunes/4; from > maxShownRunes/2 {
			for !utf8.RuneStart(text[from]) {
				from--
			}
			text = "…" + text[from:]
		}
		shown[i] = Cut(text, maxShownRunes)
	}
	return shown[0], shown[1]
}

// Label names what a finding is: its mistakes, or else its kind.
func Label(finding report.Finding) string {
	if len(finding.Candidates) > 0 {
		return strings.Join(finding.Candidates, " or ")
	}
	return string(finding.Kind)
}
