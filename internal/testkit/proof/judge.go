package proof

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/truth"
)

const (
	// MaxScriptLines is the length promised for the script of a finding.
	MaxScriptLines = 12
	maxCandidates  = 3
	// hangTimeout spares the variants that are meant to hang the default wait.
	hangTimeout = 2 * time.Second
	// patientTimeout keeps a busy machine from deciding a verdict.
	patientTimeout = time.Minute
)

// Judge grades the variant, and lists what is untrue in the report.
func (v *Variant) Judge(ctx context.Context, root string, seed uint64) (graded *report.Report, untrue []string, err error) {
	dir, err := os.MkdirTemp("", "mayfly-proof-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	options := grade.Options{Lesson: LessonOf(v.Base), Seed: seed, Timeout: patientTimeout}
	if v.Wants(string(report.KindTimeout)) {
		options.Timeout = hangTimeout
	}
	subject, err := Build(ctx, dir, v.Base, v.Source)
	if failure, ok := errors.AsType[*toolchain.BuildError](err); ok {
		graded = grade.BuildFailure(options, failure.Message)
		return graded, v.misnamed(graded), nil
	}
	if err != nil {
		return nil, nil, err
	}
	defer subject.Close()
	if graded, err = grade.Grade(ctx, subject, options); err != nil {
		return nil, nil, err
	}
	base, done, err := Solution{File: v.Base}.Build(ctx, root)
	if err != nil {
		return nil, nil, err
	}
	defer done()
	untrue = v.misnamed(graded)
	for _, finding := range graded.Findings {
		flaw, err := Unproven(ctx, finding, subject, base, v.MaxLines, options.Timeout)
		if err != nil {
			return nil, nil, err
		}
		if flaw = cmp.Or(flaw, truth.Flaw(ctx, options.Lesson, subject, finding)); flaw != "" {
			untrue = append(untrue, fmt.Sprintf("%s %v: %s", finding.Kind, finding.Candidates, flaw))
		}
	}
	return graded, untrue, nil
}

// Wants reports whether a finding of that name is wanted.
func (v *Variant) Wants(name string) bool { return slices.Contains(slices.Concat(v.Findings...), name) }

func namesOf(finding report.Finding) []string {
	if finding.Kind == report.KindMistake {
		return finding.Candidates
	}
	return []string{string(finding.Kind)}
}

func (v *Variant) misnamed(graded *report.Report) []string {
	var untrue, given []string
	if passed := graded.Verdict == report.Pass; passed != (len(v.Findings) == 0) {
		return []string{"the verdict is " + string(graded.Verdict)}
	}
	for _, finding := range graded.Findings {
		names := namesOf(finding)
		if !slices.ContainsFunc(names, v.Wants) {
			untrue = append(untrue, fmt.Sprintf("%v was found, but is not what is wrong", names))
		}
		if finding.Kind == report.KindCrash && slices.Contains(given, names[0]) {
			untrue = append(untrue, "one crash was reported twice")
		}
		given = append(given, names...)
	}
	for _, wanted := range v.Findings {
		if !slices.ContainsFunc(wanted, func(name string) bool { return slices.Contains(given, name) }) {
			untrue = append(untrue, fmt.Sprintf("%v was not found", wanted))
		}
	}
	for _, name := range v.Checks {
		if !slices.ContainsFunc(graded.Checks, func(c report.Check) bool { return c.Name == name && c.Status == report.Fail }) {
			untrue = append(untrue, "the check "+name+" did not fail")
		}
	}
	for _, text := range v.Notes {
		if !slices.ContainsFunc(graded.Notes, func(note string) bool { return strings.Contains(note, text) }) {
			untrue = append(untrue, fmt.Sprintf("no note says %q: %q", text, graded.Notes))
		}
	}
	return untrue
}

// Unproven says why a finding's script does not show the wrong program going wrong, or returns "".
// The witness is the correct program that it was made from, not the engine.
func Unproven(ctx context.Context, finding report.Finding, wrong, correct program.Program, maxLines int, timeout time.Duration) (string, error) {
	switch lines := strings.Count(strings.TrimSpace(finding.Script), "\n") + 1; {
	case lines > maxLines:
		return fmt.Sprintf("its script has %d lines", lines), nil
	case len(finding.Candidates) > maxCandidates:
		return "it has too many candidates", nil
	case finding.Kind == report.KindMistake && (finding.Rule == "" || finding.Hint == "" || finding.Line == 0):
		return "it lacks a rule, a hint or a line", nil
	case finding.Kind == report.KindNondeterministic:
		return "", nil // One more run would prove nothing.
	}
	got, err := wrong.Run(ctx, finding.Script, timeout)
	if err != nil {
		return "", err
	}
	right, err := correct.Run(ctx, finding.Script, patientTimeout)
	if err != nil {
		return "", err
	}
	ending, isFault := map[report.Kind]program.Ending{
		report.KindCrash: program.Crashed, report.KindTimeout: program.TimedOut, report.KindOutputLimit: program.Flooded,
	}[finding.Kind]
	switch {
	case isFault && got.Ending != ending:
		return "its script ends in another way", nil
	case isFault:
		return "", nil
	case strings.TrimRight(got.Stdout, "\n") == strings.TrimRight(right.Stdout, "\n"):
		return "the correct program answers its script alike", nil
	case !strings.Contains(got.Stdout+"\n", finding.Got):
		return fmt.Sprintf("the program does not print %q", finding.Got), nil
	}
	return "", nil
}
