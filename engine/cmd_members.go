package engine

import (
	"slices"

	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var hashCommands = []Command{
	{Name: "HSET", Usage: "key field value [field value ...]", Summary: "Store fields in a hash, and answer how many are new.", minArgs: 3, maxArgs: many, writes: true, run: hset},
	{Name: "HGET", Usage: "key field", Summary: "Read a field. The key is stamped even if the field is missing.", minArgs: 2, maxArgs: 2, run: hget},
	{Name: "HDEL", Usage: "key field [field ...]", Summary: "Remove fields. An emptied hash is removed.", minArgs: 2, maxArgs: many, writes: true, run: hashes.remove},
	{Name: "HEXISTS", Usage: "key field", Summary: "Answer 1 if the hash has the field, or else 0.", minArgs: 2, maxArgs: 2, run: hashes.has},
	{Name: "HLEN", Usage: "key", Summary: "Count the fields of a hash.", minArgs: 1, maxArgs: 1, run: hashes.count},
	{Name: "HGETALL", Usage: "key", Summary: "Read every field and value, in the order of insertion.", minArgs: 1, maxArgs: 1, run: hashes.all},
}

var setCommands = []Command{
	{Name: "SADD", Usage: "key member [member ...]", Summary: "Add members to a set, and answer how many are new.", minArgs: 2, maxArgs: many, writes: true, run: sets.put},
	{Name: "SREM", Usage: "key member [member ...]", Summary: "Remove members. An emptied set is removed.", minArgs: 2, maxArgs: many, writes: true, run: sets.remove},
	{Name: "SCARD", Usage: "key", Summary: "Count the members of a set.", minArgs: 1, maxArgs: 1, run: sets.count},
	{Name: "SISMEMBER", Usage: "key member", Summary: "Answer 1 if the set has the member, or else 0.", minArgs: 2, maxArgs: 2, run: sets.has},
	{Name: "SMEMBERS", Usage: "key", Summary: "Read every member, sorted.", minArgs: 1, maxArgs: 1, run: sets.all},
}

// memberKind carries the commands that hashes and sets share.
type memberKind keyspace.Kind

const (
	hashes = memberKind(keyspace.Hash)
	sets   = memberKind(keyspace.Set)
)

func hset(e *Engine, args []string) Reply {
	if len(args)%2 == 0 {
		return e.wrongArity()
	}
	return hashes.put(e, args)
}

// each calls visit on every name in a command's words, with its value if this is a hash.
func (k memberKind) each(words []string, visit func(name, value string)) {
	for i := 0; i < len(words); i++ {
		name, value := words[i], ""
		if k == hashes {
			i++
			value = words[i]
		}
		visit(name, value)
	}
}

func (k memberKind) put(e *Engine, args []string) Reply {
	key, failure := e.writable(args[0], keyspace.Kind(k), func(old *entry) int { return k.growth(old, args[1:]) })
	if key == nil {
		return failure
	}
	before := key.Members().Len()
	e.keys.Change(key, func() { k.each(args[1:], key.Members().Put) })
	return integer(key.Members().Len() - before)
}

// growth returns the bytes that put would add. A name may repeat, or be stored already.
func (k memberKind) growth(old *entry, words []string) (bytes int) {
	var added keyspace.Members
	k.each(words, added.Put)
	for name, value := range added.All() {
		bytes += keyspace.ItemBytes(name, value)
		if old == nil {
			continue
		}
		if replaced, ok := old.Members().Get(name); ok {
			bytes -= keyspace.ItemBytes(name, replaced)
		}
	}
	return bytes
}

func hget(e *Engine, args []string) Reply { return hashes.get(e, args) }

func (k memberKind) get(e *Engine, args []string) Reply {
	key, ok := e.findKind(args[0], keyspace.Kind(k))
	if key == nil {
		return missing(ok, Reply{})
	}
	value, found := key.Members().Get(args[1])
	if !found {
		e.use(key, decide.MissingField)
		return Reply{}
	}
	e.use(key, decide.Read)
	return bulk(value)
}

func (k memberKind) has(e *Engine, args []string) Reply {
	reply := k.get(e, args)
	return missing(reply.Kind != Error, boolean(reply.Kind == Bulk))
}

func (k memberKind) remove(e *Engine, args []string) Reply {
	key, ok := e.findKind(args[0], keyspace.Kind(k))
	if key == nil {
		return missing(ok, integer(0))
	}
	e.use(key, decide.Write)
	before := key.Members().Len()
	e.keys.Change(key, func() {
		for _, name := range args[1:] {
			key.Members().Delete(name)
		}
	})
	if key.Members().Len() == 0 {
		e.remove(key, Emptied)
	}
	return integer(before - key.Members().Len())
}

func (k memberKind) count(e *Engine, args []string) Reply {
	key, ok := e.read(args[0], keyspace.Kind(k))
	if key == nil {
		return missing(ok, integer(0))
	}
	return integer(key.Members().Len())
}

func (k memberKind) all(e *Engine, args []string) Reply {
	key, ok := e.read(args[0], keyspace.Kind(k))
	if key == nil {
		return missing(ok, bulks(nil))
	}
	items := itemsOf(key)
	if k == sets {
		slices.Sort(items)
	}
	return bulks(items)
}
