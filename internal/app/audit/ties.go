package audit

import (
	"fmt"
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// At a tie, each of hundreds of models ranks every key in the store. These bound the keys that one model
// ranks, so that the time of an audit stays in proportion to the length of its cases.
const (
	rankedPerCommand = 10
	rankedInAnyCase  = 5000
)

// checkTies refuses a case that has many ties among many keys.
func checkTies(name string, l *lesson.Lesson, commands op.Script) error {
	if !l.LeavesOpen(lesson.Ties) {
		return nil
	}
	// A machine notices ties only when it has a listener.
	m := catalog.StartWith(l, catalog.Model{}, engine.Options{OnEvent: func(engine.Event) {}})
	left := max(rankedInAnyCase, rankedPerCommand*len(commands))
	for _, args := range l.Dialect.Commands(commands) {
		if m.Do(args...); slices.Contains(m.Asked(), lesson.Ties) {
			left -= m.Len()
		}
		if left < 0 {
			return fmt.Errorf("%s has too many ties among too many keys to audit: put a %s between its writes, or let it hold fewer keys", name, l.Clock)
		}
	}
	return nil
}
