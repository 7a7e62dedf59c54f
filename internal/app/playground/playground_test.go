package playground

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

var (
	all        = Range{0, 1000}
	everything = RunWindow{all, all, all}
)

func lines(script string) string { return strings.ReplaceAll(script, "; ", "\n") }

// object is a message as the page gets it.
type object = map[string]any

func received(message any) (decoded object) {
	text, err := json.Marshal(message)
	if err := errors.Join(err, json.Unmarshal(text, &decoded)); err != nil {
		panic(err)
	}
	return decoded
}

func viewOf(source Source, step int) object {
	source.Script = lines(source.Script)
	return received(Load(source).View(Request{Step: step, Lines: all, Correct: everything, Wrong: everything, Seen: everything}))
}

// at follows a path of field names, and gives nil where it ends early.
func at(value any, path ...string) any {
	for _, name := range path {
		fields, _ := value.(object)
		value = fields[name]
	}
	return value
}

// table spells some fields of each object in a list.
func table(list any, fields ...string) string {
	var rows []string
	for _, row := range list.([]any) {
		var cells []string
		for _, field := range fields {
			cells = append(cells, fmt.Sprint(at(row, strings.Split(field, ".")...)))
		}
		rows = append(rows, strings.TrimSpace(strings.Join(cells, " ")))
	}
	return strings.Join(rows, "; ")
}

func expect(t *testing.T, what string, got, want any) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func TestLanes(t *testing.T) {
	for _, c := range []struct{ script, spans, labels string }{
		{"PUT a 1 5; NOW 5; TTL a; GET a", "live 1 2; dead 2 4", "; until 5 s; 5 s; ; found by GET"},
		{"PUT a 1 5; NOW 10; EXPIRE-COUNT", "live 1 1.65; dead 1.65 3", "; until 5 s; 5 s; swept"},
		{"PUT a 1 5; PUT a 2; NOW 9", "live 1 3.5", "; until 5 s; ; no deadline"},
		{"PUT a 1 0; NOW -1", "dead 1 1.3; live 1.3 2.5", "; until 0 s; 0 s"},
		{"PUT a 1; DELETE a; PUT a 2", "live 1 2; live 3 3.5", "; deleted; "},
		{"MAXKEYS 1; SET a 1; SET b 2", "live 2 3", "; evicted"},
		{"CONFIG SET active-expire yes; SET a 1 PX 50; WAIT 100", "live 2 2.65; dead 2.65 3", "; until 0.05 s; 0.05 s; sampled at 0.1 s"},
	} {
		lane := at(viewOf(Source{Script: c.script}, -1), "correct", "timeline", "lanes").([]any)[0]
		expect(t, c.script, table(at(lane, "spans"), "state", "from", "to"), c.spans)
		expect(t, c.script, table(at(lane, "marks"), "label"), c.labels)
	}
}

func TestAReadOfAKeyThatIsGoneShowsItsLane(t *testing.T) {
	expect(t, "lane", at(viewOf(Source{Script: "PUT a 1; PUT b 2; DELETE b; GET b"}, -1), "correct", "lane"), 1.0)
}

func TestAKeyAtItsDeadlineFollowsTheReading(t *testing.T) {
	for reading, want := range map[string][2]string{"yes": {"live; dead", "true"}, "no": {"live", "false"}} {
		run := viewOf(Source{Script: "SET a 1 EX 5; WAIT 5000", Lesson: "expiry", Readings: map[string]string{"dead-at-deadline": reading}}, -1)["correct"]
		expect(t, "spans if "+reading, table(at(at(run, "timeline", "lanes").([]any)[0], "spans"), "state"), want[0])
		expect(t, "dead if "+reading, table(at(run, "keyspace", "rows"), "dead"), want[1])
	}
}

func TestAKeyThatAMistakeKeepsLiveHasNoNegativeTimeLeft(t *testing.T) {
	view := viewOf(Source{Script: "SET a 1 EX 5; WAIT 6000; SET a 2 NX", Lesson: "expiry", Mistake: "nx-sees-dead"}, -1)
	expect(t, "left", table(at(view, "wrong", "keyspace", "rows"), "left"), "1 s past its deadline")
}

func TestWindowHoldsOnlyWhatIsInView(t *testing.T) {
	var script strings.Builder
	for i := range 500 {
		fmt.Fprintf(&script, "PUT k%03d v 5\n", i)
	}
	script.WriteString(lines("NOW 9; GET x; GET x; GET k002"))
	view := received(Load(Source{Script: script.String()}).View(Request{
		Line: 503, Lines: Range{10, 12}, Correct: RunWindow{Steps: Range{503, 600}, Lanes: Range{2, 3}, Keys: Range{498, 600}},
	}))
	expect(t, "lines", table(view["lines"], "line"), "10; 11")
	expect(t, "columns", table(at(view, "correct", "timeline", "columns"), "step", "clock"), "503 9 s; 504 9 s")
	expect(t, "lanes", table(at(view, "correct", "timeline", "lanes"), "name", "spans"), "k002 [map[from:502 state:dead to:504]]")
	expect(t, "keys", table(at(view, "correct", "keyspace", "rows"), "name", "left"), "k498 since 5 s; k499 since 5 s")
}

func TestOrderOfEviction(t *testing.T) {
	const stamped = "MAXKEYS 3; SET a 1; WAIT 1; SET b 2; WAIT 1; SET c 3; WAIT 1; GET a"
	const tied = "MAXKEYS 9; SET a 1; SET b 2"
	for _, c := range []struct {
		source     Source
		side, want string
	}{
		{Source{Script: stamped}, "correct", "b true; c false; a false"},
		{Source{Script: stamped, Mistake: "mru"}, "wrong", "a true; c false; b false"},
		{Source{Script: stamped + "; PEXPIRE c 1; WAIT 5"}, "correct", "c true; b false; a false"},
		{Source{Script: stamped + "; MAXKEYS 0"}, "correct", "b false; c false; a false"},
		{Source{Script: stamped + "; CONFIG SET maxmemory-policy noeviction"}, "correct", "b false; c false; a false"},
		{Source{Script: tied}, "correct", "a true; b false"},
		{Source{Script: tied, Readings: map[string]string{"ties": "last-created"}}, "correct", "b true; a false"},
	} {
		expect(t, fmt.Sprint(c.source), table(at(viewOf(c.source, 99), c.side, "keyspace", "rows"), "name", "next"), c.want)
	}
}

func TestRepliesAsValuesAndBytes(t *testing.T) {
	view := viewOf(Source{Script: `RPUSH l "a b" "\xff\n"; LRANGE l 0 -1; GET x; LRANGE x 0 1`}, -1)
	expect(t, "values", table(view["lines"], "reply.value"), "2; \"a b\"\n\"\\xff\\n\"; (nil); (empty array)")
	expect(t, "bytes", table(view["lines"], "reply.wire"), `:2\r\n; *2\r\n$3\r\na b\r\n$2\r\n\xff\n\r\n; $-1\r\n; *0\r\n`)
}

func TestEveryMistakeDiffersOnItsOwnScript(t *testing.T) {
	for _, l := range lessons.All {
		for _, mistake := range catalog.Mistakes(l) {
			view := viewOf(Source{Script: l.Dialect.Text(mistake.Scripts(l)[0]), Lesson: l.String(), Mistake: mistake.ID}, -1)
			expect(t, mistake.ID+" opens on its first difference", at(view, "comparison", "first", "step"), view["step"])
		}
	}
}

func TestProgramOutputIsSharedOutAmongCommands(t *testing.T) {
	for _, c := range []struct{ script, output, want string }{
		{"PUT a 1; GET a", "OK\r\n1", `OK\r\n false; 1 false`},
		{"PUT a 1; GET a; GET b", "OK\n", `OK\n false; true; true`},
		{"PUT a 1; GET a", "OK\n1\nbye\n", `OK\n false; 1\nbye\n true`},
		{"PUT a 1; LIST; LIST; GET a", "OK\na=1\nb=2\na=1\n1\n", `OK\n false; a=1\nb=2\n true; a=1\n false; 1\n false`},
		{"SET a 1 EX 5; WAIT 1300; TTL a; TTL a", "+OK\r\n+OK\r\n:3\r\n:2\r\n", `+OK\r\n false; +OK\r\n false; :3\r\n false; :2\r\n true`},
		{"MAXKEYS 2; SET a 1; SET b 2; SET c 3; GET b", "+OK\r\n+OK\r\n+OK\r\n+OK\r\n$-1\r\n", strings.Repeat(`+OK\r\n false; `, 4) + `$-1\r\n false`},
		{"LIST; NOW 1", "a=1\nOK\n", `a=1\n true; OK\n false`},
		{"SET a 1; GET a; DBSIZE", "+OK\n$9\r\n1\r\n:1\r\n", `+OK\n true; $9\r\n1\r\n true; :1\r\n false`},
		{"SET a x; INCR a; DBSIZE", "+OK\r\n-ERR no\r\n*2147483647\r\n", `+OK\r\n false; -ERR no\r\n false; *2147483647\r\n true`},
	} {
		view := viewOf(Source{Script: c.script, Output: &c.output}, -1)
		expect(t, c.output, table(view["lines"], "other.wire", "differs"), c.want)
	}
}

func TestWhatWasSeenIsDrawnOnlyWhereItWasSeen(t *testing.T) {
	source := Source{Script: "# a comment; PUT a 1 5; NOW 1; PUT b 2", Held: []report.Held{
		{Line: 2, Keys: []report.HeldKey{{Name: "a", Value: "1", TTL: "5 s"}}},
		{Line: 4, Keys: []report.HeldKey{{Name: "x", Value: "3"}, {Name: "b", Value: "2", TTL: "none"}}},
	}}
	seen := viewOf(source, 3)["seen"]
	expect(t, "sentence", at(seen, "sentence"), "Reads after this step found x and b.")
	expect(t, "keys", table(at(seen, "keys"), "name", "value", "ttl"), "x 3; b 2 none")
	expect(t, "unobserved", table(at(seen, "timeline", "columns"), "unobserved"), "false; true; false")
	lanes := at(seen, "timeline", "lanes").([]any)
	expect(t, "lanes", table(lanes, "name"), "a; b; x")
	for i, want := range []string{"1 found 1 (5 s); 3 not-found", "3 found 2", "1 not-found; 3 found 3"} {
		expect(t, "marks", table(at(lanes[i], "marks"), "x", "kind", "label"), want)
	}
	expect(t, "between reads", at(viewOf(source, 2), "seen", "observed"), false)
}

func TestUnknownLessonIsNamedAndNothingIsCompared(t *testing.T) {
	view := viewOf(Source{Script: "PUT a 1; GET a", Lesson: "streams", Mistake: "late-deadline", Output: new("+OK\r\n")}, -1)
	expect(t, "names it", strings.Contains(view["problem"].(string), "no lesson named streams"), true)
	expect(t, "replies", table(view["lines"], "reply.value"), "OK; 1")
	expect(t, "comparison", view["comparison"], nil)
}

func TestLimits(t *testing.T) {
	value := strings.Repeat("x", 1<<20)
	var crowd strings.Builder
	for i := range 2000 {
		fmt.Fprintf(&crowd, "SET k%d v\n", i)
	}
	for limit, source := range map[string]Source{
		"100,000 commands":     {Script: strings.Repeat("GET a\n", maxCommands+1)},
		"8 MiB":                {Script: strings.Repeat("#", maxScriptBytes+1)},
		"line 17: its output":  {Script: "PUT a " + value + strings.Repeat("\nLIST", 5000)},
		"line 2: its output":   {Script: "SET a 1\nTOUCH" + strings.Repeat(" a", 600_000)},
		"1,000 keys":           {Script: crowd.String(), Mistake: "fifo"},
		"no mistake named zzz": {Script: "GET a", Mistake: "zzz"},
	} {
		if problem := viewOf(source, -1)["problem"].(string); !strings.Contains(problem, limit) {
			t.Errorf("problem is %q, want it to name %q", problem, limit)
		}
	}
	expect(t, "at the limit", viewOf(Source{Script: strings.Repeat("GET a\n", maxCommands)}, -1)["steps"], float64(maxCommands))
}

// FuzzSession holds that no script or output breaks a view, and that an exported case is one the grader accepts.
func FuzzSession(f *testing.F) {
	f.Add("PUT a 1 5\nNOW 9\nLIST\nGET a\n", "OK\nOK\n\n<nil>", "late-deadline")
	f.Add("MAXKEYS 1\nSET -> \" a\\\\n\\xff \"\nGET ->\nRPUSH l -- ->x\nLRANGE l 0 -1\n-- a --\n", "*3\r\n$-", "fifo")
	f.Add("NOW -9000000000000000\nPUT a \" \" 9000000000000000\nGET a\nSET b \"x\n", "", "")
	f.Fuzz(func(t *testing.T, script, output, mistake string) {
		session := Load(Source{Script: script, Output: &output, Mistake: mistake})
		view := session.View(Request{Step: -1, Lines: all, Correct: everything, Wrong: everything, Seen: everything})
		if _, err := json.Marshal(view); err != nil {
			t.Fatalf("view cannot be sent: %v", err)
		}
		archive, problem := session.TestCase()
		if problem != "" {
			return
		}
		exported, err := check.ParseCase("case.txtar", archive)
		if err == nil {
			err = exported.Verify()
		}
		if err != nil || len(exported.Scripts[0].Script) != len(session.commands) {
			t.Fatalf("exported case\n%s\nis not the script: %v", archive, err)
		}
	})
}

func TestExportedCase(t *testing.T) {
	archive, _ := Load(Source{Script: lines("# title; SET a 1; GET a")}).TestCase()
	_, body, _ := strings.Cut(string(archive), "\n")
	expect(t, "case", body, "lesson expiry\ncheck main\n\n-- main --\nSET a 1  -> +OK\nGET a  -> $1\\r\\n1\n")
}

func TestOnlyAScriptAboutEvictionIsShownInItsLesson(t *testing.T) {
	for _, c := range []struct {
		source Source
		want   string
	}{
		{Source{Script: "SET a 1 EX 5; WAIT 6000; GET a"}, "expiry"},
		{Source{Script: "CONFIG SET active-expire yes; SET maxkeys 1; \"; DBSIZE"}, "expiry"},
		{Source{Script: "SET a 1 EX 5; maxkeys 2"}, "lru"},
		{Source{Script: "CONFIG SET maxmemory-policy allkeys-lfu; SET a 1"}, "lru"},
		{Source{Script: "SET a 1; GET a", Mistake: "read-no-touch"}, "lru"},
		{Source{Script: "PUT a 1 5"}, "ttl"},
	} {
		view := viewOf(c.source, -1)
		expect(t, c.source.Script, view["lesson"], c.want)
		expect(t, c.source.Script+" is ranked", at(view, "correct", "keyspace", "ranked") == true, c.want == "lru")
	}
}
