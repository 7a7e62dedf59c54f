package lesson

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const maxWord = 64

// FairPrefixLen returns how many of a script's first commands have an outcome that the lesson states.
// If that is not all of them, the reason says what is wrong with the next.
func (l *Lesson) FairPrefixLen(s op.Script) (length int, reason string) {
	if l.Cache != nil {
		return l.Cache.fairPrefixLen(s)
	}
	stated := l.Commands()
	reference := l.NewStore()
	limited := s.Has(op.Limit)
	for i, args := range l.Dialect.Commands(s) {
		if limited && slices.ContainsFunc(l.Earlier, func(name string) bool { return dialect.Is(args, name) }) {
			return i, "this form of " + args[0] + " is not scored in a script that sets a limit"
		}
		if !slices.Contains(stated, args[0]) {
			return i, script.Quote(args[0]) + " is not among the commands that the " + l.String() + " lesson scores"
		}
		if slices.ContainsFunc(args, notPlain) {
			return i, "only plain ASCII words of up to " + strconv.Itoa(maxWord) + " bytes are scored"
		}
		before := reference.Now()
		reply := reference.Do(args...)
		switch {
		case reply.Kind == engine.Error && !failsByValue(args, reply), !statedForm(args, stated):
			return i, "this form of " + args[0] + " is not scored"
		case !l.Types && l.Dialect.Typed && strings.HasPrefix(reply.Text, "WRONGTYPE"):
			return i, "a key of another type is not scored"
		case reference.Now() < before:
			return i, "a clock that goes backwards is not scored"
		case givesNoTime(args):
			return i, "a ttl of 0 or less is not scored"
		}
	}
	return len(s), ""
}

func notPlain(word string) bool {
	return word == "" || len(word) > maxWord || strings.ContainsFunc(word, func(r rune) bool {
		return r <= ' ' || r > '~' || strings.ContainsRune(`"'\=`, r)
	})
}

// failsByValue tells an error that comes from what is stored from one that comes from a malformed command.
func failsByValue(args []string, reply engine.Reply) bool {
	return strings.HasPrefix(reply.Text, "WRONGTYPE") || args[0] == "INCR" && len(args) == 2
}

func statedForm(args, stated []string) bool {
	switch args[0] {
	case "SET":
		return !slices.ContainsFunc(args[3:], func(word string) bool {
			_, err := strconv.Atoi(word)
			return err != nil && !slices.Contains(stated, "SET-"+word)
		})
	case "KEYS":
		return args[1] == "*"
	case "INFO":
		return len(args) == 2 && args[1] == "memory"
	case "EXPIRE":
		return len(args) == 3
	}
	return true
}

// givesNoTime reports whether a command that the engine accepts has a ttl of 0 or less.
func givesNoTime(args []string) bool {
	ttl, _ := strconv.Atoi(args[len(args)-1])
	return ttl <= 0 && (args[0] == "EXPIRE" || args[0] == "PUT" && len(args) == 4)
}
