// Package script reads commands from a script: inline lines as in redis-cli, or RESP arrays.
package script

import (
	"errors"
	"io"
	"strconv"
	"strings"
)

// maxCommand is the size in bytes of the largest command.
const maxCommand = 16 << 20

const tooLarge = "the command is over the limit of 16 MiB"

// errEndlessLine ends a script with a line so far past maxCommand that its end may never come.
var errEndlessLine = errors.New("gave up on a line with no end in 256 MiB: the limit for one command is 16 MiB")

// Command is one command of a script, or one piece of it that could not be read.
type Command struct {
	// Line and EndLine count from 1. They differ for a RESP array.
	Line, EndLine int
	Args          []string
	// Problem says why there are no Args.
	Problem string
}

// ErrorText returns the text of the error reply to a command that has a Problem.
func (c Command) ErrorText() string { return "ERR line " + strconv.Itoa(c.Line) + ": " + c.Problem }

// Reader reads a script as it arrives, in memory bounded by the largest command.
type Reader struct {
	in      input
	command Command
	args    []string
	// headerHadCR tells how the latest $length line ended.
	headerHadCR bool
	// What is left of a refused command is dropped at the next call, so that the refusal does not wait for it.
	dropLine     bool
	dropElements int
}

// NewReader returns a Reader of r.
func NewReader(r io.Reader) *Reader {
	return &Reader{in: input{source: r, scratch: make([]byte, readSize)}}
}

// Next returns the next command, or io.EOF. The command and its Args are reused by the following call,
// and each word holds on to some 64 KiB of the script: clone one that is to be kept for long.
func (r *Reader) Next() (*Command, error) {
	if err := r.dropRefused(); err != nil {
		return nil, err
	}
	for {
		line, state := r.in.peekLine()
		command := &r.command
		command.Line, command.Args, command.Problem = r.in.line+1, nil, ""
		switch state {
		case noLine:
			return nil, r.in.err
		case longLine:
			r.dropLine = true
			command.Problem = tooLarge
		case wholeLine:
			text := trim(strings.TrimPrefix(line, "\ufeff"))
			r.in.advance(len(line))
			if count, isArray := header(text, '*'); isArray {
				command.Args, command.Problem = r.readArray(count)
			} else if !strings.HasPrefix(text, "#") {
				command.Args, command.Problem = split(r.args[:0], text)
			} else if strings.Contains(text, "\r") {
				command.Problem = bareCR // the commands after it would pass for part of the comment
			}
		}
		if len(command.Args) > 0 {
			r.args = command.Args
		} else if command.Problem == "" {
			continue
		}
		command.EndLine = max(command.Line, r.in.line)
		return command, nil
	}
}

// Parse returns every command of a script that is already in memory.
func Parse(text string) []Command {
	commands, _ := ParseAtMost(text, len(text))
	return commands
}

// ParseAtMost is Parse, but stops and reports false at the first command past the limit.
func ParseAtMost(text string, limit int) (commands []Command, ok bool) {
	reader := &Reader{in: input{unread: text, err: io.EOF}}
	for {
		command, err := reader.Next()
		if err != nil {
			return commands, true
		}
		if len(commands) == limit {
			return commands, false
		}
		command.Args = append([]string(nil), command.Args...)
		commands = append(commands, *command)
	}
}
