package engine

import (
	"math"
	"slices"

	"github.com/mayfly-kv/mayfly/engine/internal/glob"
)

var configCommands = []Command{
	{Name: "CONFIG", Usage: "GET pattern [pattern ...]|SET setting value [setting value ...]", Summary: "Read or change the settings that switch on Redis's mechanisms, such as active-expire, maxmemory and maxmemory-policy.", minArgs: 1, maxArgs: many, run: configure},
}

func configure(e *Engine, args []string) Reply {
	switch upper(args[0]) {
	case "GET":
		return e.configGet(args[1:])
	case "SET":
		return e.configSet(args[1:])
	}
	return e.unknownSubcommand(args[0])
}

func (e *Engine) configGet(patterns []string) Reply {
	if len(patterns) == 0 {
		return e.wrongArity()
	}
	var pairs []string
	for _, setting := range e.config.settings() {
		if slices.ContainsFunc(patterns, func(pattern string) bool {
			matched, _ := glob.Compile(lower(pattern)).Match(setting.Name, math.MaxInt)
			return matched
		}) {
			pairs = append(pairs, setting.Name, setting.value)
		}
	}
	return bulks(pairs)
}

// configSet changes all of the settings or none.
func (e *Engine) configSet(pairs []string) Reply {
	if len(pairs) < 2 {
		return e.wrongArity()
	}
	if len(pairs)%2 != 0 {
		return errSyntax
	}
	changed := e.config
	settings := changed.settings()
	var chosen []int
	for pair := range slices.Chunk(pairs, 2) {
		i := slices.IndexFunc(settings, func(setting Setting) bool { return setting.Name == lower(pair[0]) })
		if i < 0 {
			return errorReply("ERR Unknown option or number of arguments for CONFIG SET - '" + excerpt(pair[0]) + "'")
		}
		if slices.Contains(chosen, i) {
			return configFailure(pair[0], "duplicate parameter")
		}
		chosen = append(chosen, i)
	}
	for n, i := range chosen {
		if problem := settings[i].set(pairs[2*n+1]); problem != "" {
			return configFailure(settings[i].Name, problem)
		}
	}
	e.config = changed
	return replyOK
}

func configFailure(name, problem string) Reply {
	return errorReply("ERR CONFIG SET failed (possibly related to argument '" + name + "') - " + problem)
}
