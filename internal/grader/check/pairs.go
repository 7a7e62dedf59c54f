package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const rulePair = "The program prints what the case's .out file holds, but for trailing line endings."

// Pair is a case in a .in and a .out file.
type Pair struct {
	Name, Input, Output string
	// Course is set if the pair came with the learner's repository, rather than from an instructor.
	Course bool
}

// pairRun is a pair and what the program did with it.
type pairRun struct {
	Pair
	Result
	script op.Script // set if the lesson states the outcome of every command
	seen   program.Observation
}

// RunPairs returns a result for each pair. With no lesson, each is compared byte for byte.
func RunPairs(subject Subject, pairs []Pair) Results {
	results := make(Results, len(pairs))
	var running sync.WaitGroup
	for i, pair := range pairs {
		running.Go(func() {
			defer subject.StepDone()
			results[i] = runPair(subject, pair)
		})
	}
	running.Wait()
	return results
}

func runPair(subject Subject, pair Pair) *Result {
	p := &pairRun{Pair: pair, Result: Result{Name: pair.Name, Rule: rulePair}}
	spelling := cmp.Or(subject.Lesson, lessons.Default()).Dialect
	parsed, _ := spelling.Parse(p.Input)
	// Only a RESP array needs its very bytes: in other scripts an editor or git put the CRs there.
	if !strings.HasPrefix(p.Input, "*") && !strings.Contains(p.Input, "\n*") {
		p.Input = strings.ReplaceAll(p.Input, "\r\n", "\n")
		if states(subject.Lesson, parsed) {
			p.script, p.Input = parsed, spelling.Text(parsed)
		} else {
			p.Input = withoutComments(p.Input, parsed)
		}
	}
	if subject.Lesson != nil {
		p.lack(subject.lacks(parsed))
	}
	if len(p.Lacking) > 0 {
		return &p.Result
	}
	var ran bool
	p.seen, ran = subject.Raw(p.Input)
	switch {
	case !ran:
		p.NotRun, p.Broken = true, true
	case p.script != nil:
		p.judgeByLesson(subject.Runner)
	default:
		p.judgeByBytes(subject.Limit)
	}
	return &p.Result
}

func (p *pairRun) note(text string) { p.Notes = append(p.Notes, text) }

// withoutComments drops the comments from a script of the reference store's commands. A program
// need not know them. In any other input a # may mean something.
func withoutComments(input string, parsed op.Script) string {
	isUnknown := func(o op.Op) bool {
		_, known := engine.FindCommand(dialect.Plain.Command(o)[0])
		return !known
	}
	if len(parsed) == 0 || slices.ContainsFunc(parsed, isUnknown) {
		return input
	}
	lines := slices.DeleteFunc(slices.Collect(strings.Lines(input)), func(line string) bool {
		line = strings.TrimSpace(line)
		return line == "" || line[0] == '#'
	})
	return strings.Join(lines, "")
}

// states reports whether a script holds only what the lesson states.
func states(l *lesson.Lesson, parsed op.Script) bool {
	if l == nil || len(parsed) == 0 {
		return false
	}
	fair, _ := l.FairPrefixLen(parsed)
	return fair == len(parsed)
}

func (p *pairRun) judgeByLesson(o *run.Runner) {
	r := o.Judge(p.script, p.seen)
	if r.Verdict.Inconclusive && !r.Faulted() && p.sameOutput() {
		p.Decided = true
		return
	}
	p.Runs, p.Broken = append(p.Runs, r), r.Failed()
	if !r.Passed() || len(r.Slips) > 0 || p.sameOutput() {
		return
	}
	whose := "The case "
	if p.Course {
		whose = "The course's case "
	}
	if judge.Read(o.Lesson, p.script, p.Output, false).Judge(judge.Every(o.Lesson)).Mismatch != nil {
		p.note(whose + script.Quote(p.Pair.Name) + " expects replies that the lesson does not allow. Your program's are legal, so it passes.")
	} else {
		p.note(whose + script.Quote(p.Pair.Name) + " expects another legal reading than yours. It passes here, but a runner that compares bytes would fail it.")
	}
}

// sameOutput forgives line endings that git or an editor changed in the .out file.
func (p *pairRun) sameOutput() bool {
	got, want := strings.TrimRight(p.seen.Stdout, "\r\n"), strings.TrimRight(p.Output, "\r\n")
	isRESP := looksLikeRESP(want)
	switch {
	case got == want:
		return true
	case isRESP && !strings.Contains(want, "\r") && got == strings.ReplaceAll(want, "\n", "\r\n"):
		p.note(`The .out files have lost the \r of each \r\n, as git often does to them. Mayfly forgives that, ` +
			"but a runner that compares bytes would fail a correct program.")
		return true
	}
	return !isRESP && strings.ReplaceAll(got, "\r\n", "\n") == strings.ReplaceAll(want, "\r\n", "\n")
}

// looksLikeRESP tells RESP from plain lines by the first reply. A plain line may be a negative number.
func looksLikeRESP(output string) bool {
	return len(output) > 1 && (strings.ContainsAny(output[:1], "+:$*") || output[0] == '-' && output[1] >= 'A')
}

func (p *pairRun) judgeByBytes(limit time.Duration) {
	p.Decided = true
	same, ending := p.sameOutput(), p.seen.Ending
	if same && ending == program.Crashed {
		p.note(explain.BadEnding(p.seen))
	}
	if same && (ending == program.Exited || ending == program.Crashed) {
		return
	}
	p.Broken = true
	finding := &explain.Finding{Kind: report.KindUnexplained}
	line, want, got := firstDifferentLine(p.Output, p.seen.Stdout)
	if p.seen.Stopped() || ending == program.Crashed && got == "" {
		finding = explain.Fault(p.seen, same, limit)
	} else {
		finding.Message, finding.Rule = fmt.Sprintf("In the case %s, line %d of the output is not the expected one.", script.Quote(p.Pair.Name), line+1), rulePair
	}
	finding.Input, finding.Output = p.Input, explain.Kept(p.seen.Stdout)
	if !same {
		finding.Wrong = &judge.Mismatch{Index: lineToBlame(p.Pair, line) - 1, Expected: want, Got: got}
	}
	p.Findings = append(p.Findings, finding)
}

// firstDifferentLine prefers a line whose text differs to one whose ending alone does.
func firstDifferentLine(expected, printed string) (index int, want, got string) {
	wants, gots := append(slices.Collect(strings.Lines(expected)), ""), append(slices.Collect(strings.Lines(printed)), "")
	for _, ignored := range []string{"\r\n", ""} {
		for i := range min(len(wants), len(gots)) {
			if strings.TrimRight(wants[i], ignored) != strings.TrimRight(gots[i], ignored) {
				return i, wants[i], gots[i]
			}
		}
	}
	return len(wants) - 1, "", ""
}

// lineToBlame returns the line of a pair's input that a line of its output answers, or 0 if that cannot be told.
func lineToBlame(pair Pair, outputLine int) int {
	commands := script.Parse(pair.Input)
	wantLines := strings.Count(strings.TrimRight(pair.Output, "\r\n"), "\n") + 1
	// The engine knows how many lines each of its own commands prints; any other is taken to print one.
	player, lines, blamed := play.NewPlayer(play.Options{Lesson: lessons.OfScript(commands)}), 0, 0
	for _, command := range commands {
		step := player.Play(&command)
		if lines <= outputLine {
			blamed = command.Line
		}
		lines += strings.Count(step.Lesson.Dialect.Spell(step.Reply), "\n")
	}
	if lines != wantLines {
		return 0
	}
	return blamed
}
