package pagegrade

import (
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// LessonFacts is what the page shows of a lesson beside a report.
type LessonFacts struct {
	Probes []grade.Sample `json:"probes"`
	// Points holds the open points by id.
	Points map[string]Point `json:"points"`
	// Required and Optional are its commands. Example is a short script to start from.
	Required []string `json:"required"`
	Optional []string `json:"optional"`
	Example  string   `json:"example"`
}

// Point is an open point, with the words for each of its readings by id.
type Point struct {
	Question string            `json:"question"`
	Options  map[string]string `json:"options"`
}

// anyCachesExample needs neither a capacity nor a ttl.
const anyCachesExample = "NEW 0 0\nSET 1 10\nSET 2 20\nGET 1\nSET 2 30\nGET 2\n"

// Facts returns those of each lesson, by its name.
func Facts() map[string]LessonFacts {
	all := map[string]LessonFacts{}
	for _, l := range lessons.Every() {
		points := map[string]Point{}
		for _, p := range l.StatedPoints() {
			options := map[string]string{}
			for _, option := range p.Options() {
				options[option.ID] = option.Text
			}
			points[p.ID()] = Point{p.Question(), options}
		}
		facts := LessonFacts{Probes: []grade.Sample{}, Points: points, Required: l.Required, Optional: append([]string{}, l.Optional...), Example: anyCachesExample}
		if l.Cache == nil {
			facts.Probes, facts.Example = grade.Samples(l), l.Dialect.Text(l.ProbeOf(l.Clock).Real)
		}
		all[l.String()] = facts
	}
	return all
}
