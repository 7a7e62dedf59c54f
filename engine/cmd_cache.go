package engine

import (
	"math"

	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var cacheLessonCommands = []Command{
	{Name: "NEW", Usage: "capacity seconds", Summary: "Start an empty cache with that limit, and that ttl for each plain SET; 0 means none. From here on, no two uses have the same access time.", minArgs: 2, maxArgs: 2, run: newCache},
	{Name: "PEEK", Usage: "key", Summary: "Read a value. This is no access.", minArgs: 1, maxArgs: 1, run: peek},
	{Name: "HAS", Usage: "key", Summary: "Answer 1 if the key is live, or else 0. This is no access.", minArgs: 1, maxArgs: 1, run: exists},
	{Name: "SIZE", Summary: "Remove the dead keys, then count the live ones.", run: dbsize},
}

// cache is what NEW sets up.
type cache struct {
	started bool
	// ttl is in milliseconds, and 0 for none.
	ttl       int64
	lastStamp int64
}

func newCache(e *Engine, args []string) Reply {
	capacity, isNumber := parseInt(args[0])
	seconds, isTime := parseInt(args[1])
	if !isNumber || !isTime || min(capacity, seconds) < 0 || max(capacity, seconds) > math.MaxInt32 {
		return errNotInteger
	}
	e.limit, e.cache = int(capacity), cache{started: true, ttl: seconds * 1000, lastStamp: e.now - 1}
	return flushall(e, nil)
}

func peek(e *Engine, args []string) Reply {
	key, ok := e.findKind(args[0], keyspace.String)
	if key == nil {
		return missing(ok, Reply{})
	}
	e.use(key, decide.Peek)
	return bulk(key.Text())
}

// stamp returns the access time of a use. In a cache, recency is the order of the calls.
func (e *Engine) stamp() int64 {
	if !e.cache.started {
		return e.now
	}
	e.cache.lastStamp = max(e.now, e.cache.lastStamp+1)
	return e.cache.lastStamp
}

// usualDeadline is that of a write which gives no ttl.
func (e *Engine) usualDeadline() int64 {
	if e.cache.ttl == 0 {
		return decide.Never
	}
	return min(e.now, math.MaxInt64-e.cache.ttl) + e.cache.ttl
}
