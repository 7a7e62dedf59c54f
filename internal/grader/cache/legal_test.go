package cache_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func gradePlan(t *testing.T, driver program.Program, plan cache.Plan, seed uint64) *report.Report {
	t.Helper()
	fitted, err := cache.Fit(t.Context(), driver, plan, program.DefaultTimeout)
	if err != nil {
		t.Fatalf("%+v: %v", driver, err)
	}
	graded, err := grade.Grade(t.Context(), fitted, grade.Options{Lesson: fitted.Lesson(), Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return graded
}

func text(graded *report.Report) string {
	var out strings.Builder
	_ = render.Text(&out, graded, render.Style{Verbose: true})
	return out.String()
}

func planOf(name string, table cache.Table) cache.Plan {
	table[cache.New] = name + table[cache.New]
	table[cache.Get] = "{cache}.get({key})"
	return cache.GivenPlan(table, cache.Source{Language: cache.Python, Text: "import time"})
}

// randomDesign returns a cache that is right, and its table.
func randomDesign(random *rand.Rand) (design, cache.Plan) {
	flip := func() bool { return random.IntN(2) == 0 }
	rare := func() bool { return random.IntN(4) == 0 }
	pick := func(among ...int64) int64 { return among[random.IntN(len(among))] }
	isLRU := flip()
	d := design{
		Unit: 1000, Tick: pick(1, 1, 1000), Sweep: pick(0, 0, 1000, 5000), Miss: []string{"-None", "=-1", "!KeyError", "=0"}[random.IntN(4)],
		GetUses: isLRU || flip(), OverwriteUses: isLRU || flip(), HasUses: flip(), PeekUses: rare(), GetRenews: rare(), DeadFirst: flip(),
		SizeCountsDead: flip(), HasIgnoresAge: rare(), AliveAtDeadline: flip(), LeavesDead: rare(), MovesFirst: rare(), WriteSweeps: rare(),
	}
	d.HasRenews = d.GetRenews && flip()
	table, making := cache.Table{cache.Set: "{cache}.set({key}, {value})"}, []string{}
	switch pick(0, 1, 1, 2) {
	case 1:
		making, d.LeastCapacity = append(making, "{capacity}"), int(pick(0, 0, 0, 4, 16))
	case 2:
		d.OwnCapacity = int(pick(4, 5, 100))
	}
	switch takesTTL := flip(); pick(0, 1, 1, 2) {
	case 0:
		if takesTTL || len(making)+d.OwnCapacity == 0 {
			table[cache.SetWithTTL] = "{cache}.set({key}, {value}, {seconds})"
		}
	case 1:
		making, d.ReadsIgnoreAge = append(making, "{seconds}"), d.Sweep > 0 && flip()
		fallthrough
	case 2:
		if d.OwnTTL, d.OverwriteKeeps = pick(30_000, 300_000), !takesTTL && rare(); takesTTL {
			table[cache.SetWithTTL] = "{cache}.set({key}, {value}, {seconds})"
		}
	}
	if table[cache.SetWithTTL] != "" && !isLRU && d.Tick == 1 && !d.GetRenews && rare() {
		d.ByDeadline, d.GetUses, d.HasUses, d.PeekUses, d.OverwriteUses = true, false, false, false, true
	}
	for _, call := range []string{cache.Delete, cache.Has, cache.Peek} {
		if flip() {
			table[call] = "{cache}." + call + "({key})"
		}
	}
	if flip() {
		table[cache.Size] = "len({cache})"
	}
	table[cache.New] = "(" + strings.Join(making, ", ") + ")"
	return d, planOf(map[bool]string{true: "LRU", false: "Cache"}[isLRU], table)
}

func TestEveryLegalDesignPassesEveryCheck(t *testing.T) {
	for seed := range uint64(testenv.Many(600)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d, plan := randomDesign(rand.New(rand.NewPCG(seed, 0)))
			graded := gradePlan(t, d, plan, 1+seed%3)
			if shown := text(graded); graded.Verdict != report.Pass || strings.Contains(strings.Join(strings.Fields(shown), " "), check.Inconclusive) {
				t.Errorf("%+v\n%s\n%s", d, plan.Table, shown)
			}
		})
	}
}
