package grade

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/diagnose"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/match"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// Diagnosis tries hundreds of models on a transcript, so its size is limited.
const (
	maxTranscript     = 2000
	maxTranscriptKeys = 100
	// workPerCommand keeps the search among ties in proportion to the script.
	workPerCommand = 50
)

// ErrTooLarge is wrapped by the error for a script that is past one of Transcript's limits.
var ErrTooLarge = errors.New("the script is over the limit")

// Transcript judges what a program printed for one script. A nil lesson is found from the script.
// With no program to run, a finding's script is the start of the given one, and is not shrunk.
func Transcript(l *lesson.Lesson, text, output string) (*report.Report, error) {
	if l == nil {
		l = lessons.OfScript(script.Parse(text))
	}
	parsed, err := scored.Parse(text)
	if err == nil {
		err = checkSize(parsed)
	}
	if err != nil {
		return nil, err
	}
	graded := report.New(DefaultSeed)
	fair, reason := l.Unfair(parsed)
	if fair < len(parsed) {
		reason = fmt.Sprintf("line %d cannot be scored: %s", script.Parse(text)[fair].Line, reason)
		if fair == 0 {
			return nil, errors.New(reason)
		}
		graded.Note("Only the start of the script was judged, as " + reason + ".")
	}
	r := judgeStart(l, parsed, fair, strings.TrimPrefix(output, "\ufeff"))
	if r.Verdict.Inconclusive {
		return nil, fmt.Errorf("%w of ties that can be followed: put a WAIT between its writes", ErrTooLarge)
	}
	checks := check.Results{{Name: "transcript", Rule: "Every reply is one that the lesson allows.", Runs: []*observe.Run{r}, Broken: r.Failed()}}
	graded = conclude(graded, diagnose.Graded{Lesson: l, Present: l.Commands(), Checks: checks}, readings.Demands{})
	if len(graded.Findings) == 0 {
		return graded, nil
	}
	outcomes := r.Outcomes(catalog.Model{})
	if other := probe.OtherLesson(l, output); other != nil && r.Wrong() && !slices.ContainsFunc(graded.Findings, isNamed) {
		finding := otherDialect(r, other, outcomes[0])
		for _, replaced := range graded.Findings {
			finding.Checks = append(finding.Checks, replaced.Checks...)
		}
		slices.Sort(finding.Checks)
		finding.Checks = slices.Compact(finding.Checks)
		graded.Findings = []report.Finding{finding}
	}
	for i := range graded.Findings {
		endAtItsLine(&graded.Findings[i], outcomes)
	}
	return graded, nil
}

func isNamed(finding report.Finding) bool { return len(finding.Candidates) > 0 }

// otherDialect is the one finding on an output whose replies, read in this lesson's dialect, would mean nothing.
func otherDialect(r *observe.Run, other *lesson.Lesson, first match.Outcome) report.Finding {
	l := r.Lesson
	finding := explain.Evidence(r, &match.Mismatch{Expected: first.Expected, Got: first.Printed})
	finding.Kind, finding.Candidates = report.KindFormat, []string{}
	finding.Message = fmt.Sprintf("The output is in %s, as that of a program for the course %s is.", other.Dialect.Name, other.Course.Name)
	finding.Rule = fmt.Sprintf("The replies of the %s lesson are in %s.", l, l.Dialect.Name)
	finding.Hint = "If your program is for another lesson, choose that one. If not, mend the spelling of its replies first."
	return finding
}

// endAtItsLine cuts a finding's script and its output at the same command, so that each reply has its line.
func endAtItsLine(finding *report.Finding, outcomes []match.Outcome) {
	if finding.Line == 0 {
		return
	}
	lines := slices.Collect(strings.Lines(finding.Script))
	// A slip may show only among the replies after it, as a prompt or the end of a line does.
	if finding.Kind != report.KindFormat {
		lines = lines[:finding.Line]
	}
	var output strings.Builder
	for _, outcome := range outcomes[:len(lines)] {
		output.WriteString(explain.Kept(outcome.Printed))
	}
	finding.Script, finding.Output = strings.Join(lines, ""), output.String()
}

func checkSize(parsed scored.Script) error {
	keys := map[string]bool{}
	for _, args := range parsed {
		if key, ok := scored.Key(args); ok {
			keys[key] = true
		}
	}
	switch {
	case len(parsed) == 0:
		return errors.New("the script has no commands")
	case len(parsed) > maxTranscript:
		return fmt.Errorf("%w of %d commands for one check", ErrTooLarge, maxTranscript)
	case len(keys) > maxTranscriptKeys:
		return fmt.Errorf("%w of %d different keys for one check", ErrTooLarge, maxTranscriptKeys)
	}
	return nil
}

// judgeStart judges the replies to a script's first commands. The rest are never run: nothing bounds their cost.
func judgeStart(l *lesson.Lesson, whole scored.Script, commands int, output string) *observe.Run {
	counted := slices.Clone(whole)
	for i := commands; i < len(counted); i++ {
		counted[i] = []string{"PING"}
	}
	t := match.Read(l, counted, output, false)
	t.MaxWork = workPerCommand * max(commands, 100)
	t.Slips = slices.DeleteFunc(t.Slips, func(slip dialect.Slip) bool { return t.CommandOf(slip.At) >= commands })
	t.Script, t.OpenEnded = whole[:commands], commands < len(whole)
	return &observe.Run{Transcript: t, Seen: program.Observation{Stdout: output}, Verdict: t.Judge(match.Every(l))}
}
