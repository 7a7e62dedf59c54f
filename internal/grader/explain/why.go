package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/replay"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// maxStory is how many of the latest things that happened are told.
const maxStory = 4

// why tells, from a correct store's events, how the last line comes to get the expected reply.
// before is that store just before the last line.
func why(l *lesson.Lesson, steps []replay.Step, before *replay.Store, expected, got string) string {
	last := steps[len(steps)-1]
	if l.Dialect.Spell(last.Reply) != expected {
		return "Some choices on the way are the program's own, such as which of several equally old keys goes. " +
			"But no choice that gives the replies before this line gives this one too."
	}
	story := story(steps, subjects(l, steps, expected, got))
	story = story[max(0, len(story)-maxStory):]
	answer := cmp.Or(strings.Join(l.Dialect.Values(expected, 60), ", "), "nothing")
	if last.Reply.Kind == engine.Error {
		answer, _, _ = strings.Cut(answer, " ")
	}
	found := state(steps, before)
	if found == "" {
		return fmt.Sprintf("Whatever the store holds, %s answers %s.", last.Command, answer)
	}
	verdict := fmt.Sprintf("At line %d, %s, so %s answers %s.", len(steps), found, last.Command, answer)
	return strings.Join(append(story, verdict), " ")
}

// subjects returns the keys that the wrong reply is about, or nil if it may be about any.
func subjects(l *lesson.Lesson, steps []replay.Step, expected, got string) (keys []string) {
	last := steps[len(steps)-1]
	if key, keyed := scored.Key(last.Args); keyed {
		return []string{key}
	}
	// In a shrunk script every line matters. In a long one, a listing shows which keys went wrong.
	if len(steps) <= shrink.Short || last.Reply.Kind != engine.Array {
		return nil
	}
	want, have := l.Dialect.Values(expected, len(expected)), l.Dialect.Values(got, len(got))
	for _, item := range slices.Concat(want, have) {
		if slices.Contains(want, item) != slices.Contains(have, item) {
			key, _, _ := strings.Cut(strings.Trim(item, `"`), "=")
			keys = append(keys, key)
		}
	}
	return keys
}

// story has a sentence for each thing before the last line that bears on its reply.
func story(steps []replay.Step, subjects []string) (sentences []string) {
	limited := slices.ContainsFunc(steps, func(step replay.Step) bool { return step.Limit > 0 })
	lastUse := map[string]int{}
	for i, step := range steps[:len(steps)-1] {
		var clauses []string
		for at, event := range step.Events {
			// Under a limit, what happens to one key bears on the others.
			if subjects == nil || slices.Contains(subjects, event.Key) || limited && len(steps) <= shrink.Short {
				if clause := describe(step, at, lastUse[event.Key]); clause != "" {
					clauses = append(clauses, clause)
				}
			}
			if event.Kind == engine.Created || event.Kind == engine.Read || event.Kind == engine.Written {
				lastUse[event.Key] = i + 1
			}
		}
		if step.Option == "0" {
			clauses = append(clauses, "lifted the limit")
		}
		if len(clauses) > 0 {
			sentences = append(sentences, fmt.Sprintf("Line %d %s.", i+1, script.List(clauses[:min(len(clauses), maxStory)], "and")))
		}
	}
	return sentences
}

// describe completes "Line 3 …" for one of a step's events, or returns "" if it is not worth telling.
func describe(step replay.Step, at int, lastUse int) string {
	event := step.Events[at]
	name := script.Excerpt(event.Key)
	changesDeadline := slices.ContainsFunc(step.Events, func(e engine.Event) bool { return e.Kind == engine.DeadlineSet || e.Kind == engine.DeadlineCleared })
	switch event.Kind {
	case engine.Created:
		if !changesDeadline && step.Limit == 0 || step.Key == replay.Dead {
			return "created " + name
		}
	case engine.Written:
		switch {
		case step.Writes() && step.Limit > 0:
			return "overwrote " + name + ", which is a use of it and adds no key"
		case step.Writes() && step.Option == "":
			return "overwrote " + name
		case !changesDeadline:
			return "changed " + name + sideEffects(step, event)
		}
	case engine.Read:
		if effects := sideEffects(step, event); effects != "" {
			return "read " + name + effects
		}
	case engine.Untouched:
		if step.Reply.Kind == engine.Error {
			return "failed, which is no use of " + name
		}
		return "left " + name + " as it was"
	case engine.DeadlineSet:
		return "set the deadline of " + name + " to " + play.Seconds(event.Deadline)
	case engine.DeadlineCleared:
		if step.Writes() {
			return "gave it no ttl, which cleared its deadline"
		}
		return "cleared the deadline of " + name
	case engine.Removed:
		return describeRemoval(step, event, lastUse)
	}
	return ""
}

func sideEffects(step replay.Step, event engine.Event) string {
	switch {
	case step.Limit > 0:
		return ", which is a use of it"
	case event.Expires:
		return ", which leaves its deadline alone"
	}
	return ""
}

func describeRemoval(step replay.Step, event engine.Event, lastUse int) string {
	name := script.Excerpt(event.Key)
	switch {
	case event.Cause == engine.Evicted && step.Tied:
		return fmt.Sprintf("needed room under the limit of %d, so one of the keys used longest ago went, say %s", step.Limit, name)
	case event.Cause == engine.Evicted:
		return fmt.Sprintf("needed room under the limit of %d, so %s went: its last use, on line %d, was the oldest", step.Limit, name, lastUse)
	case event.Expires && event.Deadline <= event.At:
		return "removed " + name + " (dead since " + play.Seconds(event.Deadline) + ")"
	}
	return "removed " + name
}

// state says what the last line finds in the store.
func state(steps []replay.Step, before *replay.Store) string {
	last := steps[len(steps)-1]
	if last.MovesClock() || last.Command == "MAXKEYS" || last.Writes() && last.Option == "" {
		return ""
	}
	var facts []string
	if last.Now > 0 && slices.ContainsFunc(steps, func(step replay.Step) bool {
		return step.Key == replay.Timed || step.WithTTL || step.Command == "EXPIRE"
	}) {
		facts = append(facts, "the clock reads "+play.Seconds(last.Now))
	}
	evicted := slices.ContainsFunc(steps, func(step replay.Step) bool {
		return slices.ContainsFunc(step.Events, func(event engine.Event) bool { return event.Cause == engine.Evicted })
	})
	if last.Limit > 0 && !evicted {
		facts = append(facts, fmt.Sprintf("the store has had room for every new key (its limit is %d)", last.Limit))
	}
	if name, keyed := scored.Key(last.Args); keyed {
		facts = append(facts, describeKey(before, name, last.Situation))
	} else {
		facts = append(facts, describeKeys(before.Keys(), last.Command)...)
	}
	return script.List(facts, "and")
}

func describeKey(store *replay.Store, name string, met replay.Situation) string {
	key, _ := store.Key(name)
	name = "key " + script.Excerpt(name)
	holds := name + " holds a " + key.Type
	if key.Type == "string" {
		holds = name + " holds " + script.Excerpt(key.Value)
	}
	switch {
	case met.Key == replay.Missing:
		return "there is no " + name
	case met.Key == replay.Dead:
		return name + " is dead"
	case met.WrongType:
		return name + " holds a " + key.Type
	case met.Key == replay.Timed:
		return holds + " with " + play.Seconds(key.Deadline-store.Now()) + " left"
	case met.Limited && met.Command == "GET":
		return holds
	}
	return holds + " with no deadline"
}

func describeKeys(keys []engine.Key, command string) []string {
	const maxNamed = 6
	var live, dead []string
	for _, key := range keys {
		if key.Dead {
			dead = append(dead, script.Excerpt(key.Name))
		} else {
			live = append(live, script.Excerpt(key.Name))
		}
	}
	are := func(names []string, what string) string {
		slices.Sort(names)
		switch {
		case len(names) == 0:
			return "no key is " + what
		case len(names) == 1:
			return "only " + names[0] + " is " + what
		case len(names) > maxNamed:
			return strconv.Itoa(len(names)) + " keys are " + what
		}
		return script.List(names, "and") + " are " + what
	}
	if command == "EXPIRE-COUNT" {
		return []string{are(dead, "dead but not yet removed")}
	}
	return []string{are(live, "live")}
}
