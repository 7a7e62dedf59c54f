package script

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode"
	"unicode/utf8"
)

// checkScript holds what must be true of any bytes at all.
func checkScript(t *testing.T, text string) []Command {
	t.Helper()
	commands := Parse(text)
	streamed, err := readAll(iotest.OneByteReader(strings.NewReader(text)))
	if err != nil || !reflect.DeepEqual(commands, streamed) {
		t.Fatalf("whole: %+v\nbyte by byte: %+v, %v", commands, streamed, err)
	}
	previous := 0
	for _, command := range commands {
		if (command.Problem == "") == (len(command.Args) == 0) {
			t.Fatalf("neither a command nor a problem: %+v", command)
		}
		if command.Line <= previous || command.EndLine < command.Line || command.EndLine > strings.Count(text, "\n")+1 {
			t.Fatalf("lines out of order: %+v", commands)
		}
		previous = command.EndLine
	}
	return commands
}

func FuzzInline(f *testing.F) {
	for _, seed := range []string{
		"SET a 1\r\nGET a", "\ufeff# title\n\nset\t\"a b\" 'c\\'d'", `ECHO "\x41\n" "open`, "redis> GET “a”", `"#a" b`, `"*1"`, `"a>"`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, command := range checkScript(t, text) {
			if command.Problem != "" {
				continue
			}
			line := Join(command.Args)
			if !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) {
				t.Fatalf("%q is not safe to print", line)
			}
			if again := Parse(line); len(again) != 1 || !slices.Equal(again[0].Args, command.Args) {
				t.Fatalf("%q, spelled as %q, reads back as %+v", command.Args, line, again)
			}
		}
	})
}

func FuzzRESP(f *testing.F) {
	f.Add("*2\r\n$3\r\nGET\r\n$1\r\na\r\n", "a\r\nb")
	f.Add("*2\n$4\nECHO\n$9\nshort\nPING", "")
	f.Add("*99999999999999999999\n$-1\n$4000000000\n", "\r")
	f.Fuzz(func(t *testing.T, text, value string) {
		checkScript(t, "*"+strings.TrimPrefix(text, "*"))
		for _, end := range []string{"\r\n", "\n"} {
			array := fmt.Sprintf("*2%[1]s$%[2]d%[1]s%[3]s%[1]s$%[4]d%[1]s%[5]s%[1]sPING", end, len(text), text, len(value), value)
			got := checkScript(t, array)
			if len(got) != 2 || !slices.Equal(got[0].Args, []string{text, value}) || !slices.Equal(got[1].Args, []string{"PING"}) {
				t.Fatalf("%q reads as %+v", array, got)
			}
		}
	})
}
