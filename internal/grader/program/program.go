// Package program is all that the grader knows of the thing under test: a script in, an observation out.
package program

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strings"
	"time"
)

const (
	// DefaultTimeout is the time that one run of a program may take.
	DefaultTimeout = 5 * time.Second
	// MaxOutput is the most that one run may print on each of its two streams.
	MaxOutput = 8 << 20
)

// Program is the thing under test: a process, a browser worker or a Go function.
type Program interface {
	// Run gives the whole script to a fresh copy of the program, and stops it at the limit.
	// An error means that Mayfly could not do the job; the program's own faults go in the Observation.
	Run(ctx context.Context, script string, limit time.Duration) (Observation, error)
}

// Quick is a Program with a cheaper way to run, such as one interpreter for many scripts. That is not
// quite a fresh start, so it serves only experiments, and what is reported is confirmed with Run.
type Quick interface {
	RunQuickly(ctx context.Context, script string, limit time.Duration) (Observation, error)
}

// Server is a Program that stays up between scripts, and reads the real clock. A WAIT is a real pause
// and is never sent, so any number of scripts may wait at once, each on key names of its own.
type Server interface {
	Program
	// RunApart is Run, but sends each GET on a second connection.
	RunApart(ctx context.Context, script string, limit time.Duration) (Observation, error)
	// RunAlone is Run on a server that has just started. It returns ErrAbandoned if Mayfly cannot start it.
	RunAlone(ctx context.Context, script string, limit time.Duration) (Observation, error)
	// Quirks returns what has been seen of the server apart from its replies to scripts.
	Quirks() []Quirk
	// Replay returns shell commands that give the server a script.
	Replay(script string) string
}

// Quirk is a fault of a server that the runs of the scripts do not show.
type Quirk struct {
	// Check names the check that it fails. If it is empty, the quirk is only a warning.
	Check         string
	Message, Hint string
	// Output is the end of what the server printed.
	Output string
	// Script, if set, is the likeliest to bring it on by itself.
	Script string
}

// The checks that a Quirk can fail.
const (
	CheckManyClients = "many-clients"
	CheckOneStore    = "one-store"
	CheckStaysUp     = "stays-up"
)

// ErrAbandoned says that a script was given up, because other scripts kept bringing the server down.
var ErrAbandoned = errors.New("the server went down too often")

// Ending says how a run ended.
type Ending int

// The ways in which a run ends.
const (
	Exited   Ending = iota // by itself, with status 0
	Crashed                // by a signal, a non-zero status or an uncaught error
	TimedOut               // stopped at the time limit
	Flooded                // stopped at MaxOutput
)

// Observation is what one run showed.
type Observation struct {
	Stdout string
	Stderr string
	Ending Ending
	// Detail completes the Ending: "exit status 1", "signal: segmentation fault", or the flooded stream.
	// If a Server's run Exited before its last reply, it says what became of the connection.
	Detail string
	// Elapsed leaves out time spent waiting for a turn, loading an interpreter, or pausing for a Server's WAIT.
	Elapsed time.Duration
	// Listening is the TCP port on which a program that timed out was listening, or 0. Only Linux tells.
	Listening int
}

// Stopped reports whether the run met the limit on time or on output.
func (o Observation) Stopped() bool { return o.Ending == TimedOut || o.Ending == Flooded }

// goCrash starts the message of a Go program that dies. The stacks of all its goroutines may follow.
var goCrash = regexp.MustCompile(`(?m)^(panic|fatal error): .*(\n.*){0,11}`)

// StderrTail returns the end of what the program printed on standard error, or the part that says why it died.
func (o Observation) StderrTail() string {
	const maxLines, maxBytes = 12, 2 << 10
	stderr := strings.TrimRight(cmp.Or(goCrash.FindString(o.Stderr), o.Stderr), "\r\n")
	lines := strings.Split(stderr[max(0, len(stderr)-maxBytes):], "\n")
	return strings.ToValidUTF8(strings.Join(lines[max(0, len(lines)-maxLines):], "\n"), "?")
}

// CrashMessage is StderrTail without its numbers, since addresses and the ids of threads change from run to run.
func (o Observation) CrashMessage() string { return numbers.ReplaceAllString(o.StderrTail(), "") }

var numbers = regexp.MustCompile(`0x[0-9a-f]+|\d+`)

// LimitOrDefault returns a time limit, or DefaultTimeout for one that is not above zero.
func LimitOrDefault(limit time.Duration) time.Duration {
	if limit <= 0 {
		return DefaultTimeout
	}
	return limit
}
