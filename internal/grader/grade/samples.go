package grade

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/lesson"
)

// Sample is a script to run on a program by hand, whose output Transcript can then judge.
type Sample struct {
	Name   string `json:"name"`
	Script string `json:"script"`
	// Needs lists the optional commands that it uses.
	Needs []string `json:"needs"`
}

// Samples returns scripts that tell the known mistakes apart. The first needs the fewest commands.
func Samples(l *lesson.Lesson) []Sample {
	var samples []Sample
	for _, sample := range l.Samples {
		commands := sample.Commands
		if commands == nil {
			commands = l.Optional
		}
		script := slices.Concat(l.Generate(sample.Profile, sample.Seed, "probe", sample.Length, commands)...)
		samples = append(samples, Sample{sample.Name, l.Dialect.Text(script), append([]string{}, l.Lacks(script, nil)...)})
	}
	return samples
}
