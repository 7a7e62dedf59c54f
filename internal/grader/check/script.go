package check

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// arrow parts a command from its written reply.
const arrow = "->"

func parseCaseScript(spelling *dialect.Dialect, name, text string) (CaseScript, error) {
	parsed := CaseScript{Name: name}
	for i, line := range strings.Split(text, "\n") {
		commands, written, err := parseCaseLine(spelling, strings.TrimSpace(line))
		if err != nil {
			return parsed, fmt.Errorf("line %d: %w", i+1, err)
		}
		for _, o := range commands {
			parsed.Script, parsed.Written = append(parsed.Script, o), append(parsed.Written, written)
		}
	}
	if len(parsed.Script) == 0 {
		return parsed, errors.New("it has no commands")
	}
	return parsed, nil
}

func parseCaseLine(spelling *dialect.Dialect, line string) (commands op.Script, written *string, err error) {
	for at := 1; at < len(line); at++ {
		if !strings.HasPrefix(line[at:], arrow) || line[at-1] != ' ' && line[at-1] != '\t' {
			continue
		}
		// An arrow inside quotes leaves the command before it unreadable.
		if commands, err = spelling.Parse(line[:at]); err == nil {
			reply := strings.NewReplacer(`\r`, "\r", `\n`, "\n", `\\`, `\`).Replace(strings.TrimSpace(line[at+len(arrow):]))
			return commands, &reply, nil
		}
	}
	if commands, err = spelling.Parse(line); err != nil {
		err = errors.New(strings.TrimPrefix(err.Error(), "line 1: "))
	}
	return commands, nil, err
}

// Verify holds the engine's replies to the written ones. Of an error, only the first word need be written.
func (c *Case) Verify() error {
	for _, s := range c.Scripts {
		player := play.NewPlayer(play.Options{Lesson: c.Lesson})
		for i, args := range c.Lesson.Dialect.Commands(s.Script) {
			reply := player.Play(&script.Command{Args: args}).Reply
			got := strings.TrimRight(c.Lesson.Dialect.Spell(reply), "\r\n")
			if s.Written[i] == nil {
				continue
			}
			written := strings.TrimRight(*s.Written[i], "\r\n")
			if got != written && (reply.Kind != engine.Error || !strings.HasPrefix(got, written+" ")) {
				return fmt.Errorf("case %s, script %s, command %d: the lesson answers %s with %s, but the case says %s",
					script.Quote(c.Name), s.Name, i+1, script.Join(args), strconv.Quote(got), strconv.Quote(written))
			}
		}
	}
	return nil
}

// CaseScript is one of the files in a case.
type CaseScript struct {
	Name   string
	Script op.Script
	// Written holds the reply that is written beside each command, as bytes with no last line ending, or nil.
	Written []*string
}
