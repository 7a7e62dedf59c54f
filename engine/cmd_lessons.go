package engine

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var ttlLessonCommands = []Command{
	{Name: "NOW", Usage: "seconds", Summary: "Set the clock. No key is visited.", minArgs: 1, maxArgs: 1, run: now},
	{Name: "PUT", Usage: "key value [seconds]", Summary: "Store a value that dies after that many seconds. With none given, any old deadline is cleared.", minArgs: 2, maxArgs: 3, writes: true, run: put},
	{Name: "LIST", Summary: "Remove the dead keys, then print key=value for each live one, sorted by key.", run: list},
	{Name: "EXPIRE-COUNT", Summary: "Sweep: remove every dead key, and answer how many this sweep removed.", run: expireCount},
	{Name: "DELETE", Usage: "key", Summary: "Remove a key. The answer is OK even if it was missing.", minArgs: 1, maxArgs: 1, writes: true, run: deleteKey},
	{Name: "COUNT", Summary: "Remove the dead keys, then count the live ones.", run: dbsize},
}

var lruLessonCommands = []Command{
	{Name: "WAIT", Usage: "milliseconds", Summary: "Move the clock forward. This is an access to no key.", minArgs: 1, maxArgs: 1, run: wait},
	{Name: "MAXKEYS", Usage: "limit", Summary: "Set how many keys may be stored; 0 means no limit. Nothing is evicted until a key is created.", minArgs: 1, maxArgs: 1, run: maxkeys},
	{Name: "INFO", Usage: "[MEMORY|STATS]", Summary: "MEMORY shows the number of keys and the limit. STATS shows hits, misses, and expired and evicted keys.", maxArgs: 1, run: info},
}

var errClockRange = Reply{Kind: Error, Text: "ERR the clock would overflow its 64 bits of milliseconds"}

func now(e *Engine, args []string) Reply {
	seconds, ok := parseInt(args[0])
	if !ok {
		return errNotInteger
	}
	return e.moveClock(seconds, atSeconds)
}

func wait(e *Engine, args []string) Reply {
	millis, ok := parseInt(args[0])
	if !ok || millis < 0 {
		return errNotInteger
	}
	return e.moveClock(millis, inMillis)
}

func (e *Engine) moveClock(n int64, unit timeUnit) Reply {
	instant, ok := unit.instant(n, e.now)
	if !ok {
		return errClockRange
	}
	if instant < e.now {
		if due := len(e.keys.Due()); due > 0 {
			if e.scanSteps -= due * stepsPerRevival; e.scanSteps < 0 {
				return errRevivalLimit
			}
			e.keys.UnmarkDue()
		}
	} else if e.config.activeExpire {
		e.runCycles(instant)
	}
	e.now = instant
	return replyOK
}

func put(e *Engine, args []string) Reply {
	deadline := decide.Never
	if len(args) == 3 {
		var failure Reply
		if deadline, failure = e.parseDeadline(args[2], inSeconds, math.MinInt64); failure.Kind == Error {
			return failure
		}
	}
	old := e.find(args[0])
	if !e.admitText(old, args[0], args[1]) {
		return errNoRoom
	}
	e.store(old, args[0], args[1], deadline)
	return replyOK
}

func list(e *Engine, _ []string) Reply {
	keys := sortByName(e.listed())
	lines := make([]string, len(keys))
	for i, key := range keys {
		if key.Kind() == keyspace.String {
			lines[i] = key.Name() + "=" + key.Text()
		} else {
			lines[i] = key.Name() + "=[" + strings.Join(itemsOf(key), " ") + "]"
		}
	}
	return bulks(lines)
}

func expireCount(e *Engine, _ []string) Reply { return integer(e.removeDead(Swept)) }

func deleteKey(e *Engine, args []string) Reply {
	del(e, args)
	return replyOK
}

func maxkeys(e *Engine, args []string) Reply {
	limit, ok := parseInt(args[0])
	if !ok || limit < 0 || limit > math.MaxInt {
		return errNotInteger
	}
	e.limit = int(limit)
	return replyOK
}

func info(e *Engine, args []string) Reply {
	if len(args) == 1 && upper(args[0]) == "STATS" {
		return e.infoStats()
	}
	if len(args) == 1 && upper(args[0]) != "MEMORY" {
		return errorReply("ERR unknown INFO section '" + excerpt(args[0]) + "': the sections are memory and stats")
	}
	return bulk("keys:" + strconv.Itoa(e.counted()) + ",maxkeys:" + strconv.Itoa(e.limit))
}

// listed returns the keys that a listing shows, in no order.
func (e *Engine) listed() []*entry {
	if e.census() {
		return slices.DeleteFunc(e.keys.Unordered(), e.isDead)
	}
	return e.keys.Unordered()
}

// counted returns the number of keys that a count shows.
func (e *Engine) counted() int {
	if e.census() {
		return len(slices.DeleteFunc(e.keys.Unordered(), e.isDead))
	}
	return e.keys.Len()
}

func sortByName(keys []*entry) []*entry {
	slices.SortFunc(keys, func(a, b *entry) int { return strings.Compare(a.Name(), b.Name()) })
	return keys
}
