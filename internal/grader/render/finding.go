package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// FindingText is the plain text of one of a report's findings.
func FindingText(r *report.Report, finding report.Finding, style Style) string {
	p := &page{Style: style, dialect: DialectOf(r)}
	p.finding(finding, "FAIL")
	return p.String()
}

// WarningsText is the plain text of a report's warnings.
func WarningsText(r *report.Report) string {
	p := &page{dialect: DialectOf(r)}
	p.warnings(r)
	return p.String()
}

func (p *page) finding(f report.Finding, tag string) {
	heading := OneLine(f.Message)
	if utf8.RuneCountInString(heading) > 94 {
		heading = strings.TrimSpace(Wrap(heading, "      "))
	}
	fmt.Fprintf(p, "%s  %s\n\n", tag, p.paint(bold, heading))

	p.script(ExcerptOf(f, p.dialect))
	if detail := strings.Trim(Inert(f.Detail), "\n"); detail != "" {
		for line := range strings.SplitSeq(detail, "\n") {
			fmt.Fprintf(p, "    %s %s\n", p.paint(faint, "|"), Cut(line, 2*maxShownRunes))
		}
		p.WriteString("\n")
	}
	p.WriteString(Wrap(strings.Join(Paragraphs(f), "\n\n"), ""))
	if len(f.Code) > 0 {
		p.WriteString("\n")
		p.places(f.Code)
	}
	if f.Replay != "" {
		p.WriteString("Replay it, with your server running:\n  " + OneLine(f.Replay) + "\n")
	}
	if about := about(f); about != "" {
		p.WriteString(p.paint(faint, strings.TrimSuffix(Wrap(about, ""), "\n")) + "\n")
	}
}

// Paragraphs returns the prose of a finding: when it goes wrong and why that is wrong, then the rule and where to look.
func Paragraphs(f report.Finding) []string {
	seen := strings.TrimSpace(strings.Join(append(slices.Clip(f.Conditions), f.Why), " "))
	return slices.DeleteFunc([]string{seen, strings.TrimSpace(f.Rule + "\n" + f.Hint)}, func(text string) bool { return text == "" })
}

func about(f report.Finding) string {
	var parts []string
	if len(f.Candidates) > 0 {
		parts = append(parts, "Mistake: "+Label(f)+".")
	}
	if len(f.Checks) > 2 {
		parts = append(parts, "It fails "+f.Checks[0]+" and "+Count(len(f.Checks)-1, "more check")+".")
	} else if len(f.Checks) > 0 {
		parts = append(parts, "It fails "+strings.Join(f.Checks, " and ")+".")
	}
	return strings.Join(parts, " ")
}

// script numbers the lines, and sets each note beside its line where it fits.
func (p *page) script(e Excerpt) {
	const width = 100
	column := 0
	for _, line := range e.Lines {
		if line.Number > 0 {
			column = max(column, min(utf8.RuneCountInString(line.Text), 30))
		}
	}
	indent := strings.Repeat(" ", column+8)
	for _, line := range e.Lines {
		number, text := "", p.paint(faint, line.Text)
		if line.Number > 0 {
			number, text = strconv.Itoa(line.Number), line.Text
		}
		var notes []string
		if line.Wrong {
			text, notes = p.paint(bold, text), p.replies(e, width-len(indent))
		}
		notes = append(notes, line.Notes...)
		fmt.Fprintf(p, "%s  %s", p.paint(faint, fmt.Sprintf("%3s", number)), text)
		if pad := column - utf8.RuneCountInString(line.Text); len(notes) > 0 && pad >= 0 {
			p.WriteString(strings.Repeat(" ", pad+3) + notes[0])
			notes = notes[1:]
		}
		p.WriteString("\n")
		for _, note := range notes {
			p.WriteString(indent + note + "\n")
		}
	}
	if e.Expected != "" && !slices.ContainsFunc(e.Lines, func(line Line) bool { return line.Wrong }) {
		for _, note := range p.replies(e, 0) {
			p.WriteString("     " + note + "\n")
		}
	}
	if len(e.Lines) > 0 || e.Expected != "" {
		p.WriteString("\n")
	}
}

// replies sets the two replies side by side if there is room, or else one above the other.
func (p *page) replies(e Excerpt, room int) []string {
	expected, got := p.paint(green, e.Expected), p.paint(red, e.Got)
	switch {
	case e.Expected == "":
		return []string{p.paint(red, "it goes wrong here")}
	case utf8.RuneCountInString("expected , your program printed "+e.Expected+e.Got) <= room:
		return []string{"expected " + expected + ", your program printed " + got}
	}
	return []string{"expected              " + expected, "your program printed  " + got}
}
