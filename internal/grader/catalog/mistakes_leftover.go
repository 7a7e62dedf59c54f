package catalog

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

const (
	ruleNothingLeft = "A key that is removed leaves nothing behind: no access time and no deadline."
	hintOneRemoval  = "A key lives in more than one of your structures. One shared way to remove a key keeps them in step."
)

var expiryCauses = []engine.Cause{engine.FoundDead, engine.Swept, engine.DeadFirst}

var leftoverMistakes = []Mistake{
	{
		ID:      "victim-stamp-left",
		Message: "An evicted key's access time stays behind, and a later eviction picks that ghost.",
		Rule:    ruleNothingLeft,
		Hint:    hintOneRemoval,
		Checks:  []string{"removed-keys-leave-nothing", "eviction-off-by-one"},
		shownBy: []string{"MAXKEYS 1; SET a 1; WAIT 1000; SET b 2; SET c 3; DBSIZE"},
		patch:   func(m *Machine, _ Variant) { m.leaveStamps(engine.Evicted) },
	},
	{
		ID:      "deleted-stamp-left",
		Message: "A deleted key's access time stays behind, and a later eviction picks that ghost.",
		Rule:    ruleNothingLeft,
		Hint:    hintOneRemoval,
		Checks:  []string{"removed-keys-leave-nothing"},
		shownBy: []string{"MAXKEYS 1; SET a 1; DEL a; WAIT 1000; SET b 2; SET c 3; DBSIZE"},
		styles:  1,
		patch: func(m *Machine, v Variant) {
			m.leaveStamps(engine.Deleted)
			m.dropPickedGhosts(v)
		},
	},
	{
		ID:      "expired-stamp-left",
		Message: "An expired key's access time stays behind, and a later eviction picks that ghost.",
		Rule:    ruleNothingLeft,
		Hint:    hintOneRemoval,
		Checks:  []string{"removed-keys-leave-nothing"},
		shownBy: []string{
			"MAXKEYS 1; SET a 1 EX 5; WAIT 9000; GET a; SET b 2; SET c 3; DBSIZE",
			"MAXKEYS 1; SET a 1; EXPIRE a 5; WAIT 9000; GET a; SET b 2; SET c 3; DBSIZE",
		},
		styles: 1,
		patch: func(m *Machine, v Variant) {
			m.leaveStamps(expiryCauses...)
			m.dropPickedGhosts(v)
		},
	},
	{
		ID:      "miss-touches",
		Message: "A read of a missing key stamps its name, and a later eviction picks that ghost.",
		Rule:    "A read of a missing key stamps nothing.",
		Hint:    "Look at whether you stamp before or after you know that the key is there.",
		Checks:  []string{"failures-are-no-accesses"},
		shownBy: []string{"MAXKEYS 1; GET a; WAIT 1000; SET b 2; SET c 3; DBSIZE"},
		where:   []string{"GET", "EXISTS", "TYPE", "TTL", "LLEN", "HGET", "EXPIRE", "DEL"},
		styles:  1,
		patch: func(m *Machine, v Variant) {
			m.allowGhosts()
			m.dropPickedGhosts(v)
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				reply := next(args)
				if _, stored := m.subject(args); !stored && len(args) > 1 {
					m.stampGhost(args[1])
				}
				return reply
			})
		},
	},
	{
		ID:      "deadline-outlives-key",
		Message: "An evicted key's deadline passes to a new key of the same name.",
		Rule:    ruleNothingLeft,
		Hint:    hintOneRemoval,
		Checks:  []string{"removed-keys-leave-nothing"},
		shownBy: []string{
			"MAXKEYS 1; SET a 1 EX 5; SET b 2; INCR a; WAIT 9000; GET a",
			"MAXKEYS 1; SET a 1 EX 5; SET b 2; SET a 3; WAIT 9000; GET a",
			"MAXKEYS 1; SET a 1; EXPIRE a 5; SET b 2; LPUSH a x; WAIT 9000; GET a",
		},
		where:  creators,
		styles: 1,
		patch:  func(m *Machine, v Variant) { m.leaveDeadlines(v, v.style == 1, engine.Evicted) },
	},
	{
		ID:      "deleted-deadline-left",
		Message: "A deleted key's deadline passes to a new key of the same name.",
		Rule:    ruleNothingLeft,
		Hint:    hintOneRemoval,
		Checks:  []string{"removed-keys-leave-nothing"},
		shownBy: []string{
			"SET a 1 EX 5; DEL a; INCR a; WAIT 9000; GET a", "SET a 1 EX 5; DEL a; SET a 2; WAIT 9000; GET a",
			"SET a 1; EXPIRE a 5; DEL a; LPUSH a x; WAIT 9000; LPUSH a y",
		},
		where:  creators,
		styles: 1,
		patch:  func(m *Machine, v Variant) { m.leaveDeadlines(v, v.style == 1, engine.Deleted) },
	},
	{
		ID:      "expired-deadline-left",
		Message: "An expired key's deadline passes to a new key of the same name, which is dead at once.",
		Rule:    ruleNothingLeft,
		Hint:    hintOneRemoval,
		Checks:  []string{"keys-made-again", "removed-keys-leave-nothing"},
		shownBy: []string{
			"PUT a 1 5; NOW 9; GET a; PUT a 2; GET a", "PUT a 1 5; NOW 9; EXPIRE-COUNT; PUT a 2; GET a",
			"SET a 1 EX 5; WAIT 9000; GET a; INCR a; GET a", "SET a 1; EXPIRE a 5; WAIT 9000; GET a; LPUSH a x; LPUSH a y",
		},
		where: []string{"PUT", "SET", "INCR", "LPUSH", "RPUSH", "HSET"},
		patch: func(m *Machine, v Variant) { m.leaveDeadlines(v, true, expiryCauses...) },
	},
}

func (m *Machine) leaveStamps(causes ...engine.Cause) {
	m.allowGhosts()
	m.listen(func(event engine.Event) {
		if slices.Contains(causes, event.Cause) {
			m.leaveGhost(event.Key, event.Access)
		}
	})
}

// dropPickedGhosts lets an eviction that picks a ghost remove its stamp, in style 0. In style 1 the ghost stays.
func (m *Machine) dropPickedGhosts(v Variant) {
	if v.style == 0 {
		m.victims.onGhost = func(name string) { delete(m.victims.ghosts, name) }
	}
}

// leaveDeadlines hands a removed key's deadline to the next key of its name. Most programs test
// the deadline before they create the key, and so drop one that has passed; with pastToo they do not.
func (m *Machine) leaveDeadlines(v Variant, pastToo bool, causes ...engine.Cause) {
	left, inherited := map[string]int64{}, decide.Never
	m.listen(func(event engine.Event) {
		if event.Expires && slices.Contains(causes, event.Cause) {
			left[event.Key] = event.Deadline
		} else if deadline, found := left[event.Key]; found && event.Kind == engine.Created {
			delete(left, event.Key)
			if v.in(event.Command) && (pastToo || deadline > m.Now()) {
				inherited = deadline
			}
		}
	})
	// A list or a hash is created with no write to its deadline, so one is made here for every type.
	m.changeDeadline(named("PEXPIRE"), func(_, wanted int64) int64 {
		if inherited == decide.Never {
			return wanted
		}
		return inherited
	})
	m.wrap(v.in, func(args []string, next handler) engine.Reply {
		reply := next(args)
		if key, _ := m.subject(args); inherited != decide.Never && !key.Expires {
			m.Engine.Do("PEXPIRE", key.Name, "1")
		}
		inherited = decide.Never
		return reply
	})
}
