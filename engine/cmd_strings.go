package engine

import (
	"github.com/mayfly-kv/mayfly/engine/internal/keyspace"
	"github.com/mayfly-kv/mayfly/internal/decide"
)

var stringCommands = []Command{
	{Name: "GET", Usage: "key", Summary: "Read a value. A dead key is removed, and reads as missing.", minArgs: 1, maxArgs: 1, run: get},
	{Name: "SET", Usage: "key value [NX|XX] [GET] [EX seconds|PX milliseconds|EXAT second|PXAT millisecond|KEEPTTL]", Summary: "Store a value. Any old deadline is cleared, unless KEEPTTL is given.", minArgs: 2, maxArgs: many, writes: true, run: set},
	{Name: "SETEX", Usage: "key seconds value", Summary: "Store a value that dies after that many seconds.", minArgs: 3, maxArgs: 3, writes: true, run: setex},
	{Name: "PSETEX", Usage: "key milliseconds value", Summary: "Store a value that dies after that many milliseconds.", minArgs: 3, maxArgs: 3, writes: true, run: psetex},
	{Name: "SETNX", Usage: "key value", Summary: "Store a value only if the key is missing.", minArgs: 2, maxArgs: 2, writes: true, run: setnx},
	{Name: "GETEX", Usage: "key [EX seconds|PX milliseconds|EXAT second|PXAT millisecond|PERSIST]", Summary: "Read a value, and set or clear its deadline.", minArgs: 1, maxArgs: many, writes: true, run: getex},
	{Name: "GETSET", Usage: "key value", Summary: "Store a value with no deadline, and answer the old one.", minArgs: 2, maxArgs: 2, writes: true, run: getset},
	{Name: "GETDEL", Usage: "key", Summary: "Read a value and remove its key.", minArgs: 1, maxArgs: 1, writes: true, run: getdel},
	{Name: "MGET", Usage: "key [key ...]", Summary: "Read several values. A key of another type reads as missing.", minArgs: 1, maxArgs: many, run: mget},
	{Name: "MSET", Usage: "key value [key value ...]", Summary: "Store several values, each with no deadline.", minArgs: 2, maxArgs: many, writes: true, run: mset},
	{Name: "APPEND", Usage: "key text", Summary: "Add text to the end of a value. The deadline stays.", minArgs: 2, maxArgs: 2, writes: true, run: appendText},
	{Name: "STRLEN", Usage: "key", Summary: "Answer the length of a value in bytes.", minArgs: 1, maxArgs: 1, run: strlen},
}

func get(e *Engine, args []string) Reply {
	key, ok := e.read(args[0], keyspace.String)
	if key == nil {
		return missing(ok, Reply{})
	}
	return Reply{Kind: Bulk, Text: key.Text()}
}

// textOf answers the value of a string key, or nil for none.
func textOf(key *entry) Reply {
	if key == nil {
		return Reply{}
	}
	return bulk(key.Text())
}

// setOptions are the options of SET and GETEX.
type setOptions struct {
	condition string // NX or XX
	get       bool
	expiry    string // EX, PX, EXAT, PXAT, KEEPTTL or PERSIST
	time      string
}

// parseSetOptions lets an option repeat, as Redis does, but not meet one that it excludes.
func parseSetOptions(words []string, forSet bool) (options setOptions, ok bool) {
	for i := 0; i < len(words); i++ {
		word := upper(words[i])
		_, timed := expiryUnit(word)
		expiryFree := options.expiry == "" || options.expiry == word
		switch {
		case forSet && (word == "NX" || word == "XX") && (options.condition == "" || options.condition == word):
			options.condition = word
		case forSet && word == "GET":
			options.get = true
		case expiryFree && (forSet && word == "KEEPTTL" || !forSet && word == "PERSIST"):
			options.expiry = word
		case expiryFree && timed && i+1 < len(words):
			i++
			options.expiry, options.time = word, words[i]
		default:
			return options, false
		}
	}
	return options, true
}

func expiryUnit(option string) (timeUnit, bool) {
	switch option {
	case "EX":
		return inSeconds, true
	case "PX":
		return inMillis, true
	case "EXAT":
		return atSeconds, true
	case "PXAT":
		return atMillis, true
	}
	return timeUnit{}, false
}

// optionDeadline returns the deadline that the options name, or decide.Never.
func (e *Engine) optionDeadline(options setOptions) (int64, Reply) {
	if unit, timed := expiryUnit(options.expiry); timed {
		return e.parseDeadline(options.time, unit, 1)
	}
	return decide.Never, Reply{}
}

func set(e *Engine, args []string) Reply {
	if len(args) == 2 && !e.mayRefuse() { // the commonest write has no use for the rest
		e.store(e.find(args[0]), args[0], args[1], e.usualDeadline())
		return replyOK
	}
	options, ok := parseSetOptions(args[2:], true)
	if !ok {
		return errSyntax
	}
	return e.set(args[0], args[1], options)
}

func (e *Engine) set(name, text string, options setOptions) Reply {
	deadline, failure := e.optionDeadline(options)
	if failure.Kind == Error {
		return failure
	}
	if options.expiry == "" {
		deadline = e.usualDeadline()
	}
	e.reading = options.get
	old := e.find(name)
	done, skipped, use := replyOK, Reply{}, decide.Peek
	if options.get {
		if old != nil && old.Kind() != keyspace.String {
			e.use(old, decide.Failed)
			return errWrongType
		}
		done, skipped, use = textOf(old), textOf(old), decide.Read
	}
	switch {
	case options.condition == "XX" && old == nil:
		return skipped
	case options.condition == "NX" && old != nil:
		e.use(old, use)
		return skipped
	case e.isPast(deadline):
		if old != nil {
			e.remove(old, Deleted)
		}
	case !e.admitText(old, name, text):
		return errNoRoom
	case options.expiry == "KEEPTTL":
		e.store(old, name, text, deadlineOf(old))
	default:
		e.store(old, name, text, deadline)
	}
	return done
}

func setex(e *Engine, args []string) Reply {
	return e.set(args[0], args[2], setOptions{expiry: "EX", time: args[1]})
}

func psetex(e *Engine, args []string) Reply {
	return e.set(args[0], args[2], setOptions{expiry: "PX", time: args[1]})
}

func setnx(e *Engine, args []string) Reply {
	reply := e.set(args[0], args[1], setOptions{condition: "NX"})
	if reply.Kind == Error {
		return reply
	}
	return boolean(reply.Kind == Status)
}

func getset(e *Engine, args []string) Reply { return e.set(args[0], args[1], setOptions{get: true}) }

func getex(e *Engine, args []string) Reply {
	options, ok := parseSetOptions(args[1:], false)
	if !ok {
		return errSyntax
	}
	e.reading = true
	key, ok := e.findKind(args[0], keyspace.String)
	if key == nil {
		return missing(ok, Reply{})
	}
	deadline, failure := e.optionDeadline(options)
	if failure.Kind == Error {
		e.use(key, decide.Failed)
		return failure
	}
	e.use(key, decide.Read)
	if options.expiry != "" {
		e.expireAt(key, deadline)
	}
	return bulk(key.Text())
}

func getdel(e *Engine, args []string) Reply {
	e.reading = true
	key, ok := e.read(args[0], keyspace.String)
	if key != nil {
		e.remove(key, Deleted)
	}
	return missing(ok, textOf(key))
}

// MGET alone can answer with more than is stored, by naming one key many times.
const maxMGETBytes = 16 << 20

func mget(e *Engine, args []string) Reply {
	size := 0
	for _, name := range args {
		if key := e.keys.Find(name); key != nil && key.Kind() == keyspace.String && !e.isDead(key) {
			size += len(key.Text())
		}
	}
	if size > maxMGETBytes {
		return errorReply("ERR the reply would be over the limit of 16 MiB for one MGET")
	}
	values := make([]Reply, len(args))
	for i, name := range args {
		key, _ := e.read(name, keyspace.String)
		values[i] = textOf(key)
	}
	return Reply{Kind: Array, Items: values}
}

func mset(e *Engine, args []string) Reply {
	if len(args)%2 != 0 {
		return e.wrongArity()
	}
	if e.mayRefuse() && !e.admitTexts(args) {
		return errNoRoom
	}
	for i := 0; i < len(args); i += 2 {
		e.store(e.find(args[i]), args[i], args[i+1], decide.Never)
	}
	return replyOK
}

func appendText(e *Engine, args []string) Reply {
	key, failure := e.writable(args[0], keyspace.String, func(*entry) int { return len(args[1]) })
	if key == nil {
		return failure
	}
	e.keys.Change(key, func() { key.AppendText(args[1]) })
	return integer(len(key.Text()))
}

func strlen(e *Engine, args []string) Reply {
	key, ok := e.read(args[0], keyspace.String)
	if key == nil {
		return missing(ok, integer(0))
	}
	return integer(len(key.Text()))
}
