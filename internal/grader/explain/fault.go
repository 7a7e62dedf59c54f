package explain

import (
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
)

// Fault gives the cause and the cure of a bad ending.
func Fault(seen program.Observation, answeredAll bool, limit time.Duration) *Finding {
	finding := &Finding{Detail: seen.StderrTail(), Output: Kept(seen.Stdout)}
	switch {
	case seen.Ending == program.Crashed:
		finding.Kind, finding.Message = report.KindCrash, "The program crashed ("+seen.Detail+")."
		finding.Rule = "A program answers every command of a script."
		finding.Hint = "Run it on this script, and read the end of what it prints on standard error."
	case seen.Ending == program.Flooded:
		finding.Kind, finding.Message = report.KindOutputLimit, "The program printed more than the limit of 8 MiB on "+seen.Detail+"."
		finding.Rule = "A program prints one reply for each command, and then ends."
		finding.Hint = "Look for a loop that prints and never ends, such as one that goes on reading after the end of the input."
	case answeredAll:
		finding.Kind, finding.Message = report.KindTimeout, "The program answered every command, but did not end."
		finding.Rule = "A program ends when its input does. One run may take " + limit.String() + "."
		finding.Hint = "It seems to wait for more after the end of the file. Leave the loop when a read finds nothing."
	default:
		finding.Kind, finding.Message = report.KindTimeout, "The program did not finish in "+limit.String()+", and was stopped."
		finding.Rule = "A program answers every command, and ends when its input does."
		finding.Hint = "Look for a loop whose condition this script never changes, and check that your program stops at the end of its input."
	}
	return finding
}

// BadEnding is the note on a crash that came after the last reply.
func BadEnding(seen program.Observation) string {
	cause := seen.Detail
	if stderr := seen.StderrTail(); stderr != "" {
		last := stderr[strings.LastIndexByte(stderr, '\n')+1:]
		cause += ": " + strings.ToValidUTF8(last[:min(len(last), 120)], "")
	}
	return "The program gave its replies and then ended badly (" + cause + "). That is accepted, but it should stop cleanly at the end of its input."
}
