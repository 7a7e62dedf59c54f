package play

import (
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

func TestSentenceOfTheLastStep(t *testing.T) {
	for text, want := range map[string]string{
		"NOW 10\nPUT a 1 5":                                                        "a was created at 10 s, and it will die at 15 s.",
		"PUT a 1 5\nPUT a 2":                                                       "a was written at 0 s, and its old deadline was cleared.",
		"PUT a 1 5\nNOW 7\nTTL a":                                                  "a died at 5 s, but TTL leaves it stored.",
		"PUT a 1 5\nNOW 7\nGET a":                                                  "a died at 5 s, and GET found it dead and removed it.",
		"PUT a 1 5\nNOW 7\nGET a\nEXPIRE-COUNT":                                    "The sweep found no dead key to remove.",
		"CONFIG SET active-expire yes":                                             "active-expire is now yes; a setting removes no key by itself.",
		"CONFIG SET active-expire yes\nWAIT 500":                                   "The clock now reads 0.5 s; no expiry cycle on the way found a dead key.",
		"CONFIG SET active-expire yes\nSET a 1 PX 150\nWAIT 500":                   "a died at 0.15 s, and the expiry cycle at 0.2 s sampled and removed it.",
		"CONFIG SET maxmemory 10\nset a 1":                                         "The policy cannot free enough room, so SET was refused and nothing was evicted.",
		"CONFIG SET maxmemory-policy allkeys-lfu\nSET a 1\nGET a":                  "a was read at 0 s (LFU counter 6): it has no deadline.",
		"CONFIG SET maxmemory-policy allkeys-random\nMAXKEYS 1\nMSET a 1\nSET b 1": "a was evicted by allkeys-random: it was drawn at random from all keys; b was created at 0 s.",
		"WAIT 9\nSET a 1 PXAT 5":                                                   "The deadline has passed already, so a was not stored.",
		"WAIT 1500":                                                                "The clock now reads 1.5 s; moving it visits no key.",
		"GET \"\\x1b[2J\"":                                                         `No key named "\x1b[2J" was ever stored.`,
		"MAXKEYS 2\nSET a 1\nSET b 2\nWAIT 1000\nGET a\nSET c 3":                   "b was evicted: last used at 0 s, before a at 1 s; c was created at 1 s.",

		"PUT a 1 5\nNOW 2\nPUT a 2\nNOW 10\nGET a":                        "a was read at 10 s: it has no deadline, since the PUT at 2 s cleared the one that was due at 5 s.",
		"PUT a 1 5\nPUT a 2 9\nNOW 7\nGET a":                              "a was read at 7 s, before its deadline at 9 s, which PUT moved from 5 s.",
		"PUT a 1 5\nNOW 7\nEXPIRE-COUNT\nGET a":                           "a is gone: it died at 5 s, and EXPIRE-COUNT removed it at 7 s.",
		"MAXKEYS 1\nSET a 1\nSET b 2\nMGET a b":                           "b was read at 0 s: it has no deadline, and no key has been evicted since it was created; a is gone: SET evicted it at 0 s to make room.",
		"MAXKEYS 2\nSET a 1\nSET b 2\nSET c 3\nGET b":                     "b was read at 0 s: it has no deadline, and the latest eviction took a instead.",
		"CONFIG SET maxmemory 140\nSET a 1\nSET b 2\nAPPEND a 0123456789": "b was evicted: no other key could go; a was written at 0 s; a was spared: a key is not evicted to make room for its own write.",

		"NEW 2 10":                                  "The cache starts empty, with a capacity of 2 and a ttl of 10 s.",
		"NEW 2 0\nSET a 1\nNEW 0 0":                 "a was deleted; the cache starts empty, with no limit and no ttl of its own.",
		"NEW 2 10\nSET a 1\nPEEK a":                 "a is live until its deadline at 10 s, and this PEEK is no access.",
		"NEW 2 0\nHAS a":                            "No key named a was ever stored.",
		"NEW 2 0\nSET a 1\nSIZE":                    "Counting the keys changes none of them, and is no access.",
		"NEW 2 0\nSET a 1\nSET b 2\nGET a\nSET c 3": "b was evicted: it was used longer ago than a; c was created at 0 s.",

		"SET lock ada NX EX 5\nWAIT 4000\nSET lock bob NX": "lock is live until its deadline at 5 s; NX refused the write, since it needs a missing key.",
		"MAXKEYS 2\nSET a 1\nset a 2 nx":                   "a is live, with no deadline, and this SET is no access; NX refused the write, since it needs a missing key.",
		"SET a 1\nSET a 2 NX GET":                          "a was read at 0 s: it has no deadline; NX refused the write, since it needs a missing key.",
		"SET a 1\nSETNX a 2":                               "a is live, with no deadline; SETNX refused the write, since it needs a missing key.",
		"SET a 1 XX":                                       "No key named a was ever stored; XX refused the write, since it needs a live key.",
		"SET a NX NX GET":                                  "a was created at 0 s.",
		"SET a 1 EX 5\nEXPIRE a 9 NX":                      "a is live until its deadline at 5 s; NX refused the new deadline, since it needs a key that has none.",
		"SET a 1\nPEXPIRE a 9 LT XX":                       "a is live, with no deadline; XX refused the new deadline, since it needs a key that has one.",
		"SET a 1 EX 5\nEXPIRE a 9 XX LT":                   "a is live until its deadline at 5 s; LT refused the new deadline, since it needs an earlier one.",
		"SET a 1 EX 5\nEXPIREAT a 5 GT":                    "a is live until its deadline at 5 s; GT refused the new deadline, since it needs a later one.",
		"EXPIRE a 9 GT":                                    "No key named a was ever stored.",
		"SET a x\nINCR a":                                  "INCR failed on a.",
	} {
		var got string
		commands := script.Parse(text)
		player := NewPlayer(Options{Lesson: lessons.OfScript(commands), Events: true})
		for _, command := range commands {
			got = player.Play(&command).Sentence()
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAKeyThatWasForgottenIsNotSaidNeverToHaveBeenStored(t *testing.T) {
	player := NewPlayer(Options{Events: true})
	do := func(args ...string) *Step { return player.Play(&script.Command{Args: args}) }
	do("PUT", "a", "1")
	do("DELETE", "a")
	do("PUT", strings.Repeat("x", maxPastBytes), "1")
	if got, want := do("GET", "a").Sentence(), "No key named a is stored."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
