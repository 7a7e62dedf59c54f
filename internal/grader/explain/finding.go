package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
)

// Words say what is wrong, what the lesson wants, and where to look.
type Words struct{ Message, Rule, Hint string }

// Finding is one thing wrong with a program, with all the evidence for it. Render makes a report's text of it.
type Finding struct {
	Kind report.Kind
	Words
	// Detail is the compiler's message, or the end of standard error.
	Detail string
	// Checks names the failed checks that the finding accounts for.
	Checks []string
	// Mistakes are the known ones that explain it equally well.
	Mistakes []*catalog.Mistake

	// Run shows the fault. It is nil if there is no script, or only a case's own file, which is then the Input.
	Run           *run.Run
	Input, Output string
	// Wrong is the first wrong reply, or nil if no one line is at fault.
	Wrong *judge.Mismatch

	// Store and Contrast are nil unless experiments have found them.
	Store    *Divergence
	Contrast *Contrast
	// Why says why the expected reply is right, and Conditions when it goes wrong.
	Why        string
	Conditions []string
	Places     []report.Place
	// Fix is the edit that proved the first place, as a diff.
	Fix string
}

// At starts a finding on a run, at the reply that went wrong, if one did.
func At(r *run.Run, wrong *judge.Mismatch) *Finding {
	return &Finding{Kind: report.KindUnexplained, Run: r, Wrong: wrong, Output: Kept(r.Seen.Stdout)}
}

// Saying gives the finding its kind and its words.
func (f *Finding) Saying(kind report.Kind, message, rule, hint string) *Finding {
	f.Kind, f.Words = kind, Words{message, rule, hint}
	return f
}

// Line returns the line of the script that is at fault, from 1, or 0 if none is.
func (f *Finding) Line() int {
	if f.Wrong == nil {
		return 0
	}
	return f.Wrong.Index + 1
}

// Text returns the finding's script as the program reads it.
func (f *Finding) Text() string {
	if f.Run == nil {
		return f.Input
	}
	return f.Run.Lesson.Dialect.Text(f.Run.Script)
}

// Evidence returns the runs that the finding speaks of.
func (f *Finding) Evidence() []*run.Run {
	runs := []*run.Run{f.Run}
	if f.Contrast != nil {
		runs = append(runs, f.Contrast.Run)
	}
	if f.Store != nil {
		runs = append(runs, f.Store.reads)
	}
	return slices.DeleteFunc(runs, func(r *run.Run) bool { return r == nil })
}

// Kept cuts a program's output to what a finding keeps of it.
func Kept(output string) string { return output[:min(len(output), 4<<10)] }

// Render returns the finding as a report has it. It runs nothing.
func (f *Finding) Render() report.Finding {
	shown := report.Finding{
		Kind: f.Kind, Message: f.Message, Rule: f.Rule, Hint: f.Hint, Detail: f.Detail, Why: f.Why, Conditions: f.Conditions, Code: f.Places,
		Candidates: []string{}, Checks: append([]string{}, f.Checks...), Script: f.Text(), Output: f.Output,
	}
	if f.Run != nil {
		shown.Ops = f.Run.Script
	}
	if f.Wrong != nil {
		shown.Line, shown.Expected, shown.Got = f.Wrong.Index+1, f.Wrong.Expected, Kept(f.Wrong.Got)
	}
	if f.Store != nil {
		shown.Diverges, shown.Divergence, shown.Held = f.Store.Index+1, f.Store.Text, f.Store.Held
	}
	if near := f.Contrast; near != nil {
		shown.Contrast, shown.ContrastLine, shown.ContrastNote = near.Run.Lesson.Dialect.Text(near.Run.Script), near.Index+1, near.Note
	}
	f.addMistakes(&shown)
	return shown
}

func (f *Finding) addMistakes(shown *report.Finding) {
	if len(f.Mistakes) == 0 {
		return
	}
	first := f.Mistakes[0]
	if f.Kind == report.KindUnexplained {
		shown.Kind, shown.Rule = report.KindMistake, first.Rule
	}
	var causes []string
	for _, mistake := range f.Mistakes {
		shown.Candidates, causes = append(shown.Candidates, mistake.ID), append(causes, mistake.Message+" "+mistake.Hint)
	}
	shown.Hint = "Likely cause: " + strings.Join(causes, "\nOr, with the very same replies: ")
	// The checks that aim at the mistake come first.
	closeness := func(check string) uint { return uint(slices.Index(first.Checks, check)) }
	slices.SortStableFunc(shown.Checks, func(a, b string) int { return cmp.Compare(closeness(a), closeness(b)) })
}
