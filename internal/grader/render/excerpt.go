package render

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

const (
	maxScriptLines = 20
	maxShownRunes  = 160
)

// Excerpt is the part of a finding's script that is worth showing, safe to print.
type Excerpt struct {
	Lines []Line
	// Expected and Got are empty if no reply is to blame.
	Expected, Got string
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
func ShownLines(finding report.Finding) (numbers []int) {
	cited := map[int]bool{finding.Diverges: true, finding.ContrastLine: true}
	for _, match := range regexp.MustCompile(`(?i)\bline (\d+)`).FindAllStringSubmatch(finding.Why, -1) {
		number, _ := strconv.Atoi(match[1])
		cited[number] = true
	}
	count := strings.Count(strings.TrimSuffix(finding.Script, "\n"), "\n") + min(1, len(finding.Script))
	from, to := 1, maxScriptLines
	if count > maxScriptLines && finding.Line > 0 && finding.Line <= count {
		from, to = finding.Line-maxScriptLines, finding.Line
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
	var lines []Line
	for text := range strings.Lines(finding.Script) {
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
	var e Excerpt
	last := 0
	for _, number := range ShownLines(finding) {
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
	if finding.Expected != finding.Got {
		e.Expected, e.Got = contrast(finding.Expected, finding.Got, d)
	}
	return e
}

// contrast shows two replies so that their first difference can be seen.
func contrast(expected, got string, d *dialect.Dialect) (string, string) {
	shown := [2]string{Reply(expected, d), Reply(got, d)}
	if shown[0] == shown[1] {
		shown = [2]string{exact(expected), exact(got)}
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
