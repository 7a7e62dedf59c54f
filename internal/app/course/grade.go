package course

import (
	"cmp"
	"context"
	"fmt"

	"github.com/mayfly-kv/mayfly/internal/app/link"
	"github.com/mayfly-kv/mayfly/internal/grader/drivers"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// Settings say how to grade a target. A nil Lesson is found from the course, or by probing.
type Settings struct {
	grade.Options
	Cache CacheChoice
	// CourseCases also runs the cases that the target's repository holds for the lesson.
	CourseCases bool
	// Playground is the address that the findings' links point at.
	Playground string
	// NoPlaces keeps the findings from pointing to lines of the source.
	NoPlaces bool
	// Sandbox, if set, isolates the build, every run and the tracing.
	Sandbox *sandbox.Sandbox
}

// Grade builds the target, grades it, and points each finding to its source.
// A source that does not build gives a report, not an error.
func (t *Target) Grade(ctx context.Context, settings Settings) (*report.Report, error) {
	options, err := t.Options(settings)
	if err != nil {
		return nil, err
	}
	subject, err := t.Open(ctx, options, settings.Sandbox)
	if failed := Unstarted(options, err); failed != nil {
		return failed, nil
	} else if err != nil {
		return nil, err
	}
	defer subject.Close()
	if !settings.NoPlaces {
		options.EditRuns = cmp.Or(options.EditRuns, grade.DefaultEditRuns)
		options.Recorder = func() trace.Recorder {
			recorder, _ := subject.Followed(ctx).(trace.Recorder)
			return recorder
		}
	}
	graded, err := grade.Grade(ctx, subject.Program, subject.Suited(options))
	if err != nil {
		return nil, err
	}
	if subject.driven != nil {
		tellPairsAsCode(graded, subject.driven.Lesson(), options.Pairs)
	}
	link.AddTo(graded, settings.Playground)
	return graded, ctx.Err()
}

// Options completes the settings with what the target's course and source say.
func (t *Target) Options(settings Settings) (grade.Options, error) {
	options := settings.Options
	if t.Cache = settings.Cache; t.Cache.Name != "" && options.Lesson != nil && options.Lesson.Cache == nil {
		return options, fmt.Errorf("--cache names a cache, and the %s lesson is for a program that reads commands", options.Lesson)
	}
	if t.Serving != nil {
		return serverOptions(options)
	}
	if t.Course != nil && !options.PairsOnly {
		options.Among = t.Course.lessons()
		if options.Lesson == nil && len(options.Among)+len(options.Cases) == 0 && t.Course.Name != "" {
			return options, fmt.Errorf("the course %q has none of Mayfly's lessons.\n"+
				"Run one lesson's own cases with --cases tests/FOLDER, or name a lesson with --lesson", t.Course.Name)
		}
		if settings.CourseCases {
			options.CoursePairs = t.Course.pairs
		}
	}
	if t.Source.Entry != "" {
		options.Language, options.Source = cmp.Or(t.Source.Language, drivers.LanguageOf(t.Source.Entry)).Name, t.Source.Text()
	}
	return options, nil
}
