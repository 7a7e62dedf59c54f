// Package cache is the lesson on a cache that is a class: one with a capacity, a ttl, or both.
package cache

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

var (
	subjects = []string{dialect.Capacity, dialect.Lifetime, "SET-EX"}
	calls    = []string{"DELETE", "HAS", "PEEK", "SIZE"}
	basics   = []string{"NEW", "SET", "GET", "WAIT"}
)

// Lesson is the cache lesson before it has met a cache. It allows all that some cache may do.
var Lesson = func() *lesson.Lesson {
	l := For(lesson.Cache{
		Capacity: lesson.Given, Lifetime: lesson.Given, TakesTTL: true, Swept: true,
		Calls: []op.Kind{op.Delete, op.Exists, op.Peek, op.Count},
	})
	l.Required, l.Optional, l.Points = basics, slices.Concat(subjects, calls), append(l.Points, lesson.OverwriteKeepsDeadline)
	return l
}()

// For returns the lesson as one cache takes it. The capacity and the ttl that it has are required of it.
func For(c lesson.Cache) *lesson.Lesson {
	l := &lesson.Lesson{
		Name: engine.Cache, Title: "a cache class", Dialect: dialect.Calls, Write: "SET", Clock: "WAIT", Cache: &c,
		Required: slices.Clone(basics),
		Examples: map[string]string{"NEW": "NEW 0 0", "SET": "SET a 1", "GET": "SET a 1; GET a", "WAIT": "WAIT 1000"},
		Subject:  []string{"NEW 2 0; SET a 1; SET b 2; SET c 3; SET d 4; SET e 5; GET a; GET b; GET c; GET d; GET e", "NEW 0 10; SET a 1; WAIT 100000; GET a"},
		Points:   points(&c),
		Scripts:  scripts{&c},
	}
	for _, name := range slices.Concat(subjects, calls) {
		if slices.Contains(subjects, name) && slices.Contains(c.Has(), name) {
			l.Required = append(l.Required, name)
		} else {
			l.Optional = append(l.Optional, name)
		}
	}
	return l
}

// points returns the questions that are open for a cache. Each other has the engine's answer.
func points(c *lesson.Cache) (open []lesson.Point) {
	evicts, expires := c.Capacity != lesson.Lacking, c.Expires()
	has := func(kind op.Kind) bool { return slices.Contains(c.Calls, kind) }
	for point, arises := range [lesson.PointCount]bool{
		lesson.ReadIsUse:              evicts && !c.IsLRU,
		lesson.OverwriteIsUse:         evicts && !c.IsLRU,
		lesson.EvictsByDeadline:       evicts && !c.IsLRU && c.TakesTTL,
		lesson.HasIsUse:               evicts && has(op.Exists),
		lesson.PeekIsUse:              evicts && has(op.Peek),
		lesson.DeadWhenFull:           evicts && expires,
		lesson.ReadRenews:             expires,
		lesson.OverwriteKeepsDeadline: expires && !c.TakesTTL,
		lesson.OnlyTimerRemoves:       c.Swept,
		lesson.HasSeesDead:            expires && has(op.Exists),
		lesson.DeadInSize:             expires && has(op.Count),
		lesson.LookRenews:             expires && (has(op.Exists) || has(op.Peek)),
		lesson.GetLeavesDead:          expires,
		lesson.LookLeavesDead:         expires,
		lesson.WriteSweepsFirst:       expires,
		lesson.IdleSweepsFirst:        expires,
	} {
		if arises {
			open = append(open, lesson.Point(point))
		}
	}
	return open
}

type scripts struct{ *lesson.Cache }

// Probes show each call at work. What a cache has is known from its table.
func (scripts) Probes() []lesson.Probe {
	return []lesson.Probe{
		{Command: "DELETE", Script: "SET p 1; DELETE p; GET p"},
		{Command: "HAS", Script: "SET p 1; HAS p"},
		{Command: "PEEK", Script: "SET p 1; PEEK p"},
		{Command: "SIZE", Script: "SET p 1; SIZE"},
	}
}

func (s scripts) Beyond() (trials []lesson.Trial) {
	if !s.NumberKeys {
		for _, name := range []string{"constructor", "__proto__"} {
			trials = append(trials, lesson.SpecialName("SET", name))
		}
	}
	// A ttl of a few seconds is too near the second by which a clock may be off.
	if s.Swept || s.Lifetime == lesson.Fixed && s.TTL < 2*lesson.LeastTTL {
		return trials
	}
	return append(trials, lesson.Trial{
		Script:  "NEW 0 10; SET a 1; WAIT 7000; SET a 2; WAIT 7000; GET a",
		Message: "An overwrite keeps the old deadline, so the new value does not get the whole ttl.",
		Hint:    "If that is not on purpose, set the deadline at every write, and not only for a new key.",
	}, lesson.Trial{
		Script:  "NEW 0 10; SET a 1; WAIT 14000; HAS a",
		Message: "HAS is true for a dead key, until something removes it.",
		Hint:    "If that is not on purpose, test the deadline there as GET does.",
	})
}
