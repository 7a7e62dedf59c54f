package play

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

// conditionClause names the condition, such as NX, that kept a write from happening.
func (s *Step) conditionClause() string {
	if s.Reply.Kind == engine.Error || slices.ContainsFunc(s.Events, isWrite) {
		return ""
	}
	isNil, isZero := s.Reply.Kind == engine.Nil, s.Reply.Kind == engine.Integer && s.Reply.Int == 0
	switch strings.ToUpper(s.Args[0]) {
	case "SETNX":
		if isZero {
			return "SETNX refused the write, since it needs a missing key"
		}
	case "SET":
		// With GET, the reply is the old value: nil then means that the key was missing.
		if s.hasOption("NX") && isNil != s.hasOption("GET") {
			return "NX refused the write, since it needs a missing key"
		}
		if s.hasOption("XX") && isNil {
			return "XX refused the write, since it needs a live key"
		}
	case "EXPIRE", "PEXPIRE", "EXPIREAT", "PEXPIREAT":
		// A missing key gives 0 too, before any condition is tried.
		if found := slices.IndexFunc(s.Events, isLookup); isZero && found >= 0 {
			return s.deadlineCondition(s.Events[found].Expires)
		}
	}
	return ""
}

func (s *Step) deadlineCondition(hasDeadline bool) string {
	const refused = " refused the new deadline, since it needs "
	switch {
	case s.hasOption("NX") && hasDeadline:
		return "NX" + refused + "a key that has none"
	case s.hasOption("XX") && !hasDeadline:
		return "XX" + refused + "a key that has one"
	case s.hasOption("GT") && !hasDeadline:
		return "GT" + refused + "a later one, and no deadline counts as for ever"
	case s.hasOption("GT"):
		return "GT" + refused + "a later one"
	case s.hasOption("LT") && hasDeadline:
		return "LT" + refused + "an earlier one"
	}
	return ""
}

// hasOption looks for a word after the command's key and its value or time.
func (s *Step) hasOption(option string) bool {
	return slices.ContainsFunc(s.Args[min(3, len(s.Args)):], func(word string) bool { return strings.ToUpper(word) == option })
}

func isWrite(event engine.Event) bool {
	return event.Kind == engine.Created || event.Kind == engine.Written
}

func isLookup(event engine.Event) bool {
	return event.Kind == engine.Untouched || event.Kind == engine.Read
}
