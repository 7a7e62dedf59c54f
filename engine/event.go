package engine

// EventKind says what happened to a key.
type EventKind string

// The kinds of event.
const (
	Created         EventKind = "created"
	Read            EventKind = "read"      // stamped by a read
	Written         EventKind = "written"   // stamped by a write
	Untouched       EventKind = "untouched" // reached by a command that is no access
	SeenDead        EventKind = "seen-dead" // found dead and left stored
	DeadlineSet     EventKind = "deadline-set"
	DeadlineCleared EventKind = "deadline-cleared"
	Removed         EventKind = "removed"
)

// Cause says why a key was removed.
type Cause string

// The causes of a removal.
const (
	FoundDead   Cause = "found-dead" // lazy expiry
	Swept       Cause = "swept"      // active expiry
	DeadFirst   Cause = "dead-first" // it was dead when room was needed
	Evicted     Cause = "evicted"
	Deleted     Cause = "deleted"
	Overwritten Cause = "overwritten" // another key took its name
	Emptied     Cause = "emptied"     // a collection lost its last item
	Renamed     Cause = "renamed"
)

// Event is one thing that happened to a key. Times are in milliseconds, and describe the key after the event.
type Event struct {
	Kind EventKind
	// Cause is set when Kind is Removed.
	Cause   Cause
	Key     string
	Command string
	At      int64
	Access  int64
	// Deadline has a meaning only when Expires is true.
	Deadline int64
	Expires  bool
	// Spared is the key that was next in line at an eviction, if there was one.
	Spared *Spared
}

// Spared is the key that an evicted key was chosen over.
type Spared struct {
	Key    string
	Access int64
}

func (e *Engine) emit(kind EventKind, key *entry) {
	if e.onEvent != nil {
		e.onEvent(e.event(kind, key))
	}
}

func (e *Engine) event(kind EventKind, key *entry) Event {
	event := Event{Kind: kind, Key: key.Name(), Command: e.command, At: e.now, Access: key.Access()}
	if key.Expires() {
		event.Deadline, event.Expires = key.Deadline(), true
	}
	return event
}

func (e *Engine) removal(key *entry, cause Cause) Event {
	event := e.event(Removed, key)
	event.Cause = cause
	if cause == Evicted && e.keys.Len() > 0 {
		next := e.keys.Victim()
		event.Spared = &Spared{next.Name(), next.Access()}
	}
	return event
}
