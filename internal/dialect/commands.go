package dialect

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// The arguments of a command, as they stand in its form. Any other word there is spelled as it is.
const (
	keyArg     = "<key>"
	fieldArg   = "<field>"
	valueArg   = "<value>"
	ttlArg     = "<ttl>"
	instantArg = "<time>"
	maxKeysArg = "<limit>"
)

// forms spells each kind of operation. A Set starts with its dialect's own word, and may have options.
var forms = [...][]string{
	op.Set: {"", keyArg, valueArg}, op.Get: {"GET", keyArg}, op.TTL: {"TTL", keyArg}, op.PTTL: {"PTTL", keyArg},
	op.Expire: {"EXPIRE", keyArg, ttlArg}, op.Persist: {"PERSIST", keyArg},
	op.Delete: {"DEL", keyArg}, op.Exists: {"EXISTS", keyArg}, op.Peek: {"PEEK", keyArg}, op.Type: {"TYPE", keyArg}, op.Increment: {"INCR", keyArg},
	op.PushLeft: {"LPUSH", keyArg, valueArg}, op.PushRight: {"RPUSH", keyArg, valueArg}, op.Length: {"LLEN", keyArg},
	op.SetField: {"HSET", keyArg, fieldArg, valueArg}, op.GetField: {"HGET", keyArg, fieldArg},
	op.List: {"LIST"}, op.Keys: {"KEYS", "*"}, op.Count: {"DBSIZE"}, op.Info: {"INFO", "memory"}, op.Sweep: {"EXPIRE-COUNT"},
	op.Wait: {"WAIT", instantArg}, op.Now: {"NOW", instantArg}, op.Limit: {"MAXKEYS", maxKeysArg},
}

// callForms take the place of some forms in the dialect of a cache's calls.
var callForms = map[op.Kind][]string{
	op.Limit: {"NEW", maxKeysArg, ttlArg}, op.Delete: {"DELETE", keyArg}, op.Exists: {"HAS", keyArg}, op.Count: {"SIZE"},
}

// The features of the call that makes a cache.
const (
	Capacity = "CAPACITY"
	Lifetime = "LIFETIME"
)

func (d *Dialect) form(kind op.Kind) []string {
	if form, own := d.ownForms[kind]; own {
		return form
	}
	return forms[kind]
}

var options = []string{op.IfMissing: "NX", op.IfPresent: "XX", op.KeepTTL: "KEEPTTL"}

// Ping asks whether a Redis is there.
var Ping = op.Op{Words: []string{"PING"}}

// Word returns the name of the command for a kind of operation, other than op.Other.
func (d *Dialect) Word(kind op.Kind) string {
	if kind == op.Set {
		return d.write
	}
	return d.form(kind)[0]
}

// OptionWord spells an option of a write. It is empty for none.
func OptionWord(option op.Option) string { return options[option] }

// Command spells one operation.
func (d *Dialect) Command(o op.Op) []string {
	if o.Kind == op.Other {
		return o.Words
	}
	words := slices.Clone(d.form(o.Kind))
	words[0] = d.Word(o.Kind)
	for i, word := range words {
		switch word {
		case keyArg:
			words[i] = o.Key
		case fieldArg:
			words[i] = o.Field
		case valueArg:
			words[i] = o.Value
		case ttlArg, instantArg:
			words[i] = strconv.FormatInt((o.TTL+o.Time)/o.Unit(), 10)
		case maxKeysArg:
			words[i] = strconv.Itoa(o.MaxKeys)
		}
	}
	if o.Kind == op.Set {
		words = append(words, d.spellOptions(o)...)
	}
	return words
}

func (d *Dialect) spellOptions(o op.Op) (words []string) {
	if o.TTL > 0 && d.Typed {
		words = append(words, map[bool]string{false: "EX", true: "PX"}[o.InMillis])
	}
	if o.TTL > 0 {
		words = append(words, strconv.FormatInt(o.TTL/o.Unit(), 10))
	}
	switch {
	case o.Option == op.NoOption:
		return words
	case o.OptionFirst:
		return append([]string{options[o.Option]}, words...)
	}
	return append(words, options[o.Option])
}

// Commands spells each operation of a script.
func (d *Dialect) Commands(ops op.Script) [][]string {
	commands := make([][]string, len(ops))
	for i, o := range ops {
		commands[i] = d.Command(o)
	}
	return commands
}

// Text spells a script as a program reads it, with one command on each line.
func (d *Dialect) Text(ops op.Script) string {
	var text strings.Builder
	for _, o := range ops {
		text.WriteString(script.Join(d.Command(o)))
		text.WriteByte('\n')
	}
	return text.String()
}

// Op reads one command. If the result would be spelled in any other way, it is an op.Other.
func (d *Dialect) Op(words []string) op.Op {
	for kind := op.Set; int(kind) < len(forms); kind++ {
		if d.Word(kind) != words[0] || len(words) < len(d.form(kind)) {
			continue
		}
		if o := d.read(kind, words); slices.Equal(d.Command(o), words) && (kind != op.Expire || o.TTL > 0) {
			return o
		}
	}
	name, _ := KeyOf(words)
	return op.Op{Key: name, Words: words}
}

func (d *Dialect) read(kind op.Kind, words []string) op.Op {
	o := op.Op{Kind: kind}
	for i, word := range d.form(kind) {
		switch word {
		case keyArg:
			o.Key = words[i]
		case fieldArg:
			o.Field = words[i]
		case valueArg:
			o.Value = words[i]
		case ttlArg:
			o.TTL = number(words[i]) * o.Unit()
		case instantArg:
			o.Time = number(words[i]) * o.Unit()
		case maxKeysArg:
			o.MaxKeys = int(number(words[i]))
		}
	}
	for i := len(d.form(kind)); kind == op.Set && i < len(words); i++ {
		if option := slices.Index(options, words[i]); option > 0 && d.Typed {
			o.Option, o.OptionFirst = op.Option(option), i < len(words)-1
		} else if n := number(words[i]); n > 0 {
			o.InMillis = words[i-1] == "PX" && i > len(d.form(kind))
			o.TTL = n * o.Unit()
		}
	}
	return o
}

// number is 0 for a word that is no whole number, or that is too large to add up safely.
func number(word string) int64 {
	if n, err := strconv.ParseUint(word, 10, 40); err == nil {
		return int64(n)
	}
	return 0
}

// Ops reads some commands.
func (d *Dialect) Ops(commands [][]string) op.Script {
	ops := make(op.Script, len(commands))
	for i, words := range commands {
		ops[i] = d.Op(words)
	}
	return ops
}

// Script reads one of Mayfly's own scripts, as Words does.
func (d *Dialect) Script(text string) op.Script { return d.Ops(Words(text)) }

// Of reads a user's commands, whose names may be in any letter case. An unreadable one stands as an unknown command.
func (d *Dialect) Of(commands []script.Command) op.Script {
	var ops op.Script
	for _, command := range commands {
		words := slices.Clone(command.Args)
		if command.Problem != "" {
			words = []string{"?"}
		} else if known, ok := engine.FindCommand(words[0]); ok {
			words[0] = known.Name
		}
		ops = append(ops, d.Op(words))
	}
	return ops
}

// Parse reads a user's script, which must have no unreadable line.
func (d *Dialect) Parse(text string) (op.Script, error) {
	commands := script.Parse(text)
	for _, command := range commands {
		if command.Problem != "" {
			return nil, errors.New("line " + strconv.Itoa(command.Line) + ": " + command.Problem)
		}
	}
	return d.Of(commands), nil
}

// Features returns the names under which a lesson lists an operation's command and then each of its options, as in SET-EX.
func (d *Dialect) Features(o op.Op) []string {
	if o.Kind == op.Other || o.Kind == op.Set {
		return Features(d.Command(o))
	}
	features := d.form(o.Kind)[:1:1]
	if d == Calls && o.Kind == op.Limit && o.TTL > 0 {
		features = append(features, Lifetime)
	}
	if d == Calls && o.MaxKeys > 0 {
		features = append(features, Capacity)
	}
	return features
}
