package pagegrade

import (
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/report"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

// A warm run may meet what an earlier one left behind. Here that makes every warm run crash.
func TestAFaultOfWarmRunsAloneFailsNoProgram(t *testing.T) {
	t.Parallel()
	sandbox := func(job Job) (Observation, error) {
		if !job.Cold {
			return Observation{Ending: crashed, Detail: "exit status 1"}, nil
		}
		commands, _ := ttl.Lesson.Dialect.Parse(string(job.Input))
		return Observation{Ending: exited, Stdout: []byte(catalog.Model{}.Output(ttl.Lesson, commands))}, nil
	}
	watcher := Watcher{Found: func(found *Report) { t.Errorf("the page was shown %+v", found.Findings) }}
	graded, err := Grade(t.Context(), Settings{Lesson: "ttl", Seed: 1}, sandbox, watcher)
	if err != nil || graded.Verdict != report.Pass {
		t.Errorf("got %+v, %v", graded, err)
	}
}
