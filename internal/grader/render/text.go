package render

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Style says how a text report is shown.
type Style struct {
	Colour bool
	// Step is the command that steps through the first finding, if there is one.
	Step string
	// Links prints each finding's link, for a playground that is hosted.
	Links bool
	// Verbose gives every finding whole, and lists the commands, the skipped checks and the readings.
	Verbose bool
	// Marked shows the score, which is a mark.
	Marked bool
	// Rerun is the command that runs the first saved script again, if any was saved.
	Rerun string
	// Folder is the program's, spelled so that the reader's editor finds a place's file from it.
	Folder string
	// OffersFix says how to see a proven edit.
	OffersFix bool
	// NoSeed keeps the seed from a student, who could store the answers to its scripts.
	NoSeed bool
}

// The SGR codes of the colours.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	green  = "1;32"
	yellow = "33"
)

type page struct {
	strings.Builder
	Style
	dialect *dialect.Dialect
	cut     cut
	// wrapped counts the further rows that a terminal needs for lines which must not be broken.
	wrapped int
}

func (p *page) paint(colour, text string) string {
	if !p.Colour {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// Text writes the report for a person. It opens with the verdict.
func Text(w io.Writer, r *report.Report, style Style) error {
	write := shortText
	if style.Verbose {
		write = wholeText
	}
	_, err := io.WriteString(w, write(r, style)+fixes(r))
	return err
}

func wholeText(r *report.Report, style Style) string {
	p := &page{Style: style, dialect: DialectOf(r)}
	p.opening(r)
	for _, finding := range r.Findings {
		p.finding(finding, p.paint(red, "FAIL"))
		p.gap()
	}
	p.commands(r)
	p.gap()
	p.closing(r)
	return p.String()
}

// Summary is the plain text of all of a report but its findings, for a format that shows those under their checks.
func Summary(r *report.Report, style Style) string {
	p := &page{Style: Style{Verbose: style.Verbose, Marked: style.Marked, NoSeed: style.NoSeed}, dialect: DialectOf(r)}
	if p.Verbose {
		p.opening(r)
		p.closing(r)
		return p.String()
	}
	p.head(r)
	p.nextStep(r)
	for _, warning := range r.Warnings {
		p.gap()
		p.WriteString(findingText(r, warning, Style{}, "WARN"))
	}
	p.gap()
	p.notes(r)
	return strings.TrimRight(p.String(), "\n") + "\n"
}

// head gives the verdict, and says what a pass did not test.
func (p *page) head(r *report.Report) {
	verdict := p.paint(green, "PASS")
	if r.Verdict != report.Pass {
		verdict = p.paint(red, "FAIL")
	}
	what := "the " + OneLine(r.Lesson) + " lesson"
	if r.Lesson == "" {
		what = fmt.Sprintf("the cases: %d of %d passed", r.Tally().Passed, len(r.Checks))
	}
	switch {
	case len(r.Findings) > 1:
		what += ", with " + Count(len(r.Findings), "finding")
	case len(r.Findings) == 0 && len(r.Warnings) > 0:
		what += ", with " + Count(len(r.Warnings), "warning") + " beyond it"
	}
	if p.Marked || p.Verbose || len(r.Weights) > 0 {
		what += ". Score: " + strconv.FormatFloat(float64(wholePoints(r.Score, 1000))/10, 'f', -1, 64) + "%"
		if r.Score == 1 && len(r.Findings) > 0 {
			what += ", since what is wrong costs no points"
		}
	}
	fmt.Fprintf(p, "%s on %s.\n", verdict, what)
	if r.Untested != "" {
		fmt.Fprintf(p, "Not tested: %s.\n", OneLine(r.Untested))
	}
	// A finding's own lines show how the cache was called.
	if r.Driven != "" && (p.Verbose || len(r.Findings) == 0) {
		facts, table, _ := strings.Cut(r.Driven, "\n")
		p.WriteString("\n" + Wrap(OneLine(facts), ""))
		for line := range strings.SplitSeq(table, "\n") {
			p.WriteString("    " + OneLine(line) + "\n")
		}
	}
}

func (p *page) nextStep(r *report.Report) {
	if next := NextStep(r); next != "" {
		p.WriteString(Wrap("Next: "+OneLine(next), ""))
	}
}

// commands gives those that the reader can run next.
func (p *page) commands(r *report.Report) {
	if p.Step != "" && len(r.Findings) > 0 && !p.Links {
		fmt.Fprintf(p, "Step through it: %s\n", p.paint(bold, OneLine(p.Step)))
	}
	if p.OffersFix && len(r.Findings) > 0 && len(r.Findings[0].Code) > 0 && r.Findings[0].Code[0].Proven {
		fmt.Fprintln(p, p.paint(faint, "--show-fix shows the edit."))
	}
	if p.Rerun != "" {
		fmt.Fprintf(p, "Run the first saved script again: %s\n", p.paint(bold, OneLine(p.Rerun)))
	}
}

// opening is the head with every command's progress.
func (p *page) opening(r *report.Report) {
	p.head(r)
	lines := ProgressLines(r)
	if r.Next != "" {
		lines = append(lines, "Next: "+OneLine(r.Next))
	}
	for _, line := range lines {
		label, text, _ := strings.Cut(line, ": ")
		fmt.Fprintf(p, "  %-10s%s", label+":", strings.TrimLeft(Wrap(text, "            "), " "))
	}
	p.gap()
}

// ProgressLines says which commands work, are wrong, could not be judged and are missing: each as "Label: text".
func ProgressLines(r *report.Report) (lines []string) {
	if l := lessons.Named(r.Lesson); l != nil {
		for _, group := range []struct {
			label    string
			commands []string
			state    report.Progress
		}{
			{"Works", l.Commands(), report.Works},
			{"Wrong", l.Commands(), report.Wrong},
			{"Untested", l.Commands(), report.Untested},
			{"Missing", l.Required, report.Missing},
			{"Not yet", l.Optional, report.Missing},
		} {
			commands := slices.DeleteFunc(slices.Clone(group.commands), func(command string) bool { return r.Progress[command] != group.state })
			if len(commands) > 0 {
				lines = append(lines, group.label+": "+strings.Join(commands, ", "))
			}
		}
		if last := len(lines) - 1; last >= 0 && strings.HasPrefix(lines[last], "Not yet") {
			lines[last] += " (optional)"
		}
	}
	return lines
}

// closing is all that follows the findings in a whole report. Its last line is the tally.
func (p *page) closing(r *report.Report) {
	for _, warning := range r.Warnings {
		p.finding(warning, p.paint(yellow, "WARN"))
		p.WriteString(p.paint(faint, "This is beyond the lesson, and costs no points.") + "\n\n")
	}
	p.notes(r)
	for _, check := range r.Checks {
		if check.Status == report.Skip {
			p.remark("SKIP", strings.TrimSuffix(check.Name+": "+check.Reason, ": "))
		}
	}
	p.gap()
	p.facts(r)
}

func (p *page) notes(r *report.Report) {
	for _, note := range r.Notes {
		p.remark("NOTE", note)
	}
}

func (p *page) remark(tag, text string) {
	fmt.Fprintf(p, "%s  %s", p.paint(yellow, tag), strings.TrimLeft(Wrap(OneLine(text), "      "), " "))
}

func (p *page) facts(r *report.Report) {
	var seen []string
	for _, point := range slices.Sorted(maps.Keys(r.Readings)) {
		seen = append(seen, point+"="+r.Readings[point])
	}
	if r.Lesson != "" {
		seed := fmt.Sprintf(", seed %d", r.Seed)
		if p.NoSeed {
			seed = ""
		}
		facts := "Lesson " + OneLine(r.Lesson) + seed + ", " + Count(r.Commands, "command")
		if len(seen) > 0 {
			facts = Wrap("Legal readings seen: "+strings.Join(seen, ", "), "") + facts
		}
		p.WriteString(p.paint(faint, facts) + "\n")
	}
	colour := red
	if r.Verdict == report.Pass {
		colour = green
	}
	p.WriteString(p.paint(colour, Tally(r)) + "\n")
}

// FirstLinked returns the index of the first finding that has a link, or -1.
func FirstLinked(r *report.Report) int {
	return slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Link != "" })
}

// Tally says how many checks passed.
func Tally(r *report.Report) string {
	t := r.Tally()
	text := fmt.Sprintf("%d of %s passed", t.Passed, Count(t.Passed+t.Failed, "check"))
	if t.Skipped > 0 {
		text += fmt.Sprintf(", %d skipped", t.Skipped)
	}
	return text
}
