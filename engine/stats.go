package engine

import (
	"strconv"
	"strings"
)

// stats holds the totals of INFO stats.
type stats struct {
	hits, misses     int64 // lookups by commands that read, which as in Redis include EXISTS, TYPE and TTL
	expired, evicted int64
	sampled          int64 // keys that the active expiry cycle has looked at
}

func (s *stats) countLookup(found bool) {
	if found {
		s.hits++
	} else {
		s.misses++
	}
}

// infoStats has Redis's layout, and its names for what Redis counts too.
func (e *Engine) infoStats() Reply {
	line := func(name string, n int64) string { return name + ":" + strconv.FormatInt(n, 10) }
	lines := []string{
		"# Stats",
		line("keyspace_hits", e.stats.hits),
		line("keyspace_misses", e.stats.misses),
		line("expired_keys", e.stats.expired),
		line("evicted_keys", e.stats.evicted),
		line("expire_cycle_sampled_keys", e.stats.sampled),
		line("used_memory", int64(e.keys.Bytes())),
	}
	if e.lesson.speaksRESP() {
		return bulk(strings.Join(lines, "\r\n") + "\r\n")
	}
	return bulks(lines)
}
