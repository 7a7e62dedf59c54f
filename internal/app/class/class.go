// Package class grades a class's submissions, and writes the results as a table, pages and marks.
package class

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/mayfly-kv/mayfly/internal/app/class/download"
	"github.com/mayfly-kv/mayfly/internal/app/class/gradebook"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/link"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Options say how to grade a class.
type Options struct {
	Settings course.Settings
	// Jobs is the number of submissions that are graded at once.
	Jobs int
	// Stamp differs whenever the cases or the grader do, so that an older run's results are not taken up.
	Stamp string
	// SecretSeed replaces the seed of the Settings with one that is drawn for this class.
	SecretSeed bool
	// Fresh ignores the results of an interrupted run, and the secret seed of any earlier one.
	Fresh bool
	// Entries names the file to grade in some submissions, by their id or name.
	Entries map[string]string
	// HideCases keeps the scripts of the instructor's own cases from the students' pages.
	HideCases bool
	// Gradebook, if set, helps to read the ids in the download's names.
	Gradebook *gradebook.Gradebook
	// Own are the instructor's files and folders, which are no submissions even if they lie among them.
	Own []string
	// Progress, if set, is called by one goroutine at a time.
	Progress func(done, total int)
}

// Ungraded is the verdict on a submission that Mayfly could not grade. It has a reason, and no score.
const Ungraded report.Status = "ungraded"

// noProgram stands among the mistakes of a submission that is empty.
const noProgram = "no-program"

// Row is the result of one submission.
type Row struct {
	Name string `json:"name"`
	// ID, Late and Draft are what Canvas or Moodle says of the student.
	ID       string        `json:"id,omitempty"`
	Late     bool          `json:"late,omitempty"`
	Draft    bool          `json:"draft,omitempty"`
	Language string        `json:"language"`
	Lesson   string        `json:"lesson"`
	Verdict  report.Status `json:"verdict"`
	// Score is nil if the submission is ungraded.
	Score *float64 `json:"score"`
	// Mistakes names each finding by its candidates, or else by its kind.
	Mistakes []string `json:"mistakes"`
	// Entry is the file that was taken to start the program. Notes say what was done to the files to grade them.
	Entry string   `json:"entry,omitempty"`
	Notes []string `json:"notes,omitempty"`
	// Candidates are the files that could each be the program.
	Candidates []string `json:"candidates,omitempty"`
	// Problem says why there is no Report.
	Problem string         `json:"problem,omitempty"`
	Report  *report.Report `json:"report,omitempty"`
	// Public, if set, is what the student may see in place of Report. It is for the journal alone.
	Public *report.Report `json:"public,omitempty"`
}

// Warnings are the messages on bugs beyond the lesson.
func (row Row) Warnings() (messages []string) {
	if row.Report != nil {
		for _, warning := range row.Report.Warnings {
			messages = append(messages, warning.Message)
		}
	}
	return messages
}

// Grade grades every submission in a folder or a zip. Each result goes to a journal on disk as soon as
// it is known, so memory does not grow with the class, and an interrupted run can go on.
func Grade(ctx context.Context, folder string, options Options) (*Results, error) {
	s := options.Settings
	results := &Results{Folder: folder, Isolated: s.Sandbox != nil, hosted: s.Playground != link.DefaultBase,
		lessonStated: s.Lesson != nil || len(s.Cases) > 0 || s.PairsOnly}
	sent, err := download.Open(ctx, folder, options.Own, options.Gradebook.Lists)
	if err != nil {
		return nil, err
	}
	defer sent.Close()
	results.submissions, results.Ignored = sent.Submissions, sent.Ignored
	for _, submission := range sent.Submissions {
		results.Names = append(results.Names, Row{Name: submission.Name, ID: submission.ID}.Label())
	}
	entries, err := namedEntries(sent.Submissions, options.Entries)
	if err != nil {
		return nil, err
	}
	kept, err := keptFor(folder)
	if err == nil && options.SecretSeed {
		options.Settings.Seed, err = secretSeed(kept+".seed", options.Fresh)
	}
	if err != nil {
		return nil, err
	}
	results.Seed = options.Settings.Seed
	journal, err := openJournal(kept+".journal", options.Fresh)
	if err != nil {
		return nil, err
	}
	results.journal, results.places = journal, make([]place, len(results.Names))

	var mu sync.Mutex
	done := 0
	advance := func(by int) {
		mu.Lock()
		defer mu.Unlock()
		if done += by; options.Progress != nil {
			options.Progress(done, len(results.Names))
		}
	}
	advance(0)
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(max(options.Jobs, 1))
	for i, submission := range sent.Submissions {
		if groupCtx.Err() != nil {
			break
		}
		group.Go(func() (err error) {
			if results.places[i], err = gradeOnce(groupCtx, journal, submission, entries[submission], options); err == nil {
				advance(1)
			}
			return err
		})
	}
	if err = errors.Join(group.Wait(), ctx.Err()); err == nil {
		err = results.summarise()
	}
	if err != nil {
		results.Close()
		return nil, err
	}
	return results, nil
}

// gradeOnce returns where the journal holds the submission's row, and grades it only if it is not there yet.
func gradeOnce(ctx context.Context, journal *journal, submission *download.Submission, entry string, options Options) (place, error) {
	row := Row{Name: submission.Name, ID: submission.ID, Late: submission.Late, Notes: submission.Notes, Mistakes: []string{}}
	if l := options.Settings.Lesson; l != nil {
		row.Lesson = l.String()
	}
	path := submission.Path
	target, err := findProgram(submission, entry)
	if err != nil {
		return journal.add(key{}, row.without(err, path))
	}
	if language := drivers.LanguageOf(target.Source.Entry); language != nil {
		row.Language = language.Name
	}
	if !target.Source.Alone {
		row.Entry = filepath.ToSlash(within(path, target.Source.Entry))
	}
	s := options.Settings
	content := submission.Digest
	if content == "" {
		content = course.Stamp(append(target.Files(), toolchain.ProjectFiles(path)...)) // its data may count too
	}
	id := key(sha256.Sum256(fmt.Appendln(nil, row.Label(), row.Late, row.Entry, content, options.Stamp, options.HideCases,
		row.Lesson, s.Seed, s.Timeout, s.Require, s.Playground, s.Cache)))
	if at, found := journal.earlier[id]; found {
		return at, nil
	}

	s.Parallel = 1 // the class as a whole keeps the cores busy
	s.EditRuns = grade.DefaultEditRuns / 4
	row.Report, err = target.Grade(ctx, s)
	if row.Entry != "" { // of a folder's caches, one is chosen only now
		row.Entry = filepath.ToSlash(within(path, target.Source.Entry))
	}
	if err == nil {
		err = checkTableFits(s.Cache.Table, row, target.Entry())
	}
	if err == nil && options.HideCases {
		row.Public, err = publicReport(ctx, target, s, row.Report)
	}
	if ctx.Err() != nil {
		return place{}, ctx.Err()
	} else if err != nil {
		return journal.add(key{}, row.without(err, path))
	}
	row.Lesson, row.Verdict, row.Score = row.Report.Lesson, row.Report.Verdict, &row.Report.Score
	for _, finding := range row.Report.Findings {
		if label := render.Label(finding); !slices.Contains(row.Mistakes, label) {
			row.Mistakes = append(row.Mistakes, label)
		}
	}
	return journal.add(id, row)
}

// publicReport grades a program that failed once more without the instructor's cases, since any finding
// may quote them. It returns nil if the whole report holds nothing of them.
func publicReport(ctx context.Context, target *course.Target, s course.Settings, whole *report.Report) (*report.Report, error) {
	isBuild := func(f report.Finding) bool { return f.Kind == report.KindBuild }
	switch {
	case len(s.Cases)+len(s.Pairs) == 0 || whole.Verdict == report.Pass || slices.ContainsFunc(whole.Findings, isBuild):
		return nil, nil
	case s.PairsOnly:
		return report.New(0), nil
	}
	s.Lesson, s.Cases, s.Pairs = lessons.Named(whole.Lesson), nil, nil
	return target.Grade(ctx, s)
}

// Label tells a student from a namesake.
func (row Row) Label() string {
	if row.ID == "" || row.ID == row.Name {
		return row.Name
	}
	return row.Name + " (" + row.ID + ")"
}

// without completes a row that has no report. Only an empty folder scores 0: any file may be work that a person can mark.
func (row Row) without(why error, path string) Row {
	row.Problem, row.Verdict, row.Report = within(path, withoutAdvice(why)), Ungraded, nil
	if disk.IsFile(path) {
		row.Problem = strings.ReplaceAll(row.Problem, path, filepath.Base(path))
	}
	if unclear, ok := errors.AsType[*course.UnclearEntryError](why); ok {
		for _, file := range unclear.Candidates {
			row.Candidates = append(row.Candidates, filepath.ToSlash(within(path, file)))
		}
	}
	if !errors.Is(why, course.ErrNoProgram) {
		return row
	}
	files := toolchain.ProjectFiles(path)
	if len(files) == 0 {
		row.Problem = "no program found: the submission is empty"
		row.Verdict, row.Score, row.Mistakes = report.Fail, new(0.0), []string{noProgram}
		return row
	}
	const named = 3
	held := within(path, strings.Join(files[:min(len(files), named)], ", "))
	if len(files) > named {
		held += fmt.Sprintf(" and %d more", len(files)-named)
	}
	row.Problem = "no program found: Mayfly can neither build nor unpack " + held
	return row
}

// within spells the paths in a text from the submission's folder, since the rest means nothing to its author.
func within(folder, text string) string {
	if folder == "" {
		return text
	}
	return strings.ReplaceAll(text, folder+string(filepath.Separator), "")
}
