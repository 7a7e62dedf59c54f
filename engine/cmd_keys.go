package engine

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine/internal/glob"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var keyCommands = []Command{
	{Name: "DEL", Usage: "key [key ...]", Summary: "Remove keys, and answer how many were there.", minArgs: 1, maxArgs: many, writes: true, run: del},
	{Name: "EXISTS", Usage: "key [key ...]", Summary: "Count how many of the keys are live. This is no access.", minArgs: 1, maxArgs: many, run: exists},
	{Name: "TYPE", Usage: "key", Summary: "Answer string, list, hash, set or none. This is no access.", minArgs: 1, maxArgs: 1, run: typeOf},
	{Name: "KEYS", Usage: "pattern", Summary: "Remove the dead keys, then list those that match a pattern such as user:*, sorted.", minArgs: 1, maxArgs: 1, run: keysMatching},
	{Name: "RENAME", Usage: "key newkey", Summary: "Move a value and its deadline to another name. The number of keys does not grow, so MAXKEYS evicts nothing.", minArgs: 2, maxArgs: 2, writes: true, run: rename},
	{Name: "TOUCH", Usage: "key [key ...]", Summary: "Stamp keys as used now, and answer how many were there.", minArgs: 1, maxArgs: many, run: touch},
	{Name: "DBSIZE", Summary: "Remove the dead keys, then count the live ones.", run: dbsize},
	{Name: "FLUSHALL", Usage: "[SYNC|ASYNC]", Summary: "Remove every key. The clock and the limit stay.", maxArgs: many, run: flushall},
	{Name: "OBJECT", Usage: "IDLETIME|FREQ key", Summary: "Answer the seconds since a key's last access or, under an LFU policy, its frequency counter. This is no access.", minArgs: 1, maxArgs: many, run: object},
}

// countLive calls visit on each of the named keys that is live, and answers their number.
func (e *Engine) countLive(names []string, visit func(*entry)) Reply {
	live := 0
	for _, name := range names {
		if key := e.find(name); key != nil {
			visit(key)
			live++
		}
	}
	return integer(live)
}

func del(e *Engine, args []string) Reply {
	return e.countLive(args, func(key *entry) { e.remove(key, Deleted) })
}

func exists(e *Engine, args []string) Reply {
	return e.countLive(args, func(key *entry) { e.use(key, decide.Peek) })
}

func touch(e *Engine, args []string) Reply {
	return e.countLive(args, func(key *entry) { e.use(key, decide.Read) })
}

func typeOf(e *Engine, args []string) Reply {
	if key := e.peek(args[0]); key != nil {
		return Reply{Kind: Status, Text: key.Kind().String()}
	}
	return Reply{Kind: Status, Text: "none"}
}

func keysMatching(e *Engine, args []string) Reply {
	if e.scanSteps < 0 {
		return errScanLimit
	}
	pattern := glob.Compile(args[0])
	keys := slices.DeleteFunc(e.listed(), func(key *entry) bool {
		var matched bool
		matched, e.scanSteps = pattern.Match(key.Name(), e.scanSteps-stepsPerKey)
		// In Redis, one star matches the empty name but two do not.
		return !matched || key.Name() == "" && len(args[0]) > 1
	})
	if e.scanSteps < 0 {
		return errScanLimit
	}
	names := make([]string, len(keys))
	for i, key := range sortByName(keys) {
		names[i] = key.Name()
	}
	return bulks(names)
}

func rename(e *Engine, args []string) Reply {
	source := e.find(args[0])
	if source == nil {
		return errorReply("ERR no such key")
	}
	if args[0] == args[1] {
		e.use(source, decide.Write)
		return replyOK
	}
	replaced := e.find(args[1])
	c := claim{bytes: len(args[1]) - len(args[0]), written: []*entry{source}}
	if replaced != nil {
		c.add(replaced, 0)
	}
	if !e.admit(c) {
		e.use(source, decide.Failed)
		return errNoRoom
	}
	if replaced != nil {
		e.remove(replaced, Overwritten)
	}
	e.remove(source, Renamed)
	e.roomMade = true
	target := e.create(args[1], source.Kind(), "")
	e.keys.Change(target, func() { target.TakeValue(source) })
	if e.config.policy.countsUses {
		e.countUse(source)
		target.Frequency = source.Frequency
	}
	e.setDeadline(target, source.Deadline())
	return replyOK
}

func dbsize(e *Engine, _ []string) Reply { return integer(e.counted()) }

func flushall(e *Engine, args []string) Reply {
	if len(args) > 1 || len(args) == 1 && upper(args[0]) != "SYNC" && upper(args[0]) != "ASYNC" {
		return errSyntax
	}
	for _, key := range e.keys.ByAccess() {
		e.remove(key, Deleted)
	}
	return replyOK
}

const policySwitchNote = " Please note that when switching between policies at runtime LRU and LFU data will take some time to adjust."

func object(e *Engine, args []string) Reply {
	subcommand := upper(args[0])
	if subcommand != "IDLETIME" && subcommand != "FREQ" {
		return e.unknownSubcommand(args[0])
	}
	if len(args) != 2 {
		return e.wrongArity()
	}
	switch key, counted := e.peek(args[1]), e.config.policy.countsUses; {
	case key == nil:
		return Reply{}
	case subcommand == "FREQ" && counted:
		return integer(e.frequency(key))
	case subcommand == "FREQ":
		return errorReply("ERR An LFU maxmemory policy is not selected, access frequency not tracked." + policySwitchNote)
	case counted:
		return errorReply("ERR An LFU maxmemory policy is selected, idle time not tracked." + policySwitchNote)
	default:
		return integer(span(key.Access(), e.now) / 1000)
	}
}
