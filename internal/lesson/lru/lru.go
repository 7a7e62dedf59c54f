// Package lru is the lesson on evicting the least recently used key.
package lru

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/expiry"
)

var optional = []string{"DEL", "EXISTS", "TYPE", "INCR", "LPUSH", "RPUSH", "LLEN", "HSET", "HGET", "EXPIRE", "TTL", "SET-EX"}

var earlier = []string{"SET-PX", "PTTL", "PERSIST", "SET-NX", "SET-XX", "SET-KEEPTTL", "KEYS"}

// Lesson is the lru lesson.
var Lesson = &lesson.Lesson{
	Name: engine.LRU, Title: "LRU eviction", Dialect: dialect.RESP, Write: "SET", Clock: "WAIT",
	Required: []string{"SET", "GET", "WAIT", "MAXKEYS", "DBSIZE", "INFO"},
	Optional: optional,
	Earlier:  earlier,
	Adds:     "MAXKEYS",
	Types:    true,
	Subject: []string{
		"MAXKEYS 1; SET a 1; WAIT 1000; SET b 2; WAIT 1000; SET c 3; WAIT 1000; SET d 4; GET a; GET b; GET c; GET d",
		"MAXKEYS 2; SET a 1; WAIT 1000; GET a; SET b 2; WAIT 1000; GET b; SET c 3; WAIT 1000; GET c; SET d 4; GET a; GET b; GET c",
	},
	Examples: map[string]string{
		"SET":     "SET a 1; GET a",
		"GET":     "SET a 1; GET a",
		"WAIT":    "MAXKEYS 2; SET a 1; SET b 2; WAIT 1000; GET a; SET c 3; GET a",
		"MAXKEYS": "MAXKEYS 1; SET a 1; WAIT 1000; SET b 2; GET a; INFO memory",
		"DBSIZE":  "SET a 1; DBSIZE",
		"INFO":    "INFO memory",
	},
	Points: []lesson.Point{
		lesson.TTLRemovesDead, lesson.Ties, lesson.LoweredLimit,
		lesson.ExistsTouches, lesson.TypeTouches, lesson.TTLTouches, lesson.ExpireTouches, lesson.MissingFieldTouches,
		lesson.DeadWhenFull, lesson.DeadInDBSize, lesson.DeadInInfo,
		lesson.GetLeavesDead, lesson.LookLeavesDead, lesson.WriteReusesDead,
		lesson.WriteSweepsFirst, lesson.LookSweepsFirst, lesson.IdleSweepsFirst, lesson.OneDeadAtATime, lesson.SetRefusesOtherType,
	},
	Scripts: scripts{},
	Samples: []lesson.Sample{
		{Name: "required-commands", Profile: "limits", Seed: 1, Length: 300},
		{Name: "accesses", Profile: "every-access", Seed: 1, Length: 1},
		{Name: "deadlines", Profile: "every-deadline", Seed: 2, Length: 1},
		{Name: "earlier-commands", Profile: "earlier-commands", Seed: 1, Length: 1, Commands: slices.Concat(optional, earlier)},
	},
	Course: lesson.Course{
		Name: "build-redis", Folders: []string{"25-lru-eviction"},
		TiedTest: "MAXKEYS 3; SET a x; SET b y; SET c z; WAIT 500; GET a; SET d w; GET b",
	},
}

type scripts struct{}

func (scripts) Probes() []lesson.Probe { return expiry.Probes() }
func (scripts) Beyond() []lesson.Trial { return expiry.Beyond() }
