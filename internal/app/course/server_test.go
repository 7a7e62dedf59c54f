package course_test

import (
	"fmt"
	"maps"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// editedServer returns the example server on a free port, with each odd text replaced by the next.
func editedServer(tb testing.TB, edits ...string) *course.Target {
	testenv.Need(tb, "python3", "apt-get install python3")
	example, err := os.ReadFile(filepath.Join(testenv.Root(tb), "examples", "servers", "correct.py"))
	if err != nil {
		tb.Fatal(err)
	}
	source, port := string(example), testenv.FreePort(tb)
	for pair := range slices.Chunk(edits, 2) {
		if strings.Count(source, pair[0]) != 1 {
			tb.Fatalf("the example does not hold %q once", pair[0])
		}
		source = strings.Replace(source, pair[0], pair[1], 1)
	}
	path := filepath.Join(tb.TempDir(), "main.py")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(source, "6379", fmt.Sprint(port))), 0o600); err != nil {
		tb.Fatal(err)
	}
	return &course.Target{Source: toolchain.Source{Entry: path}, Serving: &course.Serving{Port: port}}
}

func gradeOf(tb testing.TB, target *course.Target, options grade.Options) *report.Report {
	tb.Helper()
	graded, err := target.Grade(tb.Context(), course.Settings{Options: options})
	if err != nil {
		tb.Fatal(err)
	}
	return graded
}

// together runs subtests four at a time: they mostly sleep, and t.Parallel would allow one for each core.
// Three of every four are slow tests.
func together(t *testing.T, tests map[string]func(*testing.T)) {
	if testing.Short() {
		t.Skip("it waits on the real clock")
	}
	var running sync.WaitGroup
	slots := make(chan struct{}, 4)
	for i, name := range slices.Sorted(maps.Keys(tests)) {
		running.Go(func() {
			slots <- struct{}{}
			t.Run(name, func(t *testing.T) {
				if i%4 != 0 {
					testenv.Slow(t)
				}
				tests[name](t)
			})
			<-slots
		})
	}
	running.Wait()
}

const (
	clearsDeadline = "    else:\n        deadlines.pop(key, None)\n"
	unknownReply   = `return "-ERR unknown command\r\n"`
	startsThread   = "threading.Thread(target=serve, args=(client,), daemon=True).start()"
	sendsReply     = `client.sendall(reply.encode("latin-1"))`
	removesDead    = "        remove(key)\n    return key in values"
	startsAnswer   = `    if command == "PING":`
)

var deadlocks = []string{removesDead, "        with lock: remove(key)\n    return key in values"}

// withPush gives the server an RPUSH that runs some code first, and keeps lists beside the strings.
func withPush(first string) []string {
	return []string{startsAnswer, `    if command == "RPUSH":
        ` + first + `
        values.setdefault(args[0], []).extend(args[1:])
        return f":{len(values[args[0]])}\r\n"
` + startsAnswer, `"+string\r\n" if`, `("+list\r\n" if type(values[args[0]]) is list else "+string\r\n") if`}
}

func TestServersThatPass(t *testing.T) {
	tests := map[string]func(*testing.T){}
	for name, c := range map[string]struct {
		edits   []string
		warning string
	}{
		"the example":                       {},
		"silent on an unknown command":      {edits: []string{unknownReply, `return ""`}},
		"hangs up on an unknown command":    {edits: []string{unknownReply, "raise ValueError(command)"}},
		"ends on an unknown command":        {edits: []string{unknownReply, "os._exit(3)", "import sys", "import os, sys"}},
		"options only in lower case":        {[]string{`"EX": 1, "PX"`, `"ex": 1, "px"`, "options[0].upper() not", "options[0] not", "[options[0].upper()]", "[options[0]]"}, "only in lower case"},
		"silent, and slow at its first SET": {edits: []string{unknownReply, `return ""`, "with lock:", "time.sleep(0.7 * (words[0] == 'SET' and not values))\n            with lock:"}},
		"dies at a key of another type":     {append(withPush("if is_live(args[0]) and type(values[args[0]]) is str: os._exit(3)"), "import sys", "import os, sys"), "WRONGTYPE"},
		"a timer of 32 bits":                {[]string{"    units = ", "    if len(options) > 1 and len(options[1]) > 6: options = ['PX', '1']\n    units = "}, "30 days"},
		"stalls now and then for a moment":  {edits: []string{sendsReply, "time.sleep(0.3 * (next(replies) % 1500 == 700)); " + sendsReply, "lock = ", "replies = iter(range(10**9))\nlock = "}},
	} {
		tests[name] = func(t *testing.T) {
			graded := gradeOf(t, editedServer(t, c.edits...), grade.Options{Seed: 1})
			if graded.Verdict != report.Pass || graded.Progress["INCR"] != report.Works || graded.Progress["SET-PX"] != report.Works {
				t.Errorf("%s, with %v and %+v", graded.Verdict, graded.Progress, graded.Findings)
			}
			if c.warning != "" && !strings.Contains(fmt.Sprint(graded.Warnings), c.warning) {
				t.Errorf("no warning says %q: %+v", c.warning, graded.Warnings)
			}
		}
	}
	together(t, tests)
}

func TestWrongServers(t *testing.T) {
	tests := map[string]func(*testing.T){}
	for name, c := range map[string]struct {
		edits []string
		// The first finding holds says, and one of its places is in the function.
		says, function string
	}{
		"keeps the old deadline, and ignores options": {
			[]string{clearsDeadline, "", `return "-ERR syntax error\r\n"`, "options = []"}, "keeps-old-deadline", "set_value",
		},
		"an old timer fires": {
			[]string{clearsDeadline, "        threading.Timer(deadlines[key] - time.monotonic(), remove, [key]).start()\n" + clearsDeadline}, "old-timer-fires", "set_value",
		},
		"TYPE sees a dead key": {[]string{`"+string\r\n" if is_live(args[0])`, `"+string\r\n" if args[0] in values`}, "serves-dead-key", "answer"},
		"dies at INCR of a word": {
			[]string{`return "-ERR value is not an integer or out of range\r\n"`, "os._exit(3)", "import sys", "import os, sys"}, "(exit status 3) at INCR", "increment",
		},
		"EX in milliseconds":    {[]string{`"EX": 1,`, `"EX": 0.001,`}, "seconds-as-milliseconds", "set_value"},
		"INCR uses a dead key":  {[]string{"values[key] if is_live(key) else", "values[key] if key in values else"}, "serves-dead-key", "increment"},
		"RPUSH uses a dead key": {withPush(`if type(values.get(args[0])) is str: return "-WRONGTYPE no list\r\n"`), "RPUSH takes a dead key for a live one", "answer"},
		"KEYS lists a dead key": {
			[]string{startsAnswer, `    if command == "KEYS": return f"*{len(values)}\r\n" + "".join(map(bulk, values))` + "\n" + startsAnswer}, "KEYS shows a dead key", "",
		},
		"RPUSH keeps a dead key's deadline": {
			[]string{startsAnswer, `    if command == "RPUSH":
        if not is_live(args[0]): lists[args[0]] = []
        values[args[0]] = "list"
        lists.setdefault(args[0], []).append(args[1])
        deadlines.update({args[0]: 0} if args[0] in died else {})
        return f":{len(lists[args[0]])}\r\n"
    if command == "LLEN": return f":{len(lists.get(args[0], [])) * is_live(args[0])}\r\n"
` + startsAnswer, removesDead, "        died.add(key)\n" + removesDead, "lock = ", "lists, died = {}, set()\nlock = ", `"TYPE"`, `"KIND"`}, "LLEN", "",
		},
		"KEYS lists a dead key, and only EXPIRE gives a deadline": {
			[]string{`{"EX": 1, "PX": 0.001}`, "{}", startsAnswer, `    if command == "KEYS": return f"*{len(values)}\r\n" + "".join(map(bulk, values))
    if command == "EXPIRE":
        if not is_live(args[0]): return ":0\r\n"
        deadlines[args[0]] = time.monotonic() + int(args[1])
        return ":1\r\n"
` + startsAnswer}, "KEYS shows a dead key", "",
		},
		"NX sees a dead key": {
			[]string{"    units = ", `    if "NX" in options: return "$-1\r\n" if key in values else set_value(key, value, [o for o in options if o != "NX"])` + "\n    units = "}, "SET NX refuses to replace a dead key", "",
		},
		"deadlocks on a dead key": {deadlocks, "on a dead key", ""},
		"a timer ends it": {
			[]string{clearsDeadline, "        threading.Timer(deadlines[key] - time.monotonic(), lambda: key in values or key in gone and os._exit(4)).start()\n" + clearsDeadline,
				"        for key in live:", "        gone.update(live)\n        for key in live:", "import sys", "import os, sys\ngone = set()"}, "This script crashes the server (exit status 4)", "",
		},
		"a full table ends it": {[]string{"    values[key] = value", "    if len(values) > 100: print('table full', flush=True); os._exit(5)\n    values[key] = value", "import sys", "import os, sys"}, "table full", ""},
		"reads only plain lines": {
			[]string{"int(header[1:])", "0", "words = []", "words = header.decode().split()"}, "not as RESP arrays", "",
		},
		"speaks another protocol": {[]string{sendsReply, `client.sendall(b"ERROR\r\n")`}, "does not speak RESP", ""},
		"OK as a bulk string":     {[]string{`return "+OK\r\n"`, `return bulk("OK")`}, "SET answers with a bulk string", ""},
		"a wrong length":          {[]string{"${len(text)}", "${len(text) + 2}"}, "length is not that of its text", ""},
		"only in a crowd":         {[]string{"    return key in values", "    return key in values and len(values) < 150"}, "On a server that has just started", ""},
		"one connection":          {[]string{startsThread, "serve(client)"}, "serves only one connection", ""},
		"a store for each connection": {
			[]string{"            with lock:", "            words[1:2] = [str(id(stream)) + key for key in words[1:2]]\n            with lock:"}, "Two connections see different keys", "",
		},
		"no line end": {[]string{`"+PONG\r\n"`, `"+PONG"`, `"$-1\r\n"`, `"$-1"`, unknownReply, `return "-ERR"`}, "not a whole RESP reply", ""},
		"floods":      {[]string{sendsReply, `while True: client.sendall(b"x" * 65536)`}, "8 MiB", ""},
		"never listens": {
			[]string{"    with socket.create_server", "    print('starting', flush=True); time.sleep(600)\n    with socket.create_server"}, "never listens on port", "",
		},
		"another port":   {[]string{`("127.0.0.1", port)`, `("127.0.0.1", 0)`}, "and not on port", ""},
		"ends at once":   {[]string{"    main()", "    sys.exit('no such setting')"}, "no such setting", ""},
		"answers no one": {[]string{sendsReply, "pass"}, "answers neither PING nor GET", ""},
	} {
		tests[name] = func(t *testing.T) {
			target := editedServer(t, c.edits...)
			graded := gradeOf(t, target, grade.Options{Seed: 1})
			if graded.Verdict != report.Fail || !strings.Contains(fmt.Sprint(graded.Findings[0]), c.says) {
				t.Fatalf("the first finding does not say %q: %+v", c.says, graded.Findings)
			}
			if state, seen := graded.Progress["SET-KEEPTTL"]; seen && state != report.Missing {
				t.Errorf("the server has no KEEPTTL, but the report says %q", state)
			}
			inFunction := func(place report.Place) bool { return place.Function == c.function }
			if first := graded.Findings[0]; c.function != "" && (!slices.ContainsFunc(first.Code, inFunction) || first.Why == "" && first.Kind != report.KindCrash || !strings.Contains(first.Replay, "redis-cli -p")) {
				t.Errorf("the finding lacks a place in %s, a reason or a replay: %+v", c.function, first)
			}
			if conn, err := net.Dial("tcp", fmt.Sprint("127.0.0.1:", target.Serving.Port)); err == nil {
				conn.Close()
				t.Error("the server was left running")
			}
		}
	}
	together(t, tests)
}

func TestAHandlersTracebackGivesThePlaceOfOneFinding(t *testing.T) {
	testenv.Slow(t)
	tests := map[string]func(*testing.T){}
	for name, throws := range map[string]string{"on a dead key": "key in deadlines and time.monotonic() >= deadlines[key]", "in a crowd": "len(values) > 100"} {
		tests[name] = func(t *testing.T) {
			graded := gradeOf(t, editedServer(t, "def is_live(key: str) -> bool:\n", "def is_live(key):\n    if "+throws+": raise KeyError(key)\n"), grade.Options{Seed: 1})
			if len(graded.Findings) != 1 || len(graded.Findings[0].Code) == 0 || graded.Findings[0].Code[0].Function != "is_live" {
				t.Errorf("the findings are %+v", graded.Findings)
			}
		}
	}
	together(t, tests)
}

func TestAProgramThatListensIsAServer(t *testing.T) {
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("it waits on the real clock, and only Linux shows a program's ports")
	}
	target := editedServer(t, "    main()", "    print('ready', flush=True); main()")
	target.Serving = nil
	if graded := gradeOf(t, target, grade.Options{Seed: 1}); graded.Verdict != report.Pass || graded.Lesson != "expiry" {
		t.Errorf("%s on %s: %+v", graded.Verdict, graded.Lesson, graded.Findings)
	}
}

func TestAServerThatWantsAPasswordIsNotGraded(t *testing.T) {
	target := editedServer(t, `reply = answer(words[0].upper(), words[1:])`, `reply = "-NOAUTH Authentication required.\r\n"`)
	if _, err := target.Grade(t.Context(), course.Settings{}); err == nil || !strings.Contains(err.Error(), "password") {
		t.Errorf("the error is %v", err)
	}
}

func TestATakenPortIsSentNothing(t *testing.T) {
	target := editedServer(t)
	other, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: target.Serving.Port})
	if err != nil {
		t.Fatal(err)
	}
	defer other.Close()
	if _, err := target.Grade(t.Context(), course.Settings{}); err == nil || !strings.Contains(err.Error(), "already in use") {
		t.Errorf("the error is %v", err)
	}
	_ = other.SetDeadline(time.Now().Add(50 * time.Millisecond))
	if conn, err := other.Accept(); err == nil {
		conn.Close()
		t.Error("Mayfly connected to the other program")
	}
}

func TestCodeCraftersRepositoriesTakeTurnsAtAPort(t *testing.T) {
	testenv.Slow(t)
	example := editedServer(t)
	root := filepath.Dir(example.Source.Entry)
	// As in a zip, the script may not be run by itself.
	files := txtar.Parse([]byte("-- codecrafters.yml --\n-- your_program.sh --\nexec python3 main.py \"$@\"\n"))
	if err := txtar.Write(files, root); err != nil {
		t.Fatal(err)
	}
	passes := func(t *testing.T) {
		target, err := course.Find(root)
		if err != nil || target.Serving == nil {
			t.Fatal("it is not taken for a server:", err)
		}
		target.Serving.Port = example.Serving.Port
		if graded := gradeOf(t, target, grade.Options{}); graded.Verdict != report.Pass || graded.Lesson != "expiry" {
			t.Errorf("%s on %s: %+v", graded.Verdict, graded.Lesson, graded.Findings)
		}
	}
	together(t, map[string]func(*testing.T){"one": passes, "another": passes})
}

func TestAServerWithASimulatedClockIsGradedOnLRU(t *testing.T) {
	options := grade.Options{Lesson: lessons.Named("lru"), Seed: 1}
	// The server hands each command to an example solution.
	relay := func(solution string) *course.Target {
		path := filepath.Join(testenv.Root(t), "examples", "solutions", "lru", solution)
		return editedServer(t, "reply = answer(words[0].upper(), words[1:])", "reply = relay(words)", "def main()", fmt.Sprintf(`
import subprocess
store = subprocess.Popen([sys.executable, "-u", %q], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
def relay(words):
    store.stdin.write(" ".join(words).encode() + b"\n")
    reply = store.stdout.readline()
    if reply[:1] == b"$" and reply[1:2] != b"-":
        reply += store.stdout.readline()
    return reply.decode()
def main()`, path))
	}
	together(t, map[string]func(*testing.T){
		"correct": func(t *testing.T) {
			if graded := gradeOf(t, relay("correct.py"), options); graded.Verdict != report.Pass || graded.Progress["MAXKEYS"] != report.Works {
				t.Errorf("%s, with %v and %+v", graded.Verdict, graded.Progress, graded.Findings)
			}
		},
		"no MAXKEYS": func(t *testing.T) {
			if _, err := editedServer(t).Grade(t.Context(), course.Settings{Options: options}); err == nil || !strings.Contains(err.Error(), "no MAXKEYS") {
				t.Errorf("the error is %v", err)
			}
		},
	})
}

func TestPlacesInAServerOfEachLanguage(t *testing.T) {
	testenv.Slow(t)
	archive, err := txtar.ParseFile(filepath.Join("testdata", "servers.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	l := lessons.OfServers().OnServer()
	judged := func(text, output string) *run.Run {
		return run.None(l).Judge(l.Dialect.Script(text), program.Observation{Stdout: output})
	}
	wrong := judged("SET a 1 PX 400; SET a 2; WAIT 550; GET a", "+OK\r\n+OK\r\n+OK\r\n$-1\r\n")
	finding := explain.At(wrong, wrong.Verdict.Mismatch)
	finding.Store = &explain.Divergence{Index: 1, Text: "a is gone"}
	finding.Contrast = &explain.Contrast{Run: judged("SET a 1 PX 400; WAIT 550; GET a", "+OK\r\n+OK\r\n$-1\r\n"), Index: 1}
	tests := map[string]func(*testing.T){}
	for _, file := range archive.Files {
		language, name, _ := strings.Cut(file.Name, "/")
		tests[language] = func(t *testing.T) {
			testenv.Need(t, needs[language][0], "apt-get install "+needs[language][1])
			path, port := filepath.Join(t.TempDir(), name), testenv.FreePort(t)
			if err := os.WriteFile(path, []byte(strings.ReplaceAll(string(file.Data), "6379", fmt.Sprint(port))), 0o600); err != nil {
				t.Fatal(err)
			}
			first := firstPlace(t, &course.Target{Source: toolchain.Source{Entry: path}, Serving: &course.Serving{Port: port}}, l, *finding)
			if first.Function != "put" || first.RunBy != 2 {
				t.Errorf("the first place is %+v", first)
			}
		}
	}
	together(t, tests)
}

// BenchmarkServerGrade times whole grades: the targets are 5 s for a correct server, 15 s for a wrong one, and 45 s for any.
func BenchmarkServerGrade(b *testing.B) {
	for name, edits := range map[string][]string{"correct": nil, "wrong": {clearsDeadline, ""}, "deadlock": deadlocks} {
		b.Run(name, func(b *testing.B) {
			for target := editedServer(b, edits...); b.Loop(); {
				if graded := gradeOf(b, target, grade.Options{Seed: 1}); (graded.Verdict == report.Pass) != (edits == nil) {
					b.Fatal(graded.Verdict)
				}
			}
		})
	}
}
