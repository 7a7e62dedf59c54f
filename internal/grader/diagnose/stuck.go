package diagnose

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// stuck explains a program that does not get as far as answering a script. Nothing else is worth saying of it.
func (g Graded) stuck() *explain.Finding {
	runs := g.Checks.Runs()
	// One script answered to its end rules all of these out, but for the last.
	answers := slices.ContainsFunc(runs, func(r *run.Run) bool { return len(r.Script) > 1 && r.Legal() })
	if !g.Runner.HasProgram() || !g.Runner.StartsAfresh() || len(runs) == 0 || g.Lesson.Cache != nil {
		return nil
	}
	experiments := []func() *explain.Finding{g.sleeps}
	if !answers {
		experiments = []func() *explain.Finding{g.listens, g.wantsArrays, g.crashesAtOnce, g.printsNothing, g.readsOneLine, g.sleeps}
	}
	for _, experiment := range experiments {
		if finding := experiment(); finding != nil {
			return finding
		}
	}
	return nil
}

// try makes a plain run. One that could not be made counts as a hang.
func (g Graded) try(ops ...op.Op) *run.Run {
	return cmp.Or(g.Runner.Score(ops), g.Runner.Judge(ops, program.Observation{Ending: program.TimedOut}))
}

// on starts a finding on the first wrong reply of a run.
func (g Graded) on(r *run.Run, kind report.Kind, message, rule, hint string) *explain.Finding {
	finding := explain.At(r, r.Verdict.Mismatch).Saying(kind, message, rule, hint)
	if r.Faulted() || r.Seen.Ending == program.Exited {
		finding.Detail = r.Seen.StderrTail()
	}
	return finding
}

const ruleStreams = "A program reads commands from standard input, one a line, until the input ends, and prints each reply on standard output."

var write, read = op.Write("a", "1"), op.Read("a")

func (g Graded) listens() *explain.Finding {
	for _, r := range g.Checks.Runs() {
		if port := r.Seen.Listening; port != 0 && r.EndedEarly() {
			return g.on(&run.Run{Transcript: r.Start(r.WrongIndex() + 1), Seen: r.Seen, Verdict: r.Verdict}, report.KindTimeout,
				fmt.Sprintf("The program listens on port %d, and does not answer the commands on its standard input.", port), ruleStreams,
				fmt.Sprintf("If it is a Redis server, grade it with --server --port %d. If not, give the lines of standard input to the code that handles a client's commands.", port))
		}
	}
	return nil
}

func (g Graded) wantsArrays() *explain.Finding {
	if !g.Lesson.Dialect.Typed || g.Runner.NeverEnds() {
		return nil
	}
	// An unfinished program may have no more than a greeting.
	for _, sample := range []op.Script{{read, write, read}, {dialect.Ping}} {
		seen, _ := g.Runner.Raw(script.RESP(g.Lesson.Dialect.Commands(sample)))
		if !g.Runner.Judge(sample, seen).Legal() {
			continue
		}
		if inline := g.try(sample[0]); !inline.Legal() {
			return g.on(inline, report.KindUnexplained, "The program understands a command as a RESP array, but not as a plain line.",
				"Replies are in RESP, but the commands come as plain lines, as you would type them.",
				"If a line does not start with *, split it at its spaces, and run the words as a command.")
		}
	}
	return nil
}

var (
	definesClass = regexp.MustCompile(`(?m)^\s*(export\s+|public\s+)?class\s+(\w+)`)
	// readsInput errs towards yes: it matches a word of every language's ways to read standard input.
	readsInput = regexp.MustCompile(`(?i)stdin|input|read|scan|gets|getc|getline|\bcin\b|System\.in|Console\.In|open\(|argf|argv|io\.lines|mapfile|<>|\$<`)
)

func (g Graded) printsNothing() *explain.Finding {
	prints := func(r *run.Run) bool { return strings.TrimSpace(r.Seen.Stdout) != "" }
	// A long script's replies may overflow a buffer that is never flushed.
	if slices.ContainsFunc(g.Checks.Runs(), func(r *run.Run) bool {
		return prints(r) && len(r.Script) <= shortScript || r.Seen.Ending != program.Exited
	}) {
		return nil
	}
	r := g.try(write, read)
	if prints(r) {
		return nil
	}
	message := "The program ends without printing anything."
	hint := "Check that it reads its input, that it knows " + g.Lesson.Write + " and " + g.Lesson.Dialect.Word(op.Get) + ", that it prints each reply and not only returns it, and that buffered output is flushed."
	readsNoInput := g.Source.Text != "" && !readsInput.MatchString(g.Source.Text)
	switch class := definesClass.FindStringSubmatch(g.Source.Text); {
	case slices.ContainsFunc(g.Checks.Runs(), prints):
		message, hint = "The program prints nothing for a short script, though it does for a long one.", "Its replies seem to wait in a buffer. Flush that before the program ends."
	case readsNoInput && class != nil:
		message = "The program defines the class " + class[2] + ", but reads no commands and prints nothing."
		hint = "Mayfly runs your file, and calls none of its methods. Add a loop that reads each line, calls the method for that command, and prints the reply."
	case readsNoInput:
		message, hint = "The program reads no commands and prints nothing.", "Start with a loop that reads each line of standard input and splits it into words."
	case strings.Contains(r.Seen.Stderr, "OK"):
		message, hint = "The program prints on standard error, and nothing on standard output.", "Print the replies on standard output."
	}
	return g.on(r, report.KindUnexplained, message, ruleStreams, hint)
}

// crashesAtOnce finds a program that ends in the same way whatever its input, and prints nothing.
func (g Graded) crashesAtOnce() *explain.Finding {
	// One that only crashes at the end of its input would print its replies first.
	if slices.ContainsFunc(g.Checks.Runs(), func(r *run.Run) bool { return r.Seen.Stdout != "" || !g.Runner.CrashesAtEndOfInput(r.Seen) }) {
		return nil
	}
	r := g.try(write)
	return g.on(r, report.KindCrash, "The program crashes ("+r.Seen.Detail+") before it prints anything, whatever its input.", ruleStreams,
		"Run it with no input, and read the end of what it prints on standard error.")
}

func (g Graded) readsOneLine() *explain.Finding {
	if g.Runner.NeverEnds() {
		return nil
	}
	one := g.try(write)
	if !one.Passed() {
		return nil
	}
	two := g.try(write, write)
	if two.Faulted() || two.Seen.Stdout != one.Seen.Stdout {
		return nil
	}
	finding := g.on(two, report.KindUnexplained, "The program answers only the first line of its input.", ruleStreams,
		"Put the reading of a line inside a loop that goes on until the input ends. If you read a whole chunk at once, split it into lines first.")
	finding.Contrast = &explain.Contrast{Run: one, Index: 1, Note: "without this line, your program is right"}
	return finding
}

// sleeps shows that the time which a run takes grows with the time that the script waits.
func (g Graded) sleeps() *explain.Finding {
	hung := slices.ContainsFunc(g.Checks.Runs(), func(r *run.Run) bool { return r.Seen.Ending == program.TimedOut })
	if !hung || g.Runner.NeverEnds() || g.Lesson.MoveClock(0, 0).Kind != op.Wait {
		return nil
	}
	pause := min(g.Runner.Limit/5, 500*time.Millisecond)
	waits := func(length time.Duration) *run.Run {
		return cmp.Or(g.Runner.Patiently(op.Script{op.Pause(length.Milliseconds())}), g.try())
	}
	none := g.try(op.Pause(0))
	if !none.Passed() {
		return nil
	}
	short, long := waits(pause), waits(2*pause)
	if !long.Passed() || short.Seen.Elapsed < max(pause, none.Seen.Elapsed+pause/2) || long.Seen.Elapsed < max(2*pause, short.Seen.Elapsed+pause/2) {
		return nil
	}
	wait := g.Lesson.Clock
	return g.on(long, report.KindTimeout, wait+" really sleeps: this script took longer than the time that it names.",
		wait+" moves the clock forward at once. The scripts wait for hours, and one run may take "+g.Runner.Limit.String()+".",
		"Keep the clock in a variable, and add the argument of "+wait+" to it.")
}
