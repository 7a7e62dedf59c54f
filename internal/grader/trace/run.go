package trace

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// MaxHits is how often one run logs a line, so that an endless loop leaves a short log.
// The recorders for Python and JavaScript hold the same number.
const MaxHits = 5000

// Recorder runs a program with its lines watched.
type Recorder interface {
	// Record gives each input to a fresh copy of the program, under the limit. It does the first
	// input, and as many of the next as are cheap to do at once, but none after one that hangs or floods.
	Record(ctx context.Context, inputs []string, limit time.Duration, options Options) ([]Run, error)
	// Sources returns the text of the learner's files, by their names in a Place.
	Sources() map[string]string
}

// Backtracer is a Recorder that can make a crash print more of its frames than a plain run does.
type Backtracer interface {
	Backtrace(ctx context.Context, script string, limit time.Duration) (program.Observation, error)
}

// Slow is a Recorder whose runs take long, as a server's do on the real clock.
type Slow interface {
	// Cost says how long it takes to record a script with all its starts.
	Cost(script string) time.Duration
}

// Run is what a Recorder saw of one input.
type Run struct {
	Seen   program.Observation `json:"-"`
	Places []Place             `json:"places"`
	// Hits holds an index into Places for each time that a line ran, in order.
	Hits []int `json:"hits"`
	// Scopes are the modules, and the functions that were called exactly once.
	Scopes []Scope `json:"scopes"`
	// Crash is set by a Recorder whose language prints no frames.
	Crash *Place `json:"-"`
}

// Scope is a module or a function, with its variables at the end of a run.
type Scope struct {
	// Place is where it begins.
	Place
	Values []Value `json:"values"`
}

// Value is a variable as it was recorded.
type Value struct {
	Variable
	// Joined is set if the variable holds only text: it is all that text, uncut.
	Joined *string `json:"joined"`
	// Holders are the variable, or those of its fields and entries, that point at a node of a linked list.
	Holders []holder `json:"holders"`
	// Nodes are those that no earlier Value of the run led to.
	Nodes []recordedNode `json:"nodes"`
}

// ReadLog reads what a recorder for Python or JavaScript wrote: a Run as JSON on each line, each
// later than the one before. The last may be unfinished, since a program that hangs is killed.
func ReadLog(log string) (Run, error) {
	for _, line := range slices.Backward(strings.Split(log, "\n")) {
		var run Run
		if json.Unmarshal([]byte(line), &run) == nil {
			return run, nil
		}
	}
	return Run{}, fmt.Errorf("%w: its run left no record", ErrUnavailable)
}

// stopped reports whether a run met a limit, as any longer input would.
func stopped(seen program.Observation) bool {
	return seen.Ending == program.TimedOut || seen.Ending == program.Flooded
}

// crashPlace returns where the run crashed, if it did and the place is known.
func (r *Run) crashPlace(sources map[string]string) (Place, bool) {
	switch {
	case r.Crash != nil:
		return *r.Crash, true
	case r.Seen.Ending == program.Crashed:
		return CrashPlace(r.Seen.Stderr, sources)
	}
	return Place{}, false
}

// linesBeyond returns the lines that ran more often than in the shorter run.
func (r *Run) linesBeyond(shorter *Run, sources map[string]string) []Line {
	spent := map[Place]int{}
	for place := range shorter.eachHit {
		spent[place]++
	}
	var lines []Line
	listed := map[Place]int{}
	for place := range r.eachHit {
		spent[place]--
		if _, learners := sources[place.File]; !learners || spent[place] >= 0 {
			continue
		}
		// A line may belong to two functions, if it holds a lambda.
		line := Place{File: place.File, Line: place.Line}
		if _, found := listed[line]; !found {
			listed[line] = len(lines)
			lines = append(lines, Line{Place: place})
		}
		lines[listed[line]].Hits++
	}
	return lines
}

func (r *Run) eachHit(yield func(Place) bool) {
	for _, hit := range r.Hits {
		if hit >= 0 && hit < len(r.Places) && !yield(r.Places[hit]) {
			return
		}
	}
}
