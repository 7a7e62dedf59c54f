package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

var (
	// assignmentID is what Canvas adds to the title of an assignment's column.
	assignmentID = regexp.MustCompile(`\s*\(\d+\)$`)
	number       = regexp.MustCompile(`^-?\d+([.,]\d+)?$`)
	// thousands could be a whole number, or have three decimals.
	thousands = regexp.MustCompile(`^[1-9]\d{0,2},\d{3}$`)

	errNoExport = errors.New("it is neither Canvas's export, with an ID column and a Points Possible row, " +
		"nor Moodle's grading worksheet, with Identifier and Maximum Grade columns. " +
		"Moodle's export of all grades lacks the ids that its download has")
)

// student is one student's row.
type student struct {
	row
	name, id string
	// groups are the cells that may name their group, where Moodle takes one submission from each.
	groups []string
	// points is the assignment's maximum, as the file spells it.
	points string
	// late and draft are what Moodle's status says.
	late, draft bool
}

// findStudents finds the column to fill, and the students' rows.
func (g *Gradebook) findStudents(title string) error {
	for i, header := range g.sheet.rows {
		below := g.sheet.rows[i+1:]
		points := slices.IndexFunc(below, func(r row) bool { return r.find("Points Possible") >= 0 })
		if header.find("ID") >= 0 && points >= 0 {
			return g.readCanvas(header, below[points], below, title)
		}
		if columns, found := moodleColumns(header, below); found && points < 0 {
			return g.readMoodle(header, columns, below, title)
		}
	}
	return errNoExport
}

func (r row) find(title string) int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return sameTitle(decoded(cell), title) })
}

func sameTitle(a, b string) bool {
	words := func(text string) string { return strings.Join(strings.Fields(norm.NFC.String(text)), " ") }
	return strings.EqualFold(words(a), words(b))
}

func findColumn(header row, title string) (int, error) {
	var found []int
	var titles, foundTitles []string
	for i := range header.cells {
		cell := header.cell(i)
		titles = append(titles, strconv.Quote(cell))
		if sameTitle(cell, title) || sameTitle(assignmentID.ReplaceAllString(cell, ""), title) {
			found, foundTitles = append(found, i), append(foundTitles, titles[i])
		}
	}
	switch len(found) {
	case 0:
		err := fmt.Errorf("it has no column %q. Its columns are %s", title, strings.Join(titles, ", "))
		if !utf8.ValidString(strings.Join(header.cells, ",")) {
			err = fmt.Errorf("%w. It was read as Windows-1252: if those look wrong, save it as CSV UTF-8", err)
		}
		return 0, err
	case 1:
		return found[0], nil
	}
	return 0, fmt.Errorf("%q could be %s: give the whole title", title, strings.Join(foundTitles, " or "))
}

// parseNumber reads a number with a decimal point or a decimal comma.
func parseNumber(text string) (value float64, ok bool) {
	value, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	return value, err == nil && number.MatchString(text)
}
