//go:build unix

package process_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func shell(source string) *process.Process {
	return toolchain.Command([]string{"sh", "-c", source}, "")
}

func TestEndings(t *testing.T) {
	big := strings.Repeat("0123456789\n", 100_000)
	for _, c := range []struct {
		name, source, script string
		want                 program.Observation
	}{
		{"echoes more than a pipe holds", "cat", big, program.Observation{Stdout: big}},
		{"reads nothing", "echo hi", big, program.Observation{Stdout: "hi\n"}},
		{"fails", "echo out; echo err >&2; exit 3", "", program.Observation{Stdout: "out\n", Stderr: "err\n", Ending: program.Crashed, Detail: "exit status 3"}},
		{"is killed", "kill -KILL $$", "", program.Observation{Ending: program.Crashed, Detail: "signal: killed"}},
		{"prints exactly the limit", "head -c 8388608 /dev/zero", "", program.Observation{Stdout: strings.Repeat("\x00", program.MaxOutput)}},
		{"floods", "yes", "", program.Observation{Stdout: strings.Repeat("y\n", program.MaxOutput/2), Ending: program.Flooded, Detail: "standard output"}},
		{"floods errors", "yes >&2", "", program.Observation{Stderr: strings.Repeat("y\n", program.MaxOutput/2), Ending: program.Flooded, Detail: "standard error"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got, err := shell(c.source).Run(t.Context(), c.script, time.Minute)
			got.Elapsed = 0
			if err != nil || got != c.want {
				t.Errorf("got ending %d %q, output %.40q, errors %.40q, %v", got.Ending, got.Detail, got.Stdout, got.Stderr, err)
			}
		})
	}
}

// The program stops this very process for longer than its limit, as Ctrl-Z stops Mayfly.
func TestTimeWhileMayflyIsStoppedDoesNotCount(t *testing.T) {
	for name, size := range map[string]int{"has exited": 10, "waits at a full pipe": 1 << 20} {
		stopped := filepath.Join(t.TempDir(), "stopped")
		// A child of the program could not wake us: it is ended with the program, which may be before the signal lands.
		wake := fmt.Sprintf(`until [ -e "$0" ]; do sleep 0.05; done; sleep 4; kill -CONT %d`, os.Getpid())
		waker := exec.CommandContext(t.Context(), "sh", "-c", wake, stopped)
		if err := waker.Start(); err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = waker.Wait() })
		script := strings.Repeat("x", size)
		suspend := fmt.Sprintf("sleep 0.1; kill -STOP %d; : > '%s'; ", os.Getpid(), stopped)
		seen, err := shell(suspend+"cat").Run(t.Context(), script, 3*time.Second)
		if err != nil || seen.Ending != program.Exited || seen.Stdout != script {
			t.Errorf("a program that %s: ending %d, %d bytes, %v", name, seen.Ending, len(seen.Stdout), err)
		}
	}
}

func TestMissingProgramIsNotItsOwnFault(t *testing.T) {
	for _, name := range []string{"mayfly-no-such-program", "./no-such-file"} {
		_, err := toolchain.Command([]string{name}, "").Run(t.Context(), "", time.Minute)
		if err == nil || err.Error() != "no such program: "+name {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestNothingIsLeftRunning(t *testing.T) {
	testenv.Need(t, "ps", "apt-get install procps")
	children := map[string]string{"child": "sh -c 'echo $$ > pid; exec sleep 600' &"}
	if runtime.GOOS == "linux" {
		children["daemon"] = "env -i setsid sh -c 'echo $$ > pid; exec sleep 600' <&- >&- 2>&- &"
	}
	const started = " until [ -s pid ]; do sleep 0.01; done; "
	for kind, child := range children {
		for _, how := range []string{"exit", "timeout", "interrupt"} {
			t.Run(kind+" after "+how, func(t *testing.T) {
				t.Parallel()
				dir := t.TempDir()
				ctx, cancel := context.WithCancel(t.Context())
				defer cancel()
				pid := func() string {
					text, _ := os.ReadFile(filepath.Join(dir, "pid"))
					return strings.TrimSpace(string(text))
				}
				rest, limit, want := "sleep 600", time.Minute, program.Exited
				switch how {
				case "exit":
					rest = "exit 0"
				case "timeout":
					limit, want = time.Second, program.TimedOut
				default:
					go func() {
						eventually(func() bool { return pid() != "" })
						cancel()
					}()
				}
				subject := toolchain.Command([]string{"sh", "-c", child + started + rest}, dir)
				seen, err := subject.Run(ctx, "", limit)
				// On a busy machine, a short limit may pass before there is a child to kill.
				for ; seen.Ending == program.TimedOut && pid() == "" && limit < time.Minute; limit *= 4 {
					seen, err = subject.Run(ctx, "", 4*limit)
				}
				if (how == "interrupt") != errors.Is(err, context.Canceled) || seen.Ending != want || pid() == "" {
					t.Fatalf("ending %d, error %v, child %q", seen.Ending, err, pid())
				}
				if !eventually(func() bool { return !alive(pid()) }) {
					t.Errorf("process %s is still running", pid())
				}
			})
		}
	}
}

func alive(pid string) bool {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
	return len(state) > 0 && !strings.Contains(string(state), "Z")
}

func eventually(holds func() bool) bool {
	for range 3000 {
		if holds() {
			return true
		}
		time.Sleep(20 * time.Millisecond)
	}
	return false
}

// BenchmarkRun gives the cost of a supervised run beside that of a bare os/exec.
func BenchmarkRun(b *testing.B) {
	b.Run("proc", func(b *testing.B) {
		for b.Loop() {
			if _, err := toolchain.Command([]string{"cat"}, "").Run(b.Context(), "GET a\n", time.Minute); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("os/exec", func(b *testing.B) {
		for b.Loop() {
			cmd := exec.Command("cat")
			cmd.Stdin = strings.NewReader("GET a\n")
			if _, err := cmd.Output(); err != nil {
				b.Fatal(err)
			}
		}
	})
}
