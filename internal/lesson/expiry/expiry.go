// Package expiry is the lesson on deadlines as Redis has them, with no limit on keys.
package expiry

import (
	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// Ways are the commands that give a key a deadline.
var Ways = []string{"SET-EX", "SET-PX", "EXPIRE"}

// Lesson is the expiry lesson.
var Lesson = &lesson.Lesson{
	Name: engine.Expiry, Title: "Redis expiry", Dialect: dialect.RESP, Write: "SET", Clock: "WAIT", RealClock: true,
	Required: []string{"SET", "GET", "WAIT"},
	Optional: optional,
	OneOf:    Ways,
	Examples: map[string]string{
		"SET":  "SET a 1; GET a",
		"GET":  "SET a 1; GET a",
		"WAIT": "SET a 1 EX 5; SET b 1 PX 5000; WAIT 9000; GET a; GET b",
	},
	Points:  []lesson.Point{lesson.TTLRemovesDead, lesson.DeadAtDeadline, lesson.DeadInDBSize, lesson.KeysOrder, lesson.SetRefusesOtherType},
	Scripts: scripts{},
	Samples: []lesson.Sample{
		{Name: "required-commands", Profile: "deadlines", Seed: 1, Length: 300, Commands: []string{"SET-EX"}},
		{Name: "every-command", Profile: "every-state", Seed: 1, Length: 1},
	},
	Course: lesson.Course{Name: "build-redis", Folders: []string{"10-expire-ttl", "11-set-ex", "12-passive-expiry"}},
}

var optional = []string{
	"SET-EX", "SET-PX", "EXPIRE", "TTL", "PTTL", "PERSIST", "SET-NX", "SET-XX", "SET-KEEPTTL",
	"DEL", "EXISTS", "TYPE", "KEYS", "DBSIZE", "INCR", "LPUSH", "RPUSH", "LLEN", "HSET", "HGET",
}

type scripts struct{}

func (scripts) Probes() []lesson.Probe { return Probes() }

func (scripts) Beyond() []lesson.Trial {
	trials := Beyond()
	for _, script := range []string{
		"RPUSH r x; GET r", "LPUSH l x; GET l", "HSET h f 1; GET h", "RPUSH i x; INCR i",
		"SET s 1; RPUSH s x", "SET s 1; LPUSH s x", "SET s 1; LLEN s", "SET s 1; HSET s f 1", "SET s 1; HGET s f",
	} {
		trials = append(trials, lesson.Trial{
			Script: script, Message: "A command on a key of another type does not answer WRONGTYPE.",
			Hint: "Keep each key's type, and test it before a command uses the value.",
		})
	}
	return trials
}

// Beyond returns the trials of what is beyond this lesson and the next.
func Beyond() []lesson.Trial {
	trials := append(lesson.CommonTrials("SET"), lesson.Trial{
		Script: "RPUSH list x; SET list 1; GET list", Message: "SET does not replace a key of another type.",
		Hint: "In Redis, SET stores its value whatever the key held before.",
	}, lesson.Trial{
		Script: "SET k1 1; SET k2 2 EX 5; EXISTS k1 k2; WAIT 9000; EXISTS k1 k2", Message: "EXISTS counts a dead key that is not its first argument.",
		Hint: "Test the deadline of each key that a command names.", OnlyLast: true,
	})
	for _, way := range Ways {
		script := timed(way, "p", 2592000) + "; GET p; WAIT 2000000000; GET p; WAIT 600000000; GET p"
		// A server can wait only for this start of it, in which a timer that overflows fires.
		trials = append(trials, lesson.LongTime(script), lesson.LongTime(timed(way, "p", 2592000)+"; WAIT 50; GET p"))
	}
	return trials
}
