package render_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// sample opens a report as version 1 wrote it. Never edit that file: users have stored its like.
func sample(t *testing.T) *report.Report {
	t.Helper()
	data, err := os.ReadFile("testdata/report-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	r := new(report.Report)
	if err := decoder.Decode(r); err != nil {
		t.Fatal(err)
	}
	return r
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func text(t *testing.T, r *report.Report, style render.Style) string {
	return written(t, func(w io.Writer) error { return render.Text(w, r, style) })
}

func TestVersion1KeepsEveryField(t *testing.T) {
	stored, _ := os.ReadFile("testdata/report-v1.json")
	var before, after map[string]any
	rewritten := written(t, func(w io.Writer) error { return render.JSON(w, sample(t)) })
	if json.Unmarshal(stored, &before) != nil || json.Unmarshal([]byte(rewritten), &after) != nil {
		t.Fatal("not JSON")
	}
	for name, value := range before {
		if !reflect.DeepEqual(value, after[name]) {
			t.Errorf("%s was %v, and is now %v", name, value, after[name])
		}
	}
}

func TestDifferencesCanBeSeen(t *testing.T) {
	long := strings.Repeat("é", 300)
	for _, c := range []struct {
		lesson                             *dialect.Dialect
		expected, got, shownWant, shownGot string
	}{
		{dialect.RESP, "$1\r\n2\r\n", "$-1\r\n", `"2"`, "(nil)"},
		{dialect.RESP, ":2\r\n", "", "2", "nothing"},
		{dialect.RESP, ":2\r\n", "+2\r\n", `:2\r\n`, `+2\r\n`},
		{dialect.RESP, ":2\r\n", "3\n", `:2\r\n`, `3\n`},
		{dialect.RESP, "*1\r\n$1\r\na\r\n", "*2\r\n$1\r\na\r\n$1\r\nb\r\n", `"a"`, `"a", "b"`},
		{dialect.Plain, "a=1\n", "a=1\nb=2\n", "a=1", "a=1, b=2"},
		{dialect.RESP, "+OK\r\n", "+OK\n", `+OK\r\n`, `+OK\n`},
		{dialect.RESP, "+OK\r\n", `+OK\r\n`, `+OK\r\n`, `+OK\\r\\n`},
		{dialect.Plain, "1\n", "1 \n", "1", `"1 "`},
		{dialect.Plain, "1\n", "1", `1\n`, "1"},
		{dialect.Plain, "", "\n", "nothing", "an empty line"},
		{dialect.Plain, "OK\n", "\ufeffO\u00a0K\xff\n", "OK", `\ufeffO\u00a0K\xff`},
		{dialect.Plain, long + "a\n", long + "b\n", "…" + long[:40] + "a", "…" + long[:40] + "b"},
	} {
		e := render.ExcerptOf(report.Finding{Expected: c.expected, Got: c.got}, c.lesson)
		if e.Expected != c.shownWant || e.Got != c.shownGot {
			t.Errorf("%q and %q are shown as %s and %s", c.expected, c.got, e.Expected, e.Got)
		}
	}
}

func TestLongScriptIsCutToTheWrongLine(t *testing.T) {
	var script strings.Builder
	for i := range 100 {
		fmt.Fprintf(&script, "GET k%d\n", i+1)
	}
	e := render.ExcerptOf(report.Finding{Script: script.String(), Line: 60}, dialect.Plain)
	first, wrong, last := e.Lines[1], e.Lines[len(e.Lines)-2], e.Lines[len(e.Lines)-1]
	if e.Lines[0].Text != "… 48 earlier lines" || first.Number != 49 || wrong.Text != "GET k60" || !wrong.Wrong || last.Text != "… 40 more lines" {
		t.Errorf("got %+v", e)
	}
}

func TestALongScriptKeepsItsCitedLines(t *testing.T) {
	finding := report.Finding{Script: strings.Repeat("GET k\n", 60), Line: 60, Why: "Line 3 stored k.", Diverges: 9}
	var got []string
	for _, line := range render.ExcerptOf(finding, dialect.Plain).Lines[:6] {
		got = append(got, fmt.Sprint(line.Number, " ", line.Text))
	}
	if want := "0 … 2 earlier lines|3 GET k|0 … 5 more lines|9 GET k|0 … 39 more lines|49 GET k"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// hostile fills every text that a program or a file name can reach.
func hostile(t *testing.T) *report.Report {
	r := sample(t)
	f := &r.Findings[0]
	f.Script, f.Expected, f.Got, f.Message, f.Hint, f.Detail, f.Output = evil, "x"+evil, evil, evil, evil, evil, evil
	f.Line, f.Checks = 1, []string{evil, evil}
	f.Why, f.Diverges, f.Divergence, f.ContrastLine, f.ContrastNote, f.Conditions = evil, 1, evil, 1, evil, []string{evil}
	f.Code = []report.Place{{File: evil, Line: 1, End: 2, Function: evil, Excerpt: []string{evil, evil}}}
	r.Next, r.Untested, r.Warnings = evil, evil, []report.Finding{*f}
	r.Checks[0].Name, r.Checks[2].Reason, r.Notes = evil, evil, []string{evil}
	return r
}

const evil = "\x1b[2J\x1b]0;title\a\u009b31m\r\x00\xff\u202e</failure>]]>&\n::error::50%\n"

func TestProgramOutputStaysText(t *testing.T) {
	r := hostile(t)
	for name, write := range map[string]func(io.Writer) error{
		"text":       func(w io.Writer) error { return render.Text(w, r, render.Style{}) },
		"verbose":    func(w io.Writer) error { return render.Text(w, r, render.Style{Verbose: true}) },
		"json":       func(w io.Writer) error { return render.JSON(w, r) },
		"junit":      func(w io.Writer) error { return render.JUnit(w, r, render.Style{}) },
		"gradescope": func(w io.Writer) error { return render.Gradescope(w, r, render.Style{}, 100) },
		"classroom50": func(w io.Writer) error {
			return render.Classroom50(w, r, render.Style{}, render.Classroom50Submission{Owner: evil}, 100)
		},
		"annotations": func(w io.Writer) error { return render.Annotations(w, r, evil) },
	} {
		out := written(t, write)
		if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !strconv.IsPrint(r) }) {
			t.Errorf("%s holds a control character: %q", name, out)
		}
	}
}

func TestJSONEscapesWithoutLoss(t *testing.T) {
	const original = "\u009b\u202e\U000e0041<é>"
	var back string
	out := written(t, func(w io.Writer) error { return render.JSON(w, original) })
	if err := json.Unmarshal([]byte(out), &back); err != nil || back != original {
		t.Errorf("%s reads back as %q, %v", out, back, err)
	}
}

func TestAnnotationIsOneCommand(t *testing.T) {
	r := hostile(t)
	r.Findings[0].Code[0].File, r.Warnings = "store.py", nil
	out := written(t, func(w io.Writer) error { return render.Annotations(w, r, "a,b:c/main.py") })
	const start = "::error file=a%2Cb%3Ac/store.py,line=1,endLine=2,title=Mayfly%3A keeps-old-deadline::"
	if !strings.HasPrefix(out, start) || strings.Count(out, "\n") != 1 || !strings.Contains(out, "50%25") {
		t.Errorf("got %q", out)
	}
}
