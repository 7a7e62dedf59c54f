package expiry

import (
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// timed gives the key p some seconds to live, in each way that there is.
func timed(way string, seconds int) string {
	ttl := strconv.Itoa(seconds)
	return map[string]string{"SET-EX": "SET p v EX " + ttl, "SET-PX": "SET p v PX " + ttl + "000", "EXPIRE": "SET p v; EXPIRE p " + ttl}[way]
}

// threeTimed gives p, pq and pr one deadline. A fault of the clock then spares all of them or none.
func threeTimed(way string) string {
	one := timed(way, 7)
	return one + "; " + strings.ReplaceAll(one, " p ", " pq ") + "; " + strings.ReplaceAll(one, " p ", " pr ")
}

// Probes returns the probes of the Redis commands that are optional here and in later lessons.
// Those that need no other optional command come first.
func Probes() []lesson.Probe {
	probes := []lesson.Probe{
		{Command: "DEL", Script: "SET p v; GET p; DEL p; GET p", Shows: lesson.Expires},
		{Command: "EXISTS", Script: "EXISTS p; SET p v; EXISTS p", Shows: lesson.Changes},
		{Command: "DBSIZE", Script: "DBSIZE; SET p v; DBSIZE", Shows: lesson.Changes},
		{Command: "TYPE", Script: "SET p v; TYPE p", Shows: lesson.Has("string")},
		{Command: "TYPE", Script: "TYPE p; SET p v; TYPE p", Shows: lesson.Changes},
		{Command: "INCR", Script: "SET p 41; INCR p; GET p", Shows: lesson.Has("42")},
		{Command: "INCR", Script: "SET p 41; INCR p; INCR p", Shows: lesson.Changes},
		{Command: "LPUSH", Script: "DBSIZE; LPUSH p v; DBSIZE", Shows: lesson.Grows},
		{Command: "RPUSH", Script: "DBSIZE; RPUSH p v; DBSIZE", Shows: lesson.Grows},
		{Command: "HSET", Script: "DBSIZE; HSET p f v; DBSIZE", Shows: lesson.Grows},
		// A list or a hash is there even if DBSIZE overlooks it.
		{Command: "LPUSH", Script: "LPUSH p v; LPUSH p v", Shows: lesson.Changes},
		{Command: "RPUSH", Script: "RPUSH p v; RPUSH p v", Shows: lesson.Changes},
		{Command: "HSET", Script: "HSET p f v; HSET p f v", Shows: lesson.Changes},
		{Command: "HSET", Script: "HSET p f v; HGET p f", Shows: lesson.EndsWith("v")},
		{Command: "TTL", Script: "TTL p; SET p v; TTL p", Shows: lesson.EndsWith("-2", "-1")},
		{Command: "PTTL", Script: "PTTL p; SET p v; PTTL p", Shows: lesson.EndsWith("-2", "-1")},
		{Command: "KEYS", Script: "SET listed v; KEYS *", Shows: lesson.Has("listed")},
		// A program that refuses every option leaves the key alone too, so both halves are needed.
		{Command: "SET-NX", Script: "SET p v NX; SET p w NX; GET p", Shows: lesson.EndsWith("v")},
		{Command: "SET-XX", Script: "SET p u XX; GET p; SET p v; SET p w XX; GET p", Shows: lesson.EndsWith("nil", "w")},
	}
	for _, way := range Ways {
		probes = append(probes,
			// Far too soon or far too late is still an effect.
			lesson.Probe{Command: way, Script: "SET p v; GET p; " + timed(way, 7) + "; WAIT 9000000; GET p", Shows: lesson.Expires},
			lesson.Probe{Command: way, Script: "SET p v; GET p; " + timed(way, 777) + "; GET p", Shows: lesson.Expires},
			// So is a deadline that TTL reports, even if nothing ever acts on it.
			lesson.Probe{Command: way, Script: timed(way, 777) + "; TTL p", Shows: lesson.CountsDown},
		)
	}
	// Here and for TTL, a GET keeps a wrong reply to the write from being taken for that of a missing command.
	probes = append(probes,
		lesson.Probe{Command: "LLEN", After: "LPUSH", Script: "LPUSH p v; LPUSH p v; GET pz; LLEN p; LLEN p", Shows: lesson.EndsWith("2", "2")},
		lesson.Probe{Command: "LLEN", After: "RPUSH", Script: "RPUSH p v; RPUSH p v; GET pz; LLEN p; LLEN p", Shows: lesson.EndsWith("2", "2")},
		lesson.Probe{Command: "HGET", After: "HSET", Script: "HSET p f v; GET pz; HGET p f", Shows: lesson.EndsWith("v")},
	)
	for _, way := range Ways {
		// The ttl is longer than all the time waited before it, so that even one taken for a deadline is ahead.
		long := timed(way, 77777)
		probes = append(probes,
			lesson.Probe{Command: way, After: "EXISTS", Script: "SET p v; EXISTS p; " + timed(way, 7) + "; WAIT 9000; EXISTS p", Shows: fallsToZero},
			lesson.Probe{Command: way, Script: "WAIT 9000; DBSIZE; " + timed(way, 7) + "; DBSIZE; WAIT 9000; DBSIZE", Shows: countFalls},
			lesson.Probe{Command: "TTL", After: way, Script: long + "; GET p; TTL p", Shows: lesson.CountsDown},
			lesson.Probe{Command: "PTTL", After: way, Script: long + "; GET p; PTTL p", Shows: lesson.CountsDown},
			lesson.Probe{Command: "PERSIST", After: way, Script: "PERSIST p; " + long + "; PERSIST p", Shows: risesToOne},
			lesson.Probe{Command: "PERSIST", After: way, Script: threeTimed(way) + "; PERSIST pq; WAIT 9000; GET p; GET pq; GET pr", Shows: lesson.EndsWith("nil", "v", "nil")},
			lesson.Probe{Command: "SET-KEEPTTL", After: way, Script: timed(way, 7) + "; SET p w KEEPTTL; GET p; WAIT 9000; GET p", Shows: lesson.EndsWith("w", "nil")},
			lesson.Probe{Command: "SET-KEEPTTL", After: way, Script: long + "; SET p w KEEPTTL; GET p; TTL p", Shows: keepsCountingDown},
		)
	}
	for _, way := range Ways {
		// A program that ignores options, and whose SET never clears a deadline, only seems to have KEEPTTL.
		probes = append(probes, lesson.Probe{
			Command: "SET-KEEPTTL", After: way, Disproves: true, Shows: lesson.EndsWith("w", "nil"),
			Script: timed(way, 1) + "; SET p w PLUGH; GET p; WAIT 1200; GET p",
		}, lesson.Probe{
			Command: "SET-KEEPTTL", After: way, Disproves: true, Shows: keepsCountingDown,
			Script: timed(way, 77777) + "; SET p w PLUGH; GET p; TTL p",
		})
	}
	return append(probes, takenForMadeUp("PX", "1"), lesson.Probe{
		// The same with one key at a time, for a store that evicts when it should not.
		Command: "SET-PX", Disproves: true, Shows: lesson.EndsWith("v", "nil", "v", "nil"),
		Script: "SET p v XYZZY 1; WAIT 200; GET p; WAIT 1000; GET p; SET pq v PX 1; WAIT 200; GET pq; WAIT 1000; GET pq",
	}, lesson.Probe{
		// The same for a store in which no key dies, so that only TTL can tell.
		Command: "SET-PX", After: "TTL", Disproves: true, Shows: lesson.EndsWith("777", "777", "v"),
		Script: "SET p v XYZZY 777; TTL p; SET pq v PX 777; TTL pq; SET pr v XYZZY 1; WAIT 1200; GET pr",
	})
}

// ownProbes adds that a program which takes any option for PX does not know EX. Here, PX alone is enough.
func ownProbes() []lesson.Probe {
	return append(Probes(), takenForMadeUp("EX", "1000"))
}

func keepsCountingDown(lines []string) bool {
	return lesson.Has("w")(lines) && lesson.CountsDown(lines)
}

func fallsToZero(lines []string) bool {
	return len(lines) > 1 && lines[0] == "1" && lesson.EndsWith("0")(lines)
}

func risesToOne(lines []string) bool {
	return len(lines) > 1 && lines[0] == "0" && lesson.EndsWith("1")(lines)
}

// countFalls sees a key counted, and later no more.
func countFalls(lines []string) bool {
	if len(lines) < 3 {
		return false
	}
	before, _ := strconv.Atoi(lines[len(lines)-2])
	after, err := strconv.Atoi(lines[len(lines)-1])
	return err == nil && after < before
}

// takenForMadeUp disproves an option of SET that has the wrong effect, and the same one as a made-up
// option has. Such a program reads the number by its place, and knows only the other option.
// The number is a ttl that runs out between the two reads, in the unit of that other option.
func takenForMadeUp(option, number string) lesson.Probe {
	return lesson.Probe{
		Command: "SET-" + option, Disproves: true, Shows: lesson.EndsWith("v", "v", "nil", "nil"),
		Script: "SET p v XYZZY " + number + "; SET pq v " + option + " " + number + "; WAIT 200; GET p; GET pq; WAIT 1000; GET p; GET pq",
	}
}
