package own

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mayfly-kv/mayfly/internal/script"
)

var (
	keyName  = regexp.MustCompile(`(?i)^((\pL+[ _.-]|cache|redis)?keys?|key[ _-]?(name|id))$`)
	timeName = regexp.MustCompile(`(?i)^(ts|(date|time)(stamp|time)?([ _(].*)?|.*_(at|time))$`)
	// A column with a subjectName may hold the keys, and one with a detailName does not.
	subjectName = regexp.MustCompile(`(?i)^(id|name|url|path|user|item|object)$`)
	detailName  = regexp.MustCompile(`(?i)^(op|operation|command|method|size|bytes|value|count|ttl|status)$`)
	// moment matches a date or a time of day: 2024-01-31, 31/1/24, 31.01.2024, 31-Jan-24, Jan 31, 2024 and 9:30.
	moment = regexp.MustCompile(`^\[?(\d{1,4}[-/. ](\d\d?|\pL{3,9})[-/. ]\d{1,4}($|[ T:])|\pL{3,9} \d\d?, \d{4}|\d\d?:\d\d($|[:. ]))`)
	// numeral allows for any country's way with thousands and fractions.
	numeral = regexp.MustCompile(`^[-+]?\d[\d.,' \x{a0}\x{202f}]*([eE][-+]?\d+)?$`)
)

// labels gives each column its number, and its name or else its first cell.
func (l layout) labels() (labels []string) {
	_, isMisfit := l.misfit()
	for column := range min(l.width, maxColumns) {
		label := strconv.Itoa(column + 1)
		if name := l.header.cell(column); name != "" && !isMisfit {
			label += " (" + script.Excerpt(name) + ")"
		} else if len(l.body) > 0 && l.body[0].cell(column) != "" {
			label += " (" + script.Excerpt(l.body[0].cell(column)) + ", …)"
		}
		labels = append(labels, label)
	}
	return labels
}

// keyColumn returns the column that was chosen, or the only one that can hold the keys.
func (l layout) keyColumn(chosen string) (int, error) {
	if number, err := strconv.Atoi(strings.TrimSpace(chosen)); err == nil && number >= 1 && number <= l.width {
		return number - 1, nil
	}
	candidates := l.columnsWhere(func(column int) bool { return isWanted(l.header.cell(column), chosen) })
	if len(candidates) == 0 && chosen == "" {
		candidates = l.columnsWhere(l.couldHoldKeys)
	}
	problem := "it is not plain which column holds the keys"
	switch misfit, isMisfit := l.misfit(); {
	case isMisfit:
		problem = fmt.Sprintf("line %d has %d cells, but the header names %d, as when a time or a name holds the separator", misfit.line, misfit.filled(), l.header.filled())
	case len(candidates) == 1 && l.mayEndATime(candidates[0]):
		problem = fmt.Sprintf("column %d may start with the thousandths of the time before it", candidates[0]+1)
	case len(candidates) == 1:
		return candidates[0], nil
	case chosen != "" && len(candidates) == 0:
		problem = fmt.Sprintf("it has no column %.40q", chosen)
	}
	const mostShown = 20
	labels := l.labels()
	if len(labels) > mostShown {
		labels = append(labels[:mostShown], "a later one")
	}
	return 0, fmt.Errorf("%s: choose %s", problem, script.List(labels, "or"))
}

func (l layout) columnsWhere(holds func(column int) bool) (columns []int) {
	for column := range l.width {
		if holds(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

// couldHoldKeys is false of a column of nothing, of times, of commands, or of details such as sizes.
func (l layout) couldHoldKeys(column int) bool {
	if !slices.ContainsFunc(l.body, func(r row) bool { return r.cell(column) != "" }) {
		return false
	}
	return l.width == 1 || !l.isTime(column) && !l.mostly(column, isKnown) && !detailName.MatchString(l.header.cell(column))
}

// isTime is true of a column of dates, of one that is named as a time, and of numbers that are in order.
func (l layout) isTime(column int) bool {
	if timeName.MatchString(l.header.cell(column)) || l.mostly(column, moment.MatchString) {
		return true
	}
	var numbers []float64
	for _, r := range l.body {
		if number, err := strconv.ParseFloat(strings.Replace(r.cell(column), ",", ".", 1), 64); err == nil {
			numbers = append(numbers, number)
		}
	}
	if !l.mostly(column, numeral.MatchString) || len(numbers) == 0 {
		return false
	}
	least, most := slices.Min(numbers), slices.Max(numbers)
	rises := slices.IsSorted(numbers) && least < most
	// Unix times have ten digits or more and lie close together, even where they are out of order.
	isUnix := column == 0 && least >= 1e9 && most < 1.01*least
	return rises || isUnix
}

// mostly reports whether nine in ten of a column's cells pass a test, which allows for a total or a gap.
func (l layout) mostly(column int, test func(string) bool) bool {
	filled, passed := 0, 0
	for _, r := range l.body {
		if cell := r.cell(column); cell != "" {
			if filled++; test(cell) {
				passed++
			}
		}
	}
	return passed > 0 && passed*10 >= filled*9
}

func hasDigit(cell string) bool { return strings.ContainsFunc(cell, unicode.IsDigit) }

func isNumberOrMoment(cell string) bool { return numeral.MatchString(cell) || moment.MatchString(cell) }

func isColumnName(cell string) bool {
	return keyName.MatchString(cell) || timeName.MatchString(cell) || subjectName.MatchString(cell) || detailName.MatchString(cell)
}
