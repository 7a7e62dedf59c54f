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
		link := OneLine(fmt.Sprintf("%s:%d", filepath.Join(p.Folder, place.File), place.Line))
		if p.cut >= cutSource {
			place.Excerpt = nil
		}
		fmt.Fprintf(p, "%s %s%s\n", lead, p.paint(bold, link), aboutPlace(place))
		for j, text := range unindented(place.Excerpt) {
			fmt.Fprintln(p, strings.TrimRight(p.paint(faint, fmt.Sprintf("%9d |", place.Line+j))+" "+Cut(OneLine(text), maxShownRunes), " "))
		}
	}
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
