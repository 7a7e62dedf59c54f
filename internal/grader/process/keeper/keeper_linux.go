package keeper

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// notFound is the report of a shell on a command that it cannot find.
	notFound = "127 exit status 127"
	killed   = "-1 signal: killed"
	// maxFileBytes bounds each file that a program writes.
	maxFileBytes = 1 << 30
)

// An init function serves every executable that can grade, tests among them.
func init() {
	switch {
	case len(os.Args) == 1 && os.Args[0] == Reaper:
		becomeHelper("reaper") // `pkill -9 mayfly` must not match it
		reap()
		syscall.Exit(0)
	case len(os.Args) > 5 && os.Args[1] == Name && os.Args[0] == Path:
		becomeHelper(Name)
		keep(os.Args[2:])
	}
}

func becomeHelper(name string) {
	_ = os.WriteFile("/proc/self/comm", []byte(name), 0)
	// A program may signal all that it sees. Unlike an ignored signal, a caught one is not inherited.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM)
}

// keep never returns.
func keep(args []string) {
	bytes, _ := strconv.ParseInt(args[0], 10, 64) // Mayfly wrote both
	firstBytes, _ := strconv.ParseInt(args[1], 10, 64)
	mode, argv := args[2], args[3:]

	syscall.CloseOnExec(endingFile)
	syscall.CloseOnExec(lineFile)
	syscall.Close(executableFile)
	setBackstops()
	var memory atomic.Int64
	memory.Store(bytes)
	if mode == Serve {
		memory.Store(firstBytes)
	}
	go enforceCaps(&memory)

	if mode != Serve {
		runOnRequest(argv, mode == RunInMemory)
	}
	go dialOnRequest(func() { memory.Store(bytes) })
	status := waitFor(start(argv, []uintptr{0, 1, 2}, false))
	// A script that ends well may have left its server in the background.
	if status == 0 {
		waitFor(0)
	}
	linger(status)
	end(report(status))
}

// runOnRequest ends the sandbox after a run that leaves something in it.
func runOnRequest(argv []string, inMemory bool) {
	files := countFiles()
	requests := make(chan []uintptr)
	// It listens during a run too, for Mayfly to hang up.
	go func() {
		for {
			streams := receiveFiles(lineFile)
			if streams == nil {
				end(killed)
			}
			requests <- streams
		}
	}()
	for streams := range requests {
		program := start(argv, streams, inMemory)
		closeAll(streams)
		status := waitFor(program)
		linger(status)
		if countFiles() != files {
			end(report(status))
		}
		_, _ = syscall.Write(lineFile, []byte(report(status))) // if it fails, so does the next read
	}
}

// receiveFiles returns nil once Mayfly has hung up.
func receiveFiles(line int) (files []uintptr) {
	control := make([]byte, syscall.CmsgSpace((executableFile+1)*4))
	_, n, _, _, _ := syscall.Recvmsg(line, make([]byte, 1), control, syscall.MSG_CMSG_CLOEXEC)
	messages, _ := syscall.ParseSocketControlMessage(control[:max(n, 0)])
	if len(messages) == 0 {
		return nil
	}
	rights, _ := syscall.ParseUnixRights(&messages[0]) // Mayfly sends nothing else
	for _, file := range rights {
		files = append(files, uintptr(file))
	}
	return files
}

func closeAll(files []uintptr) {
	for _, file := range files {
		syscall.Close(int(file))
	}
}

// setBackstops has the kernel bound what may happen between two looks of enforceCaps. They are wide, since it
// counts more than the caps do. One that cannot be set is already lower.
func setBackstops() {
	for resource, limit := range map[int]uint64{unix.RLIMIT_NPROC: 2 * MaxThreads, unix.RLIMIT_FSIZE: maxFileBytes, unix.RLIMIT_CORE: 0} {
		_ = unix.Setrlimit(resource, &unix.Rlimit{Cur: limit, Max: limit})
	}
	// If the machine runs out of memory all the same, the sandbox is killed first.
	_ = os.WriteFile("/proc/self/oom_score_adj", []byte("1000"), 0)
	// The program has the keeper's user, but must neither stop it as a debugger can, nor open /proc/1/exe.
	if unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0) != nil {
		panic("the keeper cannot hide from the program")
	}
}

func start(argv []string, streams []uintptr, inMemory bool) (pid int) {
	path, err := exec.LookPath(argv[0])
	if err == nil {
		// In a group of its own, a script's `kill 0` does not reach bubblewrap.
		pid, err = forkExec(inMemory, path, argv, &syscall.ProcAttr{Env: os.Environ(), Files: streams, Sys: &syscall.SysProcAttr{Setpgid: true}})
	}
	if err != nil {
		_, _ = syscall.Write(int(streams[2]), fmt.Appendf(nil, "cannot start %s in the sandbox: %v\n", argv[0], err))
		end(notFound)
	}
	return pid
}

// waitFor reaps children, and orphans too, until the given one has ended or none is left.
func waitFor(pid int) (status syscall.WaitStatus) {
	for {
		ended, err := syscall.Wait4(-1, &status, 0, nil)
		if ended == pid || errors.Is(err, syscall.ECHILD) {
			return status
		}
	}
}

// linger returns if all that the program left behind ends in time. Otherwise it ends the sandbox.
func linger(status syscall.WaitStatus) {
	timer := time.AfterFunc(LingerTime, func() { end(report(status)) })
	waitFor(0)
	if !timer.Stop() {
		end(report(status))
	}
}

// report words a status as os.ProcessState does.
func report(status syscall.WaitStatus) string {
	if status.Signaled() {
		return "-1 signal: " + status.Signal().String()
	}
	return fmt.Sprintf("%d exit status %[1]d", status.ExitStatus())
}

// end reports and exits, at which the kernel kills all else in the sandbox.
func end(report string) {
	_, _ = syscall.Write(endingFile, []byte(report+"\n")) // it fails only if Mayfly is gone
	syscall.Exit(0)
}

// dialOnRequest hands Mayfly connections that are made in the sandbox's network, which Mayfly cannot enter.
func dialOnRequest(connected func()) {
	address := make([]byte, 64)
	for {
		n, _ := syscall.Read(lineFile, address)
		if n <= 0 {
			end(killed) // Mayfly has hung up
		}
		var rights []byte
		file, err := dial(string(address[:n]))
		if err == nil {
			connected()
			rights = syscall.UnixRights(int(file.Fd()))
		}
		_ = syscall.Sendmsg(lineFile, []byte{0}, rights, nil, 0) // if it fails, so does the next read
		file.Close()
	}
}

func dial(address string) (*os.File, error) {
	// On a loopback, only a full queue of connections makes one wait.
	conn, err := (&net.Dialer{Timeout: 2 * time.Second}).Dial("tcp", address)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	return conn.(*net.TCPConn).File()
}
