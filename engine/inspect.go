package engine

import "github.com/mayfly-kv/mayfly/engine/internal/keyspace"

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
}

// Keys returns every stored key, the least recently used first. It changes nothing.
func (e *Engine) Keys() []Key {
	entries := e.keys.ByAccess()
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
	described := Key{Name: key.Name(), Type: key.Kind().String(), Access: key.Access(), Dead: e.isDead(key)}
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
