package own

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// unfitForList matches what would split or hide a key in a list, and the sign that escapes it.
var unfitForList = regexp.MustCompile(`[%#,;\pZ\pC\x{fffd}]`)

// WriteList spells keys in the format List. Different keys stay different.
func WriteList(keys []string) string {
	var text strings.Builder
	for _, key := range keys {
		text.WriteString(cmp.Or(unfitForList.ReplaceAllStringFunc(key, url.PathEscape), "%") + "\n")
	}
	return text.String()
}

// settingSpans places the times, counts and options of the commands that have any.
var settingSpans = byCommand(map[keySpan]string{
	{1, -1, 1}: "FLUSHALL INFO MAXKEYS NEW NOW OBJECT WAIT",
	{2, -1, 1}: "EXPIRE EXPIREAT GETEX LPOP LRANGE PEXPIRE PEXPIREAT RPOP",
	{2, 2, 1}:  "PSETEX SETEX",
	{3, -1, 1}: "PUT SET",
})

// WriteScript spells commands in the format Script, with only their keys, times, counts and options.
// Every other word gets a stand-in. Equal words get the same one, since a set goes with its last member.
func WriteScript(commands [][]string) string {
	var text strings.Builder
	standIns := map[string]string{}
	for _, args := range commands {
		command, _ := engine.FindCommand(args[0])
		words := make([]string, len(args))
		words[0] = command.Name
		for _, place := range keyPlaces(args) {
			words[place] = script.Quote(args[place])
		}
		if command.Name == "OBJECT" && len(args) == 3 { // it is no request, but it removes a dead key
			words[2] = script.Quote(args[2])
		}
		for _, place := range settingSpans[command.Name].places(args) {
			if isSetting(command, args[place]) {
				words[place] = args[place]
			}
		}
		for place, word := range args {
			if words[place] == "" {
				standIns[word] = cmp.Or(standIns[word], standIn(word, len(standIns)+1))
				words[place] = standIns[word]
			}
		}
		text.WriteString(strings.Join(words, " ") + "\n")
	}
	return text.String()
}

func isSetting(command engine.Command, word string) bool {
	options := strings.FieldsFunc(command.Usage, func(r rune) bool { return !unicode.IsUpper(r) })
	_, err := strconv.ParseInt(word, 10, 64)
	return err == nil || slices.Contains(options, strings.ToUpper(word))
}

// standIn is a number where the word is one, so that a counter still counts.
func standIn(word string, serial int) string {
	if n, _ := strconv.ParseInt(word, 10, 64); strconv.FormatInt(n, 10) == word {
		return strconv.Itoa(serial)
	}
	return "v" + strconv.Itoa(serial)
}
