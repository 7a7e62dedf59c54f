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
	{Name: "RENAME", Usage: "key newkey", Summary: "Move a value and its deadline to another name. Nothing is evicted.", minArgs: 2, maxArgs: 2, writes: true, run: rename},
	{Name: "TOUCH", Usage: "key [key ...]", Summary: "Stamp keys as used now, and answer how many were there.", minArgs: 1, maxArgs: many, run: touch},
	{Name: "DBSIZE", Summary: "Remove the dead keys, then count the live ones.", run: dbsize},
	{Name: "FLUSHALL", Usage: "[SYNC|ASYNC]", Summary: "Remove every key. The clock and the limit stay.", maxArgs: many, run: flushall},
	{Name: "OBJECT", Usage: "IDLETIME key", Summary: "Answer the seconds since a key's last access. This is no access.", minArgs: 1, maxArgs: many, run: object},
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
	keys := slices.DeleteFunc(e.listed(), func(key *entry) bool { return !glob.Match(args[0], key.Name()) })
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
	if replaced := e.find(args[1]); replaced != nil {
		e.remove(replaced, Overwritten)
	}
	e.remove(source, Renamed)
	e.roomMade = true
	target := e.create(args[1], source.Kind(), "")
	target.TakeValue(source)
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

func object(e *Engine, args []string) Reply {
	if upper(args[0]) != "IDLETIME" {
		return errorReply("ERR unknown subcommand '" + excerpt(args[0]) + "'. Try OBJECT HELP.")
	}
	if len(args) != 2 {
		return e.wrongArity()
	}
	key := e.peek(args[1])
	if key == nil {
		return Reply{}
	}
	return integer(span(key.Access(), e.now) / 1000)
}
