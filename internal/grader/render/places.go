package render

import (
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

// places words each place as where to look, since none is known to be the fault.
func (p *page) places(places []report.Place) {
	for i, place := range places {
		lead := "Or at  "
		if i == 0 {
			lead = "Look at"
		}
		if p.cut >= cutSource {
			place.Excerpt = nil
		}
		fmt.Fprintf(p, "%s %s%s\n", lead, p.paint(bold, p.link(place)), aboutPlace(place))
		for j, text := range unindented(place.Excerpt) {
			fmt.Fprintln(p, strings.TrimRight(p.paint(faint, fmt.Sprintf("%9d |", place.Line+j))+" "+Cut(OneLine(text), maxShownRunes), " "))
		}
	}
}

// otherPlaces names places in one line, without their source.
func (p *page) otherPlaces(places []report.Place) {
	var links []string
	for _, place := range places {
		links = append(links, p.link(place))
	}
	if links != nil {
		line := "Or at   " + strings.Join(links, ", ")
		p.WriteString(line + "\n")
		p.wrapped += len(line) / 80
	}
}

func (p *page) link(place report.Place) string {
	return OneLine(fmt.Sprintf("%s:%d", filepath.Join(p.Folder, place.File), place.Line))
}

func aboutPlace(place report.Place) string {
	var parts []string
	if len(place.Excerpt) == 0 && place.End > place.Line {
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
