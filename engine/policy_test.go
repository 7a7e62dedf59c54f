package engine_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

func policyNames() []string {
	settings := engine.Settings()
	return settings[slices.IndexFunc(settings, func(s engine.Setting) bool { return s.Name == "maxmemory-policy" })].Choices
}

func TestEachPolicyTakesItsOwnVictim(t *testing.T) {
	// The keys in capitals have a deadline. Each key takes 66 bytes.
	const keys = `SET r 1; SET o 1; SET O 1 EX 900; SET R 1 EX 900; SET S 1 EX 100
		GET o; WAIT 1000; GET O; WAIT 1000; GET S; WAIT 1000; GET r; DEL r R; SET r 1; SET R 1 EX 900;`
	victims := map[string][]string{
		"exact-lru": {"o"}, "allkeys-lru": {"o"}, "allkeys-lfu": {"r"}, "allkeys-random": {"O", "R", "S", "o", "r"},
		"volatile-lru": {"O"}, "volatile-lfu": {"R"}, "volatile-random": {"O", "R", "S"}, "volatile-ttl": {"S"}, "noeviction": nil,
	}
	for _, policy := range policyNames() {
		for _, limit := range []string{"MAXKEYS 5", "CONFIG SET maxmemory 330"} {
			var evicted []string
			for seed := range uint64(50) {
				e := engine.New(engine.Options{Seed: seed, OnEvent: func(event engine.Event) {
					if event.Cause == engine.Evicted {
						evicted = append(evicted, event.Key)
					}
				}})
				run(t, e, "CONFIG SET maxmemory-policy "+policy+";"+keys+limit)
				next, ok := e.NextVictim()
				if refused := e.Do("SET", "n", "1").Kind == engine.Error; refused == ok || e.Len() != 5 || ok && evicted[len(evicted)-1] != next {
					t.Fatalf("%s, %s: refused %v, %d keys, evicted %q, foretold %q", policy, limit, refused, e.Len(), evicted, next)
				}
			}
			slices.Sort(evicted)
			if want, listed := victims[policy]; !listed || !slices.Equal(slices.Compact(evicted), want) {
				t.Errorf("%s, %s: evicted %q, want %q", policy, limit, evicted, want)
			}
		}
	}
}

func TestSampledLRUSeesWholeSeconds(t *testing.T) {
	const start = "CONFIG SET maxmemory-policy allkeys-lru; MAXKEYS 2; SET a 1; SET b 1;"
	runEach(t, engine.LRU, map[string]string{
		"within a second": start + "WAIT 999; GET a; SET c 1; KEYS * -> [b c]",
		"across seconds":  start + "WAIT 1000; GET a; SET c 1; KEYS * -> [a c]",
		"a pooled key is saved by its use": start + `MAXKEYS 3; WAIT 1000; SET c 1; WAIT 1000; SET d 1
			WAIT 1000; GET b; SET e 1; KEYS * -> [b d e]`,
	})
}

func TestMoreSamplesComeCloserToExactLRU(t *testing.T) {
	var survivors []int
	for _, samples := range []string{"1", "3", "10", "64"} {
		e := newLRU()
		run(t, e, "MAXKEYS 1000; CONFIG SET maxmemory-policy allkeys-lru maxmemory-samples "+samples)
		for i := range 1500 {
			run(t, e, "WAIT 1000; SET "+strconv.FormatBool(i < 500)+strconv.Itoa(i)+" v")
		}
		survivors = append(survivors, len(e.Do("KEYS", "true*").Items))
	}
	if s := survivors; s[0] <= s[1] || s[1] <= s[2] || s[2] <= s[3] || s[0] < 250 || s[3] > 10 {
		t.Errorf("of the 500 keys that exact LRU evicts, %v survive", s)
	}
}

func TestTheFrequencyCounter(t *testing.T) {
	const lfu = "CONFIG SET maxmemory-policy allkeys-lfu; SET k 1;"
	runEach(t, engine.LRU, map[string]string{
		"starts at 5":         lfu + "OBJECT FREQ k -> 5; TTL k; OBJECT FREQ k -> 5; GET k; OBJECT FREQ k -> 6",
		"drops while idle":    lfu + "WAIT 59999; OBJECT FREQ k -> 5; WAIT 60001; OBJECT FREQ k -> 3; GET k; OBJECT FREQ k -> 4; NOW 9999; OBJECT FREQ k -> 0",
		"follows its setting": lfu + "NOW 240; CONFIG SET lfu-decay-time 2; OBJECT FREQ k -> 3; CONFIG SET lfu-decay-time 0; OBJECT FREQ k -> 5",
		"moves with the key":  lfu + "CONFIG SET lfu-log-factor 0; GET k; SET k 2; RENAME k j; OBJECT FREQ j -> 8",
		"stops at 255":        lfu + "CONFIG SET lfu-log-factor 0;" + strings.Repeat("GET k;", 300) + "OBJECT FREQ k -> 255",
	})
	// From 5, step i takes 10i+1 uses on average: 14 steps take 924, and 15 take 1,065.
	e, total := newLRU(), 0
	run(t, e, lfu)
	for range 100 {
		run(t, e, "DEL k; SET k 1")
		fill(e, 1000, "GET k")
		total += int(e.Do("OBJECT", "FREQ", "k").Int)
	}
	if total < 1850 || total > 2050 {
		t.Errorf("1,000 uses raise the counter to %d hundredths on average, want about 19.5", total)
	}
}

func TestMaxmemory(t *testing.T) {
	// Each of these keys takes 66 bytes.
	const full = "CONFIG SET maxmemory 200; SET a 1; WAIT 1; SET b 2; WAIT 1; SET c 3; WAIT 1;"
	huge := strings.Repeat("x", 140)
	runEach(t, engine.LRU, map[string]string{
		"a write may fill the limit":       full + "APPEND a xx; DBSIZE -> 3",
		"growth evicts, but never its key": full + "APPEND a xxx; KEYS * -> [a c]",
		"a longer name is growth":          full + "RENAME a abcd; KEYS * -> [abcd c]",
		"a large key evicts several":       full + "SET d " + huge[:100] + "; KEYS * -> [d]",
		"MSET spares all of its keys":      full + "MSET d 4 a 5 d 6; KEYS * -> [a c d]",
		"dead keys go first":               full + "PEXPIRE c 1; WAIT 1; SET d 4; KEYS * -> [a b d]",
		"a lowered limit waits for growth": full + "CONFIG SET maxmemory 140; SET a 9; DBSIZE -> 3; SET a 10; KEYS * -> [a c]",
		"a repeated field counts once":     "CONFIG SET maxmemory 83; HSET h f long f 1 -> 1; HSET h f 2 -> 0; HSET h f 10 -> OOM",
		"noeviction lets a store shrink": full + `CONFIG SET maxmemory-policy noeviction maxmemory 1
			SET d 4 -> OOM; GET a -> 1; SET a 2; EXPIRE a 9 -> 1; DEL b -> 1`,
		"noeviction reclaims dead keys":    full + "CONFIG SET maxmemory-policy noeviction; PEXPIRE c 1; WAIT 1; SET d 4 -> OK",
		"too few deadlines evict nothing":  full + "CONFIG SET maxmemory-policy volatile-lru; EXPIRE a 9; MSET d 4 e 5 -> OOM; KEYS * -> [a b c]",
		"an oversized write loses nothing": full + "SET a " + huge + " GET -> OOM; RPUSH l " + huge + " -> OOM; SET d 4; KEYS * -> [b c d]",
	})
}

func TestTheByteFormula(t *testing.T) {
	for commands, want := range map[string]int{
		"SET key value": 64 + 3 + 5, "SET k 9 EX 5; INCR k; APPEND k é": 64 + 1 + 4, "RPUSH l ab c d; RPOP l": 64 + 1 + 18 + 17,
		"HSET h f long g 2; HSET h f 1; HDEL h g": 64 + 1 + 18, "SADD s ab ab; RENAME s set": 64 + 3 + 18, "SADD s a; SREM s a": 0,
	} {
		e := newLRU()
		run(t, e, commands)
		if got := stat(t, e, "used_memory"); got != want {
			t.Errorf("%s: got %d bytes, want %d", commands, got, want)
		}
	}
}

func TestConfigSetChangesAllOrNothing(t *testing.T) {
	run(t, newLRU(), `CONFIG SET maxmemory 1kb maxmemory-samples 65 -> ERR CONFIG SET failed; CONFIG SET active-expire on -> ERR CONFIG SET failed
		CONFIG SET maxmemory 9999999999999gb -> ERR CONFIG SET failed; CONFIG SET maxmemory 1 nope 1 -> ERR Unknown option
		CONFIG GET maxmemory* -> [maxmemory 0 maxmemory-policy exact-lru maxmemory-samples 5]
		config set MaxMemory 1KB Active-Expire YES; CONFIG GET MAXMEMORY *expire -> [active-expire yes maxmemory 1024]`)
}

func TestInfoStats(t *testing.T) {
	const commands = `MAXKEYS 2; SET a 1; SET b 1; SET c 1 PX 5; GET a; GET b; MGET b c; WAIT 5; GET c
		PUT c 1 0; EXPIRE-COUNT; PUT c 1 0; SET d 1; DEL d;`
	run(t, engine.New(engine.Options{}), commands+
		"INFO stats -> [# Stats keyspace_hits:3 keyspace_misses:2 expired_keys:3 evicted_keys:1 expire_cycle_sampled_keys:0 used_memory:66]")
}

func TestAShortScriptCannotAskForEndlessWork(t *testing.T) {
	e, long := engine.New(engine.Options{Bounded: true}), strings.Repeat("a", 100_000)
	e.Do("SET", long, long)
	e.Do("RENAME", long, "k")
	run(t, e, "MGET"+strings.Repeat(" k", 200)+" -> ERR the reply would be over the limit of 16 MiB")
	e.Do("RENAME", "k", long)
	run(t, e, "KEYS "+strings.Repeat("*a", 1000)+"b -> []; KEYS "+strings.Repeat("*", 100_000)+"b -> []")
	run(t, e, "KEYS *"+long[:50_000]+"b* -> ERR the KEYS commands; KEYS * -> ERR the KEYS commands; DBSIZE -> 1")
}
