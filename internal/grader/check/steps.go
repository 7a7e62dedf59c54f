package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// errSkipped ends a step that needs a command which the program may lack, and does.
var errSkipped = errors.New("skipped")

var errGivenUp = errors.New("not run: the program had to be stopped too often")

func (r *CaseRun) check(call Call) error {
	written := r.Case.script(call.Args[0])
	if written == nil {
		return errors.New("no such script")
	}
	err := r.score(r.subject.suited(r.Case, written.Script), call)
	if r.last != nil {
		r.leave(call, r.last.Script.String(), r.last.Seen)
	}
	return err
}

func (r *CaseRun) generate(call Call) error {
	profile, _ := r.Case.Lesson.Profile(call.Args[0])
	if len(profile.NeedsOneOf) > 0 && len(r.subject.Present.Lacks(profile.NeedsOneOf)) == len(profile.NeedsOneOf) {
		r.last = nil
		r.result.lack(profile.NeedsOneOf)
		return errSkipped
	}
	var first error
	for _, generated := range r.subject.generated(r.Case, call.Args, r.calls) {
		first = cmp.Or(first, r.score(generated, call))
	}
	return first
}

func (r *CaseRun) score(commands scored.Script, call Call) error {
	r.last = nil
	if absent := r.subject.Present.Lacks(r.Case.Lesson.Needs(commands)); len(absent) > 0 {
		r.result.lack(absent)
		return errSkipped
	}
	r.last = r.subject.Observe(commands)
	switch {
	case r.last == nil:
		r.result.NotRun = true
		return errGivenUp
	case call.Negated: // a failure that the case wants is nothing to diagnose
		r.result.Decided = true
	default:
		r.result.Runs = append(r.result.Runs, r.last)
	}
	if r.last.Faulted() {
		return errors.New("the program crashed, or had to be stopped")
	}
	if wrong := r.last.Verdict.Mismatch; wrong != nil {
		return fmt.Errorf("command %d, %s: expected %q, got %q", wrong.Index+1, script.Join(r.last.Script[wrong.Index]), wrong.Expected, explain.Kept(wrong.Got))
	}
	return nil
}

func (r *CaseRun) rerun(call Call) error {
	// A server's scripts have no ties, so their every reply has been judged.
	if r.last == nil || r.last.Faulted() || r.subject.OnRealClock() {
		return errSkipped
	}
	again := r.subject.Again(r.last.Script)
	if again == nil {
		r.result.NotRun = true
		return errGivenUp
	}
	if slices.Equal(again.Comparable(), r.last.Comparable()) {
		return nil
	}
	if !call.Negated {
		r.result.Unsteady = []*observe.Run{r.last, again}
	}
	return errors.New("the second run gave other replies")
}

func (r *CaseRun) run(call Call) error {
	input := call.Workspace.ReadFile(call.Args[0])
	seen, ran := r.subject.Run(input)
	if !ran {
		r.result.NotRun = true
		return errGivenUp
	}
	r.result.Decided = true
	r.leave(call, input, seen)
	if seen.Ending == program.Exited || seen.Stdout != "" && r.subject.CrashesAtEndOfInput(seen) {
		return nil
	}
	return errors.New("the program crashed, or had to be stopped")
}

// leave hands a program's output to testscript. Plain lines may end as they do on Windows.
func (r *CaseRun) leave(call Call, input string, seen program.Observation) {
	if call.Workspace == nil {
		return
	}
	r.input, r.output = input, seen
	if !r.Case.Lesson.Dialect.Typed {
		seen.Stdout = strings.ReplaceAll(seen.Stdout, "\r\n", "\n")
	}
	fmt.Fprint(call.Workspace.Stdout(), seen.Stdout)
	fmt.Fprint(call.Workspace.Stderr(), seen.Stderr)
}
