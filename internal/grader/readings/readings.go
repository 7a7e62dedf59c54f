// Package readings sums up how a program reads the points that a lesson leaves open, and holds it to
// one reading of each and to those that a course requires.
package readings

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Seen is what a program's legal runs show of its readings.
type Seen struct {
	Lesson *lesson.Lesson
	Runner *run.Runner
	// legal holds the runs that some reading gives, and tied those of them whose only open point is ties.
	legal, tied []*run.Run
	// common holds the readings that give every legal run before the first that disagrees, if one does.
	common      judge.Set
	disagreeing *run.Run
}

// Of sums up some runs.
func Of(runner *run.Runner, runs []*run.Run) Seen {
	l := runner.Lesson
	s := Seen{Lesson: l, Runner: runner, common: judge.Every(l)}
	for _, r := range runs {
		if !r.Legal() {
			continue
		}
		s.legal = append(s.legal, r)
		if l.LeavesOpen(lesson.Ties) && slices.Equal(judge.Meets(l, r.Script, catalog.Model{}), []lesson.Point{lesson.Ties}) {
			s.tied = append(s.tied, r)
		}
		narrowed := r.Verdict.Readings
		narrowed.Intersect(&s.common)
		switch {
		case s.disagreeing != nil:
		case narrowed.Empty():
			s.disagreeing = r
		default:
			s.common = narrowed
		}
	}
	return s
}

// Model returns a correct program that reads the lesson as this one seems to.
func (s Seen) Model() catalog.Model { return catalog.Model{Readings: s.common.First()} }

const ruleOneReading = "Where the lesson allows several readings, a program keeps to one of them."

// Check is the check that the program keeps to one reading.
func (s Seen) Check() *check.Result {
	return &check.Result{Name: CheckOneReading, Rule: ruleOneReading, Decided: len(s.legal) > 0, Broken: s.disagreeing != nil}
}

// outside shrinks a legal run to the reply that no reading in a set gives.
func (s Seen) outside(allowed judge.Set, from *run.Run) *explain.Finding {
	shortest := shrink.Run(s.Runner, from, func(r *run.Run) int {
		if mismatch := r.Judge(allowed).Mismatch; mismatch != nil && r.Verdict.Mismatch == nil {
			return mismatch.Index + 1
		}
		return 0
	})
	return explain.At(shortest, shortest.Judge(allowed).Mismatch)
}

// Disagreement is the finding on a program that does not keep to one reading.
func (s Seen) Disagreement() *explain.Finding {
	finding := s.outside(s.common, s.disagreeing)
	finding.Message = "The program reads an open point one way in this script, and another way in others."
	finding.Rule = ruleOneReading
	finding.Hint = "This reply is legal by itself. The expected one follows from what your program did elsewhere."
	here := finding.Run.Verdict.Readings
	for _, p := range s.Lesson.StatedPoints() {
		if p != lesson.Ties && !slices.ContainsFunc(here.Options(p), func(o uint8) bool { return slices.Contains(s.common.Options(p), o) }) {
			finding.Hint += " " + p.Question()
		}
	}
	return finding
}

// Report says which reading was seen at each point that the runs tell something of.
func (s Seen) Report() map[string]string {
	seen := map[string]string{}
	if len(s.legal) == 0 || s.disagreeing != nil {
		return seen
	}
	for _, p := range s.Lesson.StatedPoints() {
		options := s.common.Options(p)
		switch p {
		case lesson.Ties:
			options = s.tieBreaks()
			if len(options) == 0 && len(s.tied) > 0 {
				seen[p.ID()] = "other"
			}
		case lesson.ListOrder, lesson.KeysOrder:
			// Sorted output fits "any order" too.
			if len(options) > 1 && slices.ContainsFunc(s.legal, func(r *run.Run) bool { return meets(r, p) }) {
				options = options[:1]
			}
		}
		var ids []string
		for _, option := range options {
			ids = append(ids, p.Options()[option].ID)
		}
		if len(ids) > 0 && len(ids) < len(p.Options()) {
			seen[p.ID()] = strings.Join(ids, " or ")
		}
	}
	return seen
}

func meets(r *run.Run, p lesson.Point) bool {
	return slices.Contains(judge.Meets(r.Lesson, r.Script, catalog.Model{}), p)
}

func tieModel(option uint8) (model catalog.Model) {
	model.Readings[lesson.Ties] = option
	return model
}

// tieBreaks returns the ways to break ties that give every tied run.
func (s Seen) tieBreaks() []uint8 {
	var fitting []uint8
	for option := range lesson.Ties.Options() {
		if !slices.ContainsFunc(s.tied, func(r *run.Run) bool { return r.Against(tieModel(uint8(option))) != nil }) {
			fitting = append(fitting, uint8(option))
		}
	}
	return fitting
}

// Notes warns of the legal readings that a test which compares bytes would fail.
func (s Seen) Notes() (notes []string) {
	seen := s.Report()
	if seen[lesson.ListOrder.ID()] == "other" {
		notes = append(notes, s.Lesson.Dialect.Word(op.List)+" does not sort its keys. Mayfly accepts any order, but a test that compares bytes expects them sorted.")
	}
	if ties := seen[lesson.Ties.ID()]; ties == "" || ties == "first-created" || ties == "least-recent" {
		return notes
	}
	r := s.Runner.Score(s.Lesson.Dialect.Script(s.Lesson.Course.TiedTest))
	if r != nil && r.Legal() && r.Against(catalog.Model{}) != nil {
		notes = append(notes, "Your choice among keys with the same access time is legal, but the course's visible test expects "+
			"the one that was created first, and your program would fail that test.")
	}
	return notes
}
