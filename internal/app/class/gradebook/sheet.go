package gradebook

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/mayfly-kv/mayfly/internal/script/textfile"
)

const byteOrderMark = "\uFEFF"

// lineEnd matches a CR too, which older spreadsheets on a Mac write alone.
var lineEnd = regexp.MustCompile(`\r\n?`)

// sheet is a CSV file that knows where each cell lies, so that one can change and every other byte stay.
type sheet struct {
	text      string
	separator rune
	rows      []row
}

type row struct {
	line  int
	cells []string
	// starts holds the offset of each cell in the text, and end that of the row's line break.
	starts []int
	end    int
}

// cell is empty beyond the row's last, since spreadsheets may drop empty cells there.
func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return strings.TrimSpace(decoded(r.cells[column]))
}

// decoded reads what is not UTF-8 as Windows-1252, in which Excel saves a CSV file in the West.
func decoded(cell string) string {
	if !utf8.ValidString(cell) {
		cell, _ = charmap.Windows1252.NewDecoder().String(cell) // it replaces what it cannot read
	}
	return cell
}

// readSheet takes for the separator the one that gives the most cells.
func readSheet(data []byte) (*sheet, error) {
	s := &sheet{text: textfile.String(data), separator: ','}
	for _, separator := range ";\t" {
		if s.width(separator) > s.width(s.separator) {
			s.separator = separator
		}
	}
	// This keeps every offset, and shows the reader each line break.
	text := lineEnd.ReplaceAllStringFunc(s.text, func(end string) string { return end[:len(end)-1] + "\n" })
	lineStarts := []int{0}
	for line := range strings.Lines(text) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = s.separator, -1
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, err
		}
		r := row{cells: cells, end: len(strings.TrimRight(text[:reader.InputOffset()], "\r\n"))}
		r.line, _ = reader.FieldPos(0)
		for i := range cells {
			line, column := reader.FieldPos(i)
			r.starts = append(r.starts, lineStarts[line-1]+column-1)
		}
		s.rows = append(s.rows, r)
	}
}

// width is the number of cells in the widest row up to the first that is no CSV with this separator.
func (s *sheet) width(separator rune) (widest int) {
	reader := csv.NewReader(strings.NewReader(lineEnd.ReplaceAllString(s.text, "\n")))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
		widest = max(widest, len(cells))
	}
	return widest
}

// with returns the text with new values in one column. They are given by the row's line.
func (s *sheet) with(column int, values map[int]string) string {
	var out strings.Builder
	copied := 0
	for _, r := range s.rows {
		value, changed := values[r.line]
		if !changed {
			continue
		}
		if strings.ContainsRune(value, s.separator) {
			value = `"` + value + `"`
		}
		start, end := r.end, r.end
		if column < len(r.starts) {
			start = r.starts[column]
		} else {
			value = strings.Repeat(string(s.separator), column+1-len(r.starts)) + value
		}
		if column+1 < len(r.starts) {
			end = r.starts[column+1] - 1
		}
		out.WriteString(s.text[copied:start] + value)
		copied = end
	}
	return out.String() + s.text[copied:]
}

// encodedLike encodes text as the original was.
func encodedLike(original []byte, text string) ([]byte, error) {
	if bytes.HasPrefix(original, []byte("\xff\xfe")) {
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	}
	return markedLike(original, text), nil
}

// markedLike keeps the original's byte-order mark. UTF-8 beyond ASCII gains one, without which Excel
// garbles it. Canvas and Moodle both write and read one.
func markedLike(original []byte, text string) []byte {
	isASCII := utf8.RuneCountInString(text) == len(text)
	if bytes.HasPrefix(original, []byte(byteOrderMark)) || utf8.ValidString(text) && !isASCII {
		text = byteOrderMark + text
	}
	return []byte(text)
}
