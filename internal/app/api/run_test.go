package api

import (
	"fmt"
	"net/http"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

type runResult struct {
	Lesson, Output string
	Steps          []tracedStep
}

func runBare(t *testing.T, query, script string) string {
	t.Helper()
	response := send(t, http.MethodPost, "/api/run"+query, formType, script)
	if response.Code != http.StatusOK || response.Header().Get("Content-Type") != textType {
		t.Fatalf("status %d: %.300s", response.Code, response.Body)
	}
	return response.Body.String()
}

func runJSON(t *testing.T, fields map[string]any) runResult {
	t.Helper()
	return decode[runResult](t, postJSON(t, "/api/run", fields), http.StatusOK)
}

func TestBothFormsGiveTheLessonsBytes(t *testing.T) {
	for _, c := range []struct{ lesson, script, want string }{
		{"ttl", "PUT a 1 5\nTTL a\nGET b\n", "OK\n5\n<nil>\n"},
		{"lru", "PUT a 1 5\nTTL b\n", "+OK\r\n:-2\r\n"},
		{"LRU", "GET a\n", "$-1\r\n"},
		{"", "GET a\nSET a 1\n", "$-1\r\n+OK\r\n"},
		{"", "GET a\n", "<nil>\n"},
		{"", "", ""},
		{"ttl", "NOPE\nPUT a&b=c+d %41\nLIST\n", "ERR unknown command 'NOPE'\nOK\na&b=c+d=%41\n"},
		{"ttl", "ECHO " + strings.Repeat("日", pieceSize), strings.Repeat("日", pieceSize) + "\n"},
		{"ttl", strings.Repeat("#", maxRequest-100), ""},
	} {
		if got := runBare(t, "?lesson="+c.lesson, c.script); got != c.want {
			t.Errorf("bare %.60q: got %.60q, want %.60q", c.script, got, c.want)
		}
		if got := runJSON(t, map[string]any{"lesson": c.lesson, "script": c.script}); got.Output != c.want || len(got.Steps) > 0 {
			t.Errorf("JSON %.60q: got %.60q, want %.60q", c.script, got.Output, c.want)
		}
	}
}

func TestABareScriptMayFillTheLimitAndHoldAnyBytes(t *testing.T) {
	if got := runBare(t, "", strings.Repeat("\n", maxRequest-4)+"PING"); got != "+PONG\r\n" {
		t.Errorf("got %q", got)
	}
	if got := runBare(t, "", "*2\r\n$4\r\nECHO\r\n$3\r\n\xff\x00\xfe\r\n"); got != "$3\r\n\xff\x00\xfe\r\n" {
		t.Errorf("got %q", got)
	}
}

func TestJSONNeedsNoContentType(t *testing.T) {
	response := send(t, http.MethodPost, "/api/run", formType, "\ufeff"+` {"script": "PING"}`)
	if got := decode[runResult](t, response, http.StatusOK); got.Output != "+PONG\r\n" || got.Lesson != "lru" {
		t.Errorf("got %+v", got)
	}
}

func TestTrace(t *testing.T) {
	steps := runJSON(t, map[string]any{"script": "PUT a 1 5\n\nNOW 6\nGET a\nGET \"a", "trace": true}).Steps
	if len(steps) != 4 || steps[3].Line != 5 || len(steps[3].Command) != 0 {
		t.Fatalf("got %+v", steps)
	}
	want := tracedStep{
		Line: 4, Command: []string{"GET", "a"}, Reply: "<nil>\n", Now: 6000, Sentence: steps[2].Sentence,
		Events: []tracedEvent{{Kind: "removed", Cause: "found-dead", Key: "a", At: 6000, Deadline: new(int64(5000))}},
	}
	if !reflect.DeepEqual(steps[2], want) || !strings.Contains(want.Sentence, "dead") {
		t.Errorf("got %+v", steps[2])
	}
}

func TestScriptsAsPeopleSaveThem(t *testing.T) {
	const clean, want = "PUT café crème 5\nTTL café\nLIST\n", "OK\n5\ncafé=crème\n"
	crlf := strings.ReplaceAll(clean, "\n", "\r\n")
	for name, script := range map[string]string{
		"CRLF":            crlf,
		"byte-order mark": "\ufeff" + clean,
		"tabs":            strings.ReplaceAll(clean, " ", "\t"),
		"stray spaces":    "  " + strings.NewReplacer(" ", "  ", "\n", " \n\n ").Replace(clean),
		"lower case":      strings.ToLower(clean),
		"title":           "# Café\n" + clean,
		"no last newline": strings.TrimSpace(clean),
	} {
		if bare, got := runBare(t, "", script), runJSON(t, map[string]any{"script": script}); bare != want || got.Output != want {
			t.Errorf("%s: got %q and %q", name, bare, got.Output)
		}
	}
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		utf16, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(crlf)
		if got := runBare(t, "", utf16); got != want {
			t.Errorf("UTF-16: got %q", got)
		}
	}
}

func TestABadLineIsNamedAndTheScriptGoesOn(t *testing.T) {
	for line, cause := range map[string]string{
		"127.0.0.1:6379> GET a":    "prompt",
		"SET a “b c”":              "curly quotes",
		`SET a "b`:                 "unclosed quote",
		"*1\r\n$4000000000\r\nabc": "16 MiB",
		"*4000000000":              "16 MiB",
	} {
		got := runBare(t, "?lesson=lru", line+"\nPING\n")
		if !strings.HasPrefix(got, "-ERR line 1") || !strings.Contains(got, cause) || !strings.HasSuffix(got, "+PONG\r\n") {
			t.Errorf("%q: got %q", line, got)
		}
	}
}

// underRaceDetector tells when allocations mean nothing: there, sync.Pool drops buffers at random.
func underRaceDetector() bool {
	build, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func TestShortScriptsWithHugeOutputAreRefusedInBoundedMemory(t *testing.T) {
	var manyKeys strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&manyKeys, "PUT key%d value\n", i)
	}
	large := "SET k " + strings.Repeat("v", 100_000) + "\n"
	for name, c := range map[string]struct {
		script string
		trace  bool
	}{
		"two replies near the limit":  {script: large + strings.Repeat("MGET"+strings.Repeat(" k", 160)+"\n", 2)},
		"many large replies":          {script: large + strings.Repeat("GET k\n", 10_000)},
		"escapes in one large reply":  {script: "SET k " + strings.Repeat("\x01", 20_000) + "\nMGET" + strings.Repeat(" k", 800)},
		"output that a trace repeats": {large + strings.Repeat("GET k\n", 100), true},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		response := postJSON(t, "/api/run", map[string]any{"script": c.script, "trace": c.trace})
		runtime.ReadMemStats(&after)
		wantRefusal(t, response, http.StatusRequestEntityTooLarge, "16 MiB")
		if allocated := (after.TotalAlloc - before.TotalAlloc) >> 20; allocated > 100 && !underRaceDetector() {
			t.Errorf("%s: allocated %d MiB, garbage included", name, allocated)
		}
	}
	lists := send(t, http.MethodPost, "/api/run", formType, manyKeys.String()+strings.Repeat("LIST\n", 20_000))
	wantRefusal(t, lists, http.StatusRequestEntityTooLarge, "16 MiB")
}

func TestOutputJustUnderTheLimitIsWhole(t *testing.T) {
	value := strings.Repeat("v", 100_000)
	if got := runBare(t, "", "PUT k "+value+strings.Repeat("\nGET k", 167)); got != "OK\n"+strings.Repeat(value+"\n", 167) {
		t.Errorf("got %d bytes", len(got))
	}
}

func TestCommandsThatWouldTakeGigabytesOrMinutesGetAnErrorReply(t *testing.T) {
	large := strings.Repeat("a", 100_000)
	for script, limit := range map[string]string{
		"SET k " + large + "\nMGET" + strings.Repeat(" k", 50_000):      "16 MiB",
		"SET " + large + " v" + strings.Repeat("\nKEYS *aaab*", 10_000): "million steps",
	} {
		if got := runBare(t, "", script); !strings.Contains(got, limit) {
			t.Errorf("no %q in %.200q", limit, got)
		}
	}
}

func TestTheSeedDecidesRandomEvictions(t *testing.T) {
	var script strings.Builder
	script.WriteString("CONFIG SET maxmemory-policy allkeys-random\nMAXKEYS 8\n")
	for key := range 40 {
		fmt.Fprintf(&script, "SET %d v\n", key)
	}
	survivors := func(seed int) string {
		return runJSON(t, map[string]any{"script": script.String() + "KEYS *", "seed": seed}).Output
	}
	if first, again, other := survivors(1), survivors(1), survivors(2); first != again || first == other {
		t.Errorf("seeds 1, 1 and 2 gave %q, %q and %q", first, again, other)
	}
}

func TestRunTakesACachesScript(t *testing.T) {
	answer := decode[map[string]any](t, send(t, "POST", "/api/run", jsonType, `{"script":"NEW 1 0\nSET a 1\nSET b 2\nHAS a","trace":true}`), 200)
	if answer["lesson"] != "cache" || answer["output"] != "+OK\r\n+OK\r\n+OK\r\n:0\r\n" {
		t.Errorf("got %v", answer)
	}
}
