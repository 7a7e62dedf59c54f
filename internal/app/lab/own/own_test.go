package own

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

// trace has 300 requests for 40 keys.
func trace(prefix string) (keys []string) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 300 {
		keys = append(keys, fmt.Sprint(prefix, random.IntN(40)))
	}
	return keys
}

// rows fills in a line for each key: KEY is the key, TIME a rising number and ANY a number in no order.
func rows(line string, keys []string) string {
	var text strings.Builder
	for i, key := range keys {
		text.WriteString(strings.NewReplacer("KEY", key, "TIME", fmt.Sprint(1700000000+i/3), "ANY", fmt.Sprint(500+i*37%101)).Replace(line))
	}
	return text.String()
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	for _, c := range []struct {
		top, line, bottom string
		choices           Choices
		says              string
	}{
		{top: "timestamp,key\n", line: "TIME,KEY\n", says: "2 columns split at commas, with a header. The keys are in column 2 (key)."},
		{top: "\ufeffZeit;Key\r\n", line: "TIME,5;KEY\r\n", says: "semicolons"},
		{top: "op\tsize\tCache Key\r", line: "GET\t\tKEY\r", says: "tabs"},
		{top: "time key size\n", line: "TIME  KEY ANY\n", says: "spaces"},
		{top: `"key","note"` + "\n", line: `"KEY", "a ""b"",` + "\n" + `c"` + "\n"},
		{top: "key,screen\n", line: "KEY,5\" wide\n"},
		{top: "sep=|\r\nwhen|what\r\n", line: "TIME|KEY\r\n", says: "split at pipes, with a header"},
		{top: "timestamp|key\n", line: "2026-03-01 09:58:00,007|KEY\n", says: "pipes"},
		{top: "| timestamp | key |\n|:--|--:|\n", line: "| 2026-03-01 09:58:00 | KEY |\n"},
		{top: " key | ts\n-----+----\n", line: " KEY | TIME\n", bottom: "(300 rows)\n"},
		{line: "2026-03-01 09:58:00|KEY\n"},
		{top: "timestamp,key\n", line: "2026-03-01 09:58:00,ANY,KEY\n", choices: Choices{Column: "3"}, says: "column 3 ("},
		{top: "key\n", line: "KEY\n", says: "one column, with a header"},
		{line: "\"KEY\"\n", says: "one column, with no header"},
		{line: "TIME,KEY\n", says: "with no header. The keys are in column 2"},
		{line: "TIME KEY\n"},
		{line: "KEY;31.01.2024 09:30\n"},
		{line: "TIME,get,KEY,,\n\n"},
		{top: "ts,object,size\n", line: "ANY,KEY,ANY\n", says: "column 2 (object)"},
		{top: "# by hand, today\nRequests,\n,\ntime,key\n", line: "TIME , KEY \n", bottom: "time,key\n9,\nTotal,300\n", says: "Line 2 is left out: above the table. Line 306 is left out: no key. Line 307"},
		{top: "client,page,key\n", line: "ANY,KEY,x\n", choices: Choices{Column: " PAGE"}},
		{top: "client,page\n", line: "ANY,KEY\n", choices: Choices{Column: "2"}, says: "with a header"},
		{line: "ANY,ANY,KEY\n", choices: Choices{Column: "3"}, says: "with no header"},
		{top: "2023,2024\n", line: "ANY,KEY\n", choices: Choices{Column: "2024", Header: "yes"}},
		{line: "a;b,KEY\n", choices: Choices{Separator: "comma", Column: "2"}},
	} {
		for _, keys := range [][]string{trace("user:"), trace("")} {
			got, err := Read(c.top+rows(c.line, keys)+c.bottom, c.choices)
			if err != nil || !slices.Equal(got.Keys, keys) || got.Format != Table || !strings.Contains(got.Description, c.says) {
				t.Errorf("%q, with keys such as %s: %d keys, %q, %v", c.top+c.line, keys[0], len(got.Keys), got.Description, err)
			}
		}
	}
}

func TestAListIsNotTakenForAScriptOrATable(t *testing.T) {
	texts := []string{"type a b type c a", "del a b del c a", "list\ncount\nlist", "get a\nb c\nd a", "a,b,c\na,b,d", "a;b;a", "1 2 3 4\n1 2 5 1", "key\na\nkey", "home\nuser:1\nuser:2"}
	for _, separator := range []string{" ", ", ", "\t"} {
		for _, keys := range [][]string{trace("user:"), trace("")} {
			var wrapped strings.Builder
			for line := range slices.Chunk(keys, 5) {
				wrapped.WriteString(strings.Join(line, separator) + "\n")
			}
			texts = append(texts, wrapped.String())
		}
	}
	for _, text := range texts {
		want := strings.Fields(strings.NewReplacer(",", " ", ";", " ").Replace(text))
		if got, err := Read(text, Choices{}); got.Format != List || !slices.Equal(got.Keys, want) {
			t.Errorf("%.40q: %q, %v", text, got.Description, err)
		}
	}
}

func TestAChoiceOverrulesTheGuess(t *testing.T) {
	for _, c := range []struct {
		text    string
		choices Choices
		want    []string
	}{
		{"touch a b", Choices{}, []string{"a", "b"}},
		{"GET\tkey\nGET\tb", Choices{}, []string{"key", "b"}},
		{"*3\r\n$3\r\nSET\r\n$1\r\na\r\n$1\r\n\x00\r\n", Choices{}, []string{"a"}},
		{"touch a b", Choices{Format: List}, []string{"touch", "a", "b"}},
		{"1,a\n2,b", Choices{Format: List}, []string{"1", "a", "2", "b"}},
		{"a|1\nb|2", Choices{Format: List}, []string{"a|1", "b|2"}},
		{"2026-03-01 2026-03-02", Choices{Format: List}, []string{"2026-03-01", "2026-03-02"}},
		{"del del", Choices{Format: Script}, []string{"del"}},
		{"key\na", Choices{Header: "no"}, []string{"key", "a"}},
		{"New York\nParis", Choices{Format: Table}, []string{"New York", "Paris"}},
	} {
		if got, err := Read(c.text, c.choices); !slices.Equal(got.Keys, c.want) {
			t.Errorf("%q with %+v: got %q, %v", c.text, c.choices, got.Keys, err)
		}
	}
}

func TestRowsOutOfTimeOrderAreNoted(t *testing.T) {
	for text, want := range map[string]string{
		"time,key\n1,a\n9,a\n10,b\n10,c":                                                     "",
		"time,key\n1,a\n9,a\n2,b\n1,c":                                                       "Line 4 and 1 more go back in time, by column 1 (time).",
		"n;key;when\n1;a;2026-03-01 09:58:00,5\n2;b;2026-03-01 09:58:00,25":                  "Line 3 goes back in time, by column 3 (when).",
		"date clock key\n2026-03-01 23:59:00 a\n2026-03-02 00:01:00 b":                       "",
		"date clock key\n2026-03-01 23:59:00 a\n2026-03-01 00:01:00 b":                       "Line 3 goes back",
		"time,key\n2026-03-01T10:00:00+02:00,a\n2026-03-01T09:00:00Z,b":                      "",
		"time,key\n3/1/2026 11:00 AM,a\n3/1/2026 1:00 PM,b":                                  "",
		"time,key\n2/1/2026,a\n1/2/2026,b":                                                   "",
		"time,key\n12/31/2025,a\n1/1/2026,b\n12/30/2025,c":                                   "Line 4 goes back",
		`1700000002.000001 [0 lua] "get" "a"` + "\n" + `1700000001.000001 [0 lua] "get" "a"`: "Line 2 goes back in time.",
	} {
		got, err := Read(text, Choices{})
		if err != nil || !strings.Contains(got.Description, want) || strings.Contains(got.Description, "back in time") != (want != "") {
			t.Errorf("%q: %q, %v", text, got.Description, err)
		}
	}
}

// testdata/monitor.txt was recorded with redis-cli from Redis 7.0.15.
func TestMonitorOutput(t *testing.T) {
	recorded, err := os.ReadFile("testdata/monitor.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := strings.Split("user:1,user:1,user:1,café \"x\",2\x00user:1,board,h,sock,lua:k,n,n,a,b,q1,q2,e,n,m,s1,s2,s,user:1", ",")
	for _, lineEnd := range []string{"\n", "\r\n+", "\r"} {
		text := strings.ReplaceAll(string(recorded), "\n", lineEnd) + `1798378509.000001 [0 [::1]:5] "get" "cut of`
		got, err := Read(text, Choices{})
		if !slices.Equal(got.Keys, want) || !strings.Contains(got.Description, "MONITOR. Line 32 is left out") {
			t.Errorf("%q: got %q, %q, %v", lineEnd, got.Keys, got.Description, err)
		}
	}
}

func TestKeysAreWhereTheEnginesUsageHasThem(t *testing.T) {
	for _, command := range engine.Commands() {
		places := keyPlaces([]string{command.Name, "a", "b", "c"})
		several := strings.Contains(command.Usage, "[key") || strings.Contains(command.Usage, "newkey")
		if len(places) > 0 != strings.HasPrefix(command.Usage, "key") || len(places) > 1 != several {
			t.Errorf("%s %s: keys at %v", command.Name, command.Usage, places)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	keys := trace("user:")
	for _, c := range []struct {
		text    string
		choices Choices
		cause   string
	}{
		{"PK\x03\x04 a b", Choices{}, "binary"},
		{"a\x00,\x00b\x00", Choices{Format: Script}, "binary"},
		{`{"key": "a"}` + "\n" + `{"key": "b"}`, Choices{}, "JSON"},
		{"time,client,page\n" + rows("TIME,ANY,KEY\n", keys), Choices{}, "which column holds the keys: choose 1 (time), 2 (client) or 3 (page)"},
		{rows("cANY,KEY\n", keys), Choices{}, "choose 1 (c500, …) or 2"},
		{"timestamp,key\n" + rows("2026-03-01 09:58:00,ANY,KEY\n", keys), Choices{}, "line 2 has 3 cells, but the header names 2"},
		{"timestamp,key,\n" + rows("2026-03-01 09:58:00,ANY,KEY,\n", keys), Choices{Column: "key"}, "the header names 2"},
		{"timestamp key\n" + rows("2026-03-01 09:58:00 KEY\n", keys), Choices{}, "the header names 2"},
		{"timestamp key\n" + rows("2026-03-01 09:58:00,ANY KEY\n", keys), Choices{}, "the header names 2"},
		{rows("2026-03-01 09:58:00,ANY KEY\n", keys), Choices{}, "thousandths"},
		{"time stamp key size\n" + rows("TIME KEY ANY\n", keys), Choices{}, "line 2 has 3 cells, but the header names 4"},
		{rows("cANY|KEY\n", keys), Choices{}, "split at pipes"},
		{"2026-03-01 09:58:00 a\n2026-03-01 09:58:01 b miss", Choices{}, "times such as 2026-03-01"},
		{"time,size\n1,5\n2,4", Choices{}, "which column"},
		{"time,key\n1,a", Choices{Column: "3"}, `no column "3"`},
		{"time,key\n", Choices{}, "names no key"},
		{"time,key\n1,a\n2,b,c\n3,d", Choices{}, "line 3 has 3 cells"},
		{"sep=,\ntime,key\n1,a\n2,\"b\n3,c", Choices{}, "line 4 has a quote"},
		{"time,key\n1,a\"\n2,\"b\n3,c", Choices{}, "line 3 has a quote"},
		{strings.Repeat("a,", maxColumns), Choices{Format: Table, Separator: "comma"}, "1,000 columns"},
		{"GET a\rGET b\r", Choices{}, "carriage return"},
		{"a b", Choices{Format: Monitor}, "as MONITOR prints"},
		{"a b", Choices{Format: List, Column: "1"}, "only a table"},
		{"a b", Choices{Separator: "x"}, "unknown separator"},
	} {
		if _, err := Read(c.text, c.choices); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.cause)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range []string{"", "sep=;\n", "t,key\n1,\"a\"\n,,", "1.000 [0 lua] \"xread\" \"a\" \"b\"\n1.000 [0 lua] \"zunion\" \"9\"", "GET a"} {
		f.Add(text, "")
		f.Add(text, "2")
	}
	f.Fuzz(func(t *testing.T, text, column string) {
		got, err := Read(text, Choices{Column: column})
		if columns := Columns(text, Choices{Column: column}); err == nil && (got.Description == "" || got.Format == Table != (len(columns) > 0)) {
			t.Errorf("%q has the columns %q", got.Description, columns)
		}
	})
}
