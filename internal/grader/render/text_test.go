package render_test

import (
	"encoding/json"
	"encoding/xml"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// explained is the sample with every part that a finding has gained since.
func explained(t *testing.T) *report.Report {
	r := sample(t)
	r.Progress = map[string]report.Progress{"PUT": report.Wrong, "GET": report.Works, "TTL": report.Untested, "LIST": report.Missing}
	r.Next = report.MendIt
	f := &r.Findings[0]
	f.Why, f.Conditions = "Line 2 cleared the deadline of a.", []string{"It goes wrong only when the value is 2."}
	f.Diverges, f.Divergence = 2, "a now has 5 s left"
	f.ContrastLine, f.ContrastNote = 2, "without this line, your program is right"
	f.Code = []report.Place{
		{File: "lib/store.py", Line: 9, End: 11, Function: "Store.put", RunBy: 2, Excerpt: []string{"\tif 0 < ttl:", "", "\t\tdue[key] = ttl"}},
		{File: "main.py", Line: 4, End: 4, Excerpt: []string{"  print(reply)"}},
	}
	return r
}

func TestShortText(t *testing.T) {
	const want = `FAIL on the ttl lesson.

A plain PUT keeps the old deadline.

  1  PUT a 1 5
  2  PUT a 2     a now has 5 s left
                 without this line, your program is right
  3  TTL a       expected -1, your program printed 5

It goes wrong only when the value is 2.
Line 2 cleared the deadline of a.
Look at where you overwrite an existing key: its deadline must go too.

Best guess: kv/lib/store.py:9  in Store.put, run by line 2
        9 | if 0 < ttl:
       10 |
       11 |     due[key] = ttl

NOTE  Replies end in CRLF.

Step through it: mayfly debug kv
`
	if got := text(t, explained(t), render.Style{Step: "mayfly debug kv", Folder: "kv"}); filepath.ToSlash(got) != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestVerboseText(t *testing.T) {
	const want = `FAIL on the ttl lesson. Score: 50%.
  Works:    GET
  Wrong:    PUT
  Untested: TTL
  Missing:  LIST
  Next:     Mend the finding, and grade again.

FAIL  A plain PUT keeps the old deadline.

  1  PUT a 1 5
  2  PUT a 2     a now has 5 s left
                 without this line, your program is right
  3  TTL a       expected -1, your program printed 5

It goes wrong only when the value is 2. Line 2 cleared the deadline of a.

A PUT with no ttl makes the key permanent.
Look at where you overwrite an existing key: its deadline must go too.

Best guess: kv/lib/store.py:9  in Store.put, run by line 2
        9 | if 0 < ttl:
       10 |
       11 |     due[key] = ttl
Or at kv/main.py:4
        4 | print(reply)

Mistake: keeps-old-deadline. It fails ttl-overwrite.

Step through it: mayfly grade --open

NOTE  Replies end in CRLF.
SKIP  deleting: The program lacks DELETE.

Legal readings seen: ttl-removes-dead=no
Lesson ttl, seed 1, 5000 commands
1 of 2 checks passed, 1 skipped
`
	if got := text(t, explained(t), render.Style{Verbose: true, Step: "mayfly grade --open", Folder: "kv"}); filepath.ToSlash(got) != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAProvenPlaceSaysWhatWasShown(t *testing.T) {
	place := report.Place{File: "a.py", Line: 8, End: 9, Excerpt: []string{"if full:", "  evict()"}, Proven: true, At: 9, Proof: "it passes"}
	for adds, want := range map[bool]string{
		false: "Proven at a.py:9\n        8 | if full:\n        9 |   evict()\n          | ^ it passes\n",
		true:  "Proven at a.py:9\n        8 | if full:\n        + | it passes\n        9 |   evict()\n",
	} {
		r := explained(t)
		place.Adds = adds
		r.Findings[0].Code, r.Findings[0].Fix = []report.Place{place}, "--- a.py\n+\x1b[2J\tx\n"
		if got := text(t, r, render.Style{}); !strings.Contains(got, want) || !strings.HasSuffix(got, "\n--- a.py\n+\\x1b[2J\tx\n") {
			t.Errorf("got:\n%s", got)
		}
	}
}

func TestStyles(t *testing.T) {
	for want, style := range map[string]render.Style{
		"it: https://mayfly.example/#v1.abc\n":         {Links: true},
		"Run the first saved script again: mayfly x\n": {Rerun: "mayfly x"},
		"Or at \x1b[1mmain.py:4\x1b[0m\n":              {Colour: true, Verbose: true},
	} {
		if got := text(t, explained(t), style); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestAWarningLeavesAPass(t *testing.T) {
	r := sample(t)
	r.Verdict, r.Findings, r.Warnings = report.Pass, nil, r.Findings
	got := text(t, r, render.Style{})
	if !strings.HasPrefix(got, "PASS on the ttl lesson, with 1 warning beyond it.\n\nWARN  A plain PUT") || !strings.Contains(got, "3  TTL a") {
		t.Errorf("got:\n%s", got)
	}
	annotations := written(t, func(w io.Writer) error { return render.Annotations(w, r, "main.py") })
	if !strings.HasPrefix(annotations, "::warning file=main.py,title=") {
		t.Errorf("got %q", annotations)
	}
}

func TestAutogradersCarryThePlace(t *testing.T) {
	r, style := explained(t), render.Style{Folder: "kv"}
	var suites struct {
		Failure string `xml:"testsuite>testcase>failure"`
	}
	if err := xml.Unmarshal([]byte(written(t, func(w io.Writer) error { return render.JUnit(w, r, style) })), &suites); err != nil {
		t.Fatal(err)
	}
	var results struct{ Tests []struct{ Output string } }
	if err := json.Unmarshal([]byte(written(t, func(w io.Writer) error { return render.Gradescope(w, r, style, 100) })), &results); err != nil {
		t.Fatal(err)
	}
	annotations := written(t, func(w io.Writer) error { return render.Annotations(w, r, "kv/main.py") })
	for _, c := range []struct{ format, got, want string }{
		{"JUnit", suites.Failure, "Best guess: kv/lib/store.py:9"},
		{"Gradescope", results.Tests[0].Output, "Best guess: lib/store.py:9"},
		{"GitHub", annotations, "::error file=kv/lib/store.py,line=9,endLine=11,"},
	} {
		if !strings.Contains(filepath.ToSlash(c.got), c.want) || !strings.Contains(c.got, "9 | if 0 < ttl:") {
			t.Errorf("%s lacks %q or the source:\n%s", c.format, c.want, c.got)
		}
	}
}
