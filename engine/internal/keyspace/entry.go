package keyspace

import (
	"strings"

	"github.com/mayfly-kv/mayfly/internal/decide"
)

// Kind is the type of a key's value.
type Kind uint8

// The types of value.
const (
	String Kind = iota
	List
	Hash
	Set
)

func (k Kind) String() string { return [...]string{"string", "list", "hash", "set"}[k] }

// Entry is one stored key. It fills the allocator's 64-byte class exactly: one more word costs 16 bytes a key.
// Change its value only inside Keyspace.Change.
type Entry struct {
	data         string // the name, then a string's value: one allocation for both
	object       *object
	deadline     int64
	access       int64
	born         uint64 // the order of creation
	nameLen      uint32
	deadlineSlot int32
	accessSlot   int32
	kind         Kind
	listed       bool
	// Frequency is the LFU counter, as of the last access.
	Frequency uint8
}

// A text over longText bytes moves to an object when it is renamed, so that it is copied only once.
const longText = 256

// object holds a value that changes in place.
type object struct {
	text    strings.Builder // a string that has been appended to
	list    Deque
	members Members
}

// Name returns the key's name.
func (e *Entry) Name() string { return e.data[:e.nameLen] }

// Kind returns the type of the key's value.
func (e *Entry) Kind() Kind { return e.kind }

// Deadline returns the instant at which the key dies, or decide.Never.
func (e *Entry) Deadline() int64 { return e.deadline }

// Expires reports whether the key has a deadline.
func (e *Entry) Expires() bool { return e.deadline != decide.Never }

// Access returns the time of the key's last access.
func (e *Entry) Access() int64 { return e.access }

// Born returns the key's place in the order of creation.
func (e *Entry) Born() uint64 { return e.born }

// Listed reports whether the key is stored and not held.
func (e *Entry) Listed() bool { return e.listed }

// Text returns the value of a string key.
func (e *Entry) Text() string {
	if e.object != nil {
		return e.object.text.String()
	}
	return e.data[e.nameLen:]
}

// SetText makes the key a string with the given value.
func (e *Entry) SetText(text string) {
	e.data, e.object, e.kind = join(e.Name(), text), nil, String
}

// AppendText extends a string key in time proportional to what is added.
func (e *Entry) AppendText(more string) {
	if e.object == nil {
		text := e.Text()
		e.data, e.object = strings.Clone(e.Name()), new(object)
		e.object.text.WriteString(text)
	}
	e.object.text.WriteString(more)
}

// List returns the items of a list key.
func (e *Entry) List() *Deque { return &e.object.list }

// Members returns the fields of a hash key, or the members of a set key.
func (e *Entry) Members() *Members { return &e.object.members }

// TakeValue moves the value of a removed entry into this one.
func (e *Entry) TakeValue(from *Entry) {
	if len(from.data)-int(from.nameLen) > longText {
		from.AppendText("")
	}
	e.data, e.object, e.kind = join(e.Name(), from.data[from.nameLen:]), from.object, from.kind
}

// join always copies, so that an entry never keeps the caller's larger buffer alive.
func join(name, text string) string {
	if name == "" || text == "" {
		return strings.Clone(name + text)
	}
	return name + text
}

func (o *object) clone() *object {
	if o == nil {
		return nil
	}
	twin := &object{list: o.list.clone(), members: o.members.clone()}
	twin.text.WriteString(o.text.String())
	return twin
}
