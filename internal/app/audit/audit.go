// Package audit grades tests rather than programs. It acts out every catalogued mistake and
// every legal reading on the cases, and compares bytes as a course's plain runner does.
package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/cache"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// MaxCommands is the length of the longest case, since each is run hundreds of times.
const MaxCommands = 10_000

// Report is the audit of one lesson's cases. Its slices are never nil.
type Report struct {
	Lesson engine.Lesson `json:"lesson"`
	Cases  int           `json:"cases"`
	// Caught are the mistakes that always fail a case. Missed are those whose typical form passes them all.
	// Partly are those that pass only in some commands, in another style, or beside another legal reading.
	Caught []string `json:"caught"`
	Partly []string `json:"partly"`
	Missed []string `json:"missed"`
	// Rejected are the legal readings that fail a case.
	Rejected []Rejection `json:"rejected"`
	// Wrong are the expected outputs that no correct program prints.
	Wrong []Remark `json:"wrong"`
	// Unstated are the cases that score what the lesson does not state.
	Unstated []Remark `json:"unstated"`
	// Written are the new cases, and Unclosed the missed mistakes that no fair case was found for.
	Written  []NewCase `json:"written"`
	Unclosed []string  `json:"unclosed"`

	lesson         *lesson.Lesson
	passing        []suspect // the wrong programs that pass every case
	attributesFile string    // the .gitattributes that Write added to, if any
}

// Rejection is a legal reading with the cases that fail it.
type Rejection struct {
	Point  string   `json:"point"`
	Choice string   `json:"choice"`
	Text   string   `json:"text"`
	Cases  []string `json:"cases"`
}

// Remark is about one case. Line counts in its input from 1, and is 0 for the case as a whole.
type Remark struct {
	Case    string `json:"case"`
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Clean reports whether the cases miss no mistake, fail no legal reading and expect nothing wrong.
func (r *Report) Clean() bool { return len(r.Missed)+len(r.Rejected)+len(r.Wrong) == 0 }

// Audit returns a report for each lesson among the cases. With a lesson given, all belong to it.
func Audit(ctx context.Context, cases course.Cases, l *lesson.Lesson) ([]*Report, error) {
	byLesson := map[*lesson.Lesson][]*testCase{}
	for _, pair := range cases.Pairs {
		commands, ok := script.ParseAtMost(pair.Input, MaxCommands)
		if !ok {
			return nil, fmt.Errorf("%s is over the audit's limit of %d commands in one case", pair.Name, MaxCommands)
		}
		c := newCase(pair.Name, cmp.Or(l, lessonOf(commands, pair.Output)), commands, pair.Output)
		if err := checkTies(c.name, c.lesson, c.commands); err != nil {
			return nil, err
		}
		byLesson[c.lesson] = append(byLesson[c.lesson], c)
	}
	archives := map[*lesson.Lesson][]*check.Case{}
	for _, archive := range cases.Archives {
		if l != nil && archive.Lesson != l {
			return nil, fmt.Errorf("case %s is for the %s lesson, not %s", archive.Name, archive.Lesson.Name, l.Name)
		}
		for _, written := range archive.Scripts {
			if err := checkTies(archive.Name, archive.Lesson, written.Script); err != nil {
				return nil, err
			}
		}
		archives[archive.Lesson] = append(archives[archive.Lesson], archive)
	}
	if len(byLesson[cache.Lesson])+len(archives[cache.Lesson]) > 0 {
		return nil, errors.New("cases of the cache lesson cannot be audited, since what is right depends on each cache")
	}
	var reports []*Report
	for _, l := range lessons.All {
		if len(byLesson[l])+len(archives[l]) > 0 {
			reports = append(reports, auditLesson(ctx, l, byLesson[l], archives[l]))
		}
	}
	return reports, ctx.Err()
}

// lessonOf falls back on the replies' spelling for a case of nothing but GET and TTL.
func lessonOf(commands []script.Command, output string) *lesson.Lesson {
	if !slices.ContainsFunc(commands, func(c script.Command) bool { return lessons.OfCommand(c) != nil }) {
		for _, l := range slices.Backward(lessons.All) {
			if l.Dialect.Shows(output) {
				return l
			}
		}
	}
	return lessons.OfScript(commands)
}

func auditLesson(ctx context.Context, l *lesson.Lesson, cases []*testCase, archives []*check.Case) *Report {
	r := &Report{
		lesson: l, Lesson: l.Name, Cases: len(cases) + len(archives), Caught: []string{}, Partly: []string{}, Missed: []string{},
		Rejected: []Rejection{}, Wrong: []Remark{}, Unstated: []Remark{}, Written: []NewCase{}, Unclosed: []string{},
	}
	// A case that fails every correct program proves nothing by failing a wrong one.
	var sound, legal []*testCase
	for _, c := range cases {
		if ctx.Err() == nil && r.judge(c) {
			legal = append(legal, c)
			if c.fits {
				sound = append(sound, c)
			}
		}
	}
	r.findRejections(legal)
	for _, archive := range archives {
		if err := archive.Verify(); err != nil {
			r.Wrong = append(r.Wrong, Remark{Case: archive.Name, Message: "In " + err.Error() + "."})
		} else {
			sound = append(sound, scriptsOf(archive)...)
		}
	}
	for _, mistake := range catalog.Mistakes(l) {
		all := suspects(l, mistake)
		typical := all[0]
		passing := slices.DeleteFunc(all, func(s suspect) bool { return ctx.Err() != nil || slices.ContainsFunc(sound, s.fails) })
		switch {
		case len(passing) == 0:
			r.Caught = append(r.Caught, mistake.ID)
		case passing[0] == typical:
			r.Missed = append(r.Missed, mistake.ID)
		default:
			r.Partly = append(r.Partly, mistake.ID)
		}
		r.passing = append(r.passing, passing...)
	}
	return r
}

func (r *Report) findRejections(cases []*testCase) {
	for _, point := range r.lesson.StatedPoints() {
		for i, option := range point.Options() {
			rejection := Rejection{Point: point.ID(), Choice: option.ID, Text: point.Question() + " " + option.Text}
			for _, c := range cases {
				if c.rejects(point, uint8(i)) {
					rejection.Cases = append(rejection.Cases, c.name)
				}
			}
			if rejection.Cases != nil {
				r.Rejected = append(r.Rejected, rejection)
			}
		}
	}
}

// suspect is a program with one mistake. It reads the lesson as each case would have it,
// but for one point if option is set.
type suspect struct {
	variant catalog.Variant
	point   lesson.Point
	option  uint8
}

// suspects returns the ways to make a mistake, the typical one first.
func suspects(l *lesson.Lesson, mistake *catalog.Mistake) []suspect {
	var all []suspect
	for _, variant := range mistake.Variants() {
		if variant.Touches(l) {
			all = append(all, suspect{variant: variant})
		}
	}
	for _, point := range l.StatedPoints() {
		for option := 1; option < len(point.Options()); option++ {
			all = append(all, suspect{mistake.Typical(), point, uint8(option)})
		}
	}
	return all
}

func (s suspect) fails(c *testCase) bool {
	model := catalog.Model{Readings: c.readings, Mistakes: []catalog.Variant{s.variant}}
	if s.option != 0 {
		model.Readings[s.point] = s.option
	}
	return !c.passes(model)
}
