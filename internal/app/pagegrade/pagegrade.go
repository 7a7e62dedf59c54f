// Package pagegrade holds what the page's Grade view and the grader say to each other, beside the report.
// web/src/messages/grader.ts is generated from it.
package pagegrade

import (
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// Settings say how to grade.
type Settings struct {
	// Lesson is empty to find it by trying the program.
	Lesson string `json:"lesson"`
	// Seed is a whole number.
	Seed         float64 `json:"seed"`
	Milliseconds float64 `json:"milliseconds"`
	// Language is "python", "javascript" or "typescript", and Source is the program, whose name is File.
	Language string `json:"language"`
	Source   string `json:"source"`
	File     string `json:"file"`
	// Cache names one of several caches. Table, unless it is empty, says how to drive one, as [cache] in a mayfly.toml does.
	Cache string            `json:"cache"`
	Table map[string]string `json:"table"`
}

// Options gives the settings as the grader takes them.
func (s Settings) Options() (grade.Options, error) {
	l, err := lessons.Find(s.Lesson)
	return grade.Options{
		Lesson: l, Seed: uint64(s.Seed), Timeout: duration(s.Milliseconds), Language: s.Language, Source: s.Source,
		Parallel: 1, // The sandbox takes one run at a time.
		Patience: 5, // Someone is waiting, and the sandbox is slow to stop a run.
	}, err
}

// Observation is what one run in the page's sandbox showed.
type Observation struct {
	Stdout       []byte  `json:"stdout"`
	Stderr       []byte  `json:"stderr"`
	Ending       Ending  `json:"ending"`
	Detail       string  `json:"detail"`
	Milliseconds float64 `json:"milliseconds"`
	// Log is the last record of a run that was asked to make some.
	Log string `json:"log"`
}

// Ending is a program.Ending by name.
type Ending string

const (
	exited   Ending = "exited"
	crashed  Ending = "crashed"
	timedOut Ending = "timed-out"
	flooded  Ending = "flooded"
)

var endings = map[Ending]program.Ending{
	exited: program.Exited, crashed: program.Crashed, timedOut: program.TimedOut, flooded: program.Flooded,
}

func (o Observation) forGrader() program.Observation {
	return program.Observation{
		Stdout: string(o.Stdout), Stderr: string(o.Stderr),
		Ending: endings[o.Ending], Detail: o.Detail, Elapsed: duration(o.Milliseconds),
	}
}

func duration(milliseconds float64) time.Duration {
	return time.Duration(milliseconds * float64(time.Millisecond))
}
