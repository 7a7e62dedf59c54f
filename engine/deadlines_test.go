package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

// Stores that copy Redis most often lose track of a deadline. Each test here takes one kind of
// such a slip through every command that could make it.

// creators make the key k with no deadline.
var creators = []string{
	"SET k 1", "SET k 1 NX", "SET k 1 GET", "SET k 1 KEEPTTL", "SETNX k 1", "GETSET k 1", "MSET k 1", "PUT k 1", "APPEND k 1",
	"INCR k", "DECR k", "INCRBY k 2", "DECRBY k 2", "LPUSH k x", "RPUSH k x", "HSET k f v", "SADD k x",
}

const (
	aString = "SET k 1;"
	aList   = "RPUSH k x y;"
	aHash   = "HSET k f 1 g 2;"
	aSet    = "SADD k x y;"
)

var everyType = []string{aString, aList, aHash, aSet}

// These lists are written for a key k, given after the ; of the command that makes it.
var (
	keepers = []string{
		aString + "INCR k", aString + "DECR k", aString + "INCRBY k 2", aString + "DECRBY k 2", aString + "APPEND k x",
		aString + "SET k 2 KEEPTTL", aString + "SET k 2 XX GET KEEPTTL", aString + "SET k 2 NX", aString + "SETNX k 2",
		aString + "GETEX k", aString + "RENAME k k", aList + "SET k 2 KEEPTTL", aList + "GETSET k 2 -> WRONGTYPE",
		aList + "LPUSH k z", aList + "RPUSH k z", aList + "LPOP k", aList + "RPOP k", aList + "LPOP k 0",
		aHash + "HSET k f 3", aHash + "HDEL k f", aSet + "SADD k z", aSet + "SREM k x",
	}
	clearers = []string{
		aString + "SET k 2", aString + "SET k 2 XX", aString + "SET k 2 GET", aString + "GETSET k 2", aString + "MSET j 1 k 2",
		aString + "PUT k 2", aString + "PERSIST k", aString + "GETEX k PERSIST", aList + "SET k 2", aHash + "MSET k 2",
		aSet + "SET j 1; RENAME j k",
	}
	removers = []string{
		aString + "DEL k", aString + "DELETE k", aString + "GETDEL k", aString + "FLUSHALL", aString + "RENAME k j; DEL j",
		aString + "EXPIRE k 0", aString + "PEXPIRE k -4", aString + "EXPIREAT k 1", aString + "PEXPIREAT k -1",
		aString + "GETEX k PXAT 1", aString + "SET k 2 EXAT 1", aString + "MAXKEYS 1; SET j 1; DEL j",
		aList + "DEL k", aList + "LPOP k; RPOP k", aList + "LPOP k 2", aList + "RPOP k 9", aHash + "HDEL k f g", aSet + "SREM k x y z",
	}
	setters = []string{
		"SET k 2 EX #", "SET k 2 PX #", "SET k 2 EXAT #", "SET k 2 PXAT #", "SETEX k # 2", "PSETEX k # 2", "PUT k 2 #",
		"GETEX k EX #", "GETEX k PX #", "GETEX k EXAT #", "GETEX k PXAT #", "EXPIRE k #", "PEXPIRE k #", "EXPIREAT k #", "PEXPIREAT k #",
	}
)

// expiring gives k 40 seconds to live, between its making and the commands under test.
func expiring(commands string) string {
	return "NOW 7;" + strings.Replace(commands, ";", "; EXPIRE k 40 -> 1;", 1) + ";"
}

func TestEveryWritingCommandIsCovered(t *testing.T) {
	words := strings.Fields(strings.ReplaceAll(strings.Join(slices.Concat(creators, keepers, clearers, removers, setters), " "), ";", " "))
	for _, name := range engine.WritingCommands() {
		if !slices.Contains(words, name) {
			t.Errorf("say in this file what %s does to a deadline", name)
		}
	}
}

func TestAChangeInPlaceKeepsTheDeadline(t *testing.T) {
	for _, keeper := range keepers {
		run(t, newLRU(), expiring(keeper)+"TTL k -> 40; WAIT 40000; EXPIRE-COUNT -> 1")
	}
}

func TestANewValueClearsTheDeadline(t *testing.T) {
	for _, clearer := range clearers {
		run(t, newLRU(), expiring(clearer)+"TTL k -> -1; WAIT 50000; EXPIRE-COUNT -> 0; EXISTS k -> 1")
	}
}

func TestADeadlineGoesWithItsKey(t *testing.T) {
	for _, remover := range removers {
		for _, creator := range creators {
			run(t, newLRU(), expiring(remover)+"EXPIRE-COUNT -> 0; TYPE k -> none;"+creator+"; TTL k -> -1; WAIT 50000; DBSIZE -> 1")
		}
	}
}

func TestEveryCommandTakesADeadKeyForAMissingOne(t *testing.T) {
	commands := []string{"SET k 2 XX", "GET k", "MGET k", "STRLEN k", "EXISTS k", "TYPE k", "TOUCH k", "KEYS *", "DBSIZE", "LIST",
		"TTL k", "PTTL k", "EXPIRETIME k", "PEXPIRETIME k", "OBJECT IDLETIME k", "INFO memory", "LLEN k", "LRANGE k 0 -1",
		"HGET k f", "HEXISTS k f", "HLEN k", "HGETALL k", "SCARD k", "SISMEMBER k x", "SMEMBERS k"}
	for _, write := range slices.Concat(creators, keepers, clearers, removers, setters) {
		write, _, _ = strings.Cut(write, "->")
		commands = append(commands, strings.Split(strings.ReplaceAll(write, "#", "99000"), ";")...)
	}
	for _, maker := range everyType {
		for _, command := range commands {
			dead, missing := newLRU(), newLRU()
			run(t, dead, expiring(maker)+"NOW 47")
			run(t, missing, "NOW 47")
			for _, next := range []string{command, "LIST", "PTTL k"} {
				if got, want := short(dead.Do(strings.Fields(next)...)), short(missing.Do(strings.Fields(next)...)); got != want {
					t.Errorf("%s dead, then %s: %s gives %s, want %s", maker, command, next, got, want)
				}
			}
		}
	}
}

func TestRenameMovesTheValueAndTheDeadline(t *testing.T) {
	for _, maker := range everyType {
		for _, target := range []string{"", "SET j 1", "SET j 1 EX 5", "SADD j x; EXPIRE j 500", "PUT j 1 0"} {
			run(t, newLRU(), expiring(maker+target)+"RENAME k j; TTL j -> 40; TTL k -> -2; WAIT 40000; EXPIRE-COUNT -> 1; DBSIZE -> 0")
		}
	}
	long := strings.Repeat("x", 999)
	run(t, newLRU(), "SET k "+long+"; RENAME k j; RENAME j i; GET i -> "+long+"; APPEND i y -> 1000; SET i z; GET i -> z")
}

func TestABadTimeChangesNothing(t *testing.T) {
	for _, setter := range setters {
		bad := map[string]string{"soon": "ERR value is not", "1.5": "ERR value is not", "9223372036854775808": "ERR value is not"}
		if !strings.Contains(setter, "EXPIRE") && !strings.HasPrefix(setter, "PUT") {
			bad["0"], bad["-1"] = "ERR invalid expire time", "ERR invalid expire time"
		}
		if !strings.Contains(setter, "PXAT") && !strings.HasPrefix(setter, "PEXPIREAT") {
			bad["9223372036854775807"] = "ERR invalid expire time"
		}
		if !strings.Contains(setter, " PX") && !strings.HasPrefix(setter, "PEXPIRE") {
			bad["-9223372036854776"] = "ERR invalid expire time"
		}
		for time, failure := range bad {
			run(t, newLRU(), expiring(aString+strings.ReplaceAll(setter, "#", time)+" -> "+failure)+"GET k -> 1; TTL k -> 40")
		}
	}
	for _, clash := range []string{"SET k 2 KEEPTTL EX 5", "SET k 2 PX 5 KEEPTTL", "SET k 2 EX 5 PXAT 5", "GETEX k PERSIST EX 5", "EXPIRE k 5 NX GT", "EXPIRE k 5 GT LT"} {
		run(t, newLRU(), expiring(aString+clash+" -> ERR")+"GET k -> 1; TTL k -> 40")
	}
}

func TestExpireConditionsTakeNoDeadlineForAnEndlessOne(t *testing.T) {
	for _, command := range []string{"EXPIRE k #", "PEXPIRE k #000", "EXPIREAT k #", "PEXPIREAT k #000"} {
		for commands, want := range map[string]string{
			"20 NX -> 1": "20", "20 XX -> 0": "-1", "20 GT -> 0": "-1", "20 LT -> 1": "20", "-2 GT -> 0": "-1", "-2 LT -> 1": "-2",
			"40; 20 NX -> 0": "40", "40; 20 XX -> 1": "20", "40; 20 GT -> 0": "40", "40; 60 GT -> 1": "60",
			"40; 40 GT -> 0": "40", "40; 40 LT -> 0": "40", "40; 60 LT -> 0": "40", "40; -2 NX -> 0": "40", "40; -2 XX LT -> 1": "-2",
		} {
			e := newLRU()
			run(t, e, aList)
			for rest := range strings.SplitSeq(commands, "; ") {
				time, condition, _ := strings.Cut(rest, " ")
				run(t, e, strings.ReplaceAll(command, "#", time)+" "+condition)
			}
			run(t, e, "TTL k -> "+want)
		}
	}
}

func TestSecondsRoundToTheNearest(t *testing.T) {
	run(t, newLRU(), `SET k v PX 1500; TTL k -> 2; EXPIRETIME k -> 2; WAIT 1; TTL k -> 1; PTTL k -> 1499; PEXPIRETIME k -> 1500
		WAIT 999; TTL k -> 1; WAIT 1; TTL k -> 0; GET k -> v; WAIT 499; TTL k -> -2
		SET k v PXAT 9223372036854775807; EXPIRETIME k -> 9223372036854776`)
}
