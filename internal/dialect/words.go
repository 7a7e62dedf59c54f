package dialect

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/script"
)

// This file is for the lessons, the catalogue and the edge of a server, which deal in a command's very words.

// Words reads a script that holds only plain words, with a line break or "; " between commands.
func Words(text string) (commands [][]string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "; ", "\n")) {
		commands = append(commands, strings.Fields(line))
	}
	return commands
}

// Features returns a command's name, and then each of its options in the form SET-EX.
func Features(words []string) []string {
	features := []string{words[0]}
	for i := 3; words[0] == "SET" && i < len(words); i++ {
		if strings.Trim(words[i], "-0123456789") != "" {
			features = append(features, "SET-"+words[i])
		}
	}
	return features
}

// Is reports whether a command is the one named, or is a SET with the option named.
func Is(words []string, feature string) bool {
	option, isOption := strings.CutPrefix(feature, "SET-")
	return words[0] == feature || isOption && words[0] == "SET" && slices.Contains(words[min(3, len(words)):], option)
}

// KeyOf returns the key that a command names, if it names one.
func KeyOf(words []string) (string, bool) {
	if len(words) < 2 || slices.Contains([]string{"NOW", "WAIT", "MAXKEYS", "NEW", "INFO", "KEYS"}, words[0]) {
		return "", false
	}
	return words[1], true
}

// WithKeyPrefix puts a prefix before each key that a command names, and before the pattern of KEYS.
func WithKeyPrefix(words []string, prefix string) []string {
	words = slices.Clone(words)
	for i := 1; i < len(words) && (i == 1 || words[0] == "DEL" || words[0] == "EXISTS"); i++ {
		words[i] = prefix + words[i]
	}
	return words
}

// Normalise spells the options of a command as the lessons do.
func Normalise(words []string) {
	switch name := strings.ToUpper(words[0]); {
	case name == "SET":
		for i := 3; i < len(words); i++ {
			words[i] = strings.ToUpper(words[i])
		}
	case name == "INFO" && len(words) == 2:
		words[1] = strings.ToLower(words[1])
	}
}

// MadeUp returns a word as long as the given one, which no program knows.
func MadeUp(word string) string { return strings.Repeat("XQZ", len(word))[:len(word)] }

// Titles lists some features for a person, as in "DEL and SET … EX".
func Titles(features []string, conjunction string) string {
	return strings.ReplaceAll(script.List(features, conjunction), "SET-", "SET … ")
}
