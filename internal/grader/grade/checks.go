package grade

import (
	"github.com/mayfly-kv/mayfly/internal/grader/check"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/readings"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

// CheckNames lists the checks that may earn points in a lesson, as a report names them.
func (o Options) CheckNames(l *lesson.Lesson) ([]string, error) {
	cases, _, err := o.plan(l)
	var checks check.Results
	add := func(names ...string) {
		for _, name := range names {
			checks = checks.Add(&check.Result{Name: name})
		}
	}
	for _, c := range cases {
		add(c.Name)
	}
	for _, pair := range o.Pairs {
		add(pair.Name)
	}
	if l == lessons.OfServers() {
		add(program.CheckOneStore, program.CheckManyClients, program.CheckStaysUp)
	}
	add(readings.CheckOneReading, check.FormatName, readings.CheckCommands, readings.CheckReadings)
	return checks.Names(), err
}
