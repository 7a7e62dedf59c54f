package grade

import (
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestTranscript(t *testing.T) {
	for _, test := range []struct{ script, output, want string }{
		{"PUT a 1 5\nPUT a 2\nTTL a\n", "OK\nOK\n-1", ""},
		{"\ufeff# title\r\nput a 1 5\r\n\r\nPUT\ta 2\r\nTTL a\r\nGET a", "OK\nOK\n5\n2\n", "mistake:keeps-old-deadline"},
		{"PUT a 1\nGET a\n", "OK\n7\n", "unexplained"},
		{"PUT a 1\nGET a\n", "OK\n1\n1\n", "format"},
		{"SET a 1\nGET a\n", "+OK\n$1\n1\n", "format"},
		{"SET a 1 EX 5\nWAIT 300\nTTL a\nTTL a\n", "+OK\r\n+OK\r\n:4\r\n:4\r\n", ""},
		{"PUT a 1\nPUT a 1 0\nGET a\n", "OK\nERR no\n1\n", ""},
		{"NOW 5\nNOW 2\nGET a\n", "OK\nbackwards!\n", ""},
	} {
		graded, err := Transcript(nil, test.script, test.output)
		if err != nil {
			t.Fatal(err)
		}
		if kinds(graded) != test.want || (graded.Verdict == report.Pass) != (test.want == "") {
			t.Errorf("%q gave %q: want %q, got:\n%s", test.script, test.output, test.want, describe(graded))
		}
	}
	for script, want := range map[string]string{
		"": "no commands", "GET \"a": "line 1: unclosed quote", "\nPUT a": "line 2 cannot be scored",
		strings.Repeat("LIST\n", maxTranscript+1): "limit of 2000 commands",
	} {
		if _, err := Transcript(ttl.Lesson, script, ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestTheProbesNameEveryMistake(t *testing.T) {
	t.Parallel()
	for _, l := range lessons.All {
		probes := Samples(l)
		for _, mistake := range catalog.Mistakes(l) {
			if !testenv.All() && len(mistake.ID)%8 != 0 {
				continue
			}
			var found []string
			named := slices.ContainsFunc(probes, func(probe Sample) bool {
				script := dialect.Words(probe.Script)
				output := outputOf(mistake.Model(), l, script)
				if output == outputOf(catalog.Model{}, l, script) {
					return false
				}
				graded, err := Transcript(l, probe.Script, output)
				if err != nil {
					t.Fatal(err)
				}
				found = append(found, kinds(graded))
				wantRepliesInStep(t, l, graded)
				return len(graded.Findings) == 1 && slices.Contains(graded.Findings[0].Candidates, mistake.ID)
			})
			if !named {
				t.Errorf("%s in %s: %q", mistake.ID, l, found)
			}
		}
	}
}

// wantRepliesInStep shares out each finding's output among its lines, as the playground does.
func wantRepliesInStep(t *testing.T, l *lesson.Lesson, graded *report.Report) {
	t.Helper()
	for _, finding := range graded.Findings {
		outcomes := judge.Read(l, finding.Ops, finding.Output, false).Outcomes(catalog.Model{})
		if shown := outcomes[finding.Line-1].Printed; shown != finding.Got {
			t.Errorf("%s %s: line %d shows %.40q, and the program printed %q", l, finding.Candidates, finding.Line, shown, finding.Got)
		}
	}
}

func TestAFindingFarIntoATranscriptKeepsItsReply(t *testing.T) {
	script := "SET a 1\n" + strings.Repeat("GET a\n", 1500)
	right := strings.Repeat("$1\r\n1\r\n", 1000)
	graded, err := Transcript(lru.Lesson, script, "+OK\r\n"+right+strings.Repeat("$-1\r\n", 500))
	if err != nil || len(graded.Findings) != 1 || graded.Findings[0].Line != 1002 {
		t.Fatalf("%v, %+v", err, graded)
	}
	wantRepliesInStep(t, lru.Lesson, graded)
}

func TestAnOutputInAnotherDialectIsOneFinding(t *testing.T) {
	for l, other := range map[*lesson.Lesson]*lesson.Lesson{ttl.Lesson: lru.Lesson, lru.Lesson: ttl.Lesson} {
		output := outputOf(catalog.Model{}, other, dialect.Words(Samples(other)[0].Script))
		graded, err := Transcript(l, Samples(l)[0].Script, output)
		if err != nil {
			t.Fatal(err)
		}
		if kinds(graded) != "format" || !strings.Contains(graded.Findings[0].Message, other.Dialect.Name) || graded.Verdict != report.Fail {
			t.Errorf("%s:\n%s", l, describe(graded))
		}
	}
}

func FuzzTranscript(f *testing.F) {
	f.Add(true, "MAXKEYS 1\nSET a 1\nINFO memory\nGET a\n", "+OK\r\n+OK\r\n$18\r\nkeys:1,maxkeys:1\r\n\r\n$1\r\n1\r\n")
	f.Add(false, "PUT a 1 5\nLIST\nNOW 9\nLIST\nTTL a\n", "> OK\n> a = 1\n> OK\n> \n> None\n> ")
	f.Add(true, "GET a\nDBSIZE\n", "*2\r\n$9999\r\n\r\r\n:1.0")
	f.Fuzz(func(t *testing.T, resp bool, script, output string) {
		l := ttl.Lesson
		if resp {
			l = lru.Lesson
		}
		graded, err := Transcript(l, script, output)
		if err != nil {
			return
		}
		if (graded.Verdict == report.Pass) != (len(graded.Findings) == 0) {
			t.Errorf("verdict %s with %d findings", graded.Verdict, len(graded.Findings))
		}
		parsed, _ := parse(script)
		if right, err := Transcript(l, script, outputOf(catalog.Model{}, l, parsed)); err != nil || right.Verdict != report.Pass {
			t.Errorf("the engine's own replies fail: %v\n%s", err, describe(right))
		}
	})
}

func TestALongTranscriptIsExplainedByTheKeyThatDiffers(t *testing.T) {
	for l, c := range map[*lesson.Lesson]struct{ script, output string }{
		ttl.Lesson: {"PUT a 1 5\nPUT a 2\n" + strings.Repeat("PUT b 1 50\n", 20) + "NOW 10\nLIST\n", strings.Repeat("OK\n", 23) + "b=1\n"},
		lru.Lesson: {"SET a 1 EX 5\nSET a 2\n" + strings.Repeat("SET b 1 EX 50\n", 20) + "WAIT 9000\nKEYS *\n", strings.Repeat("+OK\r\n", 23) + "*1\r\n$1\r\nb\r\n"},
	} {
		graded, err := Transcript(l, c.script, c.output)
		if err != nil {
			t.Fatal(err)
		}
		if why := graded.Findings[0].Why; !strings.Contains(why, "Line 2, in a correct store: a was written") || strings.Contains(why, ": b was") {
			t.Errorf("%s: %s", l, why)
		}
	}
}
