package readings

import (
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/probe"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// CheckDemands makes the checks of what an instructor requires beyond the lesson.
func (s Seen) CheckDemands(demands Demands, present probe.Present) (results check.Results) {
	if len(demands.commands) > 0 {
		result := &check.Result{Name: CheckCommands, Rule: "The program has the optional commands that this course requires.", Decided: true}
		if absent := present.Lacks(demands.commands); len(absent) > 0 {
			result.Broken, result.Findings = true, []*explain.Finding{s.explainAbsent(absent)}
		}
		results = append(results, result)
	}
	if len(demands.readings) > 0 {
		findings := s.unmet(demands.readings)
		results = append(results, &check.Result{
			Name: CheckReadings, Rule: "The program takes the readings that this course requires.",
			Decided: len(s.legal) > 0, Broken: len(findings) > 0, Findings: findings,
		})
	}
	return results
}

func (s Seen) explainAbsent(absent []string) *explain.Finding {
	finding := new(explain.Finding)
	probes := s.Lesson.OptionalProbes()
	if i := slices.IndexFunc(probes, func(p lesson.ProbeScripts) bool { return p.Command == absent[0] }); i >= 0 {
		if r := s.Runner.Score(probes[i].Real); r != nil && r.Failed() {
			r = s.Runner.FirstWrong(r)
			finding = explain.At(r, r.Verdict.Mismatch)
		}
	}
	return finding.Saying(report.KindUnexplained, "The program lacks "+strings.Join(absent, ", ")+".",
		"The lesson lets a program do without these commands, but this course requires them.",
		"A command counts as present once your program treats it otherwise than a made-up one.")
}

// unmet adds the demands one by one, so that it can name the one that is not met.
func (s Seen) unmet(demands []lesson.Reading) (findings []*explain.Finding) {
	allowed := judge.Every(s.Lesson)
	for _, demand := range demands {
		var finding *explain.Finding
		if demand.Point == lesson.Ties {
			finding = s.breaksTieDemand(tieModel(demand.Option))
		} else {
			narrowed := allowed
			narrowed.Fix(demand)
			if finding = s.breaksDemand(narrowed); finding == nil {
				allowed = narrowed
			}
		}
		if finding != nil {
			option := demand.Point.Options()[demand.Option]
			finding.Message = "The program does not take the required reading " + demand.Point.ID() + "=" + option.ID + "."
			finding.Rule = demand.Point.Question() + " " + option.Text
			finding.Hint = "The lesson allows what your program does, but this course has fixed the answer."
			findings = append(findings, finding)
		}
	}
	return findings
}

func (s Seen) breaksDemand(allowed judge.Set) *explain.Finding {
	for _, r := range s.legal {
		fitting := r.Verdict.Readings
		if fitting.Intersect(&allowed); fitting.Empty() {
			return s.outside(allowed, r)
		}
	}
	return nil
}

func (s Seen) breaksTieDemand(model catalog.Model) *explain.Finding {
	first := slices.IndexFunc(s.tied, func(r *run.Run) bool { return r.Against(model) != nil })
	if first < 0 {
		return nil
	}
	shortest := shrink.Run(s.Runner, s.tied[first], func(r *run.Run) int {
		if reach := r.Reach(model); r.Verdict.Mismatch == nil && reach < r.Whole() && !meets(r, lesson.LoweredLimit) {
			return reach + 1
		}
		return 0
	})
	return explain.At(shortest, shortest.Against(model))
}
