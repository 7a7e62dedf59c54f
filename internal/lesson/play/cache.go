package play

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

// inCache reports whether the uses of keys go by the order of the calls. Their stamps are then no times to tell.
func (s *Step) inCache() bool { return s.Lesson != nil && s.Lesson.Cache != nil }

// newCacheClause says what a NEW has made.
func (s *Step) newCacheClause() string {
	if !strings.EqualFold(s.Args[0], "NEW") || s.Reply.Kind == engine.Error {
		return ""
	}
	room, ttl := "no limit", "no ttl of its own"
	if capacity, _ := strconv.Atoi(s.Args[1]); capacity > 0 {
		room = "a capacity of " + strconv.Itoa(capacity)
	}
	if seconds, _ := strconv.ParseInt(s.Args[2], 10, 64); seconds > 0 {
		ttl = "a ttl of " + Seconds(seconds*1000)
	}
	return "the cache starts empty, with " + room + " and " + ttl
}

// hideRenewal tells the events by which a machine moves a cache's deadline as the call's own.
func (s *Step) hideRenewal() {
	if !s.inCache() || len(s.Events) == 0 || strings.EqualFold(s.Args[0], "PEXPIRE") {
		return
	}
	s.Events = slices.DeleteFunc(s.Events, func(event engine.Event) bool { return event.Command == "PEXPIRE" && !changes(event) })
	for i, event := range s.Events {
		if event.Command == "PEXPIRE" {
			s.Events[i].Command = strings.ToUpper(s.Args[0])
		}
	}
}
