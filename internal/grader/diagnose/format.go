package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/explain"
	"github.com/mayfly-kv/mayfly/internal/grader/judge"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/run"
	"github.com/mayfly-kv/mayfly/internal/grader/shrink"
	"github.com/mayfly-kv/mayfly/internal/op"
)

const (
	ruleCRLF        = `Every line of a RESP reply ends in CR and LF: \r\n.`
	ruleOnlyReplies = "Standard output holds the replies and nothing else."
)

// slipTexts gives the cause and the cure of each slip of format.
var slipTexts = [...]struct{ message, rule, hint string }{
	dialect.BareLF: {
		`Replies end in \n where RESP needs \r\n.`, ruleCRLF,
		`A function that prints a line adds \n alone.`,
	},
	dialect.DoubleCR: {
		`Lines end in \r\r\n.`, "A line ends in one CR at most.",
		`Text mode on Windows turns each \n into \r\n, after the \r that you wrote. A plain \n would pass here, but fail on Linux, where the courses run their tests.`,
	},
	dialect.BulkLength: {
		"A bulk string's length is not that of its text.", "The number after $ counts the bytes of the text alone.",
		"Measure the very text that you print, without its line ending.",
	},
	dialect.InfoNewline: {
		"The text of INFO memory has a line break inside it.", "INFO memory is one bulk string with no line break in it: keys:2,maxkeys:2 has the length 16.",
		`The \r\n after the text ends the bulk string. It is not a part of the text, and is not counted.`,
	},
	dialect.Prompt: {
		"The program prints a prompt.", ruleOnlyReplies,
		"No person types the script. Read each line without printing anything first.",
	},
	dialect.StrayLine: {
		"The program prints something that is not a reply.", ruleOnlyReplies,
		"Send greetings and debugging to standard error, and check that each reply has just one line ending.",
	},
	dialect.NilSpelling: {
		"A missing value is not spelled as the lesson spells it.", `A missing value is <nil> in the ttl lesson, and $-1\r\n in the others.`,
		"Test for the missing value before you print, and print the lesson's word for it.",
	},
	dialect.MisspeltWord: {
		"A reply has the right meaning but not the right spelling.", "Replies are compared byte for byte.",
		"Compare the two replies closely: letter case, spaces, and a whole number printed as a fraction all count.",
	},
	dialect.SimpleValue: {
		"GET answers with a simple string.", `A value is a bulk string: $ and its length on one line, and the value on the next, as in $2\r\nhi\r\n.`,
		"A reply that starts with + cannot hold every value, so it is kept for words such as OK.",
	},
	dialect.BulkOK: {
		"SET answers with a bulk string.", `OK is a simple string: +OK\r\n.`,
		"A reply that starts with $ is for a value that was stored. Give OK a way of its own to be printed.",
	},
}

// writeExactly holds, for each language, code that prints a RESP line with exactly its bytes on every system.
var writeExactly = map[string]string{
	"python":     `sys.stdout.buffer.write(line.encode() + b"\r\n")`,
	"javascript": `process.stdout.write(line + "\r\n")`,
	"typescript": `process.stdout.write(line + "\r\n")`,
	"go":         `fmt.Print(line + "\r\n")`,
	"c":          `printf("%s\r\n", line); and on Windows first _setmode(_fileno(stdout), _O_BINARY);`,
	"cpp":        `std::cout << line << "\r\n"; and on Windows first _setmode(_fileno(stdout), _O_BINARY);`,
	"rust":       `print!("{line}\r\n");`,
	"java":       `System.out.print(line + "\r\n");`,
	"kotlin":     `print(line + "\r\n")`,
	"csharp":     `Console.Write(line + "\r\n");`,
	"ruby":       `$stdout.binmode.write(line + "\r\n")`,
	"php":        `echo $line . "\r\n";`,
	"perl":       `binmode STDOUT; print "$line\r\n";`,
	"lua":        `io.write(line, "\r\n")`,
	"bash":       `printf '%s\r\n' "$line"`,
}

// cureForLineEnds completes the hint on a slip at the end of a line.
func (g Graded) cureForLineEnds() string {
	if code, known := writeExactly[g.Source.Language]; known {
		return " Print each line like this:\n" + code
	}
	return ` Write the bytes yourself, \r\n and all, with a function that adds and changes nothing.`
}

// slips returns a cause for each kind of slip of format. A command that prints nothing puts the replies
// out of step with the lines, so the script of a slip has none of the unfinished commands.
func (g Graded) slips(causes []*Cause) (slips []*Cause) {
	unfinished := slices.DeleteFunc(slices.Clone(causes), func(c *Cause) bool { return c.rank != rankMissing })
	finished := func(script op.Script) op.Script {
		return g.without(script, (&isolation{causes: unfinished}).meetsAny)
	}
	runs := slices.DeleteFunc(g.Checks.Runs(), func(r *run.Run) bool { return r.Seen.Ending == program.Flooded })
	// A script whose replies are right shows the slip alone.
	runs = append(slices.DeleteFunc(slices.Clone(runs), func(r *run.Run) bool { return !r.Legal() }), runs...)
	for kind := range slipTexts {
		first := slices.IndexFunc(runs, func(r *run.Run) bool { return slipAt(r, kind) >= 0 })
		if first < 0 {
			continue
		}
		r := runs[first]
		if script := finished(r.Script); len(script) < len(r.Script) {
			r = g.Runner.Try(script)
		}
		if r != nil && len(r.Script) > 0 && slipAt(r, kind) >= 0 {
			describe := func() *explain.Finding { return g.describeSlip(r, kind) }
			slips = append(slips, &Cause{describe: describe, rank: rankFormat, Checks: check.Results{g.Format}})
		} else if len(unfinished) > 0 {
			unfinished[0].accountFor(g.Format)
		}
	}
	return slips
}

// slipAt returns the index of the command whose reply has the first slip of a kind, or -1.
func slipAt(r *run.Run, kind int) int {
	for _, slip := range r.Slips {
		if slip.Kind == dialect.SlipKind(kind) {
			return r.CommandOf(slip.At)
		}
	}
	return -1
}

func (g Graded) describeSlip(from *run.Run, kind int) *explain.Finding {
	r := shrink.Run(g.Runner, from, func(r *run.Run) int {
		if slipAt(r, kind) < 0 || from.Legal() && !r.Legal() {
			return 0
		}
		return slipAt(r, kind) + 2 // one line more, since the ending of the last reply is not scored
	})
	index := slipAt(r, kind)
	model, _ := r.Following(g.Model, index+1)
	outcome := r.Outcomes(catalog.Model{Readings: model.Readings})[index]
	texts := slipTexts[kind]
	finding := explain.At(r, &judge.Mismatch{Index: index, Expected: outcome.Expected, Got: outcome.Printed}).Saying(report.KindFormat, texts.message, texts.rule, texts.hint)
	if isLineEnd := kind == int(dialect.BareLF) || kind == int(dialect.DoubleCR); isLineEnd && g.Lesson.Dialect.Typed {
		finding.Hint += g.cureForLineEnds()
	} else if isLineEnd {
		finding.Hint = `Text mode on Windows turns each \n into \r\n, after the \r that you wrote. This lesson's lines end in \n alone.`
	}
	return finding
}
