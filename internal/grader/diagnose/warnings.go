package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Warnings tries a program on what is beyond the lesson. Only one that has passed is tried, since a
// fault of the lesson would fail the trials too.
func Warnings(g Graded) (warnings []*explain.Finding) {
	var trials []lesson.Trial
	var all op.Script
	for _, trial := range g.Lesson.Beyond() {
		script := g.Lesson.Suit(g.Lesson.Dialect.Script(trial.Script))
		if len(g.Lesson.Lacks(script, g.Present)) == 0 && (g.Runner.StartsAfresh() || script.Duration() < op.Second) {
			trials, all = append(trials, trial), all.Then(script...)
		}
	}
	if g.tryBeyond(all) == nil {
		return nil
	}
	for _, trial := range trials {
		if slices.ContainsFunc(warnings, func(w *explain.Finding) bool { return w.Message == trial.Message }) {
			continue
		}
		script := g.Lesson.Suit(g.Lesson.Dialect.Script(trial.Script))
		if warning := g.tryBeyond(script); warning != nil && (!trial.OnlyLast || len(warning.Run.Script) == len(script)) {
			warning.Message, warning.Hint = trial.Message, trial.Hint
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

// tryBeyond returns a finding if the program does not do as the reference store does.
// A program that is only slow on such a script is not warned of.
func (g Graded) tryBeyond(script op.Script) *explain.Finding {
	seen, made := g.Runner.Raw(g.Lesson.Dialect.Text(script))
	if !made || seen.Ending == program.TimedOut {
		return nil
	}
	transcript := judge.Read(g.Lesson, script, seen.Stdout, seen.Ending != program.Exited)
	transcript.Drift = seen.Elapsed.Milliseconds() + op.Second
	mismatch := transcript.Against(catalog.Model{})
	switch {
	case mismatch == nil:
		return nil
	case transcript.CutShort && mismatch.Ended:
		// Replies that were held back are lost in a crash, so no one line is known to be at fault.
		warning := explain.At(&run.Run{Transcript: transcript, Seen: seen}, nil)
		warning.Kind, warning.Detail = report.KindCrash, seen.StderrTail()
		return warning
	}
	return explain.At(&run.Run{Transcript: transcript.Start(mismatch.Index + 1), Seen: seen}, mismatch)
}

// IgnoredOptions is the warning on options that a program accepts, and that change nothing.
func IgnoredOptions(options []string) *explain.Finding {
	return new(explain.Finding).Saying(report.KindUnexplained, "The program accepts "+dialect.Titles(options, "and")+", but writes as if no option had been given.", "",
		"Answer an option that you have not written with an error, so that a client knows.")
}
