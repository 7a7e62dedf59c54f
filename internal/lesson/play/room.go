package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// refused reports whether the step was a write that found no room.
func (s *Step) refused() bool {
	return s.Reply.Kind == engine.Error && strings.HasPrefix(s.Reply.Text, "OOM ")
}

// roomClause says why a write did not evict the key that was next in line, where the removals do not show it.
func (s *Step) roomClause() string {
	evicted, mechanisms := s.has(engine.Evicted), s.mechanisms()
	if s.refused() {
		clause := "the policy cannot free enough room, so " + strings.ToUpper(s.Args[0]) + " was refused"
		if !evicted {
			clause += " and nothing was evicted"
		}
		return clause
	}
	// Only then does the engine set a write's own keys aside while it makes room.
	holdsWritten := mechanisms.MaxBytes > 0 || mechanisms.Policy != ""
	writes := slices.ContainsFunc(s.Events, isWrite)
	switch {
	case evicted && holdsWritten:
		return s.heldClause()
	case writes && mechanisms.MaxBytes == 0 && s.limited() && !evicted && !s.has(engine.DeadFirst):
		return s.spareRoomClause()
	case mechanisms.MaxBytes == 0 || !writes || s.has(engine.DeadFirst):
		return ""
	case mechanisms.Bytes > mechanisms.MaxBytes:
		return "nothing was evicted, since the write added no bytes"
	}
	return "nothing was evicted, with " + strconv.Itoa(mechanisms.Bytes) + " of " + strconv.Itoa(mechanisms.MaxBytes) + " bytes in use"
}

// spareRoomClause is for a write that evicted nothing under a limit on keys.
func (s *Step) spareRoomClause() string {
	switch created := slices.ContainsFunc(s.Events, func(event engine.Event) bool { return event.Kind == engine.Created }); {
	case !created:
		return "that adds no key"
	case s.store.Len() <= s.store.Limit():
		return "there was room for it"
	}
	return ""
}

// heldClause names the keys that were there before the step, and that it wrote.
func (s *Step) heldClause() string {
	var held []string
	seen := map[string]bool{}
	for _, event := range s.Events {
		written := event.Kind == engine.Written || event.Cause == engine.Renamed || event.Cause == engine.Overwritten
		if written && !seen[event.Key] {
			held = append(held, KeyName(event.Key))
		}
		seen[event.Key] = true
	}
	switch {
	case len(held) == 0:
		return ""
	case len(held) == 1:
		return held[0] + " was spared: a key is not evicted to make room for its own write"
	case len(held) > maxClauses:
		held = append(held[:maxClauses], strconv.Itoa(len(held)-maxClauses)+" more")
	}
	return script.List(held, "and") + " were spared: a key is not evicted to make room for its own write"
}

func evictionReason(event engine.Event, inCache bool) string {
	if event.Spared == nil {
		return "no other key could go"
	}
	used, spared := "last used at "+Seconds(event.Access), KeyName(event.Spared.Key)
	switch {
	case inCache && event.Access < event.Spared.Access:
		return "it was used longer ago than " + spared
	case inCache && event.Access > event.Spared.Access:
		return "it was chosen although " + spared + " was used longer ago"
	case event.Access < event.Spared.Access:
		return used + ", before " + spared + " at " + Seconds(event.Spared.Access)
	case event.Access == event.Spared.Access:
		return used + ", like " + spared + ", and the tie went against it"
	}
	return used + ", although " + spared + " was last used at " + Seconds(event.Spared.Access)
}
