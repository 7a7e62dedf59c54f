package script

import (
	"errors"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

// spelled gives each command as its words joined by |, or as "!" and its problem.
func spelled(commands []Command) []string {
	lines := make([]string, len(commands))
	for i, command := range commands {
		lines[i] = strings.Join(command.Args, "|")
		if command.Problem != "" {
			lines[i] += "!" + command.Problem
		}
	}
	return lines
}

func readAll(r io.Reader) ([]Command, error) {
	var commands []Command
	for reader := NewReader(r); ; {
		command, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return commands, nil
		} else if err != nil {
			return commands, err
		}
		command.Args = slices.Clone(command.Args)
		commands = append(commands, *command)
	}
}

func TestAScriptAsPeopleSaveItReadsLikeTheCleanOne(t *testing.T) {
	want := []string{"SET|clé|1", "GET|clé"}
	for name, text := range map[string]string{
		"clean":            "SET clé 1\nGET clé\n",
		"CRLF":             "SET clé 1\r\nGET clé\r\n",
		"byte-order mark":  "\ufeffSET clé 1\nGET clé\n",
		"no last newline":  "SET clé 1\nGET clé",
		"tabs and spaces":  "  SET\tclé \t 1 \n\tGET clé\t\n",
		"title and blanks": "\ufeff# it's a \"title\r\n\r\n \nSET clé 1\n  # more\nGET clé\n\n",
		"quoted":           "SET \"clé\" '1'\nGET 'clé'\n",
		"RESP":             "*3\r\n$3\r\nSET\r\n$4\r\nclé\r\n$1\r\n1\r\n*2\r\n$3\r\nGET\r\n$4\r\nclé\r\n",
		"RESP with LF":     "*3\n$3\nSET\n$4\nclé\n$1\n1\n*2\n$3\nGET\n$4\nclé",
		"RESP and inline":  "\ufeff*3\n$3\nSET\n$4\nclé\n$1\n1\n*0\nGET clé",
	} {
		if got := spelled(Parse(text)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestQuotes(t *testing.T) {
	for line, want := range map[string]string{
		`SET a "two words"`:      "SET|a|two words",
		`SET a ""`:               "SET|a|",
		`SET a "\n\r\t\"\\\x41"`: "SET|a|\n\r\t\"\\A",
		`SET a "\xZZ\q"`:         "SET|a|xZZq",
		`SET a 'it\'s \n'`:       `SET|a|it's \n`,
		`SET a pre"fix ed"`:      "SET|a|prefix ed",
		`SET a back\slash`:       `SET|a|back\slash`,
		`SET a #1`:               "SET|a|#1",
		`SET a "“curly”"`:        "SET|a|“curly”",
		`SET a l’été`:            "SET|a|l’été",
		`SET a <b>`:              "SET|a|<b>",
	} {
		if got := spelled(Parse(line)); !slices.Equal(got, []string{want}) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestRESPValuesAreBinarySafe(t *testing.T) {
	got := Parse("*2\r\n$4\r\nECHO\r\n$8\r\n\x00\xff\r\n# \"\n\r\nPING\n")
	if want := []string{"ECHO|\x00\xff\r\n# \"\n", "PING"}; !slices.Equal(spelled(got), want) {
		t.Fatalf("got %q", spelled(got))
	}
	if got[0].Line != 1 || got[0].EndLine != 7 || got[1].Line != 8 {
		t.Errorf("lines: %+v", got)
	}
}

func TestABadCommandGetsOneProblemAndTheScriptGoesOn(t *testing.T) {
	for text, cause := range map[string]string{
		`SET a "open`:                              "unclosed quote",
		`SET a it's`:                               "unclosed quote",
		`SET a "open\"`:                            "unclosed quote",
		`SET a "x"y`:                               "closing quote",
		"SET a “two words”":                        "curly quotes",
		"SET a ‘x’":                                "curly quotes",
		"SET\u00a0a 1":                             "no-break space",
		"127.0.0.1:6379> GET a":                    "prompt",
		"127.0.0.1:6379[2]> GET a":                 "prompt",
		"redis> GET a":                             "prompt",
		"> GET a":                                  "prompt",
		"GET a\rGET b":                             "carriage return",
		"# title\rGET b":                           "carriage return",
		"G\x00E\x00T\x00":                          "UTF-16",
		"*2\n$3\nGET":                              "element 2 has no $length line",
		"*2\n$3\nGET\n$1\nDEL":                     "not 1 bytes long",
		"*2\n$3\nGET\n$99\na":                      "not 99 bytes long",
		"*2\r\n$3\r\nGET\r\n$2\r\na\r":             "not 2 bytes long",
		"*3\n$2\nSET\n$8\nFLUSHALL\n$4\nLIST":      "element 1",
		"*2\n$3\nGET\n$4000000000\na":              "16 MiB",
		"*2\n$3\nGET\n$99999999999999999999999\na": "16 MiB",
		"*4000000000\n$3\nGET":                     "16 MiB",
	} {
		got := Parse("ECHO 1\n" + text + "\nPING\n")
		if len(got) != 3 || !strings.Contains(got[1].ErrorText(), cause) || got[1].Line != 2 || spelled(got)[2] != "PING" {
			t.Errorf("%q: got %q, want one problem about %q on line 2", text, spelled(got), cause)
		}
	}
}

// endless is a line that never ends. Now and then it notes how much memory is in use.
type endless struct {
	reads    int
	peakHeap uint64
}

func (e *endless) Read(p []byte) (int, error) {
	if e.reads++; e.reads%128 == 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		e.peakHeap = max(e.peakHeap, stats.HeapAlloc)
	}
	clear(p)
	return len(p), nil
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestAHugeClaimIsRefusedBeforeAnythingMoreIsRead(t *testing.T) {
	for _, claim := range []string{"*1\r\n$4000000000\r\n", "*4000000000\r\n"} {
		reader := NewReader(io.MultiReader(strings.NewReader(claim), iotest.ErrReader(errors.New("read on"))))
		var command *Command
		used := allocatedBy(func() { command, _ = reader.Next() })
		if command.Problem != tooLarge || used > 1<<20 || reader.in.err != nil {
			t.Errorf("%q: problem %q, %d bytes allocated, error %v", claim, command.Problem, used, reader.in.err)
		}
	}
}

func TestAnEndlessLineIsRefusedInBoundedMemory(t *testing.T) {
	var line endless
	commands, err := readAll(&line)
	if !errors.Is(err, errEndlessLine) || len(commands) != 1 || commands[0].Problem != tooLarge {
		t.Errorf("got %q and %v", spelled(commands), err)
	}
	if line.peakHeap > 3*maxCommand {
		t.Errorf("held %d bytes", line.peakHeap)
	}
}

func TestTheLimitOfOneCommand(t *testing.T) {
	value := strings.Repeat("x", maxCommand-len("ECHO "))
	half := "$" + strconv.Itoa(maxCommand/2) + "\n" + value[:maxCommand/2] + "\n"
	got, err := readAll(strings.NewReader("ECHO " + value + "\r\nECHO xxx" + value + "\n*2\n" + half + half + "PING"))
	if err != nil || len(got) != 4 {
		t.Fatalf("%d commands, error %v", len(got), err)
	}
	if got[0].Problem != "" || got[1].Problem != tooLarge || got[2].Problem != tooLarge || got[3].Line != 8 {
		t.Errorf("problems %q, %q and %q; last line %d", got[0].Problem, got[1].Problem, got[2].Problem, got[3].Line)
	}
}

func TestParseAtMost(t *testing.T) {
	if commands, ok := ParseAtMost("A\nB\n# no command\n", 2); !ok || len(commands) != 2 {
		t.Errorf("at the limit: %d commands, %v", len(commands), ok)
	}
	if commands, ok := ParseAtMost("A\nB\nC\n", 2); ok || len(commands) != 2 {
		t.Errorf("past the limit: %d commands, %v", len(commands), ok)
	}
}
