package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// modelShrinks is how many failing scripts are shrunk on the model, which costs no run of the program.
const modelShrinks = 4

// witness finds a short script on which the program itself is seen to make a model's i-th mistake.
// It returns nil if the mistake shows only together with another.
func (it *isolation) witness(s *search, model catalog.Model, i int, allowed func(op.Script) bool) *Cause {
	x := exposer{it.Lesson, model, mended(model, i), catalog.Model{Readings: model.Readings, Mistakes: model.Mistakes[i : i+1]}}
	var failing []*run.Run
	for _, e := range s.evidence {
		if e.Wrong() && e.Reach(x.others) < e.Reach(model) {
			failing = append(failing, e.Run)
		}
	}
	if len(failing) == 0 {
		return nil
	}
	graded := it.Graded
	graded.Model.Readings = model.Readings
	if !it.Runner.HasProgram() {
		return graded.witnessInTranscript(x, failing[0])
	}
	stored := it.stored(model.Mistakes[i].Mistake, allowed)
	slices.SortStableFunc(failing, func(a, b *run.Run) int { return a.Reach(x.others) - b.Reach(x.others) })
	for _, onlyClean := range []bool{true, false} {
		if c := graded.confirm(x, stored, onlyClean); c != nil {
			return c
		}
		if c := graded.confirm(x, x.shrink(failing, onlyClean, allowed), onlyClean); c != nil {
			return c
		}
	}
	return nil
}

// witnessInTranscript takes the first reply that the mistake makes wrong.
func (g Graded) witnessInTranscript(x exposer, r *run.Run) *Cause {
	mismatch, _ := x.expose(r.Script)
	if mismatch == nil {
		return nil
	}
	return g.causeOf(r, asPrinted(r, x.all, mismatch), nil)
}

// confirm runs the scripts that expose the mistake in the model, until the program does as the model does.
func (g Graded) confirm(x exposer, scripts []op.Script, onlyClean bool) *Cause {
	for _, script := range scripts {
		script = g.Runner.Paced(script)
		mismatch, clean := x.expose(script)
		if mismatch == nil || onlyClean && !clean {
			continue
		}
		if r := g.Runner.Try(script[:mismatch.Index+1]); r != nil && r.Wrong() && r.Against(x.all) == nil {
			return g.causeOf(r, asPrinted(r, x.all, mismatch), nil)
		}
	}
	return nil
}

// asPrinted puts the program's own bytes into a mismatch of the model that it follows.
func asPrinted(r *run.Run, model catalog.Model, mismatch *judge.Mismatch) *judge.Mismatch {
	if r.Verdict.Mismatch.Index == mismatch.Index {
		return r.Verdict.Mismatch
	}
	return &judge.Mismatch{Index: mismatch.Index, Expected: mismatch.Expected, Got: r.Outcomes(model)[mismatch.Index].Printed}
}

// exposer tells which scripts show one mistake of a model.
type exposer struct {
	lesson             *lesson.Lesson
	all, others, alone catalog.Model
}

// expose returns the first wrong reply that the mistake causes by itself, if the whole model gives that reply too.
// It is clean if the model's other mistakes cause no wrong reply before it.
func (x exposer) expose(script op.Script) (mismatch *judge.Mismatch, clean bool) {
	firstWrong := func(model catalog.Model) *judge.Mismatch {
		return judge.Read(x.lesson, script, model.Output(x.lesson, script), false).Judge(judge.Every(x.lesson)).Mismatch
	}
	if mismatch = firstWrong(x.alone); mismatch == nil || len(x.others.Mistakes) == 0 {
		return mismatch, true
	}
	replyOf := func(model catalog.Model) string { return model.LastReply(x.lesson, script[:mismatch.Index+1]) }
	if reply := replyOf(x.all); reply != replyOf(x.alone) || reply == replyOf(x.others) {
		return nil, false
	}
	first := firstWrong(x.all)
	return mismatch, first != nil && first.Index == mismatch.Index
}

// shrink cuts failing scripts down on the model, and returns those that come out short, the shortest first.
func (x exposer) shrink(failing []*run.Run, onlyClean bool, allowed func(op.Script) bool) []op.Script {
	test := shrink.Test{Shows: func(script op.Script) op.Script {
		mismatch, clean := x.expose(script)
		if mismatch == nil || onlyClean && !clean || !allowed(script) {
			return nil
		}
		return script[:mismatch.Index+1]
	}}
	var short []op.Script
	for _, r := range failing[:min(len(failing), modelShrinks)] {
		start := r.Script[:min(r.Reach(x.others)+shrink.Short, len(r.Script))]
		if start = test.Shows(start); start != nil {
			plain, _ := shrink.Plain(shrink.Script(start, test), test)
			short = append(short, plain)
			if len(short[len(short)-1]) <= shrink.Short {
				break
			}
		}
	}
	slices.SortStableFunc(short, func(a, b op.Script) int { return len(a) - len(b) })
	return short
}
