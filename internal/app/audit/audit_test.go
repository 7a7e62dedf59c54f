package audit_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/audit"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lru"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

func run(t *testing.T, pairs ...check.Pair) *audit.Report {
	t.Helper()
	reports, err := audit.Audit(t.Context(), course.Cases{Pairs: pairs}, nil)
	if err != nil || len(reports) != 1 {
		t.Fatalf("%d reports, %v", len(reports), err)
	}
	return reports[0]
}

func pair(script, output string) check.Pair {
	return check.Pair{Name: "case", Input: strings.ReplaceAll(script, "; ", "\n"), Output: output}
}

func TestOneCase(t *testing.T) {
	ok := func(n int) string { return strings.Repeat("+OK\r\n", n) }
	for name, c := range map[string]struct {
		pair                      check.Pair
		rejected, wrong, unstated string
	}{
		"fair":            {pair: pair("put a 1; GET a; NOW 5; TTL a", "OK\r\n1\r\nOK\r\n-1")},
		"last LIST empty": {pair: pair("NOW 1; LIST", "OK\n")},
		"another reading": {pair: pair("PUT a 1 1; NOW 2; TTL a; EXPIRE-COUNT", "OK\nOK\n<nil>\n0\n"), rejected: "ttl-removes-dead=no"},
		"an odd order": {
			pair:     pair("PUT b 1; PUT a 1; PUT c 1; LIST", "OK\nOK\nOK\nb=1\na=1\nc=1\n"),
			rejected: "list-order=sorted list-order=other",
		},
		"a tie": {
			pair:     pair("MAXKEYS 2; SET a 1; SET b 2; SET c 3; GET a", ok(4)+"$-1\r\n"),
			rejected: "ties=last-created ties=last-by-name",
		},
		"a wrong reply":   {pair: pair("MAXKEYS 1; SET a 1; SET b 2; DBSIZE", ok(3)+":2\r\n"), wrong: `For DBSIZE it expects :2\r\n, but the reply is :1\r\n`},
		"a reply too few": {pair: pair("PUT a 1; GET a", "OK\n"), wrong: "expects nothing"},
		"one too many":    {pair: pair("PUT a 1", "OK\nOK\n"), wrong: "still expects OK"},
		"lost CRs":        {pair: pair("SET a 1; GET a", "+OK\n$1\n1\n"), wrong: "CRs are lost"},
		"an error's text": {pair: pair("SET a 1; LLEN a", ok(1)+"-WRONGTYPE no list\r\n"), unstated: "first word"},
		"a ttl of 0":      {pair: pair("PUT a 1 0; GET a", "OK\n<nil>\n"), unstated: "0 or less"},
		"another lesson":  {pair: pair("SET a 1; ZADD z 1 a", ok(1)+":1\r\n"), unstated: "lacks ZADD"},
		"an open quote":   {pair: pair(`SET a 1; "GET a`, ok(1)), unstated: "not judged"},
	} {
		t.Run(name, func(t *testing.T) {
			r := run(t, c.pair)
			var rejected []string
			for _, rejection := range r.Rejected {
				rejected = append(rejected, rejection.Point+"="+rejection.Choice)
			}
			says := func(remarks []audit.Remark, want string) bool {
				return want == "" && len(remarks) == 0 || want != "" && len(remarks) == 1 && strings.Contains(remarks[0].Message, want)
			}
			if strings.Join(rejected, " ") != c.rejected || !says(r.Wrong, c.wrong) || !says(r.Unstated, c.unstated) {
				t.Errorf("rejected %v, wrong %v, unstated %v", rejected, r.Wrong, r.Unstated)
			}
		})
	}
}

func TestWrongCaseCatchesNothing(t *testing.T) {
	if r := run(t, pair("PUT a 1; GET a", "OK\n2\n")); len(r.Caught)+len(r.Partly) > 0 {
		t.Errorf("caught %v and %v", r.Caught, r.Partly)
	}
}

func TestArchivesAreJudgedAsTheGraderDoes(t *testing.T) {
	var cases course.Cases
	for name, script := range map[string]string{"right": "PUT a 1 5\nPUT a 2\nTTL a -> -1", "wrong": "PUT a 1\nTTL a -> 7"} {
		archive, err := check.ParseCase(name, []byte("lesson ttl\ncheck s\n-- s --\nLIST\n"+script))
		if err != nil {
			t.Fatal(err)
		}
		cases.Archives = append(cases.Archives, archive)
	}
	reports, err := audit.Audit(t.Context(), cases, nil)
	if err != nil {
		t.Fatal(err)
	}
	r := reports[0]
	if slices.Contains(r.Missed, "keeps-old-deadline") || !slices.Contains(r.Missed, "late-deadline") ||
		len(r.Rejected) > 0 || len(r.Wrong) != 1 || r.Wrong[0].Case != "wrong" {
		t.Errorf("got %+v", r)
	}
}

func TestLongCaseIsRefused(t *testing.T) {
	_, err := audit.Audit(t.Context(), course.Cases{Pairs: []check.Pair{{Input: strings.Repeat("GET a\n", audit.MaxCommands+1)}}}, nil)
	if err == nil || !strings.Contains(err.Error(), "10000 commands") {
		t.Errorf("got %v", err)
	}
}

func TestWrittenCasesAreFairAndCloseTheHoles(t *testing.T) {
	for l, first := range map[*lesson.Lesson]check.Pair{ttl.Lesson: pair("PUT a 1", "OK\n"), lru.Lesson: pair("SET a 1", "+OK\r\n")} {
		dir := t.TempDir()
		before := run(t, first)
		if err := before.Write(t.Context(), dir); err != nil {
			t.Fatal(err)
		}
		cases, err := course.ReadCases(dir)
		if err != nil {
			t.Fatal(err)
		}
		after := run(t, append(cases.Pairs, first)...)
		if len(after.Rejected)+len(after.Wrong) > 0 || !slices.Equal(after.Missed, before.Unclosed) {
			t.Errorf("%s: rejected %v, wrong %v, missed %v", l, after.Rejected, after.Wrong, after.Missed)
		}
		if len(cases.Pairs) > len(before.Missed)/2 || len(after.Missed) > 0 {
			t.Errorf("%s: %d cases for %d holes leave %v", l, len(cases.Pairs), len(before.Missed), after.Missed)
		}

		random := rand.New(rand.NewPCG(1, 1))
		for range 200 {
			var model catalog.Model
			for point := range lesson.PointCount {
				model.Readings[point] = uint8(random.IntN(len(point.Options())))
			}
			for _, written := range cases.Pairs {
				if model.Output(l, l.Dialect.Script(written.Input)) != written.Output {
					t.Fatalf("%s fails the readings %v", written.Name, model.Readings)
				}
			}
		}
	}
}
