package mend

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Suspicion holds how likely each line that a finding's script ran is to be its fault. Its places name no function.
type Suspicion map[trace.Place]float64

const (
	// mostSuspects bounds the work in a large program.
	mostSuspects = 60
	// mostLines is that of a file that is edited at all.
	mostLines = 3000
)

// candidate is an edit, with a number that is in proportion to the chance that it mends the fault.
type candidate struct {
	Edit
	chance float64
}

// candidates returns the edits around the suspect lines, the likeliest first.
func candidates(sources map[string]string, suspicion Suspicion) []candidate {
	places := slices.SortedFunc(maps.Keys(suspicion), func(a, b trace.Place) int {
		return cmp.Or(cmp.Compare(suspicion[b], suspicion[a]), cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	places = places[:min(len(places), mostSuspects)]
	var all []candidate
	for _, file := range slices.Sorted(maps.Keys(sources)) {
		if syntaxOf(file) == nil || strings.Count(sources[file], "\n") > mostLines || !slices.ContainsFunc(places, func(p trace.Place) bool { return p.File == file }) {
			continue
		}
		e := &editor{names: namesIn(outline(file, sources[file])), odds: map[int]float64{}, found: map[string]int{}}
		for i, l := range e.lines {
			for _, place := range places {
				if place.File == file && l.first <= place.Line && place.Line <= l.last {
					// The ranking is surer of itself than it has a right to be.
					e.suspect(i, math.Sqrt(suspicion[place]))
				}
			}
		}
		all = append(all, e.all()...)
	}
	slices.SortStableFunc(all, func(a, b candidate) int { return cmp.Compare(b.chance, a.chance) })
	return all
}

// editor gathers the edits of one file.
type editor struct {
	*names
	// odds holds the chance of each suspect line of the outline.
	odds       map[int]float64
	candidates []candidate
	// found holds the index of each candidate, by what it does.
	found map[string]int
}

// suspect includes the lines of a literal, which a trace counts as its first.
func (e *editor) suspect(i int, odds float64) {
	e.odds[i] = max(e.odds[i], odds)
	for j := i + 1; j < e.lines[i].end && e.lines[i+1].tokens[len(e.lines[i+1].tokens)-1].is(","); j++ {
		e.odds[j] = max(e.odds[j], odds)
	}
}

// offer shares a chance among some edits.
func (e *editor) offer(chance float64, edits []Edit) {
	edits = slices.DeleteFunc(edits, func(edit Edit) bool { return slices.Equal(edit.Lines, e.physical[edit.From-1:edit.To-1]) })
	for _, edit := range edits {
		key, share := string([]rune{rune(edit.From), rune(edit.To)})+strings.Join(edit.Lines, "\n"), chance/float64(len(edits)+1)
		if i, known := e.found[key]; known {
			e.candidates[i].chance += share
		} else {
			e.found[key], e.candidates = len(e.candidates), append(e.candidates, candidate{edit, share})
		}
	}
}

func each[In any](inputs []In, edit func(In) Edit) (edits []Edit) {
	for _, input := range inputs {
		edits = append(edits, edit(input))
	}
	return edits
}

// all weighs each kind of edit by roughly how often it is what a program needs.
func (e *editor) all() []candidate {
	conditions, copyable := e.conditions(), e.copyable()
	for _, i := range slices.Sorted(maps.Keys(e.odds)) {
		l, odds, at := e.lines[i], e.odds[i], e.scopeAt(i)
		if e.startsFunction(l) && l.end > i {
			continue
		}
		guards := e.comparisons(at)
		for _, condition := range conditions {
			guards = append(guards, e.adapted(condition, at)...)
		}
		change := func(text string) Edit { return e.change(l, text) }
		e.offer(6*odds, each(e.otherOperators(l), change))
		e.offer(2*odds, each(e.otherConditions(l), change))
		if from, to, tests := e.condition(l); tests {
			fixed := each([]string{l.with(from, to, e.no), l.with(from, to, e.yes)}, change)
			fixed[0].drops, fixed[1].drops = true, true
			e.offer(odds/2, fixed)
		}
		e.offer(odds, each(e.fewerOperands(l), change))
		e.offer(2*odds, each(otherNumbers(l), change))
		e.offer(odds, each(e.moreOperands(l, at), change))
		e.offer(odds, each([]string{e.mirrored(l.text)}, change))
		e.offer(2*odds, each(e.otherTerms(l, at, slices.Concat(at.locals, at.shared)), change))
		e.offer(odds, each(e.otherTerms(l, at, e.fieldsOfLocals(at)), change))
		e.offer(odds, each(e.otherMembers(l), change))
		e.offer(3*odds, each(e.guarded(l, guards), change))
		if e.isStatement(i) {
			e.offerStatements(i, at, guards, copyable)
		}
	}
	return e.candidates
}

func (e *editor) offerStatements(i int, at scope, guards, copyable []string) {
	l, odds := e.lines[i], e.odds[i]
	deletion := e.deletion(i)
	deletion.drops = true
	e.offer(odds, []Edit{deletion})
	if l.end-i < mostCopied {
		e.offer(odds, each(guards, func(guard string) Edit { return e.replacement(i, e.under(guard, e.code(i))) }))
	}
	var plain, adapted []string
	for _, code := range copyable {
		for _, form := range e.adapted(code, at) {
			if form == code {
				plain = append(plain, form)
			} else {
				adapted = append(adapted, form)
			}
		}
	}
	for _, gap := range e.gapsAround(i) {
		insert := func(code string) Edit { return e.insertion(gap, code) }
		e.offer(2*odds, each(plain, insert))
		e.offer(odds, each(adapted, insert))
		e.offer(odds, each(e.helperCalls(at), insert))
		e.offer(odds/2, each(e.counterparts(i, at), insert))
		e.offer(odds, each(e.keyed(at), insert))
	}
	if l.end == i {
		replace := func(code string) Edit { return e.replacement(i, code) }
		e.offer(odds/2, each(slices.Concat(plain, e.helperCalls(at)), replace))
	}
	for _, leave := range []string{"continue", "return"} {
		e.offer(odds/2, each(guards, func(guard string) Edit { return e.insertion(gap{l.first, i}, e.under(guard, e.ended(leave))) }))
	}
	// A statement may have to go where the script ran, or away from there.
	var moves []Edit
	for j := max(0, i-farthest); j < min(len(e.lines), i+farthest); j++ {
		if !e.isStatement(j) || e.lines[j].function != l.function {
			continue
		}
		for _, pair := range [][2]int{{i, j}, {j, i}} {
			for _, gap := range e.gapsAround(pair[1]) {
				if edit, moved := e.move(pair[0], gap); moved && e.lines[pair[0]].end-pair[0] < farthest {
					moves = append(moves, edit)
				}
			}
		}
	}
	near := slices.DeleteFunc(slices.Clone(moves), func(edit Edit) bool { return edit.To-edit.From > mostCopied })
	e.offer(odds, near)
	e.offer(odds, moves)
}
