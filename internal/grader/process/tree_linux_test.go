package process

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The daemon does little but call execve, so that the end of the run often finds it there.
func TestDaemonInsideExecIsKilled(t *testing.T) {
	for range 30 {
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, "again"), []byte("[ -s pid ] || echo $$ > pid; exec sh again"), 0o644); err != nil {
			t.Fatal(err)
		}
		const program = "setsid sh again <&- >&- 2>&- & until [ -s pid ]; do sleep 0.01; done; cat pid"
		seen, err := (&Process{Argv: []string{"sh", "-c", program}, Dir: dir}).Run(t.Context(), "", time.Minute)
		pid, _ := strconv.Atoi(strings.TrimSpace(seen.Stdout))
		if err != nil || pid <= 0 {
			t.Fatalf("got %+v, %v", seen, err)
		}
		if !reaches(pid, "Z") {
			_ = syscall.Kill(pid, syscall.SIGKILL)
			t.Fatalf("process %d is still running", pid)
		}
	}
}

// reaches waits until a process is in the state, or gone.
func reaches(pid int, state string) bool {
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
		if err != nil || strings.Contains(string(stat), ") "+state+" ") {
			return true
		}
	}
	return false
}
