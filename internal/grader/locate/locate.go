// Package locate points to the lines of a learner's source that a finding is about. It starts no
// process: a trace.Tracer runs the program.
//
// Each line of a finding's script gets some blame, from where the store went wrong. That goes to the
// source lines that it ran, by how each fares in nearby scripts and by its text. Neighbouring lines make a place.
package locate

import (
	"context"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// The report's format allows this many places for a finding, each of this many lines.
const (
	maxPlaces = 3
	maxSpan   = 5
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
	for _, finding := range findings {
		finding.Places = l.places(finding)
	}
	return l.notes
}

func (l *locator) places(finding *explain.Finding) []report.Place {
	// No line is at fault where the lesson's subject is not written yet. A cache has few enough to point to where it belongs.
	if len(finding.Mistakes) == 1 && finding.Mistakes[0].FirstStep != "" && l.Lesson.Cache == nil {
		return nil
	}
	var places []report.Place
	switch finding.Kind {
	case report.KindBuild, report.KindMissing:
		return nil
	case report.KindTimeout, report.KindOutputLimit:
		return l.endless(finding)
	case report.KindCrash:
		// A crash is a symptom, so the other places still look for its cause.
		places = l.crash(finding)
	case report.KindFormat:
		places = l.stray(finding)
	}
	if seen := l.gather(finding); seen != nil {
		places = addSpans(places, seen.suspects(), seen.source)
	}
	return places
}
