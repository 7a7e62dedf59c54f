package proof

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grade"
	"github.com/mayfly-kv/mayfly/internal/proc"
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
func (v *Variant) Judge(ctx context.Context, root string, seed uint64) (report *grade.Report, untrue []string, err error) {
	dir, err := os.MkdirTemp("", "mayfly-proof-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(dir)
	options := grade.Options{Lesson: LessonOf(v.Base), Seed: seed, Timeout: patientTimeout}
	if v.Wants(string(grade.KindTimeout)) {
		options.Timeout = hangTimeout
	}
	program, err := Build(ctx, dir, v.Base, v.Source)
	if failure, ok := errors.AsType[*proc.BuildError](err); ok {
		report = grade.BuildFailure(options, failure.Message)
		return report, v.misnamed(report), nil
	}
	if err != nil {
		return nil, nil, err
	}
	defer program.Close()
	if report, err = grade.Grade(ctx, program, options); err != nil {
		return nil, nil, err
	}
	base, done, err := Solution{File: v.Base}.Build(ctx, root)
	if err != nil {
		return nil, nil, err
	}
	defer done()
	untrue = v.misnamed(report)
	for _, finding := range report.Findings {
		flaw, err := Unproven(ctx, finding, program, base, v.MaxLines, options.Timeout)
		if err != nil {
			return nil, nil, err
		}
		if flaw != "" {
			untrue = append(untrue, fmt.Sprintf("%s %v: %s", finding.Kind, finding.Candidates, flaw))
		}
	}
	return report, untrue, nil
}

// Wants reports whether a finding of that name is wanted.
func (v *Variant) Wants(name string) bool { return slices.Contains(slices.Concat(v.Findings...), name) }

func namesOf(finding grade.Finding) []string {
	if finding.Kind == grade.KindMistake {
		return finding.Candidates
	}
	return []string{string(finding.Kind)}
}

func (v *Variant) misnamed(report *grade.Report) []string {
	var untrue, given []string
	if passed := report.Verdict == grade.Pass; passed != (len(v.Findings) == 0) {
		return []string{"the verdict is " + string(report.Verdict)}
	}
	for _, finding := range report.Findings {
		names := namesOf(finding)
		if !slices.ContainsFunc(names, v.Wants) {
			untrue = append(untrue, fmt.Sprintf("%v was found, but is not what is wrong", names))
		}
		given = append(given, names...)
	}
	for _, wanted := range v.Findings {
		if !slices.ContainsFunc(wanted, func(name string) bool { return slices.Contains(given, name) }) {
			untrue = append(untrue, fmt.Sprintf("%v was not found", wanted))
		}
	}
	for _, name := range v.Checks {
		if !slices.ContainsFunc(report.Checks, func(c grade.Check) bool { return c.Name == name && c.Status == grade.Fail }) {
			untrue = append(untrue, "the check "+name+" did not fail")
		}
	}
	for _, text := range v.Notes {
		if !slices.ContainsFunc(report.Notes, func(note string) bool { return strings.Contains(note, text) }) {
			untrue = append(untrue, fmt.Sprintf("no note says %q: %q", text, report.Notes))
		}
	}
	return untrue
}

// Unproven says why a finding's script does not show the wrong program going wrong, or returns "".
// The witness is the correct program that it was made from, not the engine.
func Unproven(ctx context.Context, finding grade.Finding, wrong, correct grade.Program, maxLines int, timeout time.Duration) (string, error) {
	switch lines := strings.Count(strings.TrimSpace(finding.Script), "\n") + 1; {
	case lines > maxLines:
		return fmt.Sprintf("its script has %d lines", lines), nil
	case len(finding.Candidates) > maxCandidates:
		return "it has too many candidates", nil
	case finding.Kind == grade.KindMistake && (finding.Rule == "" || finding.Hint == "" || finding.Line == 0):
		return "it lacks a rule, a hint or a line", nil
	case finding.Kind == grade.KindNondeterministic:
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
	ending, isFault := map[grade.Kind]grade.Ending{
		grade.KindCrash: grade.Crashed, grade.KindTimeout: grade.TimedOut, grade.KindOutputLimit: grade.Flooded,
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
