package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grade/catalog"
	"github.com/mayfly-kv/mayfly/internal/grade/match"
	"github.com/mayfly-kv/mayfly/internal/grade/scored"
	"github.com/mayfly-kv/mayfly/internal/grade/shrink"
)

var lessons = []engine.Lesson{engine.TTL, engine.LRU}

// fake is a program that runs in the test's own process.
type fake struct {
	answer func(script scored.Script) Observation
	runs   atomic.Int64
}

func (f *fake) Run(_ context.Context, script string, _ time.Duration) (Observation, error) {
	f.runs.Add(1)
	parsed, err := scored.Parse(script)
	return f.answer(parsed), err
}

func acting(lesson engine.Lesson, model catalog.Model) *fake {
	return &fake{answer: func(script scored.Script) Observation { return Observation{Stdout: model.Output(lesson, script)} }}
}

func mustGrade(t *testing.T, program Program, options Options) *Report {
	t.Helper()
	if options.Seed == 0 {
		options.Seed = DefaultSeed
	}
	report, err := Grade(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	if (report.Verdict == Pass) != (len(report.Findings) == 0) {
		t.Errorf("verdict %s with %d findings", report.Verdict, len(report.Findings))
	}
	for _, check := range report.Checks {
		if check.Status == Fail && !slices.ContainsFunc(report.Findings, func(f Finding) bool { return slices.Contains(f.Checks, check.Name) }) {
			t.Errorf("no finding accounts for the failed check %s:\n%s", check.Name, describe(report))
		}
	}
	return report
}

func describe(report *Report) string {
	var text strings.Builder
	for _, f := range report.Findings {
		fmt.Fprintf(&text, "%s %v %v %s\n%sline %d: expected %q, got %q\n", f.Kind, f.Candidates, f.Checks, f.Message, f.Script, f.Line, f.Expected, f.Got)
	}
	return text.String()
}

func statusOf(report *Report, name string) Status {
	for _, check := range report.Checks {
		if check.Name == name {
			return check.Status
		}
	}
	return ""
}

// wantNamed checks that each mistake has a finding whose short script makes the program go wrong.
func wantNamed(t *testing.T, program *fake, report *Report, ids ...string) {
	t.Helper()
	if len(report.Findings) != len(ids) {
		t.Fatalf("want %v, got:\n%s", ids, describe(report))
	}
	for _, id := range ids {
		i := slices.IndexFunc(report.Findings, func(f Finding) bool { return slices.Contains(f.Candidates, id) })
		if i < 0 {
			t.Fatalf("%s is not named:\n%s", id, describe(report))
		}
		finding := report.Findings[i]
		script := scored.Words(finding.Script)
		verdict := match.Read(engine.Lesson(report.Lesson), script, program.answer(script).Stdout, false).Judge(match.Every())
		if len(script) > shrink.Short || verdict.Mismatch == nil || finding.Expected == finding.Got || len(finding.Candidates) > maxCandidates {
			t.Errorf("%s has a poor finding:\n%s", id, describe(report))
		}
	}
}

func TestTheEnginePassesEveryCheck(t *testing.T) {
	for _, lesson := range lessons {
		report := mustGrade(t, acting(lesson, catalog.Model{}), Options{Lesson: lesson})
		for _, check := range report.Checks {
			if check.Status != Pass || check.Reason != "" || check.Rule == "" {
				t.Errorf("%s: %+v\n%s", lesson, check, describe(report))
			}
		}
		if report.Commands < 5000 || len(report.Notes) > 0 || report.Score != 1 {
			t.Errorf("%s: %d commands, score %v, notes %q", lesson, report.Commands, report.Score, report.Notes)
		}
	}
}

func TestEveryMistakeIsNamed(t *testing.T) {
	for _, lesson := range lessons {
		for _, mistake := range catalog.Mistakes(lesson) {
			if testing.Short() && len(mistake.ID)%8 != 0 {
				continue
			}
			t.Run(string(lesson)+"/"+mistake.ID, func(t *testing.T) {
				t.Parallel()
				program := acting(lesson, mistake.Model())
				report := mustGrade(t, program, Options{Lesson: lesson})
				wantNamed(t, program, report, mistake.ID)
				if !slices.Contains(mistake.Checks, report.Findings[0].Checks[0]) {
					t.Errorf("none of the checks %v failed: %v", mistake.Checks, report.Findings[0].Checks)
				}
			})
		}
	}
}
