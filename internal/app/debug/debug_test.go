package debug_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/debug"
	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/lesson/ttl"
)

// Real programs are debugged in testscripts/cli. These stand for the ones that would be slow there.

// slowWhenTraced answers OK, but under tracing has time for only one command.
type slowWhenTraced struct{}

func (slowWhenTraced) Sources() map[string]string { return nil }

func (slowWhenTraced) Run(_ context.Context, script string, _ time.Duration) (program.Observation, error) {
	return program.Observation{Stdout: strings.Repeat("OK\n", strings.Count(script, "\n"))}, nil
}

func (s slowWhenTraced) Record(ctx context.Context, inputs []string, limit time.Duration, _ trace.Options) ([]trace.Run, error) {
	seen, err := s.Run(ctx, inputs[0], limit)
	if strings.Count(inputs[0], "\n") > 1 {
		seen = program.Observation{Ending: program.TimedOut}
	}
	return []trace.Run{{Seen: seen}}, err
}

// panicsInALibrary cannot be traced, and names its own line only in a backtrace.
type panicsInALibrary struct{}

func (panicsInALibrary) Sources() map[string]string {
	return map[string]string{"main.rs": "fn get() {\n    step(0);\n}\n"}
}

func (panicsInALibrary) Run(context.Context, string, time.Duration) (program.Observation, error) {
	return program.Observation{Ending: program.Crashed, Detail: "exit status 101", Stderr: "panicked at /rustc/x/step.rs:2:9\n"}, nil
}

func (panicsInALibrary) Record(context.Context, []string, time.Duration, trace.Options) ([]trace.Run, error) {
	return nil, trace.ErrUnavailable
}

func (panicsInALibrary) Backtrace(context.Context, string, time.Duration) (program.Observation, error) {
	return program.Observation{Ending: program.Crashed, Stderr: "   3: program::get\n             at ./main.rs:2:5\n"}, nil
}

func debugged(t *testing.T, subject program.Program) (text string, failed bool) {
	session, err := debug.Run(t.Context(), subject, ttl.Lesson, dialect.Plain.Script("PUT a 1; PUT b 2; PUT c 3"), time.Second)
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := debug.Text(&out, session, debug.Style{}); err != nil {
		t.Fatal(err)
	}
	return strings.Join(strings.Fields(out.String()), " "), session.Failed()
}

func TestATimeLimitUnderTracingIsNoFault(t *testing.T) {
	text, failed := debugged(t, slowWhenTraced{})
	if failed || !strings.Contains(text, "met the time limit of 1s. So the lines and variables are incomplete from command 2 on.") {
		t.Errorf("failed: %t, text: %s", failed, text)
	}
}

func TestACrashInALibraryIsPlacedByItsBacktrace(t *testing.T) {
	text, failed := debugged(t, panicsInALibrary{})
	if !failed || !strings.Contains(text, "main.rs:2 in get 2 | step(0);") {
		t.Errorf("failed: %t, text: %s", failed, text)
	}
}
