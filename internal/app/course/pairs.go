package course

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// tellPairsAsCode spells as a cache's calls the findings of the pairs that were compared byte for byte.
func tellPairsAsCode(graded *report.Report, l *lesson.Lesson, pairs []check.Pair) {
	for i := range graded.Findings {
		f := &graded.Findings[i]
		at := slices.IndexFunc(pairs, func(pair check.Pair) bool { return slices.Contains(f.Checks, pair.Name) })
		calls, err := l.Dialect.Parse(f.Script)
		isNoCall := func(o op.Op) bool {
			return !slices.Contains(l.Commands(), l.Dialect.Command(o)[0]) || o.Kind == op.Other
		}
		if at < 0 || f.Example != "" || err != nil || len(calls) != strings.Count(f.Script, "\n") || slices.ContainsFunc(calls, isNoCall) {
			continue
		}
		for _, call := range calls {
			f.Example += l.Cache.Voice.Code(call) + "\n"
		}
		wants, gots := l.Dialect.Read(nil, pairs[at].Output, false).Replies, l.Dialect.Read(nil, f.Output, false).Replies
		for line := range min(len(calls), len(wants), len(gots)) {
			want, got := l.Cache.Voice.Result(calls[line].Kind, wants[line].Reply), l.Cache.Voice.Result(calls[line].Kind, gots[line].Reply)
			if want != got && f.Kind == report.KindUnexplained {
				f.Line, f.Returns, f.Returned = line+1, want, got
				f.Message = fmt.Sprintf("In the case %s, line %d does not return what is expected.", script.Quote(pairs[at].Name), f.Line)
				f.Rule = "Each call returns what the case's .out file holds."
				break
			}
		}
	}
}
