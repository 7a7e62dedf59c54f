// Package ttl is the lesson on expiry in a plain key/value store.
package ttl

import (
	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// Lesson is the ttl lesson.
var Lesson = &lesson.Lesson{
	Name: engine.TTL, Title: "TTL expiry", Dialect: dialect.Plain, Write: "PUT", Clock: "NOW",
	Required: []string{"NOW", "PUT", "GET", "TTL", "LIST", "EXPIRE-COUNT"},
	Examples: map[string]string{
		"NOW":          "PUT a 1 5; NOW 9; GET a",
		"PUT":          "PUT a 1; GET a",
		"GET":          "PUT a 1; GET a",
		"TTL":          "PUT a 1 5; TTL a",
		"LIST":         "PUT a 1; LIST",
		"EXPIRE-COUNT": "PUT a 1 5; NOW 9; EXPIRE-COUNT",
	},
	Subject: []string{"PUT a 1 5; GET a; NOW 90000; GET a", "PUT a 1 5; TTL a", "PUT a 1 5; NOW 90000; LIST", "PUT a 1 5; NOW 90000; EXPIRE-COUNT"},
	Points:  []lesson.Point{lesson.TTLRemovesDead, lesson.EmptyList, lesson.ListOrder},
	Scripts: scripts{},
	Samples: []lesson.Sample{{Name: "required-commands", Profile: "sweeps", Seed: 1, Length: 400}},
	Course:  lesson.Course{Name: "build-kv-store", Folders: []string{"03-ttl"}},
}

type scripts struct{}

func (scripts) Probes() []lesson.Probe { return nil }

func (scripts) Beyond() []lesson.Trial {
	return append(lesson.CommonTrials("PUT"),
		lesson.LongTime("PUT a 1 2592000; GET a; TTL a; NOW 2592001; GET a"),
		lesson.LongTime("NOW 1800000000; PUT b 1 5; GET b; TTL b; NOW 1800000009; GET b"),
	)
}
