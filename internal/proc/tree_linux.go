package proc

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
)

var runs atomic.Uint64

// startTree starts cmd and returns a function that kills it with all that it started.
// A session of its own also keeps the program from the user's terminal.
func startTree(cmd *exec.Cmd) (end func(), err error) {
	mark := fmt.Sprintf("MAYFLY_RUN_%d_%d=1", os.Getpid(), runs.Add(1))
	cmd.Env = append(cmd.Env, mark)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	leader := cmd.Process.Pid
	return func() {
		_ = syscall.Kill(-leader, syscall.SIGKILL) // fails when the group is already empty
		// Each round may miss a child that was forked during it.
		for range 20 {
			if killMarked(leader, []byte(mark)) == 0 {
				return
			}
		}
	}, nil
}

// killMarked kills the descendants that left the process group, as a daemon does.
// It knows them by the mark that they inherited in their environment.
func killMarked(leader int, mark []byte) (killed int) {
	for _, pid := range startedSince(leader) {
		environ, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/environ")
		if err == nil && bytes.Contains(environ, mark) && syscall.Kill(pid, syscall.SIGKILL) == nil {
			killed++
		}
	}
	return killed
}

// startedSince lists the processes whose ids were given out after first. Ids wrap around.
func startedSince(first int) []int {
	loadavg, _ := os.ReadFile("/proc/loadavg") // ends with the latest id; without it, all are listed
	latest, err := strconv.Atoi(strings.TrimSpace(string(loadavg[bytes.LastIndexByte(loadavg, ' ')+1:])))
	if latest == first {
		return nil
	}
	wrapped := err != nil || latest < first
	dir, err := os.Open("/proc")
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(-1)
	var pids []int
	for _, name := range names {
		if pid, err := strconv.Atoi(name); err == nil && (pid > first || wrapped) {
			pids = append(pids, pid)
		}
	}
	return pids
}
