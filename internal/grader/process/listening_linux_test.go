package process_test

import (
	"net"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestListening(t *testing.T) {
	testenv.Need(t, "python3", "apt-get install python3")
	stranger, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { stranger.Close() })

	// Each program prints the port that must be found.
	const bind = "import socket, time; s = socket.socket(); s.bind(('127.0.0.1', 0)); "
	const server = bind + "s.listen(); print(s.getsockname()[1], flush=True); time.sleep(600)"
	for _, c := range []struct{ name, start, source string }{
		{"the program", `exec python3 -c "$0"`, server},
		{"a child with no environment", `env -i PATH="$PATH" python3 -c "$0" & wait`, server},
		{"a daemon", `setsid python3 -c "$0" & sleep 600`, server},
		{"a socket that does not listen", `python3 -c "$0"`, bind + "print(0, flush=True); time.sleep(600)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			var seen program.Observation
			// On a busy machine, a short limit may pass before the program has its socket.
			for limit := time.Second; limit < time.Minute; limit *= 3 {
				var err error
				if seen, err = toolchain.Command([]string{"sh", "-c", c.start, c.source}, "").Run(t.Context(), "", limit); err != nil {
					t.Fatal(err)
				}
				if seen.Ending == program.TimedOut && strings.TrimSpace(seen.Stdout) == strconv.Itoa(seen.Listening) {
					return
				}
			}
			t.Errorf("got %+v", seen)
		})
	}
}
