package own

import (
	"slices"
	"strconv"
	"strings"
)

// keySpan places a command's keys as Redis's COMMAND INFO does: a negative last counts from the end.
type keySpan struct{ first, last, step int }

// keySpans lists the commands, Mayfly's and Redis's, whose first argument is not their one key.
// The keys of EVAL and its like are not counted, since MONITOR also prints each command that they run.
var keySpans = byCommand(map[keySpan]string{
	{1, -1, 1}: "DEL EXISTS MGET PFCOUNT PFMERGE SDIFF SDIFFSTORE SINTER SINTERSTORE SUNION SUNIONSTORE TOUCH UNLINK WATCH",
	{1, -1, 2}: "MSET MSETNX",
	{1, -2, 1}: "BLPOP BRPOP BZPOPMAX BZPOPMIN",
	{1, 2, 1}:  "BLMOVE BRPOPLPUSH COPY GEOSEARCHSTORE LCS LMOVE RENAME RENAMENX RPOPLPUSH SMOVE ZRANGESTORE",
	{2, -1, 1}: "BITOP",
	{2, 2, 1}:  "XGROUP XINFO",
	{}: `ACL ASKING AUTH BGREWRITEAOF BGSAVE CLIENT CLUSTER COMMAND CONFIG COUNT DBSIZE DEBUG DISCARD ECHO EVAL EVAL_RO EVALSHA
		EVALSHA_RO EXEC EXPIRE-COUNT FAILOVER FCALL FCALL_RO FLUSHALL FLUSHDB FUNCTION HELLO INFO KEYS LASTSAVE LATENCY LIST LOLWUT
		MAXKEYS MEMORY MIGRATE MODULE MONITOR MULTI NEW NOW OBJECT PING PSUBSCRIBE PSYNC PUBLISH PUBSUB PUNSUBSCRIBE QUIT RANDOMKEY
		READONLY READWRITE REPLCONF REPLICAOF RESET ROLE SAVE SCAN SCRIPT SELECT SHUTDOWN SIZE SLAVEOF SLOWLOG SPUBLISH SSUBSCRIBE
		SUBSCRIBE SUNSUBSCRIBE SWAPDB SYNC TIME UNSUBSCRIBE UNWATCH WAIT WAITAOF`,
})

func byCommand(names map[keySpan]string) map[string]keySpan {
	spans := map[string]keySpan{}
	for span, list := range names {
		for name := range strings.FieldsSeq(list) {
			spans[name] = span
		}
	}
	return spans
}

// spanOf also knows the commands in which an argument tells where the keys are.
func spanOf(args []string) keySpan {
	counted := func(place int) keySpan {
		count := 0
		if place < len(args) {
			count, _ = strconv.Atoi(args[place])
		}
		return keySpan{place + 1, place + min(max(count, 0), len(args)), 1}
	}
	name := strings.ToUpper(args[0])
	switch name {
	case "LMPOP", "SINTERCARD", "ZDIFF", "ZINTER", "ZINTERCARD", "ZMPOP", "ZUNION":
		return counted(1)
	case "BLMPOP", "BZMPOP":
		return counted(2)
	case "XREAD", "XREADGROUP": // STREAMS, the keys, and then an id for each
		first := 1 + slices.IndexFunc(args, func(arg string) bool { return strings.EqualFold(arg, "STREAMS") })
		return keySpan{first, first + (len(args)-first)/2 - 1, 1}
	}
	if span, listed := keySpans[name]; listed {
		return span
	}
	return keySpan{1, 1, 1}
}

// keyPlaces returns the indexes of a command's keys.
func keyPlaces(args []string) []int { return spanOf(args).places(args) }

func (span keySpan) places(args []string) (places []int) {
	if span.last < 0 {
		span.last += len(args)
	}
	for i := span.first; i > 0 && i <= span.last && i < len(args); i += span.step {
		places = append(places, i)
	}
	return places
}
