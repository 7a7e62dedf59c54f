package class

import (
	"encoding/csv"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/class/download"
)

// WriteCSV writes the table for a spreadsheet.
func (r *Results) WriteCSV(w io.Writer) error {
	table := csv.NewWriter(w)
	header := []string{"name", "language", "lesson", "verdict", "score", "passed", "failed", "skipped", "mistakes", "problem"}
	hasIDs := slices.ContainsFunc(r.submissions, func(s *download.Submission) bool { return s.ID != "" })
	if hasIDs {
		header = append(header, "id", "late")
	}
	header = append(header, "warnings", "seed", "isolated")
	_ = table.Write(header) // a failed write shows in table.Error
	for _, row := range r.rows() {
		var score, passed, failed, skipped string
		if row.Score != nil {
			score = strconv.FormatFloat(math.Round(*row.Score*1e4)/1e4, 'f', -1, 64)
		}
		if row.Report != nil {
			tally := row.Report.Tally()
			passed, failed, skipped = strconv.Itoa(tally.Passed), strconv.Itoa(tally.Failed), strconv.Itoa(tally.Skipped)
		}
		cells := []string{cell(row.Name), row.Language, row.Lesson, string(row.Verdict), score,
			passed, failed, skipped, strings.Join(row.Mistakes, ", "), cell(row.Problem)}
		if hasIDs {
			cells = append(cells, row.ID, strconv.FormatBool(row.Late))
		}
		_ = table.Write(append(cells, cell(strings.Join(row.Warnings(), " ")), strconv.FormatUint(r.Seed, 10), strconv.FormatBool(r.Isolated)))
	}
	table.Flush()
	return errors.Join(r.readErr, table.Error())
}

// cell keeps a spreadsheet from taking text for a formula. In much of Europe it splits cells at semicolons too.
func cell(text string) string {
	parts := strings.Split(shown(text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
