package cli

import (
	"path/filepath"
	"regexp"
	"strings"
)

// openCommand is the user's own command line with --open in it.
func openCommand(args []string) string {
	words := []string{"mayfly", "grade", "--open"}
	ours, named := true, false
	for _, arg := range args {
		ours = ours && arg != "--"
		switch {
		case arg == "grade" && !named:
			named = true
		case ours && (strings.HasPrefix(arg, "--watch") || strings.HasPrefix(arg, "--show-fix")):
		default:
			words = append(words, arg)
		}
	}
	return shellWords(words)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=,+@%-]+$`)

// shellWords spells arguments so that they can be pasted into a shell.
func shellWords(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		if words[i] = arg; !plainWord.MatchString(filepath.ToSlash(arg)) {
			words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
