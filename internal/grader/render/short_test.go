package render_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

var pythonTraceback = "Traceback (most recent call last):\n" + strings.Repeat("  File \"main.py\", line 9, in put\n    del due[key]\n", 5) + "KeyError: 'a'"

func TestOneFindingFitsWithEveryMixOfParts(t *testing.T) {
	sentences := strings.Repeat("This sentence takes up some room. ", 5)
	parts := []func(*report.Report, *report.Finding){
		func(_ *report.Report, f *report.Finding) { f.Script, f.Line = strings.Repeat("GET a\n", 12), 12 },
		func(_ *report.Report, f *report.Finding) {
			f.Script, f.Line = f.Script+strings.Repeat("GET a\n", 90), 80
		},
		func(_ *report.Report, f *report.Finding) { f.Detail = pythonTraceback },
		func(_ *report.Report, f *report.Finding) { f.Replay = strings.Repeat("redis-cli GET a; ", 12) },
		func(_ *report.Report, f *report.Finding) {
			f.Message, f.Why, f.Hint = sentences[:150], sentences, sentences+sentences
		},
		func(_ *report.Report, f *report.Finding) { f.Got = sentences },
		func(_ *report.Report, f *report.Finding) { f.Code[0].Excerpt = make([]string, 5) },
		func(r *report.Report, _ *report.Finding) { r.Next, r.Notes = sentences, []string{sentences, sentences} },
		func(r *report.Report, f *report.Finding) { r.Warnings = []report.Finding{*f, *f, *f} },
	}
	base := explained(t)
	for mix := range 1 << len(parts) {
		r, f := *base, base.Findings[0]
		f.Code = append([]report.Place{}, f.Code...)
		for i, add := range parts {
			if mix>>i&1 == 1 {
				add(&r, &f)
			}
		}
		r.Findings = []report.Finding{f}
		got := text(t, &r, render.Style{Step: "mayfly debug"})
		if strings.Count(got, "\n") > 24 {
			t.Fatalf("too long:\n%s", got)
		}
		for _, want := range []string{f.Message[:20], fmt.Sprintf("%3d  ", f.Line), "expected", "store.py:9", "mayfly debug", f.Detail[strings.LastIndex(f.Detail, "\n")+1:]} {
			if !strings.Contains(got, want) {
				t.Fatalf("no %q in:\n%s", want, got)
			}
		}
	}
}

func TestATwelveLineScriptStaysWholeBesideItsSource(t *testing.T) {
	r := explained(t)
	f := &r.Findings[0]
	f.Script, f.Line, f.Code[0].Excerpt = strings.Repeat("GET a\n", 12), 12, strings.Fields("one two three four five")
	if got := text(t, r, render.Style{Step: "mayfly debug"}); strings.Count(got, "GET a") != 12 || !strings.Contains(got, "13 | five") {
		t.Errorf("got:\n%s", got)
	}
}

func TestFurtherFindingsGetAHeadingEach(t *testing.T) {
	r := explained(t)
	r.Findings = append(r.Findings, report.Finding{Message: "LIST shows a dead key.", Script: "LIST\n"})
	got, whole := text(t, r, render.Style{}), text(t, r, render.Style{Verbose: true})
	if !strings.Contains(got, "\nALSO  LIST shows a dead key.\n") || strings.Contains(got, "1  LIST") || !strings.Contains(whole, "1  LIST") ||
		!strings.HasSuffix(got, "--verbose shows 1 more finding.\n") {
		t.Errorf("got:\n%s\nand:\n%s", got, whole)
	}
}

func TestCausesThatCannotBeToldApartAreLeftToVerbose(t *testing.T) {
	r := explained(t)
	f := &r.Findings[0]
	f.Candidates, f.Hint = []string{"fifo", "wait-touches"}, "Likely cause: One.\nOr: Two."
	if got := text(t, r, render.Style{}); strings.Contains(got, "Likely") || !strings.Contains(text(t, r, render.Style{Verbose: true}), f.Hint) {
		t.Errorf("got:\n%s", got)
	}
}

func TestALogKeepsItsErrorAndLosesOurPings(t *testing.T) {
	frames := strings.Repeat("\n\tat Main.put(Main.java:9)", 11)
	for _, c := range []struct{ script, detail, want string }{
		{"", pythonTraceback, strings.Join(strings.Split(pythonTraceback, "\n")[6:], "\n")},
		{"", "Exception in thread main" + frames, "Exception in thread main" + frames[:5*len(frames)/11]},
		{"GET a\n", "got ['PING']\ngot b'*1\\r\\n$4\\r\\nPING\\r\\n'\n*1\r\n$4\r\nping\r\nsent +PONG\nsleeping\ngot GET", "sleeping\ngot GET"},
		{"GET a\n", "got PING\nKeyError: 'PING'", "KeyError: 'PING'"},
		{"PING\n", "got PING", "got PING"},
	} {
		if got := render.Log(report.Finding{Script: c.script, Detail: c.detail}); got != c.want {
			t.Errorf("%q is shown as %q, want %q", c.detail, got, c.want)
		}
	}
}

func TestTheHead(t *testing.T) {
	for _, c := range []struct {
		r     report.Report
		style render.Style
		want  string
	}{
		{report.Report{Verdict: report.Pass, Untested: "eviction"}, render.Style{}, "PASS on the ttl lesson.\nNot tested: eviction.\n"},
		{report.Report{Score: 0.875}, render.Style{}, "FAIL on the ttl lesson.\n"},
		{report.Report{Score: 0.9999}, render.Style{Marked: true}, "FAIL on the ttl lesson. Score: 99.9%.\n"},
		{report.Report{Score: 1, Findings: []report.Finding{{Message: "Wrong."}}}, render.Style{Marked: true},
			"FAIL on the ttl lesson. Score: 100%, since what is wrong costs no points.\n\nWrong.\n"},
	} {
		c.r.Lesson = "ttl"
		if got := text(t, &c.r, c.style); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
