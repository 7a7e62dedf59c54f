package expiry

import (
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// timed gives a key some seconds to live, in one of the Ways.
func timed(way, key string, seconds int) string {
	set, ttl := "SET "+key+" v", strconv.Itoa(seconds)
	return map[string]string{"SET-EX": set + " EX " + ttl, "SET-PX": set + " PX " + ttl + "000", "EXPIRE": set + "; EXPIRE " + key + " " + ttl}[way]
}

// Probes returns the probes of the Redis commands that are optional here and in later lessons.
// Each comes after those of the command that it needs.
func Probes() []lesson.Probe {
	probes := []lesson.Probe{
		{Command: "KEYS", Script: "SET p v; KEYS *"},
		{Command: "DBSIZE", Script: "DBSIZE; SET p v; DBSIZE"},
		{Command: "DEL", Script: "SET p v; DEL p; GET p"},
		{Command: "EXISTS", Script: "EXISTS p; SET p v; EXISTS p"},
		{Command: "TYPE", Script: "TYPE p; SET p v; TYPE p"},
		{Command: "INCR", Script: "SET p 41; INCR p; GET p"},
		{Command: "LPUSH", Script: "LPUSH p v; LPUSH p v"},
		{Command: "RPUSH", Script: "RPUSH p v; RPUSH p v"},
		{Command: "HSET", Script: "HSET p f v; HSET p f v"},
		{Command: "LLEN", After: []string{"LPUSH"}, Script: "LLEN p; LPUSH p v; LLEN p"},
		{Command: "LLEN", After: []string{"RPUSH"}, Script: "LLEN p; RPUSH p v; LLEN p"},
		{Command: "HGET", After: []string{"HSET"}, Script: "HSET p f v; HGET p f"},
		{Command: "TTL", Script: "TTL p; SET p v; TTL p"},
		{Command: "PTTL", Script: "PTTL p; SET p v; PTTL p"},
		{Command: "SET-NX", Script: "SET p v NX; SET p w NX; GET p"},
		{Command: "SET-XX", Script: "SET p u XX; GET p; SET p v; SET p w XX; GET p"},
		// The key dies even if PX is taken for seconds, or the clock counts whole ones.
		{Command: "SET-PX", Script: "SET p v PX 1; WAIT 200; GET p; WAIT 1900; GET p"},
		{Command: "SET-EX", Script: "SET p v EX 1; WAIT 2100; GET p"},
		{Command: "EXPIRE", Script: "SET p v; EXPIRE p 1; WAIT 2100; GET p"},
	}
	// A deadline may show only much too late, or only to another command. That one must first see the key.
	for _, way := range Ways {
		probes = append(probes,
			lesson.Probe{Command: way, Script: timed(way, "p", 7) + "; WAIT 9000; GET p; WAIT 9000000; GET p"},
			lesson.Probe{Command: way, After: []string{"TTL"}, Script: timed(way, "p", 777) + "; TTL p"},
			lesson.Probe{Command: way, After: []string{"EXISTS"}, Script: timed(way, "p", 1) + "; EXISTS p; WAIT 2100; EXISTS p"},
			lesson.Probe{Command: way, Script: timed(way, "p", 7) + "; DBSIZE; WAIT 9000; DBSIZE"},
		)
	}
	for _, way := range Ways {
		// q tells KEEPTTL from a SET that never clears a deadline.
		overwrites := timed(way, "p", 1) + "; " + timed(way, "q", 1) + "; SET p w KEEPTTL; SET q w; "
		probes = append(probes,
			lesson.Probe{Command: "PERSIST", After: []string{way}, Script: timed(way, "p", 1) + "; PERSIST p; PERSIST p; WAIT 2100; GET p"},
			lesson.Probe{Command: "SET-KEEPTTL", After: []string{way}, Script: overwrites + "WAIT 2100; GET p; GET q"},
			lesson.Probe{Command: "SET-KEEPTTL", After: []string{way, "TTL"}, Script: overwrites + "TTL p; TTL q"},
		)
	}
	return probes
}
