package pagegrade

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/app/debug"
	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Watcher hears of a grade while it is under way. Either function may be nil.
type Watcher struct {
	Progress func(done, total int)
	// Found is given a report that lacks only its places.
	Found func(*Report)
}

// Grade grades the learner's program. The error is an *Undriven for a cache that gets no verdict.
func Grade(ctx context.Context, settings Settings, sandbox Sandbox, watcher Watcher) (*Report, error) {
	for allCold := false; ; allCold = true {
		s, err := open(ctx, settings, sandbox, allCold)
		if failure, unloaded := errors.AsType[*cache.LoadError](err); unloaded {
			return BuildFailure(settings, failure.Message)
		}
		var graded *Report
		if err == nil {
			graded, err = s.grade(ctx, watcher)
		}
		if s == nil || !s.sandboxed.unsteady {
			return graded, err
		}
	}
}

// grade shows no report, and seeks no place, until cold runs have confirmed it.
func (s *subject) grade(ctx context.Context, watcher Watcher) (*Report, error) {
	var unconfirmed error
	isTrusted := func() bool { return unconfirmed == nil && !s.sandboxed.unsteady }
	s.options.Progress, s.options.EditRuns, s.options.ShowFix = watcher.Progress, s.sandboxed.settings.editRuns(), true
	s.options.Found = func(found *report.Report) {
		if unconfirmed = s.confirm(ctx, found); isTrusted() && watcher.Found != nil {
			watcher.Found(s.forPage(found))
		}
	}
	s.options.Recorder = func() trace.Recorder {
		if !isTrusted() {
			return nil
		}
		return s.traceable
	}
	graded, err := grade.Grade(ctx, s.traceable, s.options)
	if err != nil {
		return nil, err
	}
	if len(graded.Findings) == 0 {
		unconfirmed = s.confirm(ctx, graded)
	}
	return s.forPage(graded), unconfirmed
}

// confirm runs each finding's script once more, which is then a cold run.
func (s *subject) confirm(ctx context.Context, graded *report.Report) error {
	for _, finding := range slices.Concat(graded.Findings, graded.Warnings) {
		// A run that had to be stopped has been repeated already.
		if finding.Kind == report.KindTimeout || finding.Kind == report.KindOutputLimit {
			continue
		}
		if _, err := s.Run(ctx, finding.Script, program.LimitOrDefault(s.options.Timeout)); err != nil {
			return err
		}
	}
	return nil
}

func (s *subject) forPage(graded *report.Report) *Report {
	shown := ReportOf(graded)
	shown.Caches = s.caches
	return shown
}

// BuildFailure returns the report on a program that does not compile.
func BuildFailure(settings Settings, message string) (*Report, error) {
	options, err := settings.Options()
	if err != nil {
		return nil, err
	}
	return ReportOf(grade.BuildFailure(options, message)), nil
}

// Follow traces the learner's program on a script.
func Follow(ctx context.Context, settings Settings, sandbox Sandbox, text string) (Trace, error) {
	s, err := open(ctx, settings, sandbox, false)
	if err != nil {
		return Trace{}, err
	}
	l := cmp.Or(s.options.Lesson, lessons.OfStoreScript(script.Parse(text)))
	commands, err := debug.ParseScript(l, text)
	if err != nil {
		return Trace{}, err
	}
	session, err := debug.Run(ctx, s.traceable, l, commands, s.options.Timeout)
	if err != nil {
		return Trace{}, err
	}
	followed := TraceOf(session)
	if l.Cache != nil {
		followed.Calls = callsOf(session, commands)
	}
	return followed, nil
}
