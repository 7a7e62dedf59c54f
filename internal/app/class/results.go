package class

import (
	"cmp"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/app/class/download"
	"github.com/mayfly-kv/mayfly/internal/app/class/gradebook"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Results are a graded class. The rows stay on disk, and are read one at a time.
type Results struct {
	Folder string
	Seed   uint64
	// Isolated says whether the submissions ran in a sandbox.
	Isolated bool
	// Names are the labels of the submissions, in order. Ignored are the files that are not programs.
	Names, Ignored []string

	Passed, Failed, Ungraded int
	// Mean is the mean score of the submissions that have one.
	Mean float64
	// Mistakes are those that the class made, the commonest first.
	Mistakes []Frequency

	submissions  []*download.Submission
	hosted       bool // the links lead to a playground that others can reach
	lessonStated bool
	ofCaches     bool // no lesson was stated, and the submissions are caches
	// records is nil unless a gradebook was filled.
	records []gradebook.Record
	journal *journal
	places  []place
	readErr error
}

// Frequency says how many submissions made a mistake.
type Frequency struct {
	ID      string `json:"id"`
	Count   int    `json:"count"`
	Message string `json:"message"`
	rows    []int
}

// faults describes what is not in the catalogue. A finding's own message is about its program alone.
var faults = map[string]string{
	string(report.KindUnexplained):      "A wrong reply that no known mistake explains.",
	string(report.KindMissing):          "A required command is missing.",
	string(report.KindBuild):            "The program does not build.",
	string(report.KindCrash):            "The program crashes.",
	string(report.KindTimeout):          "The program does not finish in time.",
	string(report.KindOutputLimit):      "The program floods its output.",
	string(report.KindFormat):           "Replies are not spelled as the lesson spells them.",
	string(report.KindNondeterministic): "The same script gets different replies.",
	noProgram:                           "The submission holds no program.",
}

// rows yields each row with its index. If the journal cannot be read, it stops and sets readErr.
func (r *Results) rows() iter.Seq2[int, Row] {
	return func(yield func(int, Row) bool) {
		for i, at := range r.places {
			var row Row
			if row, r.readErr = r.journal.row(at); r.readErr != nil {
				return
			}
			if r.ofCaches {
				row = row.amongCaches()
			}
			row.Late, row.Draft = row.Late || r.record(i).Late, r.record(i).Draft
			if !yield(i, row) {
				return
			}
		}
	}
}

func (r *Results) record(i int) gradebook.Record {
	if r.records == nil {
		return gradebook.Record{}
	}
	return r.records[i]
}

func (r *Results) summarise() error {
	r.ofCaches = r.holdsCaches()
	made, madeIn := map[string][]int{}, map[string]string{}
	for i, row := range r.rows() {
		switch row.Verdict {
		case Ungraded:
			r.Ungraded++
			continue
		case report.Pass:
			r.Passed++
		default:
			r.Failed++
		}
		r.Mean += *row.Score
		for _, id := range row.Mistakes {
			made[id], madeIn[id] = append(made[id], i), cmp.Or(madeIn[id], row.Lesson)
		}
	}
	r.Mean /= float64(max(r.Passed+r.Failed, 1))
	r.Mistakes = []Frequency{}
	for _, id := range slices.Sorted(maps.Keys(made)) {
		r.Mistakes = append(r.Mistakes, Frequency{ID: id, Count: len(made[id]), Message: describe(id, lessons.Named(madeIn[id])), rows: made[id]})
	}
	slices.SortStableFunc(r.Mistakes, func(a, b Frequency) int { return cmp.Compare(b.Count, a.Count) })
	return r.readErr
}

func describe(label string, l *lesson.Lesson) string {
	var messages []string
	for id := range strings.SplitSeq(label, " or ") {
		if mistake := cmp.Or(catalog.FindMistakeIn(l, id), catalog.FindMistake(id)); mistake != nil {
			messages = append(messages, mistake.Message)
		}
	}
	return cmp.Or(strings.Join(messages, " Or: "), faults[label])
}

// Close ends the use of the results, and keeps the journal for another run.
func (r *Results) Close() { r.journal.file.Close() }

// Forget closes the results and removes the journal, so that the next run grades everything anew.
func (r *Results) Forget() {
	r.Close()
	_ = os.Remove(r.journal.file.Name()) // a run beside this one may have removed it
}
