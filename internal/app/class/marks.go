package class

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/class/gradebook"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
)

// Fill puts the marks in the gradebook. What is written afterwards shows what the gradebook says of each student.
func (r *Results) Fill(book *gradebook.Gradebook, replace bool) (*gradebook.Filled, error) {
	var marks []gradebook.Mark
	lessons := map[string]int{}
	for _, row := range r.rows() {
		marks = append(marks, gradebook.Mark{Name: row.Name, ID: gradebookID(row.Name, row.ID), Label: row.Label(), Score: row.Score})
		if row.Score != nil && *row.Score > 0 {
			lessons[row.Lesson]++
		}
	}
	if r.readErr != nil {
		return nil, r.readErr
	}
	if !r.lessonStated {
		if err := checkOneLesson(lessons); err != nil {
			return nil, err
		}
	}
	filled, err := book.Fill(marks, replace)
	if err == nil {
		r.records = filled.Records
	}
	return filled, err
}

// checkOneLesson takes the number of programs that earned points on each lesson. They show which lesson
// was set only if they all agree, and one alone does not.
func checkOneLesson(programs map[string]int) error {
	var counts []string
	for _, lesson := range slices.Sorted(maps.Keys(programs)) {
		if len(programs) == 1 && programs[lesson] > 1 {
			return nil
		}
		counts = append(counts, fmt.Sprintf("%d for %s", programs[lesson], lesson))
	}
	if len(counts) == 0 {
		return nil
	}
	return errors.New("a gradebook is filled for one lesson, and the submissions do not show which was set (" +
		strings.Join(counts, ", ") + "). Name it with --lesson")
}

// WriteOutcome tells who got no mark, and why.
func WriteOutcome(log io.Writer, outcome gradebook.Outcome) {
	writeList(log, "Not matched to a row of the gradebook", outcome.Unmatched)
	writeList(log, "No mark, as no submission has their id", outcome.Absent)
	writeList(log, "No mark, as several submissions have their id", outcome.Doubled)
	writeList(log, "No mark, as their submission is ungraded", outcome.Ungraded)
	writeList(log, "No mark, as their cell holds a word", outcome.Kept)
	writeList(log, "An earlier mark was kept, as --replace-marks was not given", outcome.Marked)
	writeList(log, "An earlier mark was replaced", outcome.Replaced)
	fmt.Fprintf(log, "\nFilled in %s.\n", render.Count(outcome.Filled, "mark"))
}
