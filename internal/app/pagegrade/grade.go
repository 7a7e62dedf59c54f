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

// Grade grades the learner's program. The error is an *Undriven for a cache that gets no verdict.
func Grade(ctx context.Context, settings Settings, sandbox Sandbox, progress func(done, total int)) (*Report, error) {
	for allCold := false; ; allCold = true {
		s, err := open(ctx, settings, sandbox, allCold)
		if failure, unloaded := errors.AsType[*cache.LoadError](err); unloaded {
			return BuildFailure(settings, failure.Message)
		}
		var graded *Report
		if err == nil {
			graded, err = s.grade(ctx, progress)
		}
		if s == nil || !s.sandboxed.unsteady {
			return graded, err
		}
	}
}

// grade runs each finding's script once more, so that a cold run has confirmed whatever is reported.
func (s *subject) grade(ctx context.Context, progress func(done, total int)) (*Report, error) {
	s.options.Progress, s.options.Recorder = progress, func() trace.Recorder { return s.traceable }
	graded, err := grade.Grade(ctx, s.traceable, s.options)
	if err != nil {
		return nil, err
	}
	for _, finding := range slices.Concat(graded.Findings, graded.Warnings) {
		// A run that had to be stopped has been repeated already.
		if finding.Kind == report.KindTimeout || finding.Kind == report.KindOutputLimit {
			continue
		}
		if _, err := s.Run(ctx, finding.Script, program.LimitOrDefault(s.options.Timeout)); err != nil {
			return nil, err
		}
	}
	shown := ReportOf(graded)
	shown.Caches = s.caches
	return shown, nil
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
