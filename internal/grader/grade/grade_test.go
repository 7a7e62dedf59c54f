package grade

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
	"github.com/mayfly-kv/mayfly/internal/testkit/truth"
)

// commands is a script as a program sees it.
type commands = [][]string

func outputOf(model catalog.Model, l *lesson.Lesson, script commands) string {
	return model.Output(l, l.Dialect.Ops(script))
}

func text(script commands) string { return dialect.RESP.Text(dialect.RESP.Ops(script)) }

func parse(input string) (commands, error) {
	ops, err := dialect.RESP.Parse(input)
	return dialect.RESP.Commands(ops), err
}

// fake is a program that runs in the test's own process.
type fake struct {
	answer func(script commands) program.Observation
	runs   atomic.Int64
	// allowed adds up the limits of its runs.
	allowed atomic.Int64
}

func (f *fake) Run(_ context.Context, script string, limit time.Duration) (program.Observation, error) {
	f.runs.Add(1)
	f.allowed.Add(int64(limit))
	parsed, err := parse(script)
	return f.answer(parsed), err
}

func acting(l *lesson.Lesson, model catalog.Model) *fake {
	return &fake{answer: func(script commands) program.Observation {
		return program.Observation{Stdout: outputOf(model, l, script)}
	}}
}

func mustGrade(t *testing.T, subject program.Program, options Options) *report.Report {
	t.Helper()
	if options.Seed == 0 {
		options.Seed = DefaultSeed
	}
	graded, err := Grade(t.Context(), subject, options)
	if err != nil {
		t.Fatal(err)
	}
	if (graded.Verdict == report.Pass) != (len(graded.Findings) == 0) {
		t.Errorf("verdict %s with %d findings", graded.Verdict, len(graded.Findings))
	}
	for _, finding := range slices.Concat(graded.Findings, graded.Warnings) {
		if flaw := truth.Flaw(t.Context(), lessons.Named(graded.Lesson), subject, finding); flaw != "" {
			t.Errorf("%s:\n%s", flaw, describe(graded))
		}
	}
	for _, check := range graded.Checks {
		if check.Status == report.Fail && !slices.ContainsFunc(graded.Findings, func(f report.Finding) bool { return slices.Contains(f.Checks, check.Name) }) {
			t.Errorf("no finding accounts for the failed check %s:\n%s", check.Name, describe(graded))
		}
	}
	wantShort(t, *graded)
	return graded
}

func describe(graded *report.Report) string {
	var text strings.Builder
	for _, f := range graded.Findings {
		fmt.Fprintf(&text, "%s %v %v %s\n%sline %d: expected %q, got %q\n", f.Kind, f.Candidates, f.Checks, f.Message, f.Script, f.Line, f.Expected, f.Got)
	}
	return text.String()
}

func statusOf(graded *report.Report, name string) report.Status {
	for _, check := range graded.Checks {
		if check.Name == name {
			return check.Status
		}
	}
	return ""
}

// wantNamed checks that each mistake has a finding whose short script makes the program go wrong.
func wantNamed(t *testing.T, subject *fake, graded *report.Report, ids ...string) {
	t.Helper()
	if len(graded.Findings) != len(ids) {
		t.Fatalf("want %v, got:\n%s", ids, describe(graded))
	}
	for _, id := range ids {
		i := slices.IndexFunc(graded.Findings, func(f report.Finding) bool { return slices.Contains(f.Candidates, id) })
		if i < 0 {
			t.Fatalf("%s is not named:\n%s", id, describe(graded))
		}
		finding := graded.Findings[i]
		script := dialect.Words(finding.Script)
		verdict := judge.Read(lessons.Named(graded.Lesson), finding.Ops, subject.answer(script).Stdout, false).Judge(judge.Every(lessons.Named(graded.Lesson)))
		if len(script) > shrink.Short || verdict.Mismatch == nil || finding.Expected == finding.Got || len(finding.Candidates) > 3 {
			t.Errorf("%s has a poor finding:\n%s", id, describe(graded))
		}
		if finding.Diverges == 0 || strings.Contains(finding.Message, "wrong reply") {
			t.Errorf("%s is not explained: %+v", id, finding)
		}
	}
}

func TestTheEnginePassesEveryCheck(t *testing.T) {
	for _, l := range lessons.All {
		graded := mustGrade(t, acting(l, catalog.Model{}), Options{Lesson: l})
		for _, check := range graded.Checks {
			if check.Status != report.Pass || check.Reason != "" || check.Rule == "" {
				t.Errorf("%s: %+v\n%s", l, check, describe(graded))
			}
		}
		if graded.Commands < 5000 || len(graded.Notes) > 0 || graded.Score != 1 {
			t.Errorf("%s: %d commands, score %v, notes %q", l, graded.Commands, graded.Score, graded.Notes)
		}
	}
}

func TestEveryMistakeIsNamed(t *testing.T) {
	for _, l := range lessons.All {
		for _, mistake := range catalog.Mistakes(l) {
			if !testenv.All() && len(mistake.ID)%8 != 0 {
				continue
			}
			t.Run(l.String()+"/"+mistake.ID, func(t *testing.T) {
				t.Parallel()
				subject := acting(l, mistake.Model())
				graded := mustGrade(t, subject, Options{Lesson: l})
				wantNamed(t, subject, graded, mistake.ID)
				// A mistake in a command that nobody requires costs nothing, and to leave out the subject costs all.
				isRequired := slices.ContainsFunc(mistake.Scripts(l), func(script op.Script) bool { return len(l.Lacks(script, l.OneOf[:min(1, len(l.OneOf))])) == 0 })
				// These leave one way to give a deadline right, and one is enough.
				mayBeFree := !isRequired || l == expiry.Lesson && slices.Contains([]string{"seconds-as-milliseconds", "ignores-new-ttl", "ttl-adds-to-deadline"}, mistake.ID)
				if isSlip := graded.Score >= 0.6 && graded.Score <= 0.95; !isSlip && (graded.Score != 1 || !mayBeFree) && (graded.Score != 0 || mistake.FirstStep == "") {
					t.Errorf("the score is %v", graded.Score)
				}
				if !slices.Contains(mistake.Checks, graded.Findings[0].Checks[0]) {
					t.Errorf("none of the checks %v failed: %v", mistake.Checks, graded.Findings[0].Checks)
				}
			})
		}
	}
}
