package play

import (
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

const (
	// maxPastBytes holds every key of the playground's longest script. A stream of any length starts afresh there.
	maxPastBytes = 32 << 20
	lifeBytes    = 160 // what a key counts towards that, besides its name
)

// past remembers, from the earlier steps, why each key is still there or gone.
type past struct {
	keys  map[string]*life
	bytes int
	// forgot is set once keys has been emptied: a name that it lacks may then have been stored.
	forgot    bool
	evictions int
	victim    string // of the latest eviction
}

// life is what became of the latest key of one name.
type life struct {
	// evictionsBefore counts those that came before the key was created.
	evictionsBefore int
	expires         bool
	deadline        int64
	// changedBy is the command that last moved or cleared a deadline, which was oldDeadline until then.
	changedBy   string
	changedAt   int64
	oldDeadline int64
	// removedBy is the command that removed the key, if one has.
	removedBy string
	removedAt int64
	cause     engine.Cause
}

func (p *past) learn(event *engine.Event) {
	switch event.Kind {
	case engine.Created:
		*p.entry(event.Key) = life{evictionsBefore: p.evictions}
	case engine.DeadlineSet, engine.DeadlineCleared:
		key := p.entry(event.Key)
		if key.changedBy = ""; key.expires {
			key.changedBy, key.changedAt, key.oldDeadline = event.Command, event.At, key.deadline
		}
		key.expires, key.deadline = event.Expires, event.Deadline
	case engine.Removed:
		*p.entry(event.Key) = life{deadline: event.Deadline, removedBy: event.Command, removedAt: event.At, cause: event.Cause}
		if event.Cause == engine.Evicted {
			p.evictions, p.victim = p.evictions+1, event.Key
		}
	}
}

func (p *past) entry(name string) *life {
	key := p.keys[name]
	if key != nil {
		return key
	}
	if p.bytes += len(name) + lifeBytes; p.bytes > maxPastBytes {
		clear(p.keys)
		p.bytes, p.forgot = len(name)+lifeBytes, true
	}
	key = &life{evictionsBefore: p.evictions}
	p.keys[strings.Clone(name)] = key // An event's name shares its memory with the key's value.
	return key
}

// of returns nil if nothing is known of a name.
func (p *past) of(name string) *life {
	if p == nil {
		return nil
	}
	return p.keys[name]
}

// whyMissing says what became of a key that is not stored.
func (p *past) whyMissing(name string) string {
	key := p.of(name)
	switch {
	case key != nil:
		return KeyName(name) + " is gone: " + key.end()
	case p == nil || p.forgot:
		return "no key named " + KeyName(name) + " is stored"
	}
	return "no key named " + KeyName(name) + " was ever stored"
}

func (key *life) end() string {
	at := " at " + Seconds(key.removedAt)
	switch key.cause {
	case engine.FoundDead, engine.Swept, engine.DeadFirst:
		return "it " + death(key.deadline, key.removedAt) + ", and " + key.removedBy + " removed it" + at
	case engine.Sampled:
		return "it " + death(key.deadline, key.removedAt) + ", and the expiry cycle removed it" + at
	case engine.Evicted:
		return key.removedBy + " evicted it" + at + " to make room"
	case engine.Emptied:
		return key.removedBy + " took its last item" + at
	case engine.Renamed:
		return "it was renamed" + at
	}
	return key.removedBy + " deleted it" + at
}

// deadlineChange completes a clause on a live key's deadline, if it has had another.
func (p *past) deadlineChange(name string) string {
	switch key := p.of(name); {
	case key == nil || key.changedBy == "":
		return ""
	case key.expires:
		return ", which " + key.changedBy + " moved from " + Seconds(key.oldDeadline)
	default:
		return ", since the " + key.changedBy + " at " + Seconds(key.changedAt) + " cleared the one that was due at " + Seconds(key.oldDeadline)
	}
}

// survival completes a clause on a live key with why no eviction has taken it.
func (p *past) survival(name string, limited bool) string {
	switch key := p.of(name); {
	case key == nil:
		return ""
	case key.evictionsBefore < p.evictions:
		return ", and the latest eviction took " + KeyName(p.victim) + " instead"
	case limited && !p.forgot:
		return ", and no key has been evicted since it was created"
	}
	return ""
}
