package diagnose

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/observe"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// stuck explains a program that does not get as far as answering a script. Nothing else is worth saying of it.
func (g Graded) stuck() (report.Finding, bool) {
	runs := g.Checks.Runs()
	// One script answered to its end rules all of these out, but for the last.
	answers := slices.ContainsFunc(runs, func(r *observe.Run) bool { return len(r.Script) > 1 && r.Legal() })
	if g.Observer == nil || g.Observer.OnRealClock() || len(runs) == 0 {
		return report.Finding{}, false
	}
	experiments := []func() (report.Finding, bool){g.sleeps}
	if !answers {
		experiments = []func() (report.Finding, bool){g.listens, g.wantsArrays, g.crashesAtOnce, g.printsNothing, g.readsOneLine, g.sleeps}
	}
	for _, experiment := range experiments {
		if finding, found := experiment(); found {
			return finding, true
		}
	}
	return report.Finding{}, false
}

// try runs a script, even on a program that has used up its runs by hanging.
func (g Graded) try(text string) *observe.Run {
	script := scored.Words(text)
	seen, _ := g.Observer.Try(script.String(), g.Observer.Timeout)
	return g.Observer.Judge(script, seen)
}

// on starts a finding on the first wrong reply of a run.
func (g Graded) on(r *observe.Run, kind report.Kind, message, rule, hint string) report.Finding {
	finding := explain.Evidence(r, r.Verdict.Mismatch)
	if r.Verdict.Mismatch != nil {
		shown := explain.Case{Run: r, Mismatch: r.Verdict.Mismatch, Model: g.Model}
		finding = shown.Finding(shown.Inspect())
	}
	finding.Kind, finding.Message, finding.Rule, finding.Hint = kind, message, rule, hint
	if r.Faulted() || r.Seen.Ending == program.Exited {
		finding.Detail = observe.StderrTail(r.Seen.Stderr)
	}
	return finding
}

const ruleStreams = "A program reads commands from standard input, one a line, until the input ends, and prints each reply on standard output."

func (g Graded) writeAndRead() string { return g.Lesson.Examples[g.Lesson.Write] }

func (g Graded) listens() (report.Finding, bool) {
	for _, r := range g.Checks.Runs() {
		if port := r.Seen.Listening; port != 0 && r.EndedEarly() {
			first := *r.Transcript
			first.Script = r.Script[:wrongIndex(r)+1]
			return g.on(&observe.Run{Transcript: &first, Seen: r.Seen, Verdict: r.Verdict}, report.KindTimeout,
				fmt.Sprintf("The program listens on port %d, and does not answer the commands on its standard input.", port), ruleStreams,
				fmt.Sprintf("If it is a Redis server, grade it with --server --port %d. If not, give the lines of standard input to the code that handles a client's commands.", port)), true
		}
	}
	return report.Finding{}, false
}

func (g Graded) wantsArrays() (report.Finding, bool) {
	commands := scored.Words("GET a; " + g.writeAndRead())
	if !g.Lesson.Dialect.Typed {
		return report.Finding{}, false
	}
	// An unfinished program may have no more than PING.
	for _, sample := range []scored.Script{commands, {{"PING"}}} {
		seen, _ := g.Observer.Try(script.RESP(sample), g.Observer.Timeout)
		if !g.Observer.Judge(sample, seen).Legal() {
			continue
		}
		if inline := g.try(sample[:1].String()); !inline.Legal() {
			return g.on(inline, report.KindUnexplained, "The program understands a command as a RESP array, but not as a plain line.",
				"Replies are in RESP, but the commands come as plain lines, as you would type them.",
				"If a line does not start with *, split it at its spaces, and run the words as a command."), true
		}
	}
	return report.Finding{}, false
}

var (
	definesClass = regexp.MustCompile(`(?m)^\s*(export\s+|public\s+)?class\s+(\w+)`)
	// readsInput errs towards yes: it matches a word of every language's ways to read standard input.
	readsInput = regexp.MustCompile(`(?i)stdin|input|read|scan|gets|getc|getline|\bcin\b|System\.in|Console\.In|open\(|argf|argv|io\.lines|mapfile|<>|\$<`)
)

func (g Graded) printsNothing() (report.Finding, bool) {
	prints := func(r *observe.Run) bool { return strings.TrimSpace(r.Seen.Stdout) != "" }
	// A long script's replies may overflow a buffer that is never flushed.
	if slices.ContainsFunc(g.Checks.Runs(), func(r *observe.Run) bool {
		return prints(r) && len(r.Script) <= shortScript || r.Seen.Ending != program.Exited
	}) {
		return report.Finding{}, false
	}
	r := g.try(g.writeAndRead())
	if prints(r) {
		return report.Finding{}, false
	}
	message := "The program ends without printing anything."
	hint := "Check that it reads its input, that it knows " + g.Lesson.Write + " and GET, that it prints each reply and not only returns it, and that buffered output is flushed."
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
	return g.on(r, report.KindUnexplained, message, ruleStreams, hint), true
}

// crashesAtOnce finds a program that ends in the same way whatever its input, and prints nothing.
func (g Graded) crashesAtOnce() (report.Finding, bool) {
	// One that only crashes at the end of its input would print its replies first.
	if slices.ContainsFunc(g.Checks.Runs(), func(r *observe.Run) bool { return r.Seen.Stdout != "" || !g.Observer.CrashesAtEndOfInput(r.Seen) }) {
		return report.Finding{}, false
	}
	r := g.try(g.Lesson.Write + " a 1")
	return g.on(r, report.KindCrash, "The program crashes ("+r.Seen.Detail+") before it prints anything, whatever its input.", ruleStreams,
		"Run it with no input, and read the end of what it prints on standard error."), true
}

func (g Graded) readsOneLine() (report.Finding, bool) {
	write := g.Lesson.Write + " a 1"
	one := g.try(write)
	if !one.Passed() {
		return report.Finding{}, false
	}
	two := g.try(write + "; " + write)
	if two.Faulted() || two.Seen.Stdout != one.Seen.Stdout {
		return report.Finding{}, false
	}
	finding := g.on(two, report.KindUnexplained, "The program answers only the first line of its input.", ruleStreams,
		"Put the reading of a line inside a loop that goes on until the input ends. If you read a whole chunk at once, split it into lines first.")
	finding.Diverges, finding.Contrast, finding.ContrastLine, finding.ContrastNote = 2, one.Script.String(), 2, "without this line, your program is right"
	return finding, true
}

// sleeps shows that the time which a run takes grows with the time that the script waits.
func (g Graded) sleeps() (report.Finding, bool) {
	hung := slices.ContainsFunc(g.Checks.Runs(), func(r *observe.Run) bool { return r.Seen.Ending == program.TimedOut })
	if !hung || g.Lesson.Clock != "WAIT" {
		return report.Finding{}, false
	}
	pause := min(g.Observer.Timeout/5, 500*time.Millisecond)
	waits := func(length time.Duration) *observe.Run {
		return g.try("WAIT " + strconv.FormatInt(length.Milliseconds(), 10))
	}
	none, short, long := waits(0), waits(pause), waits(2*pause)
	if !none.Passed() || !long.Passed() || short.Seen.Elapsed < max(pause, none.Seen.Elapsed+pause/2) || long.Seen.Elapsed < max(2*pause, short.Seen.Elapsed+pause/2) {
		return report.Finding{}, false
	}
	return g.on(long, report.KindTimeout, "WAIT really sleeps: this script took longer than the time that it names.",
		"WAIT moves the clock forward at once. The scripts wait for hours, and one run may take "+g.Observer.Timeout.String()+".",
		"Keep the clock in a variable, and add the argument of WAIT to it."), true
}
