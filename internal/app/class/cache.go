package class

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// A cache that Mayfly cannot drive is left to a person. This file keeps it from scoring 0.

// inDriver matches a compiler's message on a line of the driver, which holds the table's calls.
var inDriver = regexp.MustCompile(`(?i)mayfly_?driver\S*:\d+: `)

// checkTableFits returns an error if a cache has scored 0 for a fault in the calls of the instructor's
// table, and not in its own code. It may be right, under other names or in another language.
func checkTableFits(table cache.Table, row Row, entry string) error {
	if table == nil || row.Report.Score > 0 || len(row.Report.Findings) == 0 {
		return nil
	}
	fault, isInterpreted := row.Report.Findings[0], slices.Contains([]string{"python", "javascript", "typescript"}, row.Language)
	if fault.Kind == report.KindBuild && inDriver.MatchString(fault.Detail) ||
		fault.Kind == report.KindCrash && isInterpreted && !strings.Contains(fault.Detail, filepath.Base(entry)) {
		return fmt.Errorf("it does not take the calls in the course's [cache] table\n%s", fault.Detail)
	}
	return nil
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
