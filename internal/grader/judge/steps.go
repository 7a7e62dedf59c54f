package judge

import (
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// Step is the verdict on one command's reply.
type Step struct {
	// Expected is the program's own reply wherever that is a legal one.
	Printed, Expected string
	Status            report.Status
}

// Steps judges each reply to the first commands as a grade would: any legal reading and any choice at a
// tie is right. Past the first wrong reply it goes by a correct program that gave the replies before it,
// with the given one's readings where those will do.
func (t *Transcript) Steps(judged int, model catalog.Model) []Step {
	verdict := t.Start(judged).Judge(Every(t.Lesson))
	mismatch, legal := verdict.Mismatch, judged
	if mismatch != nil {
		legal = mismatch.Index
		verdict = t.Start(legal).Judge(Every(t.Lesson))
	} else if verdict.Inconclusive {
		legal = 0
	}
	if verdict.Mismatch == nil && t.Start(legal).Against(model) != nil {
		model.Readings = verdict.Readings.First()
	}
	// That program's choice at a tie is only one of the right ones.
	tied := legal < judged && HasTies(t.Lesson, t.Script[:judged], model)

	steps := make([]Step, len(t.Script))
	for i, outcome := range t.Outcomes(model) {
		step := Step{outcome.Printed, outcome.Expected, report.Fail}
		switch {
		case i >= judged:
			step.Status = report.Skip
		case mismatch != nil && i == mismatch.Index:
			step.Expected = mismatch.Expected
		case outcome.Slipped:
		case i < legal || outcome.Fit != dialect.Wrong:
			step.Expected, step.Status = step.Printed, report.Pass
		case tied:
			step.Status = report.Skip
		}
		steps[i] = step
	}
	return steps
}
