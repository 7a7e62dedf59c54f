package keeper

import (
	"bytes"
	"encoding/gob"
	"errors"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Reaper is the name under which Mayfly's executable runs commands, one at a time. It adopts their orphans, so
// nothing that they start gets away, and it outlives a killed Mayfly for long enough to end them.
// Its standard input is a socket, on which each command takes these steps:
//
//  1. Mayfly sends a byte with the command's files, and then a Command. The reaper answers with an errno, or 0.
//  2. If that is 0, the reaper sends a report once the program has ended.
//  3. Mayfly sends a byte, before or after that. The reaper kills all that is left, and answers true.
const Reaper = "mayfly-reaper"

// Command is what a reaper starts. Like the answers, it is sent as a gob.
type Command struct {
	Path, Dir string
	Args, Env []string
	// User is nil for Mayfly's own.
	User *syscall.Credential
	// InMemory confines the command to memory.
	InMemory bool
}

// reap returns when Mayfly has hung up.
func reap() {
	_ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) // without it, a command's process group is still ended
	// What Mayfly's own parent left open must not reach a program.
	inherited, _ := os.ReadDir("/proc/self/fd")
	for _, entry := range inherited {
		if file, err := strconv.Atoi(entry.Name()); err == nil {
			syscall.CloseOnExec(file)
		}
	}
	commands, answers := gob.NewDecoder(os.Stdin), gob.NewEncoder(os.Stdin)
	// If an answer cannot be sent, the next read fails too.
	answer := func(value any) { _ = answers.Encode(value) }
	for {
		var c Command
		files := receiveFiles(0)
		if files == nil || commands.Decode(&c) != nil {
			return
		}
		// A session of its own keeps the program from the user's terminal.
		pid, err := forkExec(c.InMemory, c.Path, c.Args, &syscall.ProcAttr{
			Dir: c.Dir, Env: c.Env, Files: files,
			Sys: &syscall.SysProcAttr{Setsid: true, Pdeathsig: syscall.SIGKILL, Credential: c.User},
		})
		closeAll(files)
		errno, _ := errors.AsType[syscall.Errno](err)
		if answer(errno); err != nil {
			continue
		}
		reaped := make(chan struct{})
		go func() {
			answer(report(waitFor(pid)))
			waitFor(0)
			close(reaped)
		}()
		_, _ = os.Stdin.Read(make([]byte, 1)) // the end of the line means the same
		_ = syscall.Kill(-pid, syscall.SIGKILL)
		killUntil(reaped)
		answer(true)
	}
}

// killUntil works in rounds, since each may miss a child that was forked during it.
func killUntil(reaped <-chan struct{}) {
	for pause := time.Millisecond; ; pause = min(2*pause, 100*time.Millisecond) {
		select {
		case <-reaped:
			return
		case <-time.After(pause):
		}
		for _, pid := range Descendants(os.Getpid()) {
			_ = syscall.Kill(-pid, syscall.SIGKILL) // its group, if it leads one
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
}

// Descendants lists the processes below one.
func Descendants(ancestor int) []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if _, fields := Stat(pid); len(fields) > 1 {
				parent, _ := strconv.Atoi(fields[1])
				children[parent] = append(children[parent], pid)
			}
		}
	}
	family := []int{ancestor}
	for i := 0; i < len(family); i++ {
		parent := family[i]
		family = append(family, children[parent]...)
		delete(children, parent) // an id that was used again during the listing could make a loop
	}
	return family[1:]
}

// Stat returns a process's name, and the fields that follow it in /proc/PID/stat. One that has gone has none.
func Stat(pid int) (name string, fields []string) {
	stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
	_, stat, _ = bytes.Cut(stat, []byte("("))
	end := bytes.LastIndexByte(stat, ')')
	return string(stat[:max(end, 0)]), strings.Fields(string(stat[end+1:]))
}
