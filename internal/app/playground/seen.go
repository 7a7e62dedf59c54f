package playground

import (
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/play"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const (
	// mostSeenKeys is as many as one check may use. Only a link made by hand holds more.
	mostSeenKeys = 100
	// labelBytes of a value fit over a column of the timeline.
	labelBytes = 8
)

// sightings holds what reads found in a program's store, after some of the steps.
type sightings struct {
	correct *run
	after   map[int][]report.HeldKey
	// names has the correct run's lanes in their order, and then the keys that only the program has.
	names []string
}

func (s *Session) sightingsOf(held []report.Held) *sightings {
	seen := &sightings{correct: s.correct, after: map[int][]report.HeldKey{}}
	named := map[string]bool{}
	for _, lane := range s.correct.lanes {
		seen.names, named[lane.name] = append(seen.names, lane.name), true
	}
	for _, h := range held {
		seen.after[s.stepAt(h.Line)] = h.Keys
		for _, key := range h.Keys {
			if !named[key.Name] {
				seen.names, named[key.Name] = append(seen.names, key.Name), true
			}
		}
	}
	return seen
}

func (s *sightings) view(step int, window RunWindow) *Seen {
	keys, observed := s.after[step]
	view := &Seen{
		Sentence: sightingSentence(keys, observed), Lane: s.correct.momentAt(step).lane,
		Timeline: s.timeline(window.Steps, window.Lanes), Observed: observed, Count: len(keys),
	}
	for _, key := range keys[:min(len(keys), mostSeenKeys)] {
		view.Keys = append(view.Keys, report.HeldKey{
			Name: play.KeyName(key.Name), Value: shortened(key.Value, cellBytes), TTL: shortened(key.TTL, nameBytes),
		})
	}
	return view
}

func sightingSentence(keys []report.HeldKey, observed bool) string {
	const mostNames = 5
	switch {
	case !observed:
		return "Its store was not read after this step."
	case len(keys) == 0:
		return "Reads after this step found no key."
	case len(keys) > mostNames:
		return "Reads after this step found " + strconv.Itoa(len(keys)) + " keys."
	}
	var names []string
	for _, key := range keys {
		names = append(names, play.KeyName(key.Name))
	}
	return "Reads after this step found " + script.List(names, "and") + "."
}

func (s *sightings) timeline(steps, lanes Range) Timeline {
	steps, lanes = steps.within(1, len(s.correct.steps)+1), lanes.within(0, len(s.names))
	timeline := Timeline{Steps: len(s.correct.steps), Keys: len(s.names), Columns: s.correct.columns(steps)}
	for i, column := range timeline.Columns {
		_, observed := s.after[column.Step]
		timeline.Columns[i].Unobserved = !observed
	}
	for i := lanes.From; i < lanes.To; i++ {
		timeline.Lanes = append(timeline.Lanes, Lane{Index: i, Name: play.KeyName(s.names[i]), Marks: s.marks(i, steps)})
	}
	return timeline
}

// marks leaves out that a key was not found before the script first stored it.
func (s *sightings) marks(lane int, steps Range) (marks []Mark) {
	firstStored := 0
	if lane < len(s.correct.lanes) {
		firstStored = int(s.correct.lanes[lane].marks[0].step)
	}
	for step := steps.From; step < steps.To; step++ {
		keys, observed := s.after[step]
		i := slices.IndexFunc(keys, func(key report.HeldKey) bool { return key.Name == s.names[lane] })
		switch {
		case i >= 0:
			marks = append(marks, Mark{X: float64(step), Kind: "found", Label: sightingLabel(keys[i])})
		case observed && step >= firstStored:
			marks = append(marks, Mark{X: float64(step), Kind: "not-found"})
		}
	}
	return marks
}

func sightingLabel(key report.HeldKey) string {
	label := shortened(key.Value, labelBytes)
	if key.TTL != "" && key.TTL != "none" {
		label += " (" + shortened(key.TTL, labelBytes) + ")"
	}
	return label
}

func shortened(text string, limit int) string {
	start, more := cut(text, limit)
	return start + more
}
