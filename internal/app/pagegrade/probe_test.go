package pagegrade

import (
	"fmt"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

type probeOf struct {
	lesson *lesson.Lesson
	grade.Sample
}

func (p probeOf) file() string { return p.lesson.String() + "-" + p.Name + ".in" }

func (p probeOf) output(model catalog.Model) string {
	return model.Output(p.lesson, p.lesson.Dialect.Script(p.Script))
}

func everyProbe() (probes []probeOf) {
	for _, l := range lessons.All {
		for _, sample := range grade.Samples(l) {
			probes = append(probes, probeOf{l, sample})
		}
	}
	return probes
}

func TestAnotherProbesOutputIsNamed(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	probes := everyProbe()
	for _, run := range probes {
		right := run.output(catalog.Model{})
		wrong := run.output(catalog.FindMistake("clock-stands-still").Model())
		for _, chosen := range probes {
			if chosen.file() == run.file() {
				continue
			}
			for _, output := range []string{right, "\ufeff" + strings.ReplaceAll(wrong, "\r", ""), right[:len(right)/2]} {
				got, err := Diagnose(chosen.lesson, chosen.Script, output)
				if err != nil || got.Report != nil || !strings.Contains(got.Refusal, run.file()) {
					t.Errorf("the output of %s, given for %s: %q, %v", run.file(), chosen.file(), got.Refusal, err)
				}
			}
		}
		if refusal := mixUp(run.lesson, run.Script, strings.ReplaceAll(run.Script, "\n", "\r\n")); !strings.Contains(refusal, "is a probe script") {
			t.Errorf("%s, given for its own output: %q", run.file(), refusal)
		}
	}
}

func TestAWrongOutputIsNotTakenForAnothers(t *testing.T) {
	t.Parallel()
	for _, probe := range everyProbe() {
		outputs := []string{"Segmentation fault\n", strings.Repeat("+OK\r\n", 400), strings.Repeat("OK\n", 400)}
		for _, mistake := range catalog.Mistakes(probe.lesson) {
			outputs = append(outputs, probe.output(mistake.Model()))
		}
		for _, output := range outputs {
			if refusal := mixUp(probe.lesson, probe.Script, output); refusal != "" {
				t.Errorf("%s, with the output %.40q: %s", probe.file(), output, refusal)
			}
		}
	}
}

func TestAnOutputThatStopsEarlyIsTakenForACrash(t *testing.T) {
	t.Parallel()
	for _, probe := range everyProbe() {
		commands := probe.lesson.Dialect.Script(probe.Script)
		for _, answered := range []int{0, 1, 7, len(commands) / 2} {
			output := catalog.Model{}.Output(probe.lesson, commands[:answered])
			got, err := Diagnose(probe.lesson, probe.Script, output)
			if err != nil || got.Report == nil || len(got.Report.Findings) != 1 {
				t.Fatalf("%s, with %d replies: %+v, %v", probe.file(), answered, got, err)
			}
			want := fmt.Sprintf("line %d of %d, %s. Your program probably crashed", answered+1, len(commands), strings.Split(probe.Script, "\n")[answered])
			if message := got.Report.Findings[0].Message; !strings.Contains(message, want) {
				t.Errorf("%s, with %d replies: %s", probe.file(), answered, message)
			}
		}
	}
}
