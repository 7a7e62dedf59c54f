package trace_test

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
)

// counter stands for a program that runs line 1 at its start and line 2 for each command, and hangs on HANG.
type counter struct{ inputs []string }

func (*counter) Sources() map[string]string { return map[string]string{"main.py": "a\nb\n"} }

func (c *counter) Record(_ context.Context, inputs []string, _ time.Duration, _ trace.Options) ([]trace.Run, error) {
	c.inputs = append(c.inputs, inputs[0])
	run := trace.Run{
		Places: []trace.Place{{File: "main.py", Line: 1}, {File: "main.py", Line: 2}, {File: "", Line: 9}},
		Hits:   append([]int{0}, slices.Repeat([]int{1, 2}, strings.Count(inputs[0], "\n"))...),
	}
	if strings.Contains(inputs[0], "HANG") {
		run.Seen.Ending = program.TimedOut
	}
	return []trace.Run{run}, nil
}

func TestEachPrefixRunsOnceAndNoneAfterAHang(t *testing.T) {
	recorder := &counter{}
	tracer := trace.New(recorder)
	traces, err := tracer.TraceAll(t.Context(), []string{"A\nB\n", "A\r\n\nHANG\nC"}, time.Second, trace.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := tracer.Trace(t.Context(), "A\nHANG\nD\n", time.Second, trace.Options{}); err != nil {
		t.Fatal(err)
	}
	if want := []string{"", "A\n", "A\nB\n", "A\nHANG\n"}; !slices.Equal(recorder.inputs, want) {
		t.Errorf("ran %q, want %q", recorder.inputs, want)
	}
	want := []trace.Line{{Place: trace.Place{File: "main.py", Line: 2}, Hits: 1}}
	if got := traces[0].Steps[1].Lines; !slices.Equal(got, want) {
		t.Errorf("the second command ran %v, want %v", got, want)
	}
	if steps := traces[1].Steps; len(steps) != 3 || steps[1].Skipped || !steps[2].Skipped {
		t.Errorf("want only the command after the hang skipped, got %+v", steps)
	}
}

func TestCoverRunsWholeScriptsUpToAHang(t *testing.T) {
	recorder := &counter{}
	steps, err := trace.New(recorder).Cover(t.Context(), []string{"A\nB\n", "A\nB\n", "HANG\n", "C\n"}, time.Second)
	if err != nil || len(steps) != 2 || steps[1].Lines[1].Hits != 2 {
		t.Errorf("got %+v, %v", steps, err)
	}
	if want := []string{"A\nB\n", "HANG\n"}; !slices.Equal(recorder.inputs, want) {
		t.Errorf("ran %q, want %q", recorder.inputs, want)
	}
}

func TestALongScriptIsRefused(t *testing.T) {
	_, err := trace.New(&counter{}).Trace(t.Context(), strings.Repeat("A\n", trace.MaxCommands+1), time.Second, trace.Options{})
	if !errors.Is(err, trace.ErrUnavailable) {
		t.Errorf("got %v", err)
	}
}

func TestAnUnfinishedRecordIsPassedOver(t *testing.T) {
	run, err := trace.ReadLog(`{"hits":[]}` + "\n" + `{"hits":[7]}` + "\n" + `{"hits":[7,`)
	if err != nil || !slices.Equal(run.Hits, []int{7}) {
		t.Errorf("got %v, %v", run.Hits, err)
	}
}

// The tests of package record crash real programs. These are the cases that its toolchains do not give.
func TestCrashPlace(t *testing.T) {
	text := strings.Repeat("\n", 20)
	sources := map[string]string{"main.py": text, "queue.py": text, "kv/main.py": text, "Main.kt": text, "src/Store.cs": text, "kv.go": text}
	for stderr, want := range map[string]trace.Place{
		"Traceback (most recent call last):\r\n  File \"C:\\kv1\\kv\\main.py\", line 3, in get\r\n" +
			"  File \"C:\\Python\\Lib\\queue.py\", line 9, in put\r\n": {File: "kv/main.py", Line: 3, Function: "get"},
		"Exception in thread \"main\" E\n\tat MainKt.main(Main.kt:9)\nCaused by: F\n\tat Store.get(Main.kt:4)\n": {File: "Main.kt", Line: 4, Function: "Store.get"},
		"Unhandled exception.\n   at Store.Get(String key) in /x/src/Store.cs:line 7\n":                          {File: "src/Store.cs", Line: 7, Function: "Store.Get"},
		"panic: x\n\ngoroutine 1 [running]:\nmain.(*Store).Get(0x0, {0x1, 0x2})\n\t/x/kv.go:5 +0x1d\n":           {File: "kv.go", Line: 5, Function: "Store.Get"},
		"  File \"/x/domain.py\", line 3, in get\n":                                                              {},
		"  File \"/x/main.py\", line 99, in get\n":                                                               {},
	} {
		if got, found := trace.CrashPlace(stderr, sources); got != want || found != (want.File != "") {
			t.Errorf("got %v, want %v, from:\n%s", got, want, stderr)
		}
	}
}
