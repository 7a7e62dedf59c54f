package class

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/report"
)

const (
	jsonVersion   = 1
	maxNameColumn = 40
	maxCommonest  = 10
)

// WriteText writes the table for a terminal.
func (r *Results) WriteText(w io.Writer) error {
	width := len("SUBMISSION")
	for _, name := range r.Names {
		width = max(width, min(utf8.RuneCountInString(report.OneLine(name)), maxNameColumn))
	}
	line := func(cells ...any) {
		fmt.Fprintln(w, strings.TrimRight(fmt.Sprintf("%-*s  %-10s  %-6s  %5s  %-8s  %s", append([]any{width}, cells...)...), " "))
	}
	line("SUBMISSION", "LANGUAGE", "LESSON", "SCORE", "VERDICT", "MISTAKES")
	for _, row := range r.rows() {
		problem, _, _ := strings.Cut(row.Problem, "\n")
		line(report.OneLine(row.Name), cmp.Or(row.Language, "-"), cmp.Or(row.Lesson, "-"), percent(row.Score), row.Verdict,
			cmp.Or(strings.Join(row.Mistakes, ", "), report.OneLine(problem)))
	}
	if len(r.Mistakes) > 0 {
		fmt.Fprintln(w, "\nCommonest mistakes")
	}
	for _, mistake := range r.Mistakes[:min(len(r.Mistakes), maxCommonest)] {
		fmt.Fprintf(w, "%5d  %-24s  %s\n", mistake.Count, mistake.ID, mistake.Message)
	}
	if len(r.Ignored) > 0 {
		fmt.Fprint(w, "\n", report.Wrap("Ignored, as they are not programs: "+report.OneLine(strings.Join(r.Ignored, ", ")), ""))
	}
	ungraded := ""
	if r.Ungraded > 0 {
		ungraded = fmt.Sprintf(", %d could not be graded", r.Ungraded)
	}
	_, err := fmt.Fprintf(w, "\n%d of %s passed%s. Mean score %s, seed %d.\n",
		r.Passed, report.Count(len(r.Names), "submission"), ungraded, percent(&r.Mean), r.Seed)
	return errors.Join(r.readErr, err)
}

// percent rounds down, so that only a perfect score reads 100%.
func percent(score *float64) string {
	if score == nil {
		return "-"
	}
	return strconv.Itoa(int(math.Floor(*score*100+1e-9))) + "%"
}

// WriteCSV writes the table for a spreadsheet.
func (r *Results) WriteCSV(w io.Writer) error {
	table := csv.NewWriter(w)
	// A failed write shows in table.Error.
	_ = table.Write([]string{"name", "language", "lesson", "verdict", "score", "passed", "failed", "skipped", "mistakes", "problem"})
	for _, row := range r.rows() {
		var score, passed, failed, skipped string
		if row.Score != nil {
			score = strconv.FormatFloat(math.Round(*row.Score*1e4)/1e4, 'f', -1, 64)
		}
		if row.Report != nil {
			tally := report.TallyOf(row.Report)
			passed, failed, skipped = strconv.Itoa(tally.Passed), strconv.Itoa(tally.Failed), strconv.Itoa(tally.Skipped)
		}
		_ = table.Write([]string{cell(row.Name), row.Language, row.Lesson, string(row.Verdict), score,
			passed, failed, skipped, strings.Join(row.Mistakes, ", "), cell(row.Problem)})
	}
	table.Flush()
	return errors.Join(r.readErr, table.Error())
}

// cell keeps a spreadsheet from taking text for a formula. In much of Europe it splits cells at semicolons too.
func cell(text string) string {
	parts := strings.Split(report.OneLine(text), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}

// WriteJSON writes the summary, then each row with its whole report.
func (r *Results) WriteJSON(w io.Writer) error {
	var text strings.Builder
	err := report.JSON(&text, struct {
		Version  int         `json:"version"`
		Seed     uint64      `json:"seed"`
		Passed   int         `json:"passed"`
		Failed   int         `json:"failed"`
		Ungraded int         `json:"ungraded"`
		Mistakes []Frequency `json:"mistakes"`
		Ignored  []string    `json:"ignored"`
	}{jsonVersion, r.Seed, r.Passed, r.Failed, r.Ungraded, r.Mistakes, append([]string{}, r.Ignored...)})
	if err != nil {
		return err
	}
	// The rows are spliced in one by one, so that they are never all in memory.
	fmt.Fprint(w, strings.TrimSuffix(text.String(), "\n}\n"))
	separator := ",\n  \"submissions\": ["
	for _, row := range r.rows() {
		text.Reset()
		if err := report.JSON(&text, row); err != nil {
			return err
		}
		fmt.Fprint(w, separator, strings.ReplaceAll("\n"+strings.TrimSpace(text.String()), "\n", "\n    "))
		separator = ","
	}
	_, err = fmt.Fprint(w, "\n  ]\n}\n")
	return errors.Join(r.readErr, err)
}
