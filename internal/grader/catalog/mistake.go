package catalog

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Mistake is one known way to get a lesson wrong.
type Mistake struct {
	// ID is part of the report's format: it never changes.
	ID string
	// Message says what the program does, Rule what the lesson says, and Hint where to look.
	Message, Rule, Hint string
	// FirstStep is set if the mistake is that the lesson's subject is not written yet, as in a starter. It says what to write.
	FirstStep string
	// Checks names the cases that aim at the mistake.
	Checks []string
	// OfSimulatedClock is set if only a program that moves a clock of its own can make it.
	OfSimulatedClock bool

	// shownBy holds scripts that tell the mistake from every legal reading, with "; " between lines.
	// The mistake can be made in every lesson that has the commands of one of them.
	shownBy []string
	// except, if set, picks out the lessons in which the same behaviour is right.
	except func(*lesson.Lesson) bool
	// where lists the commands in which a program may make the mistake, each apart from the others.
	where []string
	// styles counts the ways to make it beyond the first.
	styles int
	patch  func(m *Machine, v Variant)
	// ofCache is set if its words and scripts are those of the cache lesson.
	ofCache bool
}

// Variant is a mistake as one program makes it.
type Variant struct {
	Mistake *Mistake
	// except has a bit for each of the mistake's commands in which the program is right.
	except uint
	style  int
}

// Of mistakes that give the same replies, the earlier here is told first. The clock is seldom the one at fault.
var groups = [][]Mistake{
	deadlineMistakes, ttlReplyMistakes, optionMistakes, sweepMistakes,
	limitMistakes, accessMistakes, orderMistakes, leftoverMistakes, clockMistakes, spellingMistakes,
}

// Mistakes returns the mistakes that can be made in a lesson, or in any if it is nil.
func Mistakes(l *lesson.Lesson) (all []*Mistake) {
	for _, group := range append(slices.Clip(groups), cacheMistakes()) {
		for i := range group {
			isListed := func(k *Mistake) bool { return k.ID == group[i].ID }
			if (l == nil || group[i].In(l)) && !slices.ContainsFunc(all, isListed) {
				all = append(all, &group[i])
			}
		}
	}
	return all
}

// In reports whether the mistake can be made in a lesson.
func (k *Mistake) In(l *lesson.Lesson) bool { return len(k.Scripts(l)) > 0 }

// Scripts returns short scripts that expose the mistake in a lesson, the plainest first.
func (k *Mistake) Scripts(l *lesson.Lesson) (scripts []op.Script) {
	if k.except != nil && k.except(l) || k.OfSimulatedClock && l.Pauses || k.ofCache != (l.Cache != nil) {
		return nil
	}
	commands := l.Commands()
	for _, text := range k.shownBy {
		if slices.ContainsFunc(dialect.Words(text), func(args []string) bool { return !slices.Contains(commands, args[0]) }) {
			continue
		}
		if script := l.Suit(l.Dialect.Script(text)); l.Cache == nil || l.Allows(script, l.Cache.Has()) {
			scripts = append(scripts, script)
		}
	}
	return scripts
}

// FindMistake returns the mistake with that id, or nil.
func FindMistake(id string) *Mistake { return FindMistakeIn(nil, id) }

// FindMistakeIn returns a lesson's mistake with that id, or nil. The cache lesson has its own words for some.
func FindMistakeIn(l *lesson.Lesson, id string) *Mistake {
	for _, mistake := range Mistakes(l) {
		if mistake.ID == id {
			return mistake
		}
	}
	return nil
}

// Typical returns the mistake in its commonest style, made in every command that can make it.
func (k *Mistake) Typical() Variant { return Variant{Mistake: k} }

// Model returns a program that makes the typical mistake and no other.
func (k *Mistake) Model() Model { return Model{Mistakes: []Variant{k.Typical()}} }

// Styles returns each style of the mistake, made in all of its commands.
func (k *Mistake) Styles() []Variant {
	var variants []Variant
	for style := range k.styles + 1 {
		variants = append(variants, Variant{Mistake: k, style: style})
	}
	return variants
}

// Variants returns each style of the mistake, made in all of its commands and in each alone.
func (k *Mistake) Variants() []Variant {
	variants := k.Styles()
	for style := 0; style <= k.styles && len(k.where) > 1; style++ {
		for i := range k.where {
			variants = append(variants, Variant{k, k.everywhere() &^ (1 << i), style})
		}
	}
	return variants
}

func (k *Mistake) everywhere() uint { return 1<<len(k.where) - 1 }

// Neighbours returns the variants that differ from this one in one command, or in style.
func (v Variant) Neighbours() []Variant {
	var near []Variant
	for i := range v.Mistake.where {
		if except := v.except ^ 1<<i; except != v.Mistake.everywhere() {
			near = append(near, Variant{v.Mistake, except, v.style})
		}
	}
	for style := range v.Mistake.styles + 1 {
		if style != v.style {
			near = append(near, Variant{v.Mistake, v.except, style})
		}
	}
	return near
}

// Touches reports whether the variant is made in any of a lesson's commands.
func (v Variant) Touches(l *lesson.Lesson) bool {
	return len(v.Mistake.where) < 2 || slices.ContainsFunc(l.Commands(), func(command string) bool {
		return v.in(strings.TrimPrefix(command, "SET-"))
	})
}

// in reports whether the program makes the mistake in a command.
func (v Variant) in(command string) bool {
	i := slices.Index(v.Mistake.where, command)
	return i >= 0 && v.except&(1<<i) == 0
}
