// Package truth holds a finding to what it claims of a program, by running the program again.
package truth

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Flaw says what is untrue in a finding, or returns "". The lesson is nil for a run of bare pairs.
func Flaw(ctx context.Context, l *lesson.Lesson, subject program.Program, finding report.Finding) string {
	if l == nil || finding.Line == 0 || finding.Kind == report.KindNondeterministic {
		return ""
	}
	script := l.Dialect.Script(finding.Script)
	if finding.Line > len(script) || finding.Diverges > finding.Line {
		return "it names a line that its script does not have"
	}
	if !isRightReply(l, script[:finding.Line], finding.Expected) {
		return fmt.Sprintf("%q is not the right reply to line %d", finding.Expected, finding.Line)
	}
	if finding.Kind == report.KindTimeout || finding.Kind == report.KindOutputLimit {
		return "" // another run would only wait
	}
	printed := func(script op.Script) string {
		seen, _ := subject.Run(ctx, l.Dialect.Text(script), time.Minute)
		return seen.Stdout
	}
	if !printsAt(finding, printed(script[:finding.Line-1]), printed(script)) {
		return fmt.Sprintf("the program does not print %q for line %d", finding.Got, finding.Line)
	}
	contrast := l.Dialect.Script(finding.Contrast)
	if len(contrast) > 0 && judge.Read(l, contrast, printed(contrast), false).Judge(judge.Every(l)).Mismatch != nil {
		return "the program gets the contrast wrong too"
	}
	return ""
}

// isRightReply reports whether a correct store gives a reply to the last line, under readings near the engine's own.
func isRightReply(l *lesson.Lesson, script op.Script, reply string) bool {
	gives := func(model catalog.Model) bool {
		return model.LastReply(l, script) == reply
	}
	near := append([]catalog.Model{{}}, catalog.Model{}.Rereadings(l)...)
	return slices.ContainsFunc(near, gives) ||
		slices.ContainsFunc(near, func(model catalog.Model) bool { return slices.ContainsFunc(model.Rereadings(l), gives) })
}

// printsAt reports whether the finding's bytes are the next in the output, after those for the lines before.
// Stray text or a prompt may be counted with either of two replies, so then they need only be there.
func printsAt(finding report.Finding, before, whole string) bool {
	rest, follows := strings.CutPrefix(whole, before)
	if finding.Kind == report.KindFormat || !follows || strings.HasSuffix(before, " ") {
		return strings.Contains(whole, finding.Got)
	}
	// A program may leave out the last line ending, or print one on ending.
	return strings.HasPrefix(strings.TrimLeft(rest, "\r\n")+"\n", strings.TrimLeft(finding.Got, "\r\n")) ||
		strings.HasSuffix(before, finding.Got) && strings.TrimSpace(finding.Got) == ""
}
