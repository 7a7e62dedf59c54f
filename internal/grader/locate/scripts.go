package locate

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/nearby"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// unknownCommand runs only what reads, dispatches and prints.
var unknownCommand = dialect.MadeUp("command") + " a 1\n"

// forms returns a well-formed use of each command that the program gets right, or that a script uses.
func (l *locator) forms(script op.Script) (forms op.Script) {
	var known op.Script
	for _, command := range l.Lesson.Required {
		known = append(known, l.Lesson.ProbeOf(command).Real...)
	}
	for _, probe := range l.Lesson.OptionalProbes() {
		known = append(known, probe.Real...)
	}
	used := l.Lesson.Uses(script)
	for _, command := range l.Lesson.Commands() {
		i := slices.IndexFunc(known, func(o op.Op) bool { return l.Lesson.NameOf(o) == command })
		if i >= 0 && (slices.Contains(l.Works, command) || used[command]) {
			forms = append(forms, known[i])
		}
	}
	return forms
}

// tour returns a script with each command that the program gets right. Each meets a live key,
// so that it reaches the helpers that it shares with other commands.
func (l *locator) tour() (script op.Script) {
	store := replay.Start(l.Lesson, l.Model)
	add := func(o op.Op) {
		store.Play(o)
		script = append(script, o)
	}
	name := l.Lesson.PlainNames()[0]
	for _, form := range l.Lesson.Suit(l.forms(nil)).Renamed(func(string) string { return name }) {
		if met := store.Meets(form); met.Key != replay.NoKey && !met.Live() && !met.Writes() {
			add(op.Write(name, "1"))
		}
		if store.Meets(form).WrongType {
			form.Key = l.Lesson.NameOf(form) // a key of the command's own
		}
		add(form)
	}
	return script
}

// neighbours returns the fair scripts that are one line or one ttl away from a failing one, the most telling first.
// Every line of a shrunk script is needed for its fault, so most of them pass.
func (l *locator) neighbours(script op.Script, contrast *explain.Contrast) (near []op.Script) {
	if contrast != nil {
		near = append(near, contrast.Run.Script)
	}
	for i := range slices.Backward(script[:len(script)-1]) {
		near = append(near, nearby.WithoutLine(script, i).Script)
	}
	for _, change := range nearby.WithoutTTLs(script) {
		near = append(near, change.Script)
	}
	return slices.DeleteFunc(near, func(other op.Script) bool { return !l.fair(other) })
}

func (l *locator) fair(script op.Script) bool { return l.Lesson.Allows(script, l.Lesson.Commands()) }

// variant is a failing script in which another command stands in for one line.
// If it fails too, the fault is likely in what the two commands share.
type variant struct {
	nearby.Change
	passes bool
	hits   hits
}

// tryVariants runs the variants that the budget allows, for the lines of a script in the order given.
func (l *locator) tryVariants(script op.Script, order []int) (variants []variant) {
	// No other command can stand in for one on the clock or the limit.
	setsStage := func(o op.Op) bool { return o.Kind == op.Limit || o.Kind.MovesClock() }
	var texts []string
	forms := l.forms(script)
	for _, i := range order {
		for _, form := range forms {
			if l.Lesson.NameOf(form) == l.Lesson.NameOf(script[i]) || setsStage(form) || setsStage(script[i]) || len(variants) == maxVariants {
				continue
			}
			changed := nearby.Instead(l.Lesson.Dialect, script, i, form)
			if text := l.text(changed.Script); l.fair(changed.Script) && l.budget.spend([]string{text}, maxRunsToCompare) {
				variants, texts = append(variants, variant{Change: changed}), append(texts, text)
			}
		}
	}
	runs, _ := l.Tracer.Cover(l.ctx, texts, l.Limit) // the ranking stands on as many as were run
	for i, covered := range runs {
		variants[i].passes, variants[i].hits = l.passes(variants[i].Script, covered.Seen), hitsOf(covered.Lines)
	}
	return variants[:len(runs)]
}
