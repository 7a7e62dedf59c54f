package engine

import "github.com/mayfly-kv/mayfly/engine/internal/keyspace"

// policy says which key goes when room is needed.
type policy struct {
	name  string
	scope scope
	// rank orders the keys: the lowest should go first, and of equals the one created first.
	rank func(e *Engine, key *entry) int64
	// pick returns the victim. It is called only while the scope holds a key.
	pick func(e *Engine) *entry
	// countsUses keeps each key's frequency counter up to date.
	countsUses bool
	// victim completes "it was …", in the documentation and in events.
	victim string
}

// scope is the keys that a policy may evict.
type scope uint8

const (
	allKeys scope = iota
	expiringKeys
	noKeys
)

// The first policy is the lesson's; the others are Redis's.
var policies = [...]policy{
	{name: "exact-lru", scope: allKeys, rank: lastUse, pick: pickOldest, victim: "the least recently used key"},
	{name: "allkeys-lru", scope: allKeys, rank: lastUseSecond, pick: pickFromPool, victim: "the idlest of the sampled keys, to the second"},
	{name: "allkeys-lfu", scope: allKeys, rank: frequencyRank, pick: pickFromPool, countsUses: true, victim: "the least often used of the sampled keys"},
	{name: "allkeys-random", scope: allKeys, rank: lastUse, pick: pickAny, victim: "drawn at random from all keys"},
	{name: "volatile-lru", scope: expiringKeys, rank: lastUseSecond, pick: pickFromPool, victim: "the idlest of the sampled keys with a deadline, to the second"},
	{name: "volatile-lfu", scope: expiringKeys, rank: frequencyRank, pick: pickFromPool, countsUses: true, victim: "the least often used of the sampled keys with a deadline"},
	{name: "volatile-random", scope: expiringKeys, rank: lastUse, pick: pickAny, victim: "drawn at random from the keys with a deadline"},
	{name: "volatile-ttl", scope: expiringKeys, rank: deadlineRank, pick: pickFromPool, victim: "the soonest to die of the sampled keys with a deadline"},
	{name: "noeviction", scope: noKeys, rank: lastUse, victim: "none: the write is refused"},
}

func (p *policy) isLessons() bool { return p == &policies[0] }

func lastUse(_ *Engine, key *entry) int64 { return key.Access() }

func lastUseSecond(_ *Engine, key *entry) int64 { return floorDiv(key.Access(), 1000) }

func frequencyRank(e *Engine, key *entry) int64 { return int64(e.frequency(key)) }

func deadlineRank(_ *Engine, key *entry) int64 { return key.Deadline() }

func pickOldest(e *Engine) *entry { return e.keys.Oldest() }

func pickAny(e *Engine) *entry {
	scope := e.config.policy.scope
	return scope.at(e.keys, e.random.below(scope.count(e.keys)))
}

func (s scope) holds(key *entry) bool {
	return key.Listed() && (s == allKeys || s == expiringKeys && key.Expires())
}

func (s scope) count(keys *keyspace.Keyspace) int {
	switch s {
	case allKeys:
		return keys.Listed()
	case expiringKeys:
		return len(keys.Expiring())
	default:
		return 0
	}
}

// bytes returns what evicting the whole scope would free, given the size of the held keys.
func (s scope) bytes(keys *keyspace.Keyspace, held int) int {
	switch s {
	case allKeys:
		return keys.Bytes() - held
	case expiringKeys:
		return keys.ExpiringBytes()
	default:
		return 0
	}
}

func (s scope) at(keys *keyspace.Keyspace, i int) *entry {
	if s == expiringKeys {
		return keys.Expiring()[i]
	}
	return keys.At(i)
}
