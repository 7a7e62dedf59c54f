package audit

import (
	"context"
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// maxLines keeps a written case short enough for a learner to follow.
const maxLines = 48

// closeHoles joins the mistakes' own scripts into cases. It does what it can with the lesson's
// required commands before it turns to optional ones, and keeps the two kinds of case apart.
func closeHoles(ctx context.Context, l *lesson.Lesson, passing []suspect) (all []*testCase, left []suspect) {
	left = slices.Clone(passing)
	for _, optional := range []bool{false, true} {
		var cases []*testCase
		pieces := map[*catalog.Mistake][]*testCase{}
		for _, s := range slices.Clone(left) {
			if ctx.Err() != nil || !slices.Contains(left, s) {
				continue
			}
			mistake := s.variant.Mistake
			if _, found := pieces[mistake]; !found {
				pieces[mistake] = fairPieces(l, mistake, optional)
			}
			at := slices.IndexFunc(pieces[mistake], s.fails)
			if at < 0 {
				continue
			}
			var grown *testCase
			cases, grown = add(cases, pieces[mistake][at], s)
			left = slices.DeleteFunc(left, func(other suspect) bool { return other.fails(grown) })
		}
		all = append(all, cases...)
	}
	return all, left
}

// add appends the piece to the first case in which it stays fair and still fails the suspect,
// or else makes it a case of its own. What a case caught before, it still catches.
func add(cases []*testCase, piece *testCase, s suspect) (all []*testCase, grown *testCase) {
	for i, c := range cases {
		for _, joined := range joins(c.lesson, c.commands, piece.commands) {
			if len(joined) > maxLines {
				continue
			}
			grown = fairCase(c.lesson, joined)
			if grown != nil && s.fails(grown) {
				cases[i] = grown
				return cases, grown
			}
		}
	}
	return append(cases, piece), piece
}

// joins returns ways to run a second script after a first: later on the clock, with the same keys or new ones.
func joins(l *lesson.Lesson, first, second op.Script) []op.Script {
	var pause op.Script
	if l.Evicts() {
		pause = op.Script{op.Pause(op.Second)} // so that no two keys share a stamp
	}
	later := second.Changed(func(o *op.Op) {
		if o.Kind == op.Now {
			o.Time += first.Duration()
		}
	})
	renamed := later.Renamed(func(name string) string { return name + strconv.Itoa(len(first)) })
	return []op.Script{slices.Concat(first, pause, later), slices.Concat(first, pause, renamed)}
}

// fairPieces returns the fair forms of a mistake's scripts. Those are written for a grader
// that knows the legal readings, so some need a change to give every reading the same bytes.
func fairPieces(l *lesson.Lesson, mistake *catalog.Mistake, optional bool) []*testCase {
	var pieces []*testCase
	for _, script := range mistake.Scripts(l) {
		for _, form := range forms(l, script) {
			needsOptional := len(l.Lacks(form, nil)) > 0
			if needsOptional != optional {
				continue
			}
			if piece := fairCase(l, form); piece != nil {
				pieces = append(pieces, piece)
			}
		}
	}
	return pieces
}

func forms(l *lesson.Lesson, original op.Script) []op.Script {
	all := []op.Script{original}
	if l.LeavesOpen(lesson.EmptyList) {
		// LIST has one spelling only when exactly one key is live.
		all = append(all, slices.Concat(op.Script{op.Write("keep", "1")}, original))
	}
	if l.Evicts() {
		var spaced op.Script // free of ties
		for _, o := range original {
			if o.Key != "" && len(spaced) > 0 && !spaced[len(spaced)-1].Kind.MovesClock() {
				spaced = append(spaced, op.Pause(op.Second))
			}
			spaced = append(spaced, o)
		}
		all = append(all, spaced)
	}
	for i := range original {
		all = append(all, original.With(i))
	}
	return all
}

// fairCase returns the script as a case if the lesson states all of it, and every correct program
// prints the same bytes for it. Otherwise it returns nil.
func fairCase(l *lesson.Lesson, commands op.Script) *testCase {
	if stated, _ := l.FairPrefixLen(commands); stated < len(commands) || !judge.OneOutput(l, commands) {
		return nil
	}
	return referenceCase(l, commands)
}
