package oracle

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

// exchange is one command, with the engine's reply and the server's.
type exchange struct {
	args         []string
	ours, theirs engine.Reply
}

// is reports whether the command starts with the given words, in any letter case.
func (x *exchange) is(words ...string) bool {
	return len(x.args) >= len(words) && slices.EqualFunc(x.args[:len(words)], words, strings.EqualFold)
}

func (x *exchange) both(kind engine.ReplyKind) bool {
	return x.ours.Kind == kind && x.theirs.Kind == kind
}

// A difference is one row of the table in docs/redis.md. Nothing else excuses two replies that differ.
type difference struct {
	mayfly, redis string
	// show is a script, with ; between its commands, whose last reply differs.
	// A difference of timing or of chance has none.
	show string
	// excuses reports whether this difference is all that sets two replies apart.
	excuses func(x *exchange) bool
	// noAccess reports whether this difference lets the server alone count a command as an access.
	noAccess func(x *exchange) bool
	// before returns what the server must run first, to answer a command as the engine does.
	before func(x *exchange) [][]string
	// since70 reports whether servers after Redis 7.0 have changed a command, which they are then not sent.
	since70 func(x *exchange) bool
}

var differences = []difference{
	{
		mayfly: "A key is dead at `now >= deadline`", redis: "One millisecond later",
	},
	{
		mayfly: "`WAIT` moves a simulated clock. `MAXKEYS` and the `ttl` lesson's commands exist.", redis: "The clock is real. `WAIT` waits for replicas.",
		show: "WAIT 100",
	},
	{
		mayfly: "The expiry cycle is optional. `TTL` and `PTTL` leave a dead key stored.", redis: "It always runs. Any lookup removes a dead key.",
	},
	{
		mayfly: "The cycle draws at random, as Redis 5 did, and has no time limit", redis: "Since version 6 it walks a cursor, and repeats above 10% dead",
	},
	{
		mayfly: "Removes every dead key before evicting a live one", redis: "May evict live keys while dead ones remain",
	},
	{
		mayfly: "`DBSIZE` leaves dead keys out, and `SET` stores no key whose deadline has passed", redis: "`DBSIZE` counts dead keys until they are removed",
		show: "SET a 1 PXAT 1; DBSIZE",
		before: func(x *exchange) (commands [][]string) {
			if x.is("DBSIZE") {
				for _, key := range keys {
					commands = append(commands, []string{"RENAME", key, key}) // a lookup that counts as no hit
				}
			}
			return commands
		},
	},
	{
		mayfly: "A command that fails is no access", redis: "It is, if it found the key",
		show:     "CONFIG SET maxmemory-policy allkeys-lfu; SET a x; INCR a; OBJECT FREQ a",
		noAccess: func(x *exchange) bool { return x.ours.Kind == engine.Error || x.is("MGET") && hasNil(x.ours) },
	},
	{
		mayfly: "`SET NX`, `SETNX`, `EXPIRE` and `PERSIST` are no access when they change nothing", redis: "They are",
		show: "CONFIG SET maxmemory-policy allkeys-lfu; SET a x; SETNX a y; OBJECT FREQ a",
		noAccess: func(x *exchange) bool {
			name := strings.ToUpper(x.args[0])
			conditional := name == "SETNX" || name == "PERSIST" || strings.Contains(name, "EXPIRE") && !strings.HasSuffix(name, "TIME")
			return conditional && x.ours.Int == 0 || name == "SET" && x.ours.Kind == engine.Nil
		},
	},
	{
		mayfly: "Evicts only before a write that creates or grows a key", redis: "Before any command, and when the limit drops. A write may pass the limit.",
		show: "SET a 1; CONFIG SET maxmemory-policy allkeys-lru maxmemory 1; EXISTS a",
	},
	{
		mayfly: "A write that cannot fit is refused, and evicts nothing", redis: "Evicts all it may, then refuses",
		show: "SET a 1; CONFIG SET maxmemory-policy allkeys-lru maxmemory 70; SET b too-long-to-fit; EXISTS a",
	},
	{
		mayfly: "`maxmemory` counts by a formula", redis: "Counts all allocated memory: about 1 MB when empty",
		show: "CONFIG SET maxmemory 1000; SET a 1",
	},
	{
		mayfly: "The default policy is `exact-lru`", redis: "`noeviction`",
		show: "CONFIG GET maxmemory-policy",
		excuses: func(x *exchange) bool {
			const start = "ERR CONFIG SET failed (possibly related to argument 'maxmemory-policy') - argument(s) must be one of"
			return strings.HasPrefix(x.ours.Text, start) && strings.HasPrefix(x.theirs.Text, start)
		},
	},
	{
		mayfly: "Each eviction ranks the pool afresh; the first created loses a tie", redis: "A pooled key keeps its rank, even if used",
	},
	{
		mayfly: "`OBJECT` follows the simulated clock and the seed. LFU counts whole idle minutes.", redis: "Real time and chance. LFU counts changes of the clock's minute.",
		excuses: func(x *exchange) bool { return x.is("OBJECT") && x.both(engine.Integer) },
	},
	{
		mayfly: "`KEYS` and `SMEMBERS` come sorted", redis: "Any order",
		show: "SADD s 9 10; SMEMBERS s",
		excuses: func(x *exchange) bool {
			if !x.is("KEYS") && !x.is("SMEMBERS") {
				return false
			}
			slices.SortFunc(x.theirs.Items, func(a, b engine.Reply) int { return strings.Compare(a.Text, b.Text) })
			return wire(x.ours) == wire(x.theirs)
		},
	},
	{
		mayfly: "`-ERR unknown command 'FOO'`", redis: "Also quotes the first arguments",
		show: "FOO a",
		excuses: func(x *exchange) bool {
			return x.both(engine.Error) && strings.HasPrefix(x.theirs.Text, x.ours.Text+", with args beginning with")
		},
	},
	{
		mayfly: "`-ERR wrong number of arguments for 'ECHO' command`", redis: "Writes `echo`, and names any subcommand too",
		show: "ECHO",
		excuses: func(x *exchange) bool {
			name, isArity := strings.CutPrefix(strings.TrimSuffix(x.theirs.Text, "' command"), "ERR wrong number of arguments for '")
			name, _, _ = strings.Cut(name, "|")
			return isArity && x.ours.Text == "ERR wrong number of arguments for '"+strings.ToUpper(name)+"' command"
		},
	},
	{
		mayfly: "`COMMAND DOCS` answers `+OK`", redis: "Answers the docs",
		show: "COMMAND DOCS",
	},
	{
		mayfly: "`INFO memory` is the lesson's one line, and `INFO stats` has six figures", redis: "Each has dozens",
		show: "INFO memory",
	},
	{
		mayfly: "Only the settings above, and at most 64 samples", redis: "Hundreds, but neither `active-expire` setting. Redis 7.0 takes more samples.",
		show: "CONFIG SET active-expire yes",
	},
	{
		mayfly: "`GETEX` checks its key before its time, like Redis 7.0", redis: "Valkey 9 checks the time first",
		since70: func(x *exchange) bool {
			if !x.is("GETEX") || len(x.args) < 4 {
				return false
			}
			store := engine.New(engine.Options{})
			store.Do("WAIT", "1000")
			store.Do("SET", x.args[1], "")
			return store.Do(x.args...).Kind == engine.Error
		},
	},
	{
		mayfly: "A command, or `MGET`'s reply, may take 16 MiB", redis: "One value may take 512 MB",
	},
}

func hasNil(reply engine.Reply) bool {
	return slices.ContainsFunc(reply.Items, func(item engine.Reply) bool { return item.Kind == engine.Nil })
}
