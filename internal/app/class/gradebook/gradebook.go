// Package gradebook fills one column of the CSV file that Canvas or Moodle exported.
package gradebook

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Gradebook is an exported file, with the column to fill.
type Gradebook struct {
	original []byte
	sheet    *sheet
	column   int
	students []student
	// canvasHead holds the rows of titles and of points, if the export is Canvas's.
	canvasHead []row
}

// Mark is the result of one submission.
type Mark struct {
	Name, ID string
	// Label stands for the submission in an Outcome.
	Label string
	// Score is from 0 to 1, or nil if there is none.
	Score *float64
}

// Filled is a gradebook with the marks in it.
type Filled struct {
	// File is what to import.
	File []byte
	Outcome
	// Records holds one for each mark.
	Records []Record
}

// Record is what the gradebook says of one submission.
type Record struct {
	// Student is the name in its row. It is empty for a group.
	Student string
	// Points and Maximum are empty unless the mark was filled in.
	Points, Maximum string
	Late, Draft     bool
}

// Outcome says what became of each student and each mark.
type Outcome struct {
	// Filled counts the cells that were written, and Replaced names the students who had another mark there.
	Filled   int
	Replaced []string
	// The cells of these students are as they were. Kept are those with a word in them, such as Canvas's EX,
	// and Marked those with another mark.
	Absent, Ungraded, Kept, Marked, Doubled []string
	// Unmatched are the submissions that have no row.
	Unmatched []string
}

// Open reads an export, and checks that the column of that title can take marks.
func Open(path, title string) (*Gradebook, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	g := &Gradebook{original: data}
	if err := g.read(title); err != nil {
		return nil, fmt.Errorf("cannot fill %s: %w", path, err)
	}
	return g, nil
}

func (g *Gradebook) read(title string) (err error) {
	switch {
	case len(g.original) == 0:
		return errors.New("it is empty. A shell empties the file after > at once, so send the result to another")
	case strings.HasPrefix(string(g.original), "PK\x03\x04"):
		return errors.New("it is a workbook or a zip. Save it as CSV")
	}
	if g.sheet, err = readSheet(g.original); err != nil {
		return err
	}
	if err := g.findStudents(title); err != nil {
		return err
	}
	if len(g.students) == 0 {
		return errors.New("it lists no student with an id")
	}
	for _, s := range g.students {
		if thousands.MatchString(s.points) {
			return fmt.Errorf("the points of %q are %s, which can be read in two ways: write them with two decimals or none", title, s.points)
		}
		if points, ok := parseNumber(s.points); !ok || points <= 0 {
			return fmt.Errorf("the points of %q are %q, so no mark can be scaled to them: name an assignment that is graded in points", title, s.points)
		}
	}
	return nil
}

// Lists reports whether a student has the id. The gradebook may be nil.
func (g *Gradebook) Lists(id string) bool {
	return g != nil && slices.ContainsFunc(g.students, func(s student) bool { return s.id == id })
}

// Fill puts in the marks. One that is there already may have been given by hand, so it stays unless replace is set.
func (g *Gradebook) Fill(marks []Mark, replace bool) (f *Filled, err error) {
	f = &Filled{Records: make([]Record, len(marks))}
	values := map[int]string{}
	matched := make([]bool, len(marks))
	for i, own := range g.match(marks) {
		s := g.students[i]
		label := strings.TrimSpace(s.name + " (" + s.id + ")")
		for _, j := range own {
			matched[j], f.Records[j].Late, f.Records[j].Draft = true, s.late, s.draft
			if marks[j].ID == s.id && !s.isIn(marks[j].Name) {
				f.Records[j].Student = s.name
			}
		}
		switch {
		case len(own) == 0:
			f.Absent = append(f.Absent, label)
		case len(own) > 1:
			f.Doubled = append(f.Doubled, label)
		case marks[own[0]].Score == nil:
			f.Ungraded = append(f.Ungraded, label)
		default:
			if mark := g.scaled(*marks[own[0]].Score, s.points); f.admit(label, s.cell(g.column), mark, replace) {
				values[s.line], f.Records[own[0]].Points, f.Records[own[0]].Maximum = mark, mark, s.points
			}
		}
	}
	for j, mark := range marks {
		if !matched[j] {
			f.Unmatched = append(f.Unmatched, mark.Label)
		}
	}
	f.Filled = len(values)
	if g.canvasHead != nil {
		f.File = markedLike(g.original, g.forCanvas(values))
		return f, nil
	}
	f.File, err = encodedLike(g.original, g.sheet.with(g.column, values))
	return f, err
}

// admit reports whether a mark may take the place of what a student's cell holds, and notes any conflict.
func (o *Outcome) admit(student, old, mark string, replace bool) bool {
	oldValue, isMark := parseNumber(old)
	value, _ := parseNumber(mark)
	switch {
	case old == "" || old == "-" || isMark && oldValue == value:
		return true
	case !isMark:
		o.Kept = append(o.Kept, student+": "+old)
		return false
	case replace:
		o.Replaced = append(o.Replaced, student+": was "+old)
	default:
		o.Marked = append(o.Marked, student+": "+old+", where Mayfly gives "+mark)
	}
	return replace
}

// isIn reports whether a name is that of the student's group.
func (s student) isIn(name string) bool {
	return slices.ContainsFunc(s.groups, func(group string) bool { return group != "" && letters(group) == letters(name) })
}

// match returns the indexes of each student's marks. A group's submission goes to its members
// by name: its id is the group's, which some other student may have too.
func (g *Gradebook) match(marks []Mark) [][]int {
	byID, byGroup := map[string][]int{}, map[string][]int{}
	for _, s := range g.students {
		for _, group := range s.groups {
			byGroup[letters(group)] = nil
		}
	}
	delete(byGroup, "")
	for _, s := range g.students {
		delete(byGroup, letters(s.name))
	}
	for j, mark := range marks {
		name := letters(mark.Name)
		if others, isGroup := byGroup[name]; isGroup {
			byGroup[name] = append(others, j)
		} else {
			byID[mark.ID] = append(byID[mark.ID], j)
		}
	}
	own := make([][]int, len(g.students))
	for i, s := range g.students {
		own[i] = slices.Clone(byID[s.id])
		for _, group := range s.groups {
			own[i] = append(own[i], byGroup[letters(group)]...)
		}
	}
	return own
}

// letters drops the punctuation of a name, as Moodle does with some when it names a folder. It keeps
// what tells group 1.1 from group 11.
func letters(name string) string {
	isOther := func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.N) && r != '.' && r != '-' }
	return strings.Join(strings.FieldsFunc(norm.NFC.String(name), isOther), "")
}

// scaled spells a mark as the file spells its points. Where those are whole, semicolons stand for decimal commas.
func (g *Gradebook) scaled(score float64, points string) string {
	maximum, _ := parseNumber(points) // Open has checked it
	mark := strconv.FormatFloat(score*maximum, 'f', 2, 64)
	if strings.Contains(points, ",") || g.sheet.separator == ';' && !strings.Contains(points, ".") {
		return strings.Replace(mark, ".", ",", 1)
	}
	return mark
}
