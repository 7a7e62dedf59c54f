// Package op holds scripts as typed operations. The grader works on these alone. A dialect turns
// them into the words that a program reads.
package op

// Kind says what an operation does.
type Kind uint8

// The kinds of operation. Those from Set to GetField name a key.
const (
	// Other is a command that no lesson scores in that form. It keeps its Words.
	Other Kind = iota
	Set
	Get
	TTL  // the seconds that are left
	PTTL // the milliseconds that are left
	Expire
	Persist
	Delete
	Exists
	Peek // a Get that is no use of its key
	Type
	Increment
	PushLeft
	PushRight
	Length
	SetField
	GetField
	List  // every key with its value
	Keys  // every key
	Count // the number of keys
	Info  // the number of keys, and the limit
	Sweep // removes the dead keys, and counts them
	Wait  // moves the clock by Time
	Now   // moves the clock to Time
	Limit // sets the most keys that the store may hold, or makes a cache
)

// Option changes what a Set does.
type Option uint8

// The options of Set.
const (
	NoOption Option = iota
	IfMissing
	IfPresent
	KeepTTL
)

// Second is in milliseconds, as every time here is.
const Second = 1000

// Op is one line of a script.
type Op struct {
	Kind Kind
	// Key is empty if the operation names none.
	Key, Field, Value string
	// TTL is the time that a Set or an Expire gives its key, or that a cache gives every key, or 0. It is spelled in seconds unless InMillis is set.
	TTL      int64
	InMillis bool
	Option   Option
	// OptionFirst is set if the option is spelled before the ttl.
	OptionFirst bool
	Time        int64
	// MaxKeys is that of a Limit. 0 lifts the limit.
	MaxKeys int
	// Words spell an Other, whose Key is taken to be the second.
	Words []string
}

// Write returns a plain Set.
func Write(key, value string) Op { return Op{Kind: Set, Key: key, Value: value} }

// Read returns a Get.
func Read(key string) Op { return Op{Kind: Get, Key: key} }

// Pause returns a Wait.
func Pause(millis int64) Op { return Op{Kind: Wait, Time: millis} }

// MovesClock reports whether the kind is Wait or Now.
func (k Kind) MovesClock() bool { return k == Wait || k == Now }

// Stores reports whether the kind carries a value.
func (k Kind) Stores() bool { return k == Set || k == PushLeft || k == PushRight || k == SetField }

// Creates reports whether the kind can make a key.
func (k Kind) Creates() bool { return k.Stores() || k == Increment }

// OnlyReads reports whether the kind changes no live key.
func (k Kind) OnlyReads() bool {
	return k == Get || k == TTL || k == PTTL || k == Exists || k == Peek || k == Type || k == Length || k >= GetField && k <= Info
}

// Lasting returns the operation with another ttl. A ttl of 0 is none.
func (o Op) Lasting(ttl int64) Op {
	o.TTL = ttl
	return o
}

// Unit returns the step in which the operation's ttl or time can be spelled.
func (o Op) Unit() int64 {
	if o.InMillis || o.Kind == Wait {
		return 1
	}
	return Second
}

// IsTimedSet reports whether the operation is a Set that could do without its ttl.
func (o Op) IsTimedSet() bool { return o.Kind == Set && o.TTL > 0 }
