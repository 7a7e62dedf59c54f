package class

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/class/download"
	"github.com/mayfly-kv/mayfly/internal/app/class/gradebook"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

func TestCellIsNeverAFormula(t *testing.T) {
	for text, want := range map[string]string{
		"=1+1":      "'=1+1",
		" @SUM(A1)": "' @SUM(A1)",
		"-2":        "'-2",
		"\t=1":      `\t=1`,
		"a;+b":      "a;'+b",
		"é-1":       "é-1",
	} {
		if got := cell(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestJournalSurvivesATornLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "journal")
	reopen := func(fresh bool) *journal {
		j, err := openJournal(path, fresh)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { j.file.Close() })
		return j
	}
	for i, name := range []string{"first", "torn", "last"} {
		j := reopen(false)
		at, err := j.add(key{byte(i + 1)}, Row{Name: name})
		if name == "torn" && err == nil {
			err = j.file.Truncate(at.offset + 5)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	j := reopen(false)
	if row, err := j.row(j.earlier[key{3}]); err != nil || row.Name != "last" || len(j.earlier) != 2 {
		t.Errorf("%d rows are kept, and the last is %+v, %v", len(j.earlier), row, err)
	}
	if len(reopen(true).earlier) > 0 {
		t.Error("a fresh journal has rows")
	}
}

// resultsOf returns the results of a class that got these rows.
func resultsOf(t *testing.T, rows ...Row) *Results {
	t.Helper()
	j, err := openJournal(filepath.Join(t.TempDir(), "journal"), false)
	if err != nil {
		t.Fatal(err)
	}
	r := &Results{journal: j, Isolated: true}
	t.Cleanup(r.Close)
	for _, row := range rows {
		at, err := j.add(key{}, row)
		if err != nil {
			t.Fatal(err)
		}
		r.places, r.Names = append(r.places, at), append(r.Names, row.Label())
		r.submissions = append(r.submissions, &download.Submission{Name: row.Name})
	}
	return r
}

func TestEveryFormatShowsWarningsAndIsolation(t *testing.T) {
	r := resultsOf(t, Row{Name: "ann", Verdict: report.Pass, Score: new(1.0), Report: &report.Report{Warnings: []report.Finding{{Message: "Too big."}}}})
	r.records = []gradebook.Record{{Late: true, Draft: true}}
	for _, c := range []struct {
		write func(io.Writer) error
		want  []string
	}{
		{r.WriteText, []string{"pass      WARN Too big\n", "seed 0, isolated.", "taken off:\n  ann\n", "not handed in:\n  ann\n"}},
		{r.WriteCSV, []string{",warnings,seed,isolated\n", ",Too big.,0,true\n"}},
		{r.WriteJSON, []string{`"isolated": true`, "Too big."}},
		{r.WriteHTML, []string{"seed 0 · isolated", ">WARN<", "draft · late"}},
	} {
		var out strings.Builder
		err := c.write(&out)
		for _, want := range c.want {
			if err != nil || !strings.Contains(out.String(), want) {
				t.Errorf("%v, or no %q in:\n%s", err, want, &out)
			}
		}
	}
}

func TestEditedPageStays(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "ann.html")
	run := func(problem string) (page, log string) {
		var out strings.Builder
		if err := resultsOf(t, Row{Name: "ann", Problem: problem}).WriteFeedback(dir, &out); err != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(path)
		return string(text), out.String()
	}
	run("first run")
	page, log := run("second run")
	if !strings.Contains(page, "second run") || log != "" {
		t.Errorf("an unedited page was not replaced: %s", log)
	}
	for _, edited := range []string{strings.Replace(page, "<main>", "<main>Good.", 1), page + "Good."} {
		if err := os.WriteFile(path, []byte(edited), 0o644); err != nil {
			t.Fatal(err)
		}
		for problem, outdated := range map[string]bool{"second run": false, "third run": true} {
			if got, log := run(problem); got != edited || !strings.Contains(log, path) || strings.Contains(log, "may not show") != outdated {
				t.Errorf("the %s changed the page, or said: %s", problem, log)
			}
		}
	}
}

func TestFeedbackNamesNeverCollide(t *testing.T) {
	got := feedbackNames([]*download.Submission{
		{Name: "Ann"}, {Name: "ann"}, {Name: "a/b"}, {Name: "a:b"}, {Name: "x", Prefix: strings.Repeat("例", 80) + "_1_2_"},
	})
	want := []string{"Ann.html", "ann+.html", "a-b.html", "a-b+.html", strings.Repeat("例", 72) + "_1_2_feedback.html"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
