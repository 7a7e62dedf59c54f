package locate

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// What each clue does to the odds that a line which prints is the one that printed something stray.
const (
	// quotesStray is for a line that holds a piece of the stray text.
	quotesStray = 100
	// asksForInput is for a line that may show a prompt.
	asksForInput = 10
	// servesReplies is for a line that looks like the one through which the replies go.
	servesReplies = 0.1
)

var (
	showsPrompt = regexp.MustCompile(`\binput\(\s*[^\s)]|\.(question|prompt|setPrompt)\(|\bprompt\s*:`)
	quotedText  = regexp.MustCompile("[\"'`]([^\"'`{$%\\\\]+)")
	replyWords  = regexp.MustCompile(`(?i)\\r\\n|repl(y|ies)|respon|answer|result|send|emit|\bout(put)?\b`)
)

// stray returns the lines that may have printed a prompt or a line that is no reply, if that is the finding.
// They need not belong to a command, since a greeting is printed before the first.
func (l *locator) stray(finding *explain.Finding) []report.Place {
	if finding.Run == nil || finding.Wrong == nil || !slices.ContainsFunc(finding.Run.Slips, func(slip dialect.Slip) bool {
		return (slip.Kind == dialect.Prompt || slip.Kind == dialect.StrayLine) && finding.Run.CommandOf(slip.At) == finding.Wrong.Index
	}) || !l.budget.spendOnTrace(finding.Text(), maxRuns) {
		return nil
	}
	traced, err := l.Tracer.Trace(l.ctx, finding.Text(), l.Limit, trace.Options{})
	if err != nil {
		return nil
	}
	source, extra := newListing(l.Tracer.Sources(), traced), strings.Replace(finding.Wrong.Got, finding.Wrong.Expected, "", 1)
	var best suspect
	for runBy, step := range append([]trace.Step{traced.Start}, traced.Steps[:finding.Line()]...) {
		for _, line := range step.Lines {
			text := source.line(line.File, line.Line)
			prompts := showsPrompt.MatchString(text)
			if !prompts && !printsReply(text) || strings.Contains(text, "stderr") {
				continue
			}
			quotes := slices.ContainsFunc(quotedText.FindAllStringSubmatch(text, -1), func(match []string) bool {
				piece := strings.TrimSpace(match[1])
				return piece != "" && strings.HasPrefix(strings.TrimSpace(extra), piece)
			})
			score := factor(quotes, quotesStray) * factor(prompts, asksForInput) * factor(replyWords.MatchString(line.Function+" "+text), servesReplies)
			if score > best.score {
				best = suspect{Place: line.Place, score: score, runBy: runBy}
			}
		}
	}
	if best.score < 1 {
		return nil
	}
	return []report.Place{source.place(best, best.Line, best.Line)}
}
