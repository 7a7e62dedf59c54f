package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// modelShrinks is how many failing scripts are shrunk on the model, which costs no run of the program.
const modelShrinks = 4

// witness finds a short script on which the program itself is seen to make a model's i-th mistake.
// It returns nil if there is none.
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
	var starts, pasts []op.Script
	for _, r := range failing[:min(len(failing), modelShrinks)] {
		starts = append(starts, r.Script[:min(r.Reach(x.others)+shrink.Short, len(r.Script))])
	}
	for _, shows := range []exposure{x.first, x.byItself} {
		if c := graded.confirm(x, stored, shows); c != nil {
			return c
		}
		if c := graded.confirm(x, it.shrinkOnModel(starts, shows, allowed), shows); c != nil {
			return c
		}
	}
	for _, r := range failing {
		pasts = append(pasts, x.past(r.Script))
	}
	c := graded.confirm(x, it.shrinkOnModel(pasts, x.together, allowed), x.together)
	if c != nil {
		// The store goes wrong first by another mistake, so what it holds says nothing of this one.
		mistake := model.Mistakes[i].Mistake
		c.describe = func() *explain.Finding {
			return explain.At(c.shown.Run, c.shown.Mismatch).Saying(report.KindUnexplained, mistake.Message, "", "")
		}
	}
	return c
}

// witnessInTranscript takes the first reply that the mistake makes wrong.
func (g Graded) witnessInTranscript(x exposer, r *run.Run) *Cause {
	mismatch := x.byItself(r.Script)
	if mismatch == nil {
		return nil
	}
	return g.causeOf(r, asPrinted(r, x.all, mismatch), nil)
}

// confirm runs the scripts that expose the mistake in the model, until the program does as the model does.
func (g Graded) confirm(x exposer, scripts []op.Script, shows exposure) *Cause {
	for _, script := range scripts {
		script = g.Runner.Paced(script)
		mismatch := shows(script)
		if mismatch == nil {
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

// exposure returns the wrong reply by which a script shows the mistake, or nil.
type exposure func(op.Script) *judge.Mismatch

func (x exposer) firstWrong(model catalog.Model, script op.Script) *judge.Mismatch {
	return judge.Read(x.lesson, script, model.Output(x.lesson, script), false).Judge(judge.Every(x.lesson)).Mismatch
}

// byItself takes the first wrong reply that the mistake causes alone, if the whole model gives that reply too.
func (x exposer) byItself(script op.Script) *judge.Mismatch {
	mismatch := x.firstWrong(x.alone, script)
	if mismatch == nil || len(x.others.Mistakes) == 0 {
		return mismatch
	}
	replyOf := func(model catalog.Model) string { return model.LastReply(x.lesson, script[:mismatch.Index+1]) }
	if reply := replyOf(x.all); reply != replyOf(x.alone) || reply == replyOf(x.others) {
		return nil
	}
	return mismatch
}

// first is byItself where the other mistakes cause no wrong reply before.
func (x exposer) first(script op.Script) *judge.Mismatch {
	mismatch := x.byItself(script)
	if mismatch == nil || len(x.others.Mistakes) == 0 {
		return mismatch
	}
	if first := x.firstWrong(x.all, script); first == nil || first.Index != mismatch.Index {
		return nil
	}
	return mismatch
}

// together takes the whole model's first wrong reply, if it is right so far without the mistake.
func (x exposer) together(script op.Script) *judge.Mismatch {
	mismatch := x.firstWrong(x.all, script)
	if mismatch == nil || x.firstWrong(x.others, script[:mismatch.Index+1]) != nil {
		return nil
	}
	return mismatch
}

// past returns the start of a script, less the lines that the other mistakes make wrong.
func (x exposer) past(script op.Script) op.Script {
	script = script[:min(len(script), 2*shortScript)]
	for {
		mismatch := x.firstWrong(x.others, script)
		if mismatch == nil {
			return script
		}
		script = script.With(mismatch.Index)
	}
}

// shrinkOnModel cuts failing scripts down, and returns those that come out short, the shortest first.
func (g Graded) shrinkOnModel(starts []op.Script, shows exposure, allowed func(op.Script) bool) []op.Script {
	test := shrink.Test{Names: g.Lesson.PlainNames(), Shows: func(script op.Script) op.Script {
		mismatch := shows(script)
		if mismatch == nil || !allowed(script) {
			return nil
		}
		return script[:mismatch.Index+1]
	}}
	var short []op.Script
	for _, start := range starts {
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
