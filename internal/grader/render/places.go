package render

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// PlacesText says where to look in the source, for a page that names files from the program's own folder.
func PlacesText(places []report.Place) string {
	p := &page{}
	p.places(places)
	return strings.TrimRight(p.String(), "\n")
}

// places words a place as a guess, unless it is proven.
func (p *page) places(places []report.Place) {
	for i, place := range places {
		lead := "Or at"
		if place.Proven {
			lead = "Proven at"
		} else if i == 0 {
			lead = "Best guess:"
		}
		if p.cut >= cutSource {
			place.Excerpt = nil
		}
		fmt.Fprintf(p, "%s %s%s\n", lead, p.paint(bold, p.link(place)), aboutPlace(place))
		p.excerpt(place)
	}
}

// excerpt sets a proof beside its line, or where a line is lacking.
func (p *page) excerpt(place report.Place) {
	proof := func() { fmt.Fprintln(p, p.paint(faint, "          |")+" "+p.paint(green, "^ "+OneLine(place.Proof))) }
	if place.Adds {
		proof = func() { fmt.Fprintln(p, p.paint(green, "        + | "+OneLine(place.Proof))) }
	}
	after := place.At
	if place.Adds {
		after--
	}
	if place.Proven && (after < place.Line || len(place.Excerpt) == 0) {
		proof()
	}
	for i, text := range unindented(place.Excerpt) {
		fmt.Fprintln(p, strings.TrimRight(p.paint(faint, fmt.Sprintf("%9d |", place.Line+i))+" "+Cut(OneLine(text), maxShownRunes), " "))
		if place.Proven && place.Line+i == min(after, place.End) {
			proof()
		}
	}
}

// fixes ends a report with the edits that were asked for, so that it can be piped to patch.
func fixes(r *report.Report) (text string) {
	for _, finding := range r.Findings {
		if finding.Fix != "" {
			text += "\n" + Inert(strings.ReplaceAll(finding.Fix, "\r\n", "\n"))
		}
	}
	return text
}

func (p *page) link(place report.Place) string {
	return OneLine(fmt.Sprintf("%s:%d", filepath.Join(p.Folder, place.File), cmp.Or(place.At, place.Line)))
}

func aboutPlace(place report.Place) string {
	var parts []string
	if len(place.Excerpt) == 0 && place.End > place.Line && !place.Proven {
		parts = append(parts, fmt.Sprintf("to line %d", place.End))
	}
	if place.Function != "" {
		parts = append(parts, "in "+Cut(OneLine(place.Function), maxShownRunes))
	}
	if place.RunBy > 0 {
		parts = append(parts, fmt.Sprintf("run by line %d", place.RunBy))
	}
	if parts == nil {
		return ""
	}
	return "  " + strings.Join(parts, ", ")
}

// unindented drops the indentation that some lines share, and spells tabs as spaces.
func unindented(source []string) []string {
	lines, shared := make([]string, len(source)), -1
	for i, line := range source {
		lines[i] = strings.TrimRight(strings.ReplaceAll(line, "\t", "    "), " ")
		if indent := len(lines[i]) - len(strings.TrimLeft(lines[i], " ")); lines[i] != "" && (shared < 0 || indent < shared) {
			shared = indent
		}
	}
	for i, line := range lines {
		if line != "" {
			lines[i] = line[shared:]
		}
	}
	return lines
}
