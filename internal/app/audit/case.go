package audit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// testCase is a script with the output that it expects.
type testCase struct {
	name     string
	lesson   *lesson.Lesson
	source   []script.Command
	commands op.Script
	expected string
	// transcript reads the expected output as if a program had printed it.
	transcript *judge.Transcript
	lostCRs    bool
	// readings are the ones that follow the expected output furthest; fits says that they follow all of it.
	readings lesson.Readings
	fits     bool
	// matched is set for a script of a .txtar case, which the grader judges under every legal reading.
	matched bool
}

func newCase(name string, l *lesson.Lesson, source []script.Command, output string) *testCase {
	c := &testCase{name: name, lesson: l, source: source, commands: l.Dialect.Of(source)}
	// Git and editors change line endings. Whatever they did, the rest of the case can still be judged.
	c.expected = strings.TrimRight(output, "\r\n")
	c.lostCRs = l.Dialect.Typed && strings.Contains(c.expected, "\n") && !strings.Contains(c.expected, "\r")
	if c.lostCRs || !l.Dialect.Typed {
		c.expected = strings.NewReplacer("\r\n", l.Dialect.LineEnd, "\n", l.Dialect.LineEnd).Replace(c.expected)
	}
	c.expected += l.Dialect.LineEnd
	c.transcript = judge.Read(l, c.commands, c.expected, false)
	c.transcript.Strict = true
	return c
}

// scriptsOf returns the written scripts of a .txtar case, and those that it generates under the default seed.
func scriptsOf(archive *check.Case) []*testCase {
	var scripts []op.Script
	for _, written := range archive.Scripts {
		scripts = append(scripts, written.Script)
	}
	for i, step := range archive.Steps {
		if step.Verb == "generate" {
			length, _ := strconv.Atoi(step.Args[1]) // ParseCase has checked it
			scripts = append(scripts, slices.Concat(archive.Lesson.Generate(step.Args[0], grade.DefaultSeed, archive.Name+"/"+strconv.Itoa(i+1), length, archive.Lesson.Commands())...))
		}
	}
	cases := make([]*testCase, len(scripts))
	for i, commands := range scripts {
		cases[i] = referenceCase(archive.Lesson, commands)
		cases[i].matched = true
	}
	return cases
}

// referenceCase expects what the reference store prints.
func referenceCase(l *lesson.Lesson, commands op.Script) *testCase {
	return newCase("", l, script.Parse(l.Dialect.Text(commands)), catalog.Model{}.Output(l, commands))
}

func (c *testCase) printedBy(model catalog.Model) bool {
	return len(c.transcript.Slips) == 0 && c.transcript.Reach(model) == c.transcript.Whole()
}

func (c *testCase) passes(model catalog.Model) bool {
	return c.printedBy(model) || c.matched && c.allows(model.Output(c.lesson, c.commands))
}

// allows reports whether a correct program could print an output, however it reads the lesson and breaks ties.
func (c *testCase) allows(output string) bool {
	verdict := c.judge(output)
	return verdict.Mismatch == nil && !verdict.Inconclusive
}

// judge takes a slip of format for a wrong reply.
func (c *testCase) judge(output string) judge.Verdict {
	transcript := judge.Read(c.lesson, c.commands, output, false)
	if len(transcript.Slips) > 0 {
		return judge.Verdict{Mismatch: new(judge.Mismatch)}
	}
	return transcript.Judge(judge.Every(c.lesson))
}

// fit finds the readings that follow the expected output furthest, and returns how many commands they answer as it does.
func (c *testCase) fit() (reach int) {
	model := judge.Climb(c.lesson, catalog.Model{}, c.transcript.Reach)
	reach, c.readings = c.transcript.Reach(model), model.Readings
	c.fits = c.printedBy(catalog.Model{Readings: c.readings})
	return reach
}

// rejects reports whether a correct program fails the case for taking one reading.
func (c *testCase) rejects(point lesson.Point, option uint8) bool {
	model := catalog.Model{Readings: c.readings}
	if !c.fits {
		// The case wants an order of its own, among tied keys or in LIST.
		return (point == lesson.Ties || point == lesson.ListOrder) && slices.Contains(judge.Meets(c.lesson, c.commands[:min(c.transcript.Reach(model)+1, len(c.commands))], model), point)
	}
	model.Readings[point] = option
	return !c.passes(model)
}

// judge adds the remarks on one case, and reports whether a correct program can print what it expects.
func (r *Report) judge(c *testCase) bool {
	if c.lostCRs {
		r.Wrong = append(r.Wrong, Remark{c.name, 0, "Its CRs are lost, so a runner that compares bytes fails every correct program. " +
			"Add `*.out -text` to .gitattributes, and restore them."})
	}
	if at := slices.IndexFunc(c.source, func(command script.Command) bool { return command.Problem != "" }); at >= 0 {
		r.Unstated = append(r.Unstated, Remark{c.name, c.source[at].Line, "It was not judged: " + c.source[at].Problem + "."})
		return false
	}
	reach := c.fit()
	outcomes := c.transcript.Outcomes(catalog.Model{Readings: c.readings})
	stated, why := c.lesson.FairPrefixLen(c.commands)
	if unknown := slices.IndexFunc(c.source, isUnknown); !c.fits && unknown >= 0 && unknown <= reach {
		r.Unstated = append(r.Unstated, Remark{c.name, c.source[unknown].Line,
			"It was not judged: the reference store lacks " + script.Quote(c.source[unknown].Args[0]) + "."})
		return false
	}
	if stated < len(c.commands) {
		r.Unstated = append(r.Unstated, Remark{c.name, c.source[stated].Line, strings.ToUpper(why[:1]) + why[1:] + "."})
	} else if at := slices.IndexFunc(outcomes, isReworded); at >= 0 {
		r.Unstated = append(r.Unstated, Remark{c.name, c.source[at].Line, "The lesson states only the first word of an error."})
	}
	if c.fits {
		return true
	}
	if stated == len(c.commands) && c.allows(c.expected) {
		return true
	}
	if stated == len(c.commands) && c.judge(c.expected).Inconclusive {
		r.Unstated = append(r.Unstated, Remark{c.name, 0, "It was not judged: its ties leave too many legal outcomes to follow."})
		return false
	}
	remark := c.blame(outcomes)
	// A transcript that is too long to diagnose gives an error, and the remark stands as it is.
	if diagnosis, err := grade.Transcript(c.lesson, c.lesson.Dialect.Text(c.commands), c.expected); err == nil {
		if found := diagnosis.Findings; len(found) > 0 && len(found[0].Candidates) > 0 {
			remark.Message += " It fits the mistake " + render.Label(found[0]) + "."
		}
	}
	r.Wrong = append(r.Wrong, remark)
	return false
}

func isReworded(outcome judge.Outcome) bool { return outcome.Fit == dialect.Reworded }

func isUnknown(command script.Command) bool {
	_, known := engine.FindCommand(command.Args[0])
	return !known
}

// blame describes the first reply that the case expects and a correct program does not print.
func (c *testCase) blame(outcomes []judge.Outcome) Remark {
	show := func(text string) string { return render.Cut(render.Reply(text, c.lesson.Dialect), 80) }
	at := slices.IndexFunc(outcomes, func(o judge.Outcome) bool { return o.Fit == dialect.Wrong || o.Slipped })
	if at < 0 {
		return Remark{c.name, 0, "It expects output, but has no command."}
	}
	if rest, answered := strings.CutPrefix(outcomes[at].Printed, outcomes[at].Expected); answered && at == len(outcomes)-1 {
		return Remark{c.name, 0, "After the last reply it still expects " + show(rest) + "."}
	}
	return Remark{c.name, c.source[at].Line, fmt.Sprintf("For %s it expects %s, but the reply is %s.",
		render.Cut(script.Join(c.lesson.Dialect.Command(c.commands[at])), 60), show(outcomes[at].Printed), show(outcomes[at].Expected))}
}
