package locate

import (
	"math"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// What each clue does to the odds that a line of the source is the fault. None is 0, since
// a line that ran rightly once may still be wrong, and a program may have two faults.
const (
	// everyCommand is for a line that even an unknown command runs.
	everyCommand = 0.3
	// rightElsewhere is for a line that the command also runs wherever it meets something else, and goes right.
	rightElsewhere = 0.35
	// failsWithoutStep is for a line that a stand-in for the step does not run, though the script still fails.
	failsWithoutStep = 0.07
	// passesWithStep is for a line that a stand-in runs too, in a script that then passes.
	passesWithStep = 0.35
	// failsWithout is for a line that some failing variant does not run at all.
	failsWithout = 0.4

	// The rest go by a line's text.
	routine     = 0.25
	onlyReplies = 0.5
	changesData = 2
	onTopic     = 3
	// spellsReply is for a finding on the form of a reply, whose cause is often in the lines that every command runs.
	spellsReply = 10
)

// suspect is a line that the failing script ran.
type suspect struct {
	trace.Place
	score float64
	// runBy is the line of the script that gave it the most of its score.
	runBy int
}

// suspects scores each line by all the steps that ran it.
func (e *evidence) suspects() []suspect {
	var suspects []suspect
	index, most := map[trace.Place]int{}, map[trace.Place]float64{}
	for i, s := range e.failing {
		blame := e.blame(i)
		for _, line := range s.lines {
			at := position(line.Place)
			if _, listed := index[at]; !listed {
				index[at] = len(suspects)
				suspects = append(suspects, suspect{Place: line.Place})
			}
			share := blame * e.weight(i, at)
			suspects[index[at]].score += share
			if share > most[at] {
				most[at], suspects[index[at]].runBy = share, i+1
			}
		}
	}
	return suspects
}

// weight says how likely a line is to be the fault, if one of the failing steps ran the fault.
func (e *evidence) weight(i int, line trace.Place) float64 {
	text := e.source.line(line.File, line.Line)
	if e.finding.Kind == report.KindFormat {
		printed := strings.TrimSpace(e.finding.Wrong.Got)
		return factor(printsReply(text), spellsReply) * factor(printed != "" && strings.Contains(text, printed), 2*spellsReply)
	}
	return e.weightByText(i, text) * e.weightByCommands(i, line) * e.weightByVariants(i, line)
}

func (e *evidence) weightByText(i int, text string) float64 {
	replyAtFault := i == len(e.failing)-1 && e.store.Text == ""
	return factor(isRoutine(text), routine) *
		factor(!replyAtFault && (printsReply(text) || returns(text)), onlyReplies) *
		factor(changesOrCompares(text), changesData) *
		factor(e.isOnTopic(text), onTopic)
}

// isOnTopic reports whether a line has the words of what the script is about.
func (e *evidence) isOnTopic(text string) bool {
	switch {
	case e.hasDeadlines() && isAboutTime(text):
		return true
	case !e.evicts():
		return false
	case e.holdsWrongCount():
		return isAboutLimit(text)
	}
	return isAboutOrder(text)
}

// holdsWrongCount tells a store that evicts too many keys or too few from one that evicts the wrong key.
func (e *evidence) holdsWrongCount() bool {
	return slices.ContainsFunc(e.store.Held, func(held report.Held) bool {
		return held.Line == e.store.Index+1 && len(held.Keys) != e.failing[e.store.Index].Keys
	})
}

// weightByCommands favours the lines that are peculiar to a step's command, and to what it meets.
func (e *evidence) weightByCommands(i int, line trace.Place) float64 {
	failing := e.failing[i]
	others := map[string]bool{}
	for _, s := range slices.Concat(e.tour, e.failing) {
		if s.Command != failing.Command && s.hits[line] > 0 {
			others[s.Command] = true
		}
	}
	var elsewhere tally
	for _, twin := range e.passing {
		if twin.Command == failing.Command && twin.Situation != failing.Situation {
			elsewhere.add(twin.hits[line] > 0)
		}
	}
	// A helper that many commands use would make many of them wrong.
	return factor(e.unknown[line] > 0, everyCommand) * elsewhere.factor(rightElsewhere) / float64(1+len(others))
}

// weightByVariants favours the lines that a script must run at a step in order to fail.
func (e *evidence) weightByVariants(i int, line trace.Place) float64 {
	byOtherSteps := -e.failing[i].hits[line]
	for _, s := range e.failing {
		byOtherSteps += s.hits[line]
	}
	var needless, harmless tally
	dispensable := false
	for _, v := range e.variants {
		dispensable = dispensable || !v.passes && v.hits[line] == 0
		standInRan := v.hits[line] > byOtherSteps
		switch {
		case v.Index != i:
		case v.passes:
			harmless.add(standInRan)
		default:
			needless.add(!standInRan)
		}
	}
	return needless.factor(failsWithoutStep) * harmless.factor(passesWithStep) * factor(dispensable, failsWithout)
}

// tally counts the runs in which a clue held.
type tally struct{ held, runs int }

func (t *tally) add(held bool) {
	t.runs++
	if held {
		t.held++
	}
}

// factor goes from 1, if the clue never held, to the value if it always did.
func (t *tally) factor(value float64) float64 {
	return math.Pow(value, float64(t.held)/float64(max(t.runs, 1)))
}
