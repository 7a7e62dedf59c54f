package locate

import (
	"regexp"
	"strings"
	"sync"
)

type textPatterns struct {
	handler, function, routine, prints, changes, time, limit, order *regexp.Regexp
}

// patterns tell from its text alone what a line does. They only move a weight, so they may be rough.
// They are compiled on first use, so that a wasm host starts quickly.
var patterns = sync.OnceValue(func() (p textPatterns) {
	p.handler = regexp.MustCompile(`\b(if|elif|case)\b.*["'][A-Z][A-Z-]+["'].*[:{]$`)
	p.routine = anyOf(
		// It checks or converts arguments. Scored scripts are well formed, so that seldom matters.
		`\berr\b|error|not_?int|is_?int|\btry\b|parseint|strto|ato[il]|upper|lower`,
		`\blen\((arg|part)|(args|parts)\.(length|size)|argc|\b(opts?|options?|flags)\b`,
	)
	p.function = anyOf(`^\s*(def|func|function|static)\b.*[:{]$`)
	p.prints = anyOf(`\\r|\\n|print|\bputs\b|\bcout\b|console\.log|stdout`)
	p.changes = anyOf(
		// It assigns to an item or a field, or counts.
		`[\].>]\w*\s*=[^=]|[-+]=|\+\+|--`,
		`\bdel\b|delete|remove|erase|\bpop|push|append|splice|insert|\.set\(`,
		` [<>]=? `,
	)
	p.time = anyOf(`dead|expir|ttl|\bnow|clock|timer`)
	p.limit = anyOf(`limit|max|capac|evict|victim|size|count`)
	p.order = anyOf(`evict|victim|oldest|newest|lru|used|access|touch|recen|stamp|order`, `front|prev|next|head|tail`)
	return p
})

func anyOf(alternatives ...string) *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + strings.Join(alternatives, "|"))
}

// opensHandler reports whether a line only starts the code of one command, as a case of a switch does.
func opensHandler(text string) bool { return patterns().handler.MatchString(text) }

// opensPart reports whether a line starts a function or the code of one command.
func opensPart(text string) bool { return opensHandler(text) || patterns().function.MatchString(text) }

// isRoutine reports whether a line seems to have nothing to do with the store.
func isRoutine(text string) bool { return opensPart(text) || patterns().routine.MatchString(text) }

func printsReply(text string) bool { return patterns().prints.MatchString(text) }

func returns(text string) bool { return strings.HasPrefix(strings.TrimSpace(text), "return") }

func changesOrCompares(text string) bool { return patterns().changes.MatchString(text) }

func isAboutTime(text string) bool { return patterns().time.MatchString(text) }

func isAboutLimit(text string) bool { return patterns().limit.MatchString(text) }

func isAboutOrder(text string) bool { return patterns().order.MatchString(text) }
