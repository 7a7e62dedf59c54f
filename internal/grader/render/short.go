package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// ShortLines is the most lines that a report with one finding takes, so that it fits a small terminal.
const ShortLines = 24

// cut is a part that a short text gives up to fit. Each comes on top of those before it.
type cut int

const (
	cutNothing cut = iota
	cutLongLog
	cutAsides // notes, and the warnings beside a finding
	cutReason
	cutReplay
	cutGaps
	cutAdvice
	cutSource
	cutScript
)

// fitted returns what write writes with the fewest cuts that bring it down to so many lines.
func fitted(r *report.Report, style Style, lines int, write func(*page)) string {
	for c := cutNothing; ; c++ {
		p := &page{Style: style, dialect: DialectOf(r), cut: c}
		write(p)
		text := strings.TrimRight(p.String(), "\n") + "\n"
		if style.Verbose || c == cutScript || strings.Count(text, "\n")+p.wrapped <= lines {
			return text
		}
	}
}

// gap sets one part off from the next.
func (p *page) gap() {
	if p.cut < cutGaps && !strings.HasSuffix(p.String(), "\n\n") {
		p.WriteString("\n")
	}
}

// shortText shows the first finding, or else the first warning, and gives the others a heading each.
func shortText(r *report.Report, style Style) string {
	further := &page{Style: style}
	for _, finding := range r.Findings[min(1, len(r.Findings)):] {
		further.remark("ALSO", finding.Message)
	}
	return fitted(r, style, ShortLines+strings.Count(further.String(), "\n"), func(p *page) {
		p.head(r)
		p.gap()
		warnings := r.Warnings
		if len(r.Findings) > 0 {
			p.finding(r.Findings[0], "")
		} else if len(warnings) > 0 {
			p.finding(warnings[0], p.paint(yellow, "WARN"))
			warnings = warnings[1:]
		}
		p.gap()
		p.WriteString(further.String())
		if p.cut < cutAsides {
			for _, warning := range warnings {
				p.remark("WARN", warning.Message)
			}
			p.notes(r)
		}
		p.gap()
		p.nextStep(r)
		p.commands(r)
		p.pointToMore(len(r.Findings)-1, len(warnings), len(r.Notes))
	})
}

// pointToMore counts what only --verbose shows whole.
func (p *page) pointToMore(findings, warnings, notes int) {
	var more []string
	if findings > 0 {
		more = append(more, Count(findings, "more finding"))
	}
	if warnings > 0 {
		more = append(more, Count(warnings, "more warning"))
	}
	if notes > 0 && p.cut >= cutAsides {
		more = append(more, Count(notes, "note"))
	}
	if more != nil {
		fmt.Fprintln(p, p.paint(faint, "--verbose shows "+strings.Join(more, ", ")+"."))
	}
}

// Prose returns what a short finding says: when it goes wrong, why that is wrong, and what to do about it.
func Prose(f report.Finding) []string { return prose(f, cutNothing) }

func prose(f report.Finding, c cut) []string {
	reason, advice := f.Why, f.Hint
	// The rule of a crash or a hang only says that a program should have none.
	if !slices.Contains([]report.Kind{report.KindCrash, report.KindTimeout, report.KindOutputLimit}, f.Kind) {
		reason = cmp.Or(reason, f.Rule)
	}
	if len(f.Candidates) == 1 {
		advice = strings.Replace(advice, "Likely cause:", "Likely cause ("+Label(f)+"):", 1)
	} else if len(f.Candidates) > 1 { // all but one of them are not what the program does
		advice = ""
	}
	if f.Kind == report.KindCrash && f.Detail != "" && len(f.Code) > 0 && len(f.Candidates) == 0 {
		advice = "" // it says how to find the error and its place, which are both shown
	}
	// With no known cause, the hint says little that the script's notes do not.
	lesser, greater := &reason, &advice
	if len(f.Candidates) == 0 && f.Why != "" {
		lesser, greater = greater, lesser
	}
	if c >= cutReason && *greater != "" {
		*lesser = ""
	}
	if c >= cutAdvice {
		*lesser, *greater = "", ""
	}
	return slices.DeleteFunc([]string{strings.Join(f.Conditions, " "), reason, advice}, func(text string) bool { return text == "" })
}

// NextStep returns what to do next, unless that is only to mend the one finding.
func NextStep(r *report.Report) string {
	if r.Next == report.MendIt {
		return ""
	}
	return r.Next
}
