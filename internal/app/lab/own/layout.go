package own

import (
	"cmp"
	"slices"
	"strings"
)

const (
	// sampleSize is the number of lines that a guess looks at.
	sampleSize = 200
	// With fewer rows than this, it may well be chance that each has as many keys, or that a column rises.
	manyRows = 10
	// maxTitles is the number of rows that may stand above a header.
	maxTitles = 10
	// maxColumns keeps a list with very long lines from being studied cell by cell.
	maxColumns = 1000
)

// layout is what the first rows of a text show of it as a table.
type layout struct {
	text      string
	separator rune
	declared  bool // by Excel's sep= line
	width     int
	regular   bool // most rows have that width
	header    row  // with no cells if there is none
	body      []row
}

// layoutOf tries each separator. One that reveals the name of the key's column beats one that only gives columns.
func layoutOf(text string, choices Choices) layout {
	text = withLineFeeds(text)
	separator, declared := separatorOf[choices.Separator], false
	if match := excelSeparator.FindStringSubmatch(text); match != nil {
		text, declared = text[len(match[0])-1:], true // the empty line keeps the numbers of the others
		separator = cmp.Or(separator, rune(match[1][0]))
	}
	if separator != 0 {
		l := layoutWith(text, separator, choices)
		l.declared = declared
		return l
	}
	var layouts []layout
	for _, name := range Separators {
		layouts = append(layouts, layoutWith(text, separatorOf[name], choices))
	}
	for _, suits := range []func(layout) bool{
		func(l layout) bool { return l.width > 1 && l.header.namesKey(choices.Column) },
		func(l layout) bool { return l.header.namesKey(choices.Column) },
		func(l layout) bool { return l.width > 1 && l.regular },
	} {
		if i := slices.IndexFunc(layouts, suits); i >= 0 {
			return layouts[i]
		}
	}
	return layouts[0]
}

func layoutWith(text string, separator rune, choices Choices) layout {
	l := layout{text: text, separator: separator}
	widths := map[int]int{}
	// A lazy reader takes any text.
	_ = eachRow(text, separator, true, func(r row) bool {
		l.body = append(l.body, r)
		if widths[len(r.cells)]++; widths[len(r.cells)] >= widths[l.width] {
			l.width = len(r.cells)
		}
		return len(l.body) < sampleSize
	})
	if len(l.body) == 0 || l.width > maxColumns {
		return l
	}
	l.regular = 2*widths[l.width] > len(l.body)
	start, hasHeader := l.start(choices)
	if l.body = l.body[start:]; hasHeader {
		l.header, l.body = l.body[0], l.body[1:]
		l.width = max(l.width, l.header.filled())
	}
	return l
}

// start returns the first row below any titles, and whether that is a header.
func (l layout) start(choices Choices) (first int, isHeader bool) {
	top := l.body[:min(len(l.body), maxTitles+1)]
	if l.width == 1 { // nothing would tell a title from a key
		top = top[:1]
	}
	for i, r := range top {
		if choices.Header != "no" && len(r.cells) >= l.width && r.namesKey(choices.Column) && l.standsApart(i) {
			return i, true
		}
	}
	// A title fills one cell, where the rows of a table fill more.
	first = max(0, slices.IndexFunc(top, func(r row) bool { return r.filled() > 1 }))
	if choices.Header != "" {
		return first, choices.Header == "yes"
	}
	return first, l.looksLikeHeader(first)
}

// isWanted reports whether a cell names the chosen column or, with none chosen, a column of keys.
func isWanted(cell, chosen string) bool {
	if chosen == "" {
		return keyName.MatchString(cell)
	}
	return strings.EqualFold(cell, strings.TrimSpace(chosen))
}

// standsApart reports whether a row holds no number or date, and nothing that the other rows hold in the same column.
func (l layout) standsApart(index int) bool {
	candidate := l.body[index]
	for column, cell := range candidate.cells {
		alike := func(r row) bool {
			isCopy := len(r.cells) > 1 && slices.Equal(r.cells, candidate.cells) && r.namesKey("")
			return !isCopy && (r.cell(column) == cell || keyName.MatchString(cell) && keyName.MatchString(r.cell(column)))
		}
		if cell != "" && (isNumberOrMoment(cell) || slices.ContainsFunc(l.body[index+1:], alike)) {
			return false
		}
	}
	return true
}

// looksLikeHeader is true of a row with a column's usual name, or with a word above cells that have digits.
func (l layout) looksLikeHeader(index int) bool {
	below := layout{body: l.body[index+1:]}
	for column, cell := range l.body[index].cells {
		if isColumnName(cell) || cell != "" && !hasDigit(cell) && below.mostly(column, hasDigit) {
			return len(below.body) > 0 && l.standsApart(index)
		}
	}
	return false
}

// misfit returns the first row with more cells than the header has names, if most rows are so. No name can then be
// trusted to stand above its own column. Spaces leave no empty cell, so there the same goes for fewer cells.
func (l layout) misfit() (first row, found bool) {
	misfits := slices.DeleteFunc(slices.Clone(l.body), func(r row) bool {
		return r.filled() == l.header.filled() || r.filled() < l.header.filled() && l.separator != ' '
	})
	if l.header.cells == nil || 2*len(misfits) <= len(l.body) {
		return row{}, false
	}
	return misfits[0], true
}

func (r row) namesKey(chosen string) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return isWanted(cell, chosen) || isWanted(cell, "") })
}

// namesKey takes a single line for a list, unless it is nothing but names of columns.
func (l layout) namesKey() bool {
	isOtherWord := func(cell string) bool { return !isColumnName(cell) }
	return l.header.namesKey("") && (len(l.body) > 0 || l.width > 1 && !slices.ContainsFunc(l.header.cells, isOtherWord))
}

// looksLikeTable tells a table from a list that has several keys on each line.
func (l layout) looksLikeTable() bool {
	switch {
	case l.declared || l.namesKey():
		return true
	case l.width == 1: // a spreadsheet quotes a key that holds a separator
		return strings.HasPrefix(l.text, `"`) || strings.Contains(l.text, "\n\"")
	case !l.regular || len(l.body) < 2:
		return false
	case l.separator == '|': // a list is not split there
		return true
	}
	numeric := len(l.columnsWhere(func(column int) bool { return l.mostly(column, isNumberOrMoment) }))
	times := len(l.columnsWhere(l.isTime))
	if numeric > 0 && numeric < l.width || times > 0 && times < l.width && len(l.body) >= manyRows {
		return true
	}
	// Spaces are how lists are typed, so they need the stronger signs above.
	return l.separator != ' ' && (l.header.cells != nil || len(l.body) >= manyRows) && !l.sharesKeys()
}

// sharesKeys reports whether, as in a list, much of each column is also found in the next.
func (l layout) sharesKeys() bool {
	for column := range l.width {
		next, shared := map[string]bool{}, 0
		for _, r := range l.body {
			next[r.cell((column+1)%l.width)] = true
		}
		for _, r := range l.body {
			if next[r.cell(column)] {
				shared++
			}
		}
		if shared*10 < len(l.body) {
			return false
		}
	}
	return true
}
