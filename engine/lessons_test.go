package engine_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

func TestExpiryLesson(t *testing.T) {
	runEach(t, engine.TTL, map[string]string{
		"a deadline is fixed at the write":   "NOW 30; PUT k v 8; TTL k -> 8; NOW 33; TTL k -> 5; GET k -> v; TTL k -> 5",
		"a key is dead from its deadline on": "NOW 30; PUT k v 8; NOW 37; GET k -> v; NOW 38; TTL k -> nil; GET k -> nil",
		"a plain PUT clears the deadline":    "PUT k v 8; PUT k w; TTL k -> -1; NOW 99; GET k -> w",
		"a new ttl replaces the old":         "PUT k v 8; NOW 4; PUT k w 2; TTL k -> 2; PUT k x 20; NOW 23; GET k -> x",
		"TTL has three answers":              "PUT forever v; PUT brief v 3; TTL forever -> -1; TTL brief -> 3; TTL other -> nil",
		"the clock and TTL remove nothing":   "PUT k v 1; NOW 5; TTL k -> nil; EXPIRE-COUNT -> 1; EXPIRE-COUNT -> 0",
		"GET removes only its own key":       "PUT j v 1; PUT k v 1; NOW 5; GET k; EXPIRE-COUNT -> 1",
		"LIST sorts, and removes the dead":   "LIST -> []; PUT z 1; PUT k 2 1; PUT B 3 9; NOW 1; LIST -> [B=3 z=1]; EXPIRE-COUNT -> 0",
		"COUNT removes the dead":             "PUT j v; PUT k v 1; NOW 1; COUNT -> 1; EXPIRE-COUNT -> 0",
		"DELETE always answers OK":           "PUT k v 1; DELETE k -> OK; DELETE k -> OK; NOW 1; EXPIRE-COUNT -> 0",
		"no time to live stores a dead key":  "NOW 7; PUT j v 0 -> OK; PUT k v -3 -> OK; TTL j -> nil; EXPIRE-COUNT -> 2",
		"a clock set back revives a key":     "PUT j v 5; PUT k v 5; NOW 9; GET j; NOW -1; GET j -> nil; TTL k -> 6",
		"names take any case, keys do not":   "put k v; Get k -> v; GET K -> nil; ſet k v -> ERR unknown command",
		"a bad command changes nothing":      "PUT k v 5; PUT k w soon -> ERR; PUT k -> ERR wrong number; NOW 1.5 -> ERR; GET k -> v; TTL k -> 5",
		"time never wraps": `NOW 9223372036854776 -> ERR; NOW -9223372036854775; PUT k v -1 -> ERR; PUT k v 9223372036854775
			NOW 9223372036854775; PUT j v 1 -> ERR; WAIT 807; WAIT 1 -> ERR the clock; NOW 0; PUT j v 9223372036854775
			NOW -9223372036854775; PTTL j -> 9223372036854775807`,
	})
}

func TestEvictionLesson(t *testing.T) {
	const full = "MAXKEYS 2; SET a 1; WAIT 1; SET b 2; WAIT 1;"
	runEach(t, engine.LRU, map[string]string{
		"the store fills to its limit": full + "DBSIZE -> 2; SET c 3; KEYS * -> [b c]; INFO memory -> keys:2,maxkeys:2",
		"a read saves a key":           full + "GET a; SET c 3; KEYS * -> [a c]",
		"an overwrite only stamps":     full + "SET a 9; DBSIZE -> 2; SET c 3; KEYS * -> [a c]",
		"0 means no limit":             full + "MAXKEYS 0; SET c 3; DBSIZE -> 3; MAXKEYS -1 -> ERR; WAIT -1 -> ERR",
		"a tie goes by creation":       "MAXKEYS 2; SET z 1; SET a 2; GET z; SET z 3; SET c 3; KEYS * -> [a c]",
		"a key made again is new":      "MAXKEYS 2; SET a 1; SET b 2; DEL a; SET a 1; SET c 3; KEYS * -> [a c]",
		"a lowered limit waits":        "MSET a 1 b 2 c 3 d 4; MAXKEYS 2; SET a 5; DBSIZE -> 4; SET e 5; KEYS * -> [d e]",
		"dead keys go first":           full + "PEXPIRE b 1; WAIT 1; SET c 3; KEYS * -> [a c]",
		"a missing field stamps":       "MAXKEYS 2; HSET a f 1; SET b 2; WAIT 1; HGET a g -> nil; SET c 3; KEYS * -> [a c]",
		"MSET makes room for each key": full + "MSET c 3 d 4 e 5; KEYS * -> [d e]",
		"TTL of a missing key":         "TTL a -> -2",
	})
	for _, noAccess := range []string{
		"EXISTS a", "TYPE a", "TTL a", "PTTL a", "EXPIRETIME a", "KEYS a", "OBJECT IDLETIME a", "WAIT 5",
		"LPUSH a x -> WRONGTYPE", "HGET a f -> WRONGTYPE", "INCRBY a x -> ERR", "INCRBY a 9223372036854775807 -> ERR", "SETNX a 2 -> 0",
	} {
		run(t, newLRU(), full+noAccess+"; SET c 3; KEYS * -> [b c]")
	}
	for _, createsNothing := range []string{
		"DEL c", "SET c 1 XX", "EXPIRE c 5", "LPOP c", "HDEL c f", "GETEX c EX 5", "SET c 1 EX 0 -> ERR", "SET c 1 PXAT 1",
		"INCRBY c x -> ERR", "HSET c f v g -> ERR", "RENAME c d -> ERR", "RENAME a c; RENAME c a",
	} {
		run(t, newLRU(), full+createsNothing+"; KEYS * -> [a b]")
	}
	for _, creator := range creators {
		run(t, newLRU(), full+creator+"; KEYS * -> [b k]")
	}
}

func TestRepliesAreSpelledByTheLesson(t *testing.T) {
	for _, test := range []struct{ command, plain, resp string }{
		{"PING", "PONG\n", "+PONG\r\n"},
		{"GET a", "é\n", "$2\r\né\r\n"},
		{"GET b", "<nil>\n", "$-1\r\n"},
		{"TTL a", "-1\n", ":-1\r\n"},
		{"MGET a b", "é\n<nil>\n", "*2\r\n$2\r\né\r\n$-1\r\n"},
		{"KEYS b", "", "*0\r\n"},
		{"LPOP b 1", "<nil>\n", "*-1\r\n"},
		{"echo", "ERR wrong number of arguments for 'ECHO' command\n", "-ERR wrong number of arguments for 'ECHO' command\r\n"},
	} {
		for lesson, want := range map[engine.Lesson]string{engine.TTL: test.plain, engine.LRU: test.resp} {
			e := engine.New(engine.Options{Lesson: lesson})
			e.Do("SET", "a", "é")
			if got := string(e.Do(strings.Fields(test.command)...).Append(nil, lesson)); got != want {
				t.Errorf("%s in %s: got %q, want %q", test.command, lesson, got, want)
			}
		}
	}
	if got := newLRU().Do("a\r\n+OK").Text; strings.ContainsAny(got, "\r\n") {
		t.Errorf("an error must be one line: %q", got)
	}
}

func TestEventsOfTheLastCommand(t *testing.T) {
	for commands, want := range map[string]string{
		"PUT a 1 5":                              "created a, deadline-set a",
		"PUT a 1 5; PUT a 2":                     "written a, deadline-cleared a",
		"PUT a 1; GET a":                         "read a",
		"PUT a 1; TTL a":                         "untouched a",
		"PUT a 1; LLEN a -> WRONGTYPE":           "untouched a",
		"PUT a 1 5; NOW 5":                       "",
		"PUT a 1 5; NOW 5; TTL a":                "seen-dead a",
		"PUT a 1 5; NOW 5; GET a":                "found-dead a",
		"PUT a 1 5; NOW 5; PUT a 2":              "found-dead a, created a",
		"PUT a 1 6; PUT b 1 5; NOW 6; LIST":      "found-dead b, found-dead a",
		"PUT a 1 5; NOW 5; EXPIRE-COUNT":         "swept a",
		"MAXKEYS 1; PUT a 1; PUT b 1":            "evicted a, created b",
		"MAXKEYS 1; PUT a 1 0; PUT b 1":          "dead-first a, created b",
		"MSET b 1 a 2; FLUSHALL":                 "deleted b, deleted a",
		"RPUSH a x; LPOP a":                      "written a, emptied a",
		"PUT a 1 5; PUT b 2; RENAME a b":         "overwritten b, renamed a, created b, deadline-set b",
		cycleOn + "PUT a 1 5; PUT b 1 3; NOW 60": "sampled b, sampled a",
	} {
		var events []string
		e := engine.New(engine.Options{OnEvent: func(event engine.Event) {
			events = append(events, strings.TrimPrefix(string(event.Kind), "removed")+string(event.Cause)+" "+event.Key)
		}})
		last := strings.LastIndex(commands, ";") + 1
		run(t, e, commands[:last])
		events = nil
		run(t, e, commands[last:])
		if got := strings.Join(events, ", "); got != want {
			t.Errorf("%s: got %q, want %q", commands, got, want)
		}
	}
}

func TestAnEvictionTellsWhoWasSpared(t *testing.T) {
	var got engine.Event
	run(t, engine.New(engine.Options{OnEvent: func(event engine.Event) {
		if event.Cause == engine.Evicted {
			got = event
		}
	}}), "MAXKEYS 2; NOW 1; PUT a 1 9; NOW 2; PUT b 2; NOW 3; lpush c x")
	want := engine.Event{
		Kind: engine.Removed, Cause: engine.Evicted, Key: "a", Command: "LPUSH", At: 3000, Access: 1000,
		Deadline: 10000, Expires: true, Spared: &engine.Spared{Key: "b", Access: 2000},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}
