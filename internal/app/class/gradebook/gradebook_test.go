package gradebook

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

var marks = []Mark{
	{ID: "1", Label: "ann", Score: new(2.0 / 3)},
	{ID: "2", Label: "bob", Score: new(1.0)},
	{ID: "3", Label: "cat"},
}

func fill(t *testing.T, text, title string, marks []Mark) (string, Outcome) {
	t.Helper()
	g := &Gradebook{original: []byte(text)}
	if err := g.read(title); err != nil {
		return err.Error(), Outcome{}
	}
	filled, err := g.Fill(marks, false)
	if err != nil {
		t.Fatal(err)
	}
	return string(filled.File), filled.Outcome
}

// In these files, <1> and <2> stand for the cells to fill.
const (
	canvas = `Student,ID,SIS User ID,Section,Lab 10 (70),Lab 1 (71),Current Score
,,,,,Manual Posting,
    Points Possible,,,,5.00,20.00,(read only)
"Example, Ann",1,0002,"A",=1+1,<1>,"two
lines"
"Example, ""Bob""",2,0001,A,,<2>,
"Example, Cat",3,0003,A,,,
`
	moodle = `Identifier,"Full name",Status,Grade,"Maximum Grade"
"Participant 2","Bob Example","Draft (not submitted) - Extension granted until: 3 May 2030",<2>,20.00
"Participant 1","Ann Example","Submitted for grading - 2 days 1 hour late - Graded",<1>,20.00
"Participant 12","Cat Example",,,20.00
`
	german = `Aufgabe 1,,,,,
ID,Name,Status,Bewertung,Bestwertung,Feedback
Teilnehmer/in2,Bob Example,Entwurf (nicht abgegeben),<2>,20.00,
Teilnehmer/in1,Ann Example,Zur Bewertung abgegeben - 2 Tage zu spaet,<1>,20.00,
Seite 1,,,,,
`
)

// forCanvas is all that Canvas may be sent: it would import any other cell too.
const forCanvas = `Student,ID,SIS User ID,Section,Lab 1 (71)
Points Possible,,,,20.00
"Example, Ann",1,0002,A,13.33
"Example, ""Bob""",2,0001,A,20.00
`

func TestCanvasGetsOnlyTheNewMarks(t *testing.T) {
	export := strings.NewReplacer("<1>", "", "<2>", "20").Replace(canvas)
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.NewReplacer(", ", ", ", ",", "\t").Replace(export))
	both := func(pairs ...string) [2]string {
		return [2]string{strings.NewReplacer(pairs...).Replace(export), strings.NewReplacer(pairs...).Replace(forCanvas)}
	}
	for name, c := range map[string][2]string{
		"as exported":     both(),
		"CRLF":            both("\n", "\r\n"),
		"byte-order mark": both("Student", byteOrderMark+"Student"),
		"decimal commas":  both(",", ";", ".", ","),
		"CR":              {strings.ReplaceAll(export, "\n", "\r"), forCanvas},
		"empty lines":     {strings.ReplaceAll(export, "\n", "\n\n,,\n"), forCanvas},
		"title":           {"sep=,\nMarks; autumn\n" + export, forCanvas},
		"Unicode text":    {utf16, forCanvas},
	} {
		if got, _ := fill(t, c[0], "lab 1", marks); got != c[1] {
			t.Errorf("%s: got\n%q, want\n%q", name, got, c[1])
		}
	}
	got, _ := fill(t, strings.ReplaceAll(export, "Lab", "\xdcbung"), "Übung 1", marks)
	if got != byteOrderMark+strings.ReplaceAll(forCanvas, "Lab", "Übung") {
		t.Errorf("Windows-1252: got %q", got)
	}
}

func TestOnlyTheMarksChangeForMoodle(t *testing.T) {
	same := func(text string) string { return text }
	replacing := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	for name, c := range map[string]struct {
		saved  func(string) string
		comma  bool
		gained string
	}{
		"as exported":     {saved: same},
		"CRLF":            {saved: replacing("\n", "\r\n")},
		"CR":              {saved: replacing("\n", "\r")},
		"empty lines":     {saved: replacing("\n", "\n\n,,\n")},
		"no last newline": {saved: strings.TrimSpace},
		"title":           {saved: func(text string) string { return "sep=,\nMarks; autumn\n" + text }},
		"capitals":        {saved: strings.ToUpper},
		"byte-order mark": {saved: func(text string) string { return byteOrderMark + text }},
		"accents":         {saved: replacing("Ann", "Zoë"), gained: byteOrderMark},
		"Windows-1252":    {saved: replacing("Ann", "Zo\xeb")},
		"semicolons":      {saved: replacing(",", ";")},
		"decimal commas":  {saved: replacing(",", ";", ".00", ",00"), comma: true},
		"whole points":    {saved: replacing(",", ";", ".00", ""), comma: true},
		"Unicode text": {saved: func(text string) string {
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, ",", "\t"))
			return text
		}},
	} {
		for title, file := range map[string]string{"Grade": moodle, "Bewertung": german} {
			want := c.gained + c.saved(replacing("<1>", "13.33", "<2>", "20.00")(file))
			if c.comma {
				want = replacing("<1>", "13,33", "<2>", "20,00")(c.saved(file))
			}
			if got, _ := fill(t, c.saved(replacing("<1>", "", "<2>", `"20"`)(file)), title, marks); got != want {
				t.Errorf("%s, %s: got\n%q, want\n%q", name, title, got, want)
			}
		}
	}
}

func TestRecordsHoldWhatOnlyTheWorksheetKnows(t *testing.T) {
	for title, file := range map[string]string{"Grade": moodle, "Bewertung": german} {
		g := &Gradebook{original: []byte(strings.NewReplacer("<1>", "", "<2>", "5", "Ann", "Zo\xeb").Replace(file))}
		if err := g.read(title); err != nil {
			t.Fatal(err)
		}
		filled, err := g.Fill(marks, false)
		want := []Record{{Student: "Zoë Example", Points: "13.33", Maximum: "20.00", Late: true}, {Student: "Bob Example", Draft: true}, {}}
		if err != nil || !slices.Equal(filled.Records, want) {
			t.Errorf("%s: got %+v, %v", title, filled.Records, err)
		}
	}
}

func TestOtherLayouts(t *testing.T) {
	for _, c := range []struct{ name, title, file, want string }{
		{"short rows", "Lab", "LastName,FirstName,ID,Section,Lab (7)\nPoints Possible,,,,3\nExample,Ann,1\nExample,Bob,2,A,", "Ann,1,,2.00\nExample,Bob,2,A,3.00\n"},
		{"ids with a point", "Lab", "Student,ID,Lab (7)\nPoints Possible,,3.0\nAnn,1.0,\n", "Ann,1.0,2.00\n"},
		{"translated", "Bewertung", "ID,Name,Bewertung,Bestwertung\nTeilnehmer/in1,Ann,,\"3,00\"\n", "Ann,\"2,00\",\"3,00\"\n"},
	} {
		if got, _ := fill(t, c.file, c.title, marks); !strings.HasSuffix(got, c.want) {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}

func TestOutcomeNamesEveryoneWithoutAMark(t *testing.T) {
	const file = "Student,ID,Lab (7)\nPoints Possible,,3\nAnn,1,1.5\nBob,2,EX\nCat,3,2\nDan,4,\nEve,5,\n"
	more := append([]Mark{{ID: "5", Score: new(1.0)}, {ID: "5", Score: new(0.0)}, {ID: "6", Label: "fay", Score: new(1.0)}}, marks...)
	got, outcome := fill(t, file, "Lab", more)
	if got != "Student,ID,Lab (7)\nPoints Possible,,3\n" {
		t.Errorf("got %q", got)
	}
	const want = "{Filled:0 Replaced:[] Absent:[Dan (4)] Ungraded:[Cat (3)] Kept:[Bob (2): EX] Marked:[Ann (1): 1.5, where Mayfly gives 2.00] Doubled:[Eve (5)] Unmatched:[fay]}"
	if got := fmt.Sprintf("%+v", outcome); got != want {
		t.Errorf("got %s", got)
	}
}

func TestGroupsMarkGoesToItsMembers(t *testing.T) {
	const rows = "\nParticipant 1,Ann,,Team: A,<>,3\nParticipant 2,Bob,,Team: A,<>,3\nParticipant 7,Cat,,Team B,,3\n"
	for title, header := range map[string]string{"Grade": "Identifier,Full name,Status,Group,Grade,Maximum Grade", "Nota": "Id,Nome,Status,Grupo,Nota,Nota máxima"} {
		got, _ := fill(t, header+strings.ReplaceAll(rows, "<>", ""), title, []Mark{{Name: "Team A", ID: "7", Score: new(1.0)}})
		if !strings.HasSuffix(got, strings.ReplaceAll(rows, "<>", "3.00")) {
			t.Errorf("got %q", got)
		}
	}
}

func TestRefusalNamesTheCause(t *testing.T) {
	for _, c := range []struct{ file, title, cause string }{
		{canvas, "Lab", `no column "Lab". Its columns are "Student", "ID"`},
		{canvas, "Current Score", `are "(read only)"`},
		{strings.Replace(canvas, "Lab 10", "Lab 1", 1), "Lab 1", `could be "Lab 1 (70)" or "Lab 1 (71)"`},
		{strings.Replace(canvas, "20.00", "0.00", 1), "Lab 1", `are "0.00"`},
		{strings.Replace(canvas, "20.00", `"1,000"`, 1), "Lab 1", "two ways"},
		{strings.Replace(canvas, `Cat"`, "Cat", 1), "Lab 1", "line 7"},
		{strings.Replace(moodle, "Maximum Grade", "Scale", 1), "Grade", "graded in points"},
		{"First name,Last name,ID number,Lab (Real)\nAnn,Example,1,-\n", "Lab (Real)", "grading worksheet"},
		{moodle, "Maximum Grade", `holds no marks: in this worksheet they go in "Grade"`},
		{moodle, "Status", "holds no marks"},
		{german, "Bestwertung", `they go in "Bewertung"`},
		{german, "Grade", `no column "Grade"`},
		{canvas, "SIS User ID", "graded in points"},
		{strings.Replace(canvas, "<1>", "complete", 1), "Lab 1", "Complete/Incomplete"},
		{strings.Replace(canvas, "Lab 1 ", "\xcb\xe0\xe1 ", 1), "Лаб", "read as Windows-1252"},
		{"", "Lab", "empty"},
		{"PK\x03\x04", "Lab", "Save it as CSV"},
	} {
		if got, _ := fill(t, c.file, c.title, marks); !strings.Contains(got, c.cause) {
			t.Errorf("got %q, want %q in it", got, c.cause)
		}
	}
}
