package engine

import (
	"math"
	"slices"
	"sync"
)

// Command describes one command. Help, completion and the reference page are all made from these.
type Command struct {
	Name string
	// Usage shows the arguments: words in upper case are options, and brackets mark what may be left out.
	Usage   string
	Summary string
	Family  string
	// Lesson is the lesson that the command belongs to, or empty if all teach it. Redis's commands belong to LRU.
	Lesson Lesson

	minArgs, maxArgs int
	writes           bool // it may change the key named by its first argument
	run              func(e *Engine, args []string) Reply
}

const many = math.MaxInt

// commandTable is built on first use: a Worker starts a new program for every request.
var commandTable = sync.OnceValues(func() ([]Command, map[string]*Command) {
	var table []Command
	for _, family := range []struct {
		name     string
		lesson   Lesson
		commands []Command
	}{
		{"Expiry lesson", TTL, ttlLessonCommands},
		{"Eviction lesson", LRU, lruLessonCommands},
		{"Cache lesson", Cache, cacheLessonCommands},
		{"Strings", LRU, stringCommands},
		{"Counters", LRU, counterCommands},
		{"Expiry", LRU, expiryCommands},
		{"Keys", LRU, keyCommands},
		{"Lists", LRU, listCommands},
		{"Hashes", LRU, hashCommands},
		{"Sets", LRU, setCommands},
		{"Server", LRU, serverCommands},
		{"Server", LRU, configCommands},
	} {
		for _, command := range family.commands {
			command.Family = family.name
			if command.Name != "GET" && command.Name != "TTL" {
				command.Lesson = family.lesson
			}
			table = append(table, command)
		}
	}
	byName := make(map[string]*Command, len(table))
	for i := range table {
		byName[table[i].Name] = &table[i]
	}
	return table, byName
})

// Commands returns every command, family by family.
func Commands() []Command {
	table, _ := commandTable()
	return slices.Clone(table)
}

// FindCommand returns the command of that name, in any letter case.
func FindCommand(name string) (Command, bool) {
	if command := findCommand(name); command != nil {
		return *command, true
	}
	return Command{}, false
}

func findCommand(name string) *Command {
	_, byName := commandTable()
	return byName[upper(name)]
}
