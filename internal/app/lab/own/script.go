package own

import (
	"errors"
	"fmt"
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// looksLikeScript is true if at least half of the lines start with a command, and one of those works and
// has an argument. A command's name alone proves nothing, as "type" and "list" make good keys.
func looksLikeScript(text string) bool {
	commands, _ := script.ParseAtMost(withLineFeeds(text), sampleSize)
	known, works := 0, false
	for _, command := range commands {
		if args := command.Args; len(args) > 0 && isKnown(args[0]) {
			known++
			// "del a b del c" would run, but it repeats its first word as a list does.
			works = works || len(args) > 1 && !slices.Contains(args[1:], args[0]) && runs(args)
		}
	}
	return works && 2*known >= len(commands)
}

func isKnown(name string) bool {
	_, known := engine.FindCommand(name)
	return known
}

func runs(args []string) bool { return engine.New(engine.Options{}).Do(args...).Kind != engine.Error }

func readScript(text string) (Workload, error) {
	commands, whole := script.ParseAtMost(text, MaxRequests)
	if !whole {
		return Workload{}, errors.New("the script is over the limit of 1,000,000 commands")
	}
	workload := Workload{Description: "Read as a script.", Commands: commands}
	for _, command := range commands {
		if command.Problem != "" {
			return workload, fmt.Errorf("read as a script, line %d: %s", command.Line, command.Problem)
		}
		if !isKnown(command.Args[0]) {
			return workload, fmt.Errorf("read as a script, line %d: unknown command %.40q", command.Line, command.Args[0])
		}
		for _, place := range keyPlaces(command.Args) {
			workload.Keys = append(workload.Keys, command.Args[place])
		}
	}
	return workload, nil
}
