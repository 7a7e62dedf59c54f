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
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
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
	parsed, err := l.Dialect.Parse(text)
	if err == nil {
		err = checkSize(parsed)
	}
	if err != nil {
		return nil, err
	}
	g := &grading{Options: Options{Seed: DefaultSeed}, Graded: diagnose.Graded{Lesson: l, Runner: run.None(l), Present: l.Commands()}}
	fair, reason := l.FairPrefixLen(parsed)
	if fair < len(parsed) {
		reason = fmt.Sprintf("line %d cannot be scored: %s", script.Parse(text)[fair].Line, reason)
		if fair == 0 {
			return nil, errors.New(reason)
		}
		g.notes = append(g.notes, "Only the start of the script was judged, as "+reason+".")
	}
	r := judgeStart(l, parsed, fair, strings.TrimPrefix(output, "\ufeff"))
	if r.Verdict.Inconclusive {
		return nil, fmt.Errorf("%w of ties that can be followed: put a %s between its writes", ErrTooLarge, l.Clock)
	}
	g.Checks = check.Results{{Name: "transcript", Rule: "Every reply is one that the lesson allows.", Runs: []*run.Run{r}, Broken: r.Failed()}}
	g.conclude()
	if g.passes() {
		return g.report(), nil
	}
	steps := r.Steps(0, catalog.Model{})
	isNamed := func(finding *explain.Finding) bool { return len(finding.Mistakes) > 0 }
	if other := probe.OtherLesson(l, output); other != nil && r.Wrong() && !slices.ContainsFunc(g.findings(), isNamed) {
		finding := otherDialect(r, other, steps[0])
		finding.Checks = slices.DeleteFunc(g.Checks.Names(), func(name string) bool {
			return !slices.ContainsFunc(g.Checks, func(result *check.Result) bool { return result.Name == name && result.Broken })
		})
		g.diagnosis.Causes = []*diagnose.Cause{{Finding: finding}}
	}
	for _, finding := range g.findings() {
		endAtItsLine(finding, steps)
	}
	return g.report(), nil
}

// otherDialect is the one finding on an output whose replies, read in this lesson's dialect, would mean nothing.
func otherDialect(r *run.Run, other *lesson.Lesson, first judge.Step) *explain.Finding {
	return explain.At(r, &judge.Mismatch{Expected: first.Expected, Got: first.Printed}).Saying(report.KindFormat,
		fmt.Sprintf("The output is in %s, as that of a program for the course %s is.", other.Dialect.Name, other.Course.Name),
		fmt.Sprintf("The replies of the %s lesson are in %s.", r.Lesson, r.Lesson.Dialect.Name),
		"If your program is for another lesson, choose that one. If not, mend the spelling of its replies first.")
}

// endAtItsLine cuts a finding's script and its output at the same command, so that each reply has its line.
func endAtItsLine(finding *explain.Finding, steps []judge.Step) {
	if finding.Wrong == nil {
		return
	}
	// A slip may show only among the replies after it, as a prompt or the end of a line does.
	if finding.Kind != report.KindFormat {
		finding.Run = &run.Run{Transcript: finding.Run.Start(finding.Wrong.Index + 1)}
	}
	var output strings.Builder
	for _, step := range steps[:len(finding.Run.Script)] {
		output.WriteString(explain.Kept(step.Printed))
	}
	finding.Output = output.String()
}

func checkSize(parsed op.Script) error {
	switch {
	case len(parsed) == 0:
		return errors.New("the script has no commands")
	case len(parsed) > maxTranscript:
		return fmt.Errorf("%w of %d commands for one check", ErrTooLarge, maxTranscript)
	case len(parsed.Keys()) > maxTranscriptKeys:
		return fmt.Errorf("%w of %d different keys for one check", ErrTooLarge, maxTranscriptKeys)
	}
	return nil
}

// judgeStart judges the replies to a script's first commands. The rest are never run: nothing bounds their cost.
func judgeStart(l *lesson.Lesson, whole op.Script, commands int, output string) *run.Run {
	counted := slices.Clone(whole)
	for i := commands; i < len(counted); i++ {
		counted[i] = dialect.Ping
	}
	t := judge.Read(l, counted, output, false)
	t.MaxWork = workPerCommand * max(commands, 100)
	t.Slips = slices.DeleteFunc(t.Slips, func(slip dialect.Slip) bool { return t.CommandOf(slip.At) >= commands })
	t.Script, t.OpenEnded = whole[:commands], commands < len(whole)
	return &run.Run{Transcript: t, Seen: program.Observation{Stdout: output}, Verdict: t.Judge(judge.Every(l))}
}
