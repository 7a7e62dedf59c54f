package class

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
)

const (
	maxNameColumn = 40
	maxCommonest  = 10
)

// WriteText writes the table for a terminal.
func (r *Results) WriteText(w io.Writer) error {
	widest := len("SUBMISSION")
	for _, name := range r.Names {
		widest = max(widest, min(columns(shown(name)), maxNameColumn))
	}
	line := func(name string, cells ...any) {
		name += strings.Repeat(" ", max(widest-columns(name), 0))
		fmt.Fprintln(w, strings.TrimRight(name+fmt.Sprintf("  %-10s  %-6s  %5s  %-8s  %s", cells...), " "))
	}
	line("SUBMISSION", "LANGUAGE", "LESSON", "SCORE", "VERDICT", "MISTAKES")
	var late, drafts []string
	unclear := false
	for _, row := range r.rows() {
		if row.Late {
			late = append(late, row.Label())
		}
		if row.Draft {
			drafts = append(drafts, row.Label())
		}
		unclear = unclear || len(row.Candidates) > 0
		remarks := row.Mistakes
		for _, warning := range row.Warnings() {
			remarks = append(remarks, "WARN "+strings.TrimSuffix(render.OneLine(warning), "."))
		}
		problem, _, _ := strings.Cut(row.Problem, "\n")
		line(shown(row.Label()), cmp.Or(row.Language, "-"), cmp.Or(row.Lesson, "-"), percent(row.Score), row.Verdict,
			cmp.Or(strings.Join(remarks, ", "), render.OneLine(problem)))
	}
	if len(r.Mistakes) > 0 {
		fmt.Fprintln(w, "\nCommonest mistakes")
	}
	for _, mistake := range r.Mistakes[:min(len(r.Mistakes), maxCommonest)] {
		fmt.Fprintf(w, "%5d  %-24s  %s\n", mistake.Count, mistake.ID, mistake.Message)
	}
	writeList(w, "Late, with no points taken off", late)
	writeList(w, "Drafts, graded though they were not handed in", drafts)
	if unclear {
		fmt.Fprintln(w, "\nWhere the program is unclear, run again with --entry ID=FILE.")
	}
	if len(r.Ignored) > 0 {
		fmt.Fprintln(w, "\nIgnored, as they are not programs:", render.OneLine(strings.Join(r.Ignored, ", ")))
	}
	ungraded := ""
	if r.Ungraded > 0 {
		ungraded = fmt.Sprintf(", %d could not be graded", r.Ungraded)
	}
	_, err := fmt.Fprintf(w, "\n%d of %s passed%s. Mean score %s, seed %d, %s.\n",
		r.Passed, render.Count(len(r.Names), "submission"), ungraded, percent(&r.Mean), r.Seed, r.Isolation())
	return errors.Join(r.readErr, err)
}

// Isolation says in words whether the run was isolated.
func (r *Results) Isolation() string {
	if r.Isolated {
		return "isolated"
	}
	return "not isolated"
}

func writeList(w io.Writer, heading string, names []string) {
	if len(names) > 0 {
		fmt.Fprintf(w, "\n%s:\n", heading)
	}
	for _, name := range names {
		fmt.Fprintln(w, " ", shown(name))
	}
}

// shown makes a name fit to start a line. GitHub Actions would take one that starts with :: for a command.
func shown(name string) string {
	name = render.OneLine(name)
	if strings.HasPrefix(strings.TrimSpace(name), "::") {
		return "'" + name
	}
	return name
}

// columns is the width of a text on a terminal.
func columns(text string) (n int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}

// percent rounds down, so that only a perfect score reads 100%.
func percent(score *float64) string {
	if score == nil {
		return "-"
	}
	return strconv.Itoa(int(math.Floor(*score*100+1e-9))) + "%"
}
