// Package trace says which lines of a learner's program each command of a script ran, and what its
// variables held afterwards. It starts no process: a Recorder runs the program.
//
// A program may read all its input before it answers, so one run cannot be cut into commands.
// Instead, what command k did is a run of the first k commands less a run of the first k − 1.
package trace

import (
	"errors"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// ErrUnavailable says that the program's lines cannot be had. It is wrapped with the reason.
var ErrUnavailable = errors.New("the program cannot be traced")

// Options say what to record beside the lines.
type Options struct {
	// Variables is ignored for a language other than Python, JavaScript and TypeScript.
	Variables bool
}

// Place is a line of the learner's source.
type Place struct {
	// File is relative to the folder of the program's entry point, with forward slashes.
	File string `json:"file"`
	Line int    `json:"line"`
	// Function is empty outside any function, or if it is not known.
	Function string `json:"function,omitempty"`
}

// Line is a place that ran.
type Line struct {
	Place
	// Hits is how often. Two statements on one line may count twice.
	Hits int
}

// Variable is a name and its value, as text on one line.
type Variable struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Step is what one command did.
type Step struct {
	Command string
	// Lines are in the order in which they first ran. For C and C++ they are in the order of the source.
	Lines []Line
	// Variables are the lasting ones, after the command. The fields of an instance are variables
	// of their own, such as "store.size".
	Variables []Variable
	// Lists are the linked lists that those variables lead to.
	Lists []LinkedList
	// Seen is the run of the script up to and with this command.
	Seen program.Observation
	// Crash is where that run crashed, if it did and the place is known.
	Crash *Place
	// Skipped says that nothing is known of this command, because a shorter run hung or flooded.
	Skipped bool
}

// Trace is what a script did.
type Trace struct {
	// Start is the run with no input: what the program does whatever the script.
	Start Step
	// Steps has one entry for each command.
	Steps []Step
	// Sources holds the text of each file that a step names.
	Sources map[string]string
}

// LimitMet says at which command a run hung or flooded, from 1, or 0 if it did so with no input.
func (t Trace) LimitMet() (command int, ending program.Ending, met bool) {
	for i, step := range append([]Step{t.Start}, t.Steps...) {
		if stopped(step.Seen) {
			return i, step.Seen.Ending, true
		}
	}
	return 0, program.Exited, false
}

// Changed returns the variables that are new or different in after.
func Changed(before, after []Variable) []Variable {
	old := map[Variable]bool{}
	for _, variable := range before {
		old[variable] = true
	}
	var changed []Variable
	for _, variable := range after {
		if !old[variable] {
			changed = append(changed, variable)
		}
	}
	return changed
}
