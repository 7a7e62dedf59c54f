package debug

import (
	"errors"
	"fmt"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

var errNoCommands = errors.New("the script has no commands")

// ParseScript reads a script as people write one, and gives it the form that a graded program may rely on.
func ParseScript(l *lesson.Lesson, text string) (op.Script, error) {
	commands := script.Parse(text)
	for _, command := range commands {
		if command.Problem != "" {
			return nil, fmt.Errorf("line %d: %s", command.Line, command.Problem)
		}
		dialect.Normalise(command.Args)
	}
	switch {
	case len(commands) == 0:
		return nil, errNoCommands
	case len(commands) > trace.MaxCommands:
		return nil, fmt.Errorf("the script has %d commands, and the limit is %d", len(commands), trace.MaxCommands)
	}
	return l.Dialect.Of(commands), nil
}

// ScriptOf returns the script of a report's finding, which may be a case's own file.
func ScriptOf(l *lesson.Lesson, finding report.Finding) op.Script {
	if finding.Ops != nil {
		return finding.Ops
	}
	return l.Dialect.Of(script.Parse(finding.Script))
}
