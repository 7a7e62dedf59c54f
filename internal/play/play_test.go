package play

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

func output(t *testing.T, script string, options Options) string {
	t.Helper()
	var out []byte
	err := Stream(strings.NewReader(script), options, func(step *Step) error {
		out = step.Reply.Append(out, step.Lesson)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestTheFirstTellingCommandPicksTheLesson(t *testing.T) {
	for _, test := range []struct {
		script  string
		options Options
		want    string
	}{
		{"GET a\nTTL a", Options{}, "<nil>\n<nil>\n"},
		{"GET a\nTTL a\nping", Options{}, "$-1\r\n:-2\r\n+PONG\r\n"},
		{"NOPE\nPUT a 1\nPING", Options{}, "ERR unknown command 'NOPE'\nOK\nPONG\n"},
		{"PUT a 1", Options{Lesson: engine.LRU}, "+OK\r\n"},
		{"GET a\nSET a 1", Options{Eager: true}, "<nil>\n+OK\r\n"},
		{"# title\n\nSET a \"1\nGET a", Options{}, "ERR line 3: unclosed quote: a \" opens and never closes\n<nil>\n"},
	} {
		if got := output(t, test.script, test.options); got != test.want {
			t.Errorf("%q: got %q, want %q", test.script, got, test.want)
		}
	}
}

func TestCommandsThatWaitForTheLessonComeOutUnchanged(t *testing.T) {
	text := "# title\nGET a\n\n*2\n$3\nTTL\n$0\n\nGET 'open\nNOPE " + strings.Repeat("long", 99) + " x\nPING\nGET b"
	var got []script.Command
	_ = Stream(strings.NewReader(text), Options{}, func(step *Step) error {
		step.Args = slices.Clone(step.Args)
		got = append(got, step.Command)
		return nil
	})
	if want := script.Parse(text); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSentenceOfTheLastStep(t *testing.T) {
	for script, want := range map[string]string{
		"NOW 10\nPUT a 1 5":                                                        "a was created at 10 s, and it will die at 15 s.",
		"PUT a 1 5\nPUT a 2":                                                       "a was written at 0 s, and its old deadline was cleared.",
		"PUT a 1 5\nNOW 7\nTTL a":                                                  "a has been dead since 5 s, but TTL leaves it stored.",
		"PUT a 1 5\nNOW 7\nGET a":                                                  "a died at 5 s, and GET found it dead and removed it.",
		"PUT a 1 5\nNOW 7\nGET a\nEXPIRE-COUNT":                                    "No dead key was stored, so the sweep removed none.",
		"CONFIG SET active-expire yes":                                             "active-expire is now yes; a setting removes no key by itself.",
		"CONFIG SET active-expire yes\nWAIT 500":                                   "The clock now reads 0.5 s; no expiry cycle on the way found a dead key.",
		"CONFIG SET active-expire yes\nSET a 1 PX 150\nWAIT 500":                   "a died at 0.15 s, and the expiry cycle at 0.2 s sampled and removed it.",
		"CONFIG SET maxmemory 10\nset a 1":                                         "The policy cannot free enough room, so SET was refused and no live key was lost.",
		"CONFIG SET maxmemory-policy allkeys-lfu\nSET a 1\nGET a":                  "a was read at 0 s (LFU counter 6).",
		"CONFIG SET maxmemory-policy allkeys-random\nMAXKEYS 1\nMSET a 1\nSET b 1": "a was evicted by allkeys-random: it was drawn at random from all keys; b was created at 0 s.",
		"WAIT 9\nSET a 1 PXAT 5":                                                   "The deadline has passed already, so a was not stored.",
		"WAIT 1500":                                                                "The clock now reads 1.5 s; moving it visits no key.",
		"GET \"\\x1b[2J\"":                                                         `No key named "\x1b[2J" is stored.`,
		"MAXKEYS 2\nSET a 1\nSET b 2\nWAIT 1000\nGET a\nSET c 3":                   "b was evicted: last used at 0 s, before a at 1 s; c was created at 1 s.",
	} {
		var got string
		_ = Stream(strings.NewReader(script), Options{Events: true}, func(step *Step) error {
			got = step.Sentence()
			return nil
		})
		if got != want {
			t.Errorf("%q: got %q, want %q", script, got, want)
		}
	}
}
