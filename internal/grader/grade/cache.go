package grade

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// A cache is graded as any program is. This file then tells its report in the cache's own terms.

var (
	inCacheWords = strings.NewReplacer("your store", "your cache", "the store", "the cache", "The store", "The cache", "a correct store", "a correct cache", "a full store", "a full cache",
		"your program", "your cache", "Your program", "Your cache", "The program", "The cache", "a command", "a call", " answers ", " returns ",
		" on a key with a deadline,", ",", " on a key with no deadline,", ",")
	callWord = regexp.MustCompile(`\b(NEW|SET|GET|DELETE|HAS|PEEK|SIZE|WAIT)\b`)
	uncaught = regexp.MustCompile(`crashed \(exit status \d+\)`)
)

// choices words the legal readings that a cache's author may not know that they took.
var choices = []struct{ point, option, text string }{
	{"read-is-use", "no", "GET does not keep a key from being evicted"},
	{"overwrite-is-use", "no", "an overwrite does not keep a key from being evicted"},
	{"evicts-by", "deadline", "the key that would die first is evicted"},
	{"has-is-use", "yes", "HAS counts as a use"},
	{"peek-is-use", "yes", "PEEK counts as a use"},
	{"read-renews", "yes", "GET starts the ttl again"},
	{"dead-until-swept", "found", "GET finds a dead key until a timer removes it"},
	{"dead-when-full", "competes", "a live key may be evicted while a dead one is stored"},
	{"dead-in-size", "counted", "SIZE counts dead keys"},
}

func (g *grading) tellAsCode(graded *report.Report) {
	if g.Lesson == nil || g.Lesson.Cache == nil || g.Lesson.Cache.Voice == nil {
		return
	}
	voice := g.Lesson.Cache.Voice
	graded.Cache, graded.Driven, graded.Next = voice.Table(), voice.Driven(), g.reworded(graded.Next)
	var made []string
	for _, choice := range choices {
		if graded.Readings[choice.point] == choice.option && g.passes() {
			made = append(made, g.reworded(choice.text))
		}
	}
	if made != nil {
		graded.Note("These are legal choices: " + strings.Join(made, "; ") + ".")
	}
	for _, findings := range [][]report.Finding{graded.Findings, graded.Warnings} {
		for i := range findings {
			g.findingAsCode(&findings[i])
		}
	}
}

func (g *grading) reworded(text string) string {
	return callWord.ReplaceAllStringFunc(inCacheWords.Replace(text), func(word string) string {
		for kind := op.Set; kind <= op.Limit; kind++ {
			if g.Lesson.Dialect.Word(kind) == word {
				return g.Lesson.Cache.Voice.Name(kind)
			}
		}
		return word
	})
}

func (g *grading) findingAsCode(f *report.Finding) {
	for _, o := range f.Ops {
		f.Example += g.Lesson.Cache.Voice.Code(o) + "\n"
	}
	switch f.Kind {
	case report.KindCrash:
		f.Message = uncaught.ReplaceAllString(f.Message, "throws")
		f.Rule, f.Hint = "A cache takes any ordinary call.", "Run these lines, and read the error."
	case report.KindTimeout, report.KindOutputLimit:
		f.Rule, f.Hint = "Every call of a cache returns.", "Look for a loop that never ends, as on a list that leads back to itself, and for a lock that is taken twice."
	case report.KindNondeterministic:
		f.Rule, f.Hint = "The same calls always give the same results.", "Look for a random number, or for a loop over a hash map or a set."
	}
	if f.Line > 0 && f.Line <= len(f.Ops) && f.Got != "" {
		kind := f.Ops[f.Line-1].Kind
		f.Returns, f.Returned = g.Lesson.Result(kind, f.Expected), g.Lesson.Result(kind, f.Got)
	}
	for _, text := range []*string{&f.Message, &f.Rule, &f.Hint, &f.Why, &f.Divergence, &f.ContrastNote} {
		*text = g.reworded(*text)
	}
	// A method's name keeps its letter case, but a phrase that stands for an operator does not.
	if strings.HasPrefix(f.Message, "a ") || strings.HasPrefix(f.Message, "the ") {
		f.Message = strings.ToUpper(f.Message[:1]) + f.Message[1:]
	}
}

func untestedOfCache(c *lesson.Cache) string {
	var parts []string
	if c.Capacity == lesson.Lacking {
		parts = append(parts, "eviction")
	}
	if !c.Expires() {
		parts = append(parts, "expiry")
	}
	if !slices.Contains(c.Calls, op.Delete) {
		parts = append(parts, "deleting")
	}
	return script.List(append(parts, "calls from several threads"), "and")
}
