package engine

import (
	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var listCommands = []Command{
	{Name: "LPUSH", Usage: "key item [item ...]", Summary: "Add items at the head of a list, and answer its length.", minArgs: 2, maxArgs: many, writes: true, run: head.push},
	{Name: "RPUSH", Usage: "key item [item ...]", Summary: "Add items at the tail of a list, and answer its length.", minArgs: 2, maxArgs: many, writes: true, run: tail.push},
	{Name: "LPOP", Usage: "key [count]", Summary: "Take items from the head of a list. An emptied list is removed.", minArgs: 1, maxArgs: 2, writes: true, run: head.pop},
	{Name: "RPOP", Usage: "key [count]", Summary: "Take items from the tail of a list. An emptied list is removed.", minArgs: 1, maxArgs: 2, writes: true, run: tail.pop},
	{Name: "LLEN", Usage: "key", Summary: "Answer the length of a list.", minArgs: 1, maxArgs: 1, run: llen},
	{Name: "LRANGE", Usage: "key first last", Summary: "Read a part of a list. Places count from 0, or back from -1.", minArgs: 3, maxArgs: 3, run: lrange},
}

type listEnd bool

const (
	head listEnd = true
	tail listEnd = false
)

func (end listEnd) push(e *Engine, args []string) Reply {
	key, failure := e.writable(args[0], keyspace.List, func(*entry) (growth int) {
		for _, item := range args[1:] {
			growth += keyspace.ItemBytes(item, "")
		}
		return growth
	})
	if key == nil {
		return failure
	}
	e.keys.Change(key, func() {
		for _, item := range args[1:] {
			key.List().Push(item, end == head)
		}
	})
	return integer(key.List().Len())
}

func (end listEnd) pop(e *Engine, args []string) Reply {
	count, none, counted := int64(1), Reply{}, len(args) == 2
	if counted {
		var ok bool
		if count, ok = parseInt(args[1]); !ok || count < 0 {
			return errorReply("ERR value is out of range, must be positive")
		}
		none = Reply{Kind: NilArray}
	}
	key, ok := e.findKind(args[0], keyspace.List)
	if key == nil {
		return missing(ok, none)
	}
	e.use(key, decide.Write)
	items := make([]Reply, min(count, int64(key.List().Len())))
	e.keys.Change(key, func() {
		for i := range items {
			items[i] = bulk(key.List().Pop(end == head))
		}
	})
	if key.List().Len() == 0 {
		e.remove(key, Emptied)
	}
	if counted {
		return Reply{Kind: Array, Items: items}
	}
	return items[0]
}

func llen(e *Engine, args []string) Reply {
	key, ok := e.read(args[0], keyspace.List)
	if key == nil {
		return missing(ok, integer(0))
	}
	return integer(key.List().Len())
}

func lrange(e *Engine, args []string) Reply {
	first, firstOK := parseInt(args[1])
	last, lastOK := parseInt(args[2])
	if !firstOK || !lastOK {
		return errNotInteger
	}
	key, ok := e.read(args[0], keyspace.List)
	if key == nil {
		return missing(ok, bulks(nil))
	}
	length := int64(key.List().Len())
	if first < 0 {
		first = max(first+length, 0)
	}
	if last < 0 {
		last += length
	}
	if last = min(last, length-1); first > last {
		return bulks(nil)
	}
	return bulks(listItems(key.List(), int(first), int(last)+1))
}

func listItems(list *keyspace.Deque, from, to int) []string {
	items := make([]string, to-from)
	for i := range items {
		items[i] = list.At(from + i)
	}
	return items
}
