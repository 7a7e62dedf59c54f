package engine

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
)

// Key is a copy of one stored key. Times are in milliseconds.
type Key struct {
	Name string
	// Type is "string", "list", "hash" or "set".
	Type string
	// Value holds a string. Items holds a list's items, a set's members, or a hash's fields and values in turn.
	Value  string
	Items  []string
	Access int64
	// Deadline has a meaning only when Expires is true.
	Deadline int64
	Expires  bool
	// Dead is true of a key that is past its deadline and still stored.
	Dead bool
	// Protected is true of a key that the policy never evicts.
	Protected bool
	// Frequency is the key's LFU counter. It has a meaning only when Mechanisms says that uses are counted.
	Frequency int
}

// Mechanisms tells what CONFIG SET has switched on.
type Mechanisms struct {
	// Policy is the value of maxmemory-policy, or empty for the lesson's own.
	Policy string
	// CountsUses is true under an LFU policy.
	CountsUses   bool
	ActiveExpire bool
	// Bytes estimates the stored keys, against a limit of MaxBytes; 0 means no limit.
	Bytes, MaxBytes int
}

// Mechanisms returns the state of the mechanisms.
func (e *Engine) Mechanisms() Mechanisms {
	policy := e.config.policy
	state := Mechanisms{CountsUses: policy.countsUses, ActiveExpire: e.config.activeExpire, Bytes: e.keys.Bytes(), MaxBytes: e.config.maxBytes}
	if !policy.isLessons() {
		state.Policy = policy.name
	}
	return state
}

// Keys returns every stored key, in the order in which the policy would like to evict them: by
// default the least recently used first. A policy that samples may not find the first. It changes nothing.
func (e *Engine) Keys() []Key {
	entries, policy := e.keys.Unordered(), e.config.policy
	slices.SortFunc(entries, func(a, b *entry) int {
		switch aGoes := policy.scope.holds(a); {
		case aGoes == policy.scope.holds(b):
			return cmp.Or(cmp.Compare(policy.rank(e, a), policy.rank(e, b)), cmp.Compare(a.Born(), b.Born()))
		case aGoes:
			return -1
		}
		return 1
	})
	keys := make([]Key, len(entries))
	for i, key := range entries {
		keys[i] = e.describe(key)
	}
	return keys
}

// Key returns the stored key of that name, dead or alive. It changes nothing.
func (e *Engine) Key(name string) (Key, bool) {
	key := e.keys.Find(name)
	if key == nil {
		return Key{}, false
	}
	return e.describe(key), true
}

func (e *Engine) describe(key *entry) Key {
	described := Key{
		Name: key.Name(), Type: key.Kind().String(), Access: key.Access(), Dead: e.isDead(key),
		Protected: !e.config.policy.scope.holds(key), Frequency: e.frequency(key),
	}
	if key.Expires() {
		described.Deadline, described.Expires = key.Deadline(), true
	}
	if key.Kind() == keyspace.String {
		described.Value = key.Text()
	} else {
		described.Items = itemsOf(key)
	}
	return described
}

func itemsOf(key *entry) []string {
	if key.Kind() == keyspace.List {
		return listItems(key.List(), 0, key.List().Len())
	}
	items := make([]string, 0, key.Members().Len())
	for name, value := range key.Members().All() {
		items = append(items, name)
		if key.Kind() == keyspace.Hash {
			items = append(items, value)
		}
	}
	return items
}
