// Package decide names the points at which the engine makes a decision. The engine asks them and
// holds no other reading; the grader replaces them to act out a legal reading or a mistake.
package decide

import "math"

// Never is the deadline of a key that has none.
const Never int64 = math.MinInt64

// Use is what a command did with a live key.
type Use uint8

// The uses of a key.
const (
	Read         Use = iota // used its value
	Write                   // changed its value or deadline
	Peek                    // looked at it without using its value
	MissingField            // looked in it for a field that it lacks
	Failed                  // answered with an error
)

// Census is what a command that lists or counts keys does about the dead ones.
type Census uint8

// The ways to treat dead keys in a listing or a count.
const (
	RemoveDead Census = iota
	HideDead
	IncludeDead
)

// Points holds every decision. A command is given by its name in upper case, a time in milliseconds.
type Points struct {
	// Dead says whether a deadline has come.
	Dead func(command string, now, deadline int64) bool
	// Reaps says whether a command that finds its key dead removes it.
	Reaps func(command string) bool
	// Census is asked only while a dead key is stored.
	Census func(command string) Census
	// Deadline gives a key's deadline after a write that asks for the wanted one.
	Deadline func(command string, old, wanted int64) int64
	// Touches says whether a use stamps the key's access time.
	Touches func(command string, use Use) bool
	// RoomFirst says whether a write makes room before it knows that it will create a key.
	RoomFirst func(command string, keyStored bool) bool
	// Full says whether one more key must go, given how many have gone to make this room.
	Full func(command string, count, limit, gone int) bool
	// DeadFirst says whether dead keys go before a live one is evicted. It is asked only while one is stored.
	DeadFirst func() bool
	// Victim names the key to evict, given the policy's choice. A name that is not stored ends the eviction.
	Victim func(chosen string) string
}

// Defaults returns the decisions that the lessons make.
func Defaults() Points {
	return Points{
		Dead:      func(_ string, now, deadline int64) bool { return now >= deadline },
		Reaps:     func(command string) bool { return command != "TTL" && command != "PTTL" },
		Census:    func(string) Census { return RemoveDead },
		Deadline:  func(_ string, _, wanted int64) int64 { return wanted },
		Touches:   func(_ string, use Use) bool { return use != Peek && use != Failed },
		RoomFirst: func(string, bool) bool { return false },
		Full:      func(_ string, count, limit, _ int) bool { return limit > 0 && count >= limit },
		DeadFirst: func() bool { return true },
		Victim:    func(chosen string) string { return chosen },
	}
}
