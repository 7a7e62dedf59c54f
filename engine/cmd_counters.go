package engine

import (
	"math"
	"strconv"

	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var counterCommands = []Command{
	{Name: "INCR", Usage: "key", Summary: "Add 1 to a number. A missing key starts at 0, and a deadline stays.", minArgs: 1, maxArgs: 1, writes: true, run: incr},
	{Name: "DECR", Usage: "key", Summary: "Take 1 from a number.", minArgs: 1, maxArgs: 1, writes: true, run: decr},
	{Name: "INCRBY", Usage: "key amount", Summary: "Add an amount to a number.", minArgs: 2, maxArgs: 2, writes: true, run: incrby},
	{Name: "DECRBY", Usage: "key amount", Summary: "Take an amount from a number.", minArgs: 2, maxArgs: 2, writes: true, run: decrby},
}

func incr(e *Engine, args []string) Reply { return e.increase(args[0], 1) }

func decr(e *Engine, args []string) Reply { return e.increase(args[0], -1) }

func incrby(e *Engine, args []string) Reply {
	amount, ok := parseInt(args[1])
	if !ok {
		return errNotInteger
	}
	return e.increase(args[0], amount)
}

func decrby(e *Engine, args []string) Reply {
	amount, ok := parseInt(args[1])
	if !ok {
		return errNotInteger
	}
	if amount == math.MinInt64 {
		return errorReply("ERR decrement would overflow")
	}
	return e.increase(args[0], -amount)
}

func (e *Engine) increase(name string, amount int64) Reply {
	key, ok := e.findKind(name, keyspace.String)
	if !ok {
		return errWrongType
	}
	var n int64
	if key != nil {
		if n, ok = parseInt(key.Text()); !ok {
			e.use(key, decide.Failed)
			return errNotInteger
		}
	}
	if n, ok = add(n, amount); !ok {
		e.use(key, decide.Failed)
		return errorReply("ERR increment or decrement would overflow")
	}
	text := strconv.FormatInt(n, 10)
	if !e.admitText(key, name, text) {
		return errNoRoom
	}
	e.store(key, name, text, deadlineOf(key))
	return integer(n)
}
