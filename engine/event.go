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
	Swept       Cause = "swept"      // active expiry, by a full sweep
	Sampled     Cause = "sampled"    // active expiry, by the sampled cycle
	DeadFirst   Cause = "dead-first" // it was dead when room was needed
	Evicted     Cause = "evicted"
	Deleted     Cause = "deleted"
	Overwritten Cause = "overwritten" // another key took its name
	Emptied     Cause = "emptied"     // a collection lost its last item
	Renamed     Cause = "renamed"
)

func (c Cause) isExpiry() bool { return c == FoundDead || c == Swept || c == Sampled || c == DeadFirst }

// Event is one thing that happened to a key. Times are in milliseconds, and describe the key after the event.
type Event struct {
	Kind EventKind
	// Cause is set when Kind is Removed.
	Cause   Cause
	Key     string
	Command string
	// At is the clock. For a Sampled key, it is the time of a cycle that the command passed.
	At     int64
	Access int64
	// Deadline has a meaning only when Expires is true.
	Deadline int64
	Expires  bool
	// Frequency is the key's LFU counter. It has a meaning only when Counted is true, as under an LFU policy.
	Frequency int
	Counted   bool
	// Spared is the key that was next in line at an eviction by the lesson's policy, if there was one.
	Spared *Spared
	// Policy and Reason are set at an eviction by any other policy. Reason completes "it was …".
	Policy, Reason string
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
	if e.config.policy.countsUses {
		event.Frequency, event.Counted = e.frequency(key), true
	}
	return event
}

func (e *Engine) removal(key *entry, cause Cause) Event {
	event := e.event(Removed, key)
	event.Cause = cause
	return event
}

func (e *Engine) eviction(victim, spared *entry) Event {
	event := e.removal(victim, Evicted)
	if spared != nil {
		event.Spared = &Spared{spared.Name(), spared.Access()}
	}
	if policy := e.config.policy; !policy.isLessons() {
		event.Policy, event.Reason = policy.name, policy.victim
	}
	return event
}
