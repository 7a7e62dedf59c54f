package catalog

import (
	"slices"
	"sync"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

const (
	ruleCacheUse      = "In an LRU cache, each read that finds a key and each write makes it the most recently used."
	ruleCacheCapacity = "A cache fills to its capacity exactly. Only a new key in a full cache evicts one."
	ruleCacheValue    = "A key reads as the last value that it was given."
	ruleCacheRemoval  = "A key that is removed leaves nothing behind: no place in the order, and no deadline."
	ruleCacheDeadline = "A key lives for its ttl from the last write, and no longer."
	hintCacheRemoval  = "A key lives in more than one of your structures. Remove it from each."
)

func isNoLRU(l *lesson.Lesson) bool { return l.LeavesOpen(lesson.ReadIsUse) && l.Cache.Voice != nil }

// cacheMistakes holds the mistakes of the cache lesson. One with no patch of its own has that of the
// mistake with the same id in the other lessons, and only tells it in a cache's words.
var cacheMistakes = sync.OnceValue(func() []Mistake {
	mistakes := slices.Concat(cacheValueMistakes, cacheOrderMistakes, cacheDeadlineMistakes)
	shared := slices.Concat(groups...)
	for i := range mistakes {
		k := &mistakes[i]
		if j := slices.IndexFunc(shared, func(other Mistake) bool { return other.ID == k.ID }); k.patch == nil {
			k.patch, k.styles = shared[j].patch, shared[j].styles
		}
		k.ofCache = true
	}
	return mistakes
})

var (
	inSet = []string{"SET"}
	inGet = []string{"GET"}
)

var cacheValueMistakes = []Mistake{
	{
		ID: "overwrite-keeps-value", Message: "An overwrite keeps the old value.", Rule: ruleCacheValue,
		Hint:    "Follow the new value through the branch for a key that is already there.",
		Checks:  []string{"set-and-get"},
		shownBy: []string{"SET a 1; SET a 2; GET a"},
		patch: func(m *Machine, _ Variant) {
			m.wrap(named("SET"), func(args []string, next handler) engine.Reply {
				if key, stored := m.subject(args); stored && !key.Dead && len(args) > 2 {
					args = slices.Concat(args[:2], []string{key.Value}, args[3:])
				}
				return next(args)
			})
		},
	},
	{
		ID: "falsy-is-missing", Message: "A value that counts as false is taken for a miss.", Rule: "0 and the empty text are values like any other.",
		Hint:    "Test whether the key is there, and not whether its value is true.",
		Checks:  []string{"set-and-get"},
		shownBy: []string{"SET a 0; GET a"},
		styles:  1, // 0: and the read is no use of the key; 1: it is
		patch: func(m *Machine, v Variant) {
			m.wrap(named("GET"), func(args []string, next handler) engine.Reply {
				key, stored := m.subject(args)
				if !stored || key.Value != "0" && key.Value != "" {
					return next(args)
				}
				if v.style == 1 {
					next(args)
				}
				return engine.Reply{}
			})
		},
	},
}

var cacheOrderMistakes = []Mistake{
	{
		ID: "never-evicts", Message: "No key is ever evicted.", Rule: ruleCacheCapacity,
		Hint:      "Follow the capacity to the place where a new key is stored.",
		FirstStep: "Write eviction: before a new key goes into a full cache, remove the key that has gone unused for longest.",
		Checks:    []string{"holds-its-capacity"},
		shownBy:   []string{"NEW 1 0; SET a 1; SET b 2; GET a; GET b", "NEW 1 0; SET a 1; SET b 2; SET c 3; SET d 4; GET a; GET b; GET c"},
	},
	{
		ID: "evicts-late", Message: "The cache holds one key more than its capacity.", Rule: ruleCacheCapacity, Hint: hintOffByOne,
		Checks: []string{"holds-its-capacity"}, where: inSet,
		shownBy: []string{"NEW 1 0; SET a 1; SET b 2; GET a; GET b"},
	},
	{
		ID: "evicts-early", Message: "The cache holds one key fewer than its capacity.", Rule: ruleCacheCapacity, Hint: hintOffByOne,
		Checks: []string{"holds-its-capacity"}, where: inSet,
		shownBy: []string{"NEW 2 0; SET a 1; SET b 2; GET a"},
	},
	{
		ID: "overwrite-evicts", Message: "Writing to a key that is already there evicts one.", Rule: ruleCacheCapacity,
		Hint:   "Before you make room, ask whether this write needs any.",
		Checks: []string{"overwrite-never-evicts"}, where: inSet,
		shownBy: []string{"NEW 2 0; SET a 1; SET b 2; SET b 3; GET a"},
		styles:  1, // 0: the key itself may be the victim; 1: it is used first, so another is
		patch: func(m *Machine, v Variant) {
			var evicting bool
			m.roomFirst(func(string, bool) bool { return evicting })
			m.wrap(v.in, func(args []string, next handler) engine.Reply {
				if _, stored := m.subject(args); stored {
					if v.style == 1 {
						next(args)
					}
					evicting = true
					m.writeNothing()
					evicting = false
				}
				return next(args)
			})
		},
	},
	{
		ID: "read-no-touch", Message: "A read does not count as a use of the key.", Rule: ruleCacheUse,
		Hint:   "Look at what a read that finds its key does to the order.",
		Checks: []string{"evicts-least-recent"}, where: inGet, except: isNoLRU,
		shownBy: []string{"NEW 2 0; SET a 1; SET b 2; GET a; SET c 3; GET a"},
	},
	{
		ID: "overwrite-no-touch", Message: "An overwrite does not count as a use of the key.", Rule: ruleCacheUse,
		Hint:   "Compare what you do for a new key with what you do for one that is already there.",
		Checks: []string{"evicts-least-recent"}, where: inSet, except: isNoLRU,
		shownBy: []string{"NEW 2 0; SET a 1; SET b 2; SET a 3; SET c 4; GET a"},
	},
	{
		ID: "fifo", Message: "The key that was created first is evicted, however recently it was used.", Rule: ruleCacheUse,
		Hint:   "Something must change when a key is used again.",
		Checks: []string{"evicts-least-recent"}, except: isNoLRU,
		shownBy: []string{"NEW 2 0; SET a 1; SET b 2; GET a; SET c 3; GET a", "NEW 2 0; SET a 1; SET b 2; SET a 3; SET c 4; GET a"},
	},
	{
		ID: "mru", Message: "The most recently used key is evicted.", Rule: "The key that goes is the one that was used longest ago.",
		Hint:    "Check which end of your order you take the victim from.",
		Checks:  []string{"evicts-least-recent"},
		shownBy: []string{"NEW 2 0; SET a 1; SET b 2; SET c 3; GET a"},
	},
	{
		ID: "victim-stamp-left", Message: "An evicted key keeps its place in the order, and a later eviction picks it again.",
		Rule: ruleCacheRemoval, Hint: hintCacheRemoval, Checks: []string{"holds-its-capacity"},
		shownBy: []string{"NEW 1 0; SET a 1; SET b 2; SET c 3; GET b"},
	},
	{
		ID: "deleted-stamp-left", Message: "A deleted key keeps its place in the order, and a later eviction picks it.",
		Rule: ruleCacheRemoval, Hint: hintCacheRemoval, Checks: []string{"deleted-keys-leave-nothing"},
		shownBy: []string{"NEW 1 0; SET a 1; DELETE a; SET b 2; SET c 3; GET b"},
	},
	{
		ID: "expired-stamp-left", Message: "An expired key keeps its place in the order, and a later eviction picks it.",
		Rule: ruleCacheRemoval, Hint: hintCacheRemoval, Checks: []string{"dead-keys-leave-nothing"},
		shownBy: []string{"NEW 1 10; SET a 1; WAIT 30000; GET a; SET b 2; SET c 3; GET b"},
	},
}

var cacheDeadlineMistakes = []Mistake{
	{
		ID: "never-expires", Message: "Nothing ever takes a key for dead.", Rule: ruleCacheDeadline,
		Hint:      "Follow the ttl to where a deadline is stored, and the deadline to where it is tested.",
		FirstStep: "Give keys deadlines: store the time plus the ttl at each write, and make GET treat a key as missing once that time has come.",
		Checks:    []string{"keys-expire"},
		shownBy:   []string{"NEW 0 5; SET a 1; WAIT 15000; GET a", "NEW 0 5; SET a 1; WAIT 20000000; GET a"},
		patch:     func(m *Machine, _ Variant) { m.neverDeadIn(func(string) bool { return true }) },
	},
	{
		ID: "keeps-old-deadline", Message: "A write with no ttl keeps the key's old deadline.", Rule: ruleCacheDeadline,
		Hint:    "Look at where you overwrite a key: its old deadline must go too.",
		Checks:  []string{"ttl-of-each-write"},
		shownBy: []string{"SET a 1 EX 5; SET a 2; WAIT 15000; GET a"},
	},
	{
		ID: "old-timer-fires", Message: "When an old deadline comes, the key is removed, although it has since been written again.", Rule: ruleCacheDeadline,
		Hint:   "A timer or an entry in a queue outlives the value that it was made for. Cancel it, or let it check the key's present deadline.",
		Checks: []string{"ttl-of-each-write"}, where: inSet,
		shownBy: []string{"SET a 1 EX 5; SET a 2 EX 50; WAIT 15000; GET a", "NEW 0 10; SET a 1; WAIT 7000; DELETE a; SET a 2; WAIT 7000; GET a"},
	},
	{
		ID: "ignores-new-ttl", Message: "A new ttl does not replace the deadline that a key already has.", Rule: ruleCacheDeadline,
		Hint:   "Look at what happens when a key that has a deadline is given another, earlier or later.",
		Checks: []string{"ttl-of-each-write"}, where: inSet,
		shownBy: []string{"SET a 1 EX 5; SET a 2 EX 50; WAIT 15000; GET a", "SET a 1 EX 50; SET a 2 EX 5; WAIT 15000; GET a"},
	},
}
