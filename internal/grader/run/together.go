package run

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Together runs some short scripts at the cost of one, each on key names of its own. It returns what
// the program did for those that it got through, by their indexes. That always includes the first,
// unless the program cannot store a value and read it back.
func (r *Runner) Together(scripts []op.Script) map[int]program.Observation {
	if r.inStep() {
		return r.sideBySide(scripts)
	}
	outcomes, opened := r.fenced(scripts)
	if len(outcomes) == 0 && !opened && len(scripts) > 1 {
		outcomes, _ = r.fenced(scripts[:1]) // a crash may have lost the output
	}
	return outcomes
}

// A fence is a value that the program prints back between two scripts, whatever it made of them.
func fence(i int) string { return "fence" + strconv.Itoa(i) + "x" }

func keyPrefix(i int) string { return "k" + strconv.Itoa(i) + "x" }

// fenced also reports whether the output holds the fence before the first script.
func (r *Runner) fenced(scripts []op.Script) (outcomes map[int]program.Observation, opened bool) {
	var joined op.Script
	for i, script := range slices.Concat(scripts, []op.Script{nil}) {
		joined = append(joined, op.Write("fence", fence(i)), op.Read("fence"))
		joined = append(joined, script.Renamed(func(name string) string { return keyPrefix(i) + name })...)
	}
	e := r.remembered(r.text(joined), true)
	seen, made := e.seen, e.made
	parts := r.splitAtFences(seen.Stdout)
	outcomes = map[int]program.Observation{}
	ownNames := func(text string, i int) string { return strings.ReplaceAll(text, keyPrefix(i), "") }
	for i := 0; i+2 < len(parts); i++ {
		outcomes[i] = program.Observation{Stdout: ownNames(parts[i+1], i)}
	}
	// Only a script that stood first is known to be the one that ended the run.
	if made && len(outcomes) == 0 && (len(parts) == 2 || len(scripts) == 1 && seen.Ending != program.Exited) {
		seen.Stdout, seen.Stderr = ownNames(parts[len(parts)-1], 0), ownNames(seen.Stderr, 0)
		outcomes[0] = seen
	}
	return outcomes, len(parts) > 1
}

// splitAtFences returns the output before each fence, less the replies to the fence itself, and then the rest.
func (r *Runner) splitAtFences(printed string) (parts []string) {
	var part strings.Builder
	for line := range strings.Lines(printed) {
		value := fence(len(parts))
		// A program that echoes its input prints the value beside the command that stores it.
		isFence := strings.HasSuffix(strings.ToLower(strings.TrimSpace(line)), value) && !strings.Contains(strings.ToUpper(line), r.Lesson.Write)
		if !isFence {
			part.WriteString(strings.ReplaceAll(line, value, ""))
			continue
		}
		replies := catalog.Model{}.Output(r.Lesson, op.Script{op.Write("fence", value), op.Read("fence")})
		before, _, _ := strings.Cut(replies, value)
		parts = append(parts, trimLines(part.String(), strings.Count(before, "\n")))
		part.Reset()
	}
	return append(parts, part.String())
}

// trimLines drops some lines from the end of a text.
func trimLines(text string, count int) string {
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(lines[:max(0, len(lines)-count)], "")
}
