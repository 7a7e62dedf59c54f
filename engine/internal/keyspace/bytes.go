package keyspace

// The estimate of memory counts the bytes of every name and value, and these overheads.
const (
	keyOverhead  = 64
	itemOverhead = 16 // for each item, member or field of a collection
)

// KeyBytes estimates a key that holds a string, or with no text an empty collection.
func KeyBytes(name, text string) int { return keyOverhead + len(name) + len(text) }

// ItemBytes estimates a hash's field, or with no value a list's item or a set's member.
func ItemBytes(name, value string) int { return itemOverhead + len(name) + len(value) }

// Bytes estimates the memory that the key takes.
func (e *Entry) Bytes() int {
	if e.object == nil {
		return keyOverhead + len(e.data)
	}
	return keyOverhead + len(e.data) + e.object.text.Len() + e.object.list.bytes + e.object.members.bytes
}

// Bytes estimates the memory that all stored keys take.
func (k *Keyspace) Bytes() int { return k.bytes }

// ExpiringBytes is Bytes for the keys in Expiring.
func (k *Keyspace) ExpiringBytes() int { return k.deadlines.bytes }

// Change runs a function that changes a stored key's value, and keeps the estimates true.
func (k *Keyspace) Change(e *Entry, change func()) {
	before := e.Bytes()
	change()
	growth := e.Bytes() - before
	k.bytes += growth
	if e.Expires() {
		k.deadlines.bytes += growth
	}
}
