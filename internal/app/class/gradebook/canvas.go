package gradebook

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"
)

// identityTitles are the columns by which Canvas finds a student. Its importer wants them as it exported them.
var identityTitles = []string{"Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section"}

// readCanvas follows lib/gradebook_exporter.rb in canvas-lms. The name is in one column, or in two.
func (g *Gradebook) readCanvas(header, points row, below []row, title string) (err error) {
	if g.column, err = findColumn(header, title); err != nil {
		return err
	}
	g.canvasHead = []row{header, points}
	id, name := header.find("ID"), header.find("Student")
	for _, r := range below {
		if mark := r.cell(g.column); sameTitle(mark, "complete") || sameTitle(mark, "incomplete") {
			return errors.New("the assignment is Complete/Incomplete, and Canvas would take any mark above 0 as complete. " +
				"Set its Display Grade to Points, and export again")
		}
		s := student{row: r, name: r.cell(name), id: strings.TrimSuffix(r.cell(id), ".0"), points: points.cell(g.column)} // as pandas saves a column with gaps
		if name < 0 {
			s.name = r.cell(header.find("LastName")) + ", " + r.cell(header.find("FirstName"))
		}
		if s.id != "" {
			g.students = append(g.students, s)
		}
	}
	return nil
}

// forCanvas returns the students' identities and new marks alone, which are given by the row's line.
// Canvas imports every cell that it is sent: a blank clears a mark, and an old value undoes a newer one.
// It reads only UTF-8, with commas or semicolons, and with the titles in the first row.
func (g *Gradebook) forCanvas(marks map[int]string) string {
	var out strings.Builder
	table := csv.NewWriter(&out)
	table.UseCRLF = strings.Contains(g.sheet.text, "\r\n")
	if g.sheet.separator == ';' {
		table.Comma = ';'
	}
	header := g.canvasHead[0]
	write := func(r row, mark string) {
		var cells []string
		for i := range header.cells {
			if slices.ContainsFunc(identityTitles, func(title string) bool { return header.find(title) == i }) {
				cells = append(cells, r.cell(i))
			}
		}
		_ = table.Write(append(cells, mark)) // a write to memory cannot fail
	}
	for _, r := range g.canvasHead {
		write(r, r.cell(g.column))
	}
	for _, s := range g.students {
		if mark, filled := marks[s.line]; filled {
			write(s.row, mark)
		}
	}
	table.Flush()
	return out.String()
}
