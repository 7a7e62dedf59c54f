package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var (
	// participant matches Moodle's "Participant 2001", in any language.
	participant = regexp.MustCompile(`^(\D+)(\d+)$`)
	statusTitle = regexp.MustCompile(`(?i)^(stat(us|ut|o)|estado?|estatus|статус|ステータス|状态|狀態)$`)
	// In each of these languages a draft's status has brackets, and lateness is a length of time.
	// The date of an extension has a year.
	draftStatus = regexp.MustCompile(`^[^-]*[(（]`)
	year        = regexp.MustCompile(`\d{4}`)
)

// worksheetColumns says where a Moodle worksheet keeps what.
type worksheetColumns struct{ id, name, grade, points, firstGroup, lastGroup int }

// moodleColumns follows mod/assign/gradingtable.php in Moodle. Where the titles are translated it goes
// by position: the identifier and the name come first, the group lies before the grade, and the maximum after it.
func moodleColumns(header row, below []row) (columns worksheetColumns, found bool) {
	if id, group := header.find("Identifier"), header.find("Group"); id >= 0 && header.find("Grade") >= 0 {
		return worksheetColumns{id, header.find("Full name"), header.find("Grade"), header.find("Maximum Grade"), group, group}, true
	}
	below = slices.DeleteFunc(slices.Clone(below), func(r row) bool { return r.cell(0) == "" })
	if len(below) == 0 || !participant.MatchString(below[0].cell(0)) {
		return columns, false
	}
	first := below[0]
	word := func(r row) string { return strings.TrimRight(r.cell(0), "0123456789") }
	// The maximum is the last number that all participants share.
	for points := len(header.cells) - 1; points > 2; points-- {
		differs := func(r row) bool { return word(r) == word(first) && r.cell(points) != first.cell(points) }
		if header.cell(points) != "" && number.MatchString(first.cell(points)) && !slices.ContainsFunc(below, differs) {
			return worksheetColumns{id: 0, name: 1, grade: points - 1, points: points, firstGroup: 2, lastGroup: points - 2}, true
		}
	}
	return columns, false
}

func (g *Gradebook) readMoodle(header row, at worksheetColumns, below []row, title string) (err error) {
	if g.column, err = findColumn(header, title); err != nil {
		return err
	}
	if g.column != at.grade {
		return fmt.Errorf("%q holds no marks: in this worksheet they go in %q", title, header.cell(at.grade))
	}
	status := -1
	for i := range at.grade {
		if statusTitle.MatchString(header.cell(i)) {
			status = i
		}
	}
	for _, r := range below {
		m := participant.FindStringSubmatch(r.cell(at.id))
		if m == nil || r.cell(at.name) == "" && r.cell(at.points) == "" { // a note below the table may end in a number too
			continue
		}
		s := student{row: r, name: r.cell(at.name), id: m[2], points: r.cell(at.points)}
		s.late, s.draft = isLate(r.cell(status)), draftStatus.MatchString(r.cell(status))
		for column := at.firstGroup; column <= at.lastGroup; column++ {
			s.groups = append(s.groups, r.cell(column))
		}
		g.students = append(g.students, s)
	}
	return nil
}

func isLate(status string) bool {
	return slices.ContainsFunc(strings.Split(status, " - "), func(part string) bool {
		return strings.ContainsAny(part, "0123456789") && !year.MatchString(part)
	})
}
