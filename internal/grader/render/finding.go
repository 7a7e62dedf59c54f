package render

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// FindingText is the plain text of one of a report's findings. Unless the style is verbose, it leaves room for a head.
func FindingText(r *report.Report, finding report.Finding, style Style) string {
	return findingText(r, finding, style, "")
}

func findingText(r *report.Report, finding report.Finding, style Style, tag string) string {
	return fitted(r, style, ShortLines-2, func(p *page) { p.finding(finding, tag) })
}

func (p *page) finding(f report.Finding, tag string) {
	heading, indent := OneLine(f.Message), ""
	if tag != "" {
		tag, indent = tag+"  ", "      "
	}
	if utf8.RuneCountInString(heading) > 94 {
		heading = strings.TrimSpace(Wrap(heading, indent))
	}
	fmt.Fprintf(p, "%s%s\n", tag, p.paint(bold, heading))
	p.gap()

	shown := p.partsOf(f)
	p.script(excerptOf(f, p.dialect, shown.scriptLines))
	p.gap()
	for _, line := range shown.log {
		fmt.Fprintf(p, "    %s %s\n", p.paint(faint, "|"), Cut(line, 2*maxShownRunes))
	}
	p.gap()
	p.WriteString(Wrap(shown.prose, ""))
	p.gap()
	p.places(shown.places)
	p.gap()
	if f.Replay != "" && p.cut < cutReplay {
		p.WriteString("Replay it, with your server running:\n  " + OneLine(f.Replay) + "\n")
		p.wrapped += len(f.Replay) / 80
	}
	if about := about(f); about != "" && p.Verbose {
		p.WriteString(p.paint(faint, strings.TrimSuffix(Wrap(about, ""), "\n")) + "\n")
	}
	if p.Links && f.Link != "" {
		fmt.Fprintf(p, "Step through it: %s\n", OneLine(f.Link))
	}
}

// parts is as much of a finding as a page has room for.
type parts struct {
	scriptLines int
	log         []string
	prose       string
	places      []report.Place
}

func (p *page) partsOf(f report.Finding) parts {
	if p.Verbose {
		seen := strings.Join(append(slices.Clip(f.Conditions), f.Why), " ")
		whole := parts{scriptLines: maxScriptLines, prose: strings.TrimSpace(seen + "\n\n" + strings.TrimSpace(f.Rule+"\n"+f.Hint)), places: f.Code}
		if detail := strings.Trim(Inert(f.Detail), "\n"); detail != "" {
			whole.log = strings.Split(detail, "\n")
		}
		return whole
	}
	short := parts{shortScriptLines, shortLog(f, logLines), strings.Join(prose(f, p.cut), "\n"), f.Code[:min(1, len(f.Code))]}
	if p.cut >= cutLongLog {
		short.log = shortLog(f, logLines/3)
	}
	if p.cut >= cutScript {
		short.scriptLines = 2
	}
	return short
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
	column, widest := 0, 30
	if e.IsCode {
		widest = 36
	}
	for _, line := range e.Lines {
		if line.Number > 0 {
			column = max(column, min(utf8.RuneCountInString(line.Text), widest))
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
}

// replies sets the two replies side by side if there is room, or else one above the other.
func (p *page) replies(e Excerpt, room int) []string {
	expected, got := p.paint(green, e.Expected), p.paint(red, e.Got)
	switch {
	case e.Expected == "":
		return []string{p.paint(red, "it goes wrong here")}
	case e.IsCode:
		return []string{"expected " + expected + ", got " + got}
	case utf8.RuneCountInString("expected , your program printed "+e.Expected+e.Got) <= room:
		return []string{"expected " + expected + ", your program printed " + got}
	}
	return []string{"expected              " + expected, "your program printed  " + got}
}
