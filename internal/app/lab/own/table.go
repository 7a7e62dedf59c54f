package own

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var separatorOf = map[string]rune{"tab": '\t', "semicolon": ';', "comma": ',', "pipe": '|', "space": ' '}

// excelSeparator is the first line with which a file tells Excel its separator.
var excelSeparator = regexp.MustCompile(`^(?i)"?sep=([\t ,;|:])"?[\t ,;]*\n`)

// frame matches what Markdown and database clients put around the rows of a table with pipes.
var frame = regexp.MustCompile(`^([-=+:]{3,}|\(\d+ rows?\))$`)

// row is a record that holds something, without the spaces around its cells.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// filled returns the number of cells up to the last that is not empty.
func (r row) filled() int {
	n := len(r.cells)
	for n > 0 && r.cells[n-1] == "" {
		n--
	}
	return n
}

// isComment is false of "#,key" and of "#tag,5".
func (r row) isComment() bool {
	return strings.HasPrefix(r.cells[0], "# ") || strings.HasPrefix(r.cells[0], "#") && r.filled() == 1
}

// eachRow calls visit until it returns false.
func eachRow(text string, separator rune, lazyQuotes bool, visit func(row) bool) error {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazyQuotes
	reader.TrimLeadingSpace = separator != '\t' // or it would swallow an empty cell
	if separator == ' ' {
		reader.Comment = '#'
	}
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		line, _ := reader.FieldPos(0)
		isFrame := separator == '|' && frame.MatchString(strings.Join(cells, ""))
		if r := (row{line, cells}); r.filled() > 0 && !r.isComment() && !isFrame && !visit(r) {
			return nil
		}
	}
}

func readTable(text string, choices Choices) (Workload, error) {
	l := layoutOf(text, choices)
	if len(l.body) == 0 {
		return Workload{Description: "Read as " + l.describe() + ", and no row of requests."}, nil
	}
	if l.width > maxColumns {
		return Workload{}, errors.New("the table is over the limit of 1,000 columns")
	}
	column, err := l.keyColumn(choices.Column)
	if err != nil {
		return Workload{}, fmt.Errorf("read as %s, %w", l.describe(), err)
	}
	// Only a strict reader notices a quote that never closes, and only a lazy one takes 5" for a cell.
	workload, err := l.read(column, false)
	if errors.Is(err, csv.ErrBareQuote) {
		workload, err = l.read(column, true)
	}
	if problem, isParse := errors.AsType[*csv.ParseError](err); isParse {
		err = fmt.Errorf("line %d has a quote that does not close at the end of its cell", problem.StartLine)
	}
	if err != nil {
		return workload, fmt.Errorf("read as %s, %w", l.describe(), err)
	}
	return workload, nil
}

// read takes the keys from one column of the whole text.
func (l layout) read(column int, lazyQuotes bool) (workload Workload, err error) {
	var titles, keyless, totals tally
	var last row
	var problem error
	order := l.timeOrder(column)
	err = eachRow(l.text, l.separator, lazyQuotes, func(r row) bool {
		switch key := r.cell(column); {
		case slices.Equal(r.cells, l.header.cells): // it comes again where files were joined
		case r.line < l.body[0].line:
			titles.add(r.line)
		case r.filled() > l.width:
			problem = fmt.Errorf("line %d has %d cells, not %d: put quotes around a cell that holds the separator", r.line, r.filled(), l.width)
		case lazyQuotes && slices.ContainsFunc(r.cells, func(cell string) bool { return strings.Contains(cell, "\n") }):
			problem = &csv.ParseError{StartLine: r.line, Err: csv.ErrQuote}
		case key == "":
			keyless.add(r.line)
		default:
			workload.Keys, last = append(workload.Keys, key), r
			order.follow(r)
		}
		return problem == nil
	})
	if word := last.cell(0); column > 0 && word != "" && !hasDigit(word) && l.isTime(0) {
		workload.Keys = workload.Keys[:len(workload.Keys)-1]
		totals.add(last.line)
	}
	workload.Description = "Read as " + l.describe() + ". The keys are in column " + l.labels()[column] + "." +
		titles.sentence("above the table") + keyless.sentence("no key") + totals.sentence("it ends the table with a word for a time, as a total does") +
		order.sentence()
	return workload, errors.Join(err, problem)
}

func (l layout) describe() string {
	shape := "a table of one column"
	if l.width > 1 {
		separator := strconv.Quote(string(l.separator))
		for name, r := range separatorOf {
			if r == l.separator {
				separator = name + "s"
			}
		}
		shape = "a table of " + strconv.Itoa(l.width) + " columns split at " + separator
	}
	if l.header.cells == nil {
		return shape + ", with no header"
	}
	return shape + ", with a header"
}
