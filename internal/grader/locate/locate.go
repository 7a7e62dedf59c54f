// Package locate points to the lines of a learner's source that a finding is about. It starts no
// process: a trace.Tracer runs the program.
//
// Each line of a finding's script gets some blame, from where the store went wrong. That goes to the
// source lines that it ran, by how each fares in nearby scripts and by its text. That orders
// the search for an edit which proves a line. Where there is none, neighbouring lines make a place.
package locate

import (
	"context"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// The report's format allows this many places for a finding, each of this many lines.
const (
	maxPlaces = 3
	maxSpan   = 3
)

// patience ends the search in a program that tracing makes very slow. It leaves room for a slow build.
const patience = 20 * time.Second

// Program is what is known of the program whose faults are to be located.
type Program struct {
	Tracer *trace.Tracer
	// Limit is the grade's, for one run.
	Limit time.Duration
	// Lesson is nil for the pairs of some other lesson.
	Lesson *lesson.Lesson
	Model  catalog.Model
	// Works holds the commands that it has, and that are not known to be wrong.
	Works []string
	// Search, if set, tries edits on the suspect lines of each finding.
	Search func(map[*explain.Finding]mend.Suspicion) map[*explain.Finding]mend.Result
}

// locator finds the places of one grade.
type locator struct {
	Program
	ctx    context.Context
	budget budget
	notes  []string
}

// AddPlaces fills in the Places of some findings. One whose lines cannot be had is left without, and
// a note says so if a limit is the reason.
func AddPlaces(ctx context.Context, findings []*explain.Finding, subject Program) (notes []string) {
	ctx, cancel := context.WithTimeout(ctx, patience+subject.Limit)
	defer cancel()
	l := &locator{Program: subject, ctx: ctx, budget: budget{asked: map[string]bool{}, slow: subject.Tracer.Slow()}}
	rankings, suspicions := map[*explain.Finding]ranking{}, map[*explain.Finding]mend.Suspicion{}
	for _, finding := range findings {
		rankings[finding] = l.rank(finding)
		suspicions[finding] = rankings[finding].suspicion()
	}
	var results map[*explain.Finding]mend.Result
	if l.Search != nil {
		results = l.Search(suspicions)
	}
	for _, finding := range findings {
		r, result := rankings[finding], results[finding]
		if edit := result.Proven; edit != nil {
			finding.Places, finding.Fix = []report.Place{r.source.proven(*edit, len(findings) == 1)}, edit.Diff(l.Tracer.Sources()[edit.File])
			continue
		}
		for i, s := range r.suspects {
			r.suspects[i].score *= factor(result.Promising[position(s.Place)], promising)
		}
		finding.Places = addSpans(r.seen, r.suspects, r.source)
	}
	return l.notes
}

// ranking is what the traces of one finding show.
type ranking struct {
	// seen holds the place where the program was seen to go wrong, as in a crash.
	seen     []report.Place
	suspects []suspect
	// others are lines to edit, which are not worth a look unless that mends the program.
	others []trace.Place
	source listing
}

func (r ranking) suspicion() mend.Suspicion {
	suspicion, most := mend.Suspicion{}, 1e-9
	for _, s := range r.suspects {
		suspicion[position(s.Place)], most = s.score, max(most, s.score)
	}
	for _, place := range r.others {
		suspicion[place] = most / 2
	}
	for _, place := range r.seen {
		suspicion[trace.Place{File: place.File, Line: place.Line}] = most
	}
	return suspicion
}

func (l *locator) rank(finding *explain.Finding) (r ranking) {
	// No line is at fault where the lesson's subject is not written yet. A cache has few enough to point to where it belongs.
	if len(finding.Mistakes) == 1 && finding.Mistakes[0].FirstStep != "" && l.Lesson.Cache == nil {
		return r
	}
	r.source = newListing(l.Tracer.Sources())
	switch finding.Kind {
	case report.KindBuild, report.KindMissing:
		return r
	case report.KindTimeout, report.KindOutputLimit:
		return l.endless(finding)
	case report.KindCrash:
		// A crash is a symptom, so the other places still look for its cause.
		r.seen = l.crash(finding)
	case report.KindFormat:
		r.seen = l.stray(finding)
	}
	if found := l.gather(finding); found != nil {
		r.suspects, r.source = found.suspects(), found.source
	}
	return r
}
