package locate

import (
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// promising is what an edit that mends a part of the fault does to the odds of its line.
const promising = 6

// proven returns the line of an edit with the one on each side, or the two between which it adds something.
func (l listing) proven(edit mend.Edit, isOnlyFinding bool) report.Place {
	first, last, what := edit.Line-1, edit.Line+1, "a change to this line"
	switch {
	case edit.Adds && len(edit.Lines) > 1:
		last, what = edit.Line, "a block added here"
	case edit.Adds:
		last, what = edit.Line, "a line added here"
	case edit.To-edit.From > 1:
		what = "a change around this line"
	}
	if !edit.Adds && l.line(edit.File, first) == "" || first == 0 {
		first++
	}
	if l.line(edit.File, last) == "" {
		last--
	}
	at := trace.Place{File: edit.File, Line: edit.Line}
	if at.Function = l.functions[at]; edit.Adds && l.functions[trace.Place{File: edit.File, Line: first}] != "" {
		at.Function = l.functions[trace.Place{File: edit.File, Line: first}]
	}
	place := l.place(suspect{Place: at}, first, max(first, last))
	place.Proven, place.At, place.Adds, place.Proof = true, edit.Line, edit.Adds, what+" mends this finding"
	if isOnlyFinding {
		place.Proof = what + " makes the checks pass"
	}
	return place
}
