package class

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// A cache that Mayfly cannot drive is left to a person. This file keeps it from scoring 0.

// checkTableFits returns an error if a cache has scored 0 for a fault that may lie in the instructor's table, as
// when it has other names or another language. The fault is its own if it also shows with no table.
func checkTableFits(ctx context.Context, target *course.Target, s course.Settings, graded *report.Report) error {
	if s.Cache.Table == nil || !cannotBeCalled(graded) {
		return nil
	}
	s.Cache.Table, s.NoPlaces = nil, true
	if guessed, err := target.Grade(ctx, s); err == nil && cannotBeCalled(guessed) {
		return nil
	}
	return fmt.Errorf("it does not take the calls in the course's [cache] table\n%s", graded.Findings[0].Detail)
}

func cannotBeCalled(graded *report.Report) bool {
	return graded.Score == 0 && len(graded.Findings) > 0 && (graded.Findings[0].Kind == report.KindBuild || graded.Findings[0].Kind == report.KindCrash)
}

// withoutAdvice drops from an error's text the table for a mayfly.toml beside the cache, which would not count here.
func withoutAdvice(why error) string {
	if unclear, ok := errors.AsType[*cache.UnclearError](why); ok {
		return strings.TrimSpace(strings.Replace(why.Error(), unclear.Error(), unclear.Reason+"\n"+unclear.Output, 1))
	}
	return why.Error()
}

// holdsCaches reports whether the submissions show that a cache was set, although no lesson was named.
func (r *Results) holdsCaches() bool {
	caches, stores := 0, 0
	for _, row := range r.rows() {
		if row.Lesson == string(engine.Cache) {
			caches++
		} else if row.Score != nil && *row.Score > 0 {
			stores++
		}
	}
	return !r.lessonStated && caches > max(stores, 1)
}

// amongCaches takes back the 0 of a submission that was graded as a store only because no cache was found in it.
func (row Row) amongCaches() Row {
	if row.Report != nil && row.Report.Score == 0 && row.Lesson != "" && row.Lesson != string(engine.Cache) {
		row.Lesson, row.Verdict, row.Score, row.Mistakes, row.Report, row.Public = "", Ungraded, nil, []string{}, nil, nil
		row.Problem = "no cache was found in it, and the other submissions are caches"
	}
	return row
}
