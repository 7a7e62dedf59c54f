package dialect

import (
	"slices"
	"strings"
	"testing"
)

var scripts = map[*Dialect][][]string{
	Plain: Words("PUT a none; LIST; GET a; GET b"),
	RESP:  Words("SET a 1; INFO memory; GET a"),
}

var right = map[*Dialect]string{
	Plain: "OK\na=none\nnone\n<nil>\n",
	RESP:  "+OK\r\n$16\r\nkeys:1,maxkeys:0\r\n$1\r\n1\r\n",
}

func respelled(d *Dialect, out Output) string {
	var text []byte
	for _, reply := range out.Replies {
		text = append(text, d.Spell(reply.Reply)...)
	}
	return string(text)
}

func TestSlipsAreRepairedAndRecorded(t *testing.T) {
	for _, test := range []struct {
		d       *Dialect
		printed string
		want    []SlipKind
	}{
		{Plain, "OK\r\na=none\r\nnone\r\n<nil>", nil},
		{Plain, "OK\r\r\na=none\r\r\nnone\r\r\n<nil>\r\r\n", []SlipKind{DoubleCR}},
		{Plain, "ok\na: none\nnone\n(nil)\n", []SlipKind{MisspeltWord, NilSpelling}},
		{Plain, "kv> OK\nkv> a=none\nkv> none\nkv> <nil>\nkv> ", []SlipKind{Prompt}},
		{Plain, "Welcome!\nOK\nnow=0\na=none\nnone\n<nil>\nBye\n", []SlipKind{StrayLine}},
		{Plain, "a\nOK\na=none\n7\nnone\nb\n<nil>\n0\n", []SlipKind{StrayLine}},
		{RESP, "+OK\r\n-1\n$16\r\nkeys:1,maxkeys:0\r\na\n$1\r\n1\r\n", []SlipKind{StrayLine}},
		{Plain, "OK\n\na=none\n\nnone\n\n<nil>\n\n", []SlipKind{StrayLine}},
		{RESP, "+OK\r\n$16\r\nkeys:1,maxkeys:0\r\n$1\r\n1", nil},
		{RESP, "+OK\n$16\nkeys:1,maxkeys:0\n$1\n1\n", []SlipKind{BareLF}},
		{RESP, "+OK\r\n$18\r\nkeys:1,maxkeys:0\r\n\r\n$1\r\n1\r\n", []SlipKind{InfoNewline}},
		{RESP, "+OK\r\n$19\r\nkeys:1\r\nmaxkeys:0\r\n\r\n$1\r\n1\r\n", []SlipKind{InfoNewline}},
		{RESP, "+OK\r\n$16\r\nkeys:1,maxkeys:0\r\n$2\r\n1\r\n", []SlipKind{BulkLength}},
		{RESP, "+OK\r\n\n$16\r\nkeys:1,maxkeys:0\r\n\n$1\r\n1\r\n\n", []SlipKind{StrayLine}},
	} {
		out := test.d.Read(scripts[test.d], test.printed, false)
		var kinds []SlipKind
		for _, slip := range out.Slips {
			kinds = append(kinds, slip.Kind)
		}
		if got := respelled(test.d, out); got != right[test.d] || !slices.Equal(kinds, test.want) {
			t.Errorf("%q was read as %q with slips %v, want %v", test.printed, got, kinds, test.want)
		}
	}
}

// A program that never flushes stops at the end of a buffer, wherever that falls.
func TestOutputThatStopsEarlyHasNoSlip(t *testing.T) {
	script := Words("SET a 1; GET a; GET b; DBSIZE; INFO memory; LLEN a; GET a; GET a; GET a")
	printed := "+OK\r\n$2\r\nok\r\n$-1\r\n:10\r\n$18\r\nkeys:10,maxkeys:10\r\n-WRONGTYPE no list\r\n"
	for end := range len(printed) {
		if out := RESP.Read(script, printed[:end], false); len(out.Slips) > 0 {
			t.Errorf("%q has the slips %v", printed[:end], out.Slips)
		}
	}
}

func TestEmptyListsDoNotMakeOutputLookCut(t *testing.T) {
	out := Plain.Read(Words("LIST; LIST; LIST; GET a"), "<nil>", true)
	if got := respelled(Plain, out); got != "<nil>\n" {
		t.Errorf("read as %q", got)
	}
}

// FuzzRead holds that no repair goes unrecorded: output that reads as right with no slip is right.
func FuzzRead(f *testing.F) {
	f.Add(false, false, "ok\na: none\nnone\n(nil)\n")
	f.Add(true, false, "+OK\r\n$18\r\nkeys:1,maxkeys:0\r\n\r\n$1\r\n1\r\n")
	f.Add(true, true, "*2\r\n$3\r\na\nb\r\n:1")
	f.Fuzz(func(t *testing.T, resp, cutShort bool, printed string) {
		d := Plain
		if resp {
			d = RESP
		}
		out := d.Read(scripts[d], printed, cutShort)
		if len(out.Slips) > 0 || slices.ContainsFunc(out.Replies, isJunk) || respelled(d, out) != right[d] {
			return
		}
		if !resp {
			printed = strings.ReplaceAll(printed, "\r\n", "\n")
		}
		if strings.TrimRight(printed, "\r\n") != strings.TrimRight(right[d], "\r\n") {
			t.Errorf("%q passes for %q", printed, right[d])
		}
	})
}
