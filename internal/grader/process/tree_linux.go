package process

import (
	"cmp"
	"encoding/gob"
	"fmt"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
)

// reaper is Mayfly's line to a keeper.Reaper.
type reaper struct {
	*keeperLine
	pid      int
	commands *gob.Encoder
	answers  *gob.Decoder
}

// idleReapers are kept because starting one takes longer than a run of a small program.
var idleReapers = make(chan *reaper, 64)

func newReaper() (*reaper, error) {
	line, reapersEnd, err := newLine(syscall.SOCK_STREAM)
	if err != nil {
		return nil, err
	}
	defer reapersEnd.Close()
	// In a session of its own, it is spared by a signal to Mayfly's whole group.
	cmd := &exec.Cmd{Path: "/proc/self/exe", Args: []string{keeper.Reaper}, Stdin: reapersEnd, SysProcAttr: &syscall.SysProcAttr{Setsid: true}}
	if err := cmd.Start(); err != nil {
		line.Close()
		return nil, err
	}
	go func() { _ = cmd.Wait() }()
	return &reaper{line, cmd.Process.Pid, gob.NewEncoder(line), gob.NewDecoder(line)}, nil
}

// startTree has a reaper start the command.
func startTree(l *launch) (*tree, error) {
	dir, err := filepath.Abs(l.cmd.Dir)
	if err = cmp.Or(l.cmd.Err, err); err != nil {
		return nil, err
	}
	command := keeper.Command{Path: l.cmd.Path, Dir: dir, Args: l.cmd.Args, Env: l.cmd.Environ(), InMemory: l.inMemory}
	if l.asGuest {
		command.User = &syscall.Credential{Uid: GuestID, Gid: GuestID}
	}
	for {
		var r *reaper
		var wasIdle bool
		select {
		case r, wasIdle = <-idleReapers:
		default:
			if r, err = newReaper(); err != nil {
				return nil, err
			}
		}
		var errno syscall.Errno
		r.sendFiles(append(l.streams[:], l.cmd.ExtraFiles...))
		err := cmp.Or(r.commands.Encode(command), r.answers.Decode(&errno))
		switch {
		case err == nil && errno == 0:
			return r.watch(), nil
		case err == nil:
			r.release()
			return nil, errno
		}
		// One that was idle may have been killed since.
		if r.Close(); !wasIdle {
			return nil, fmt.Errorf("%s does not answer: %w", keeper.Reaper, err)
		}
	}
}

// watch follows the command that the reaper has started.
func (r *reaper) watch() *tree {
	exit := &Exit{-1, "signal: killed"} // as it is if the reaper is killed
	exited := make(chan struct{})
	go func() {
		var report string
		if r.answers.Decode(&report) == nil {
			exit = parseExit(report)
		}
		close(exited)
	}()
	wait := func() *Exit {
		<-exited
		return exit
	}
	end := func() {
		// A process that cannot be killed, as one under sudo, must not hold Mayfly up.
		giveUp := time.AfterFunc(reapTime, func() { r.Close() })
		_, _ = r.Write([]byte{0}) // if it fails, so do the reads
		<-exited
		if err := r.answers.Decode(new(bool)); giveUp.Stop() && err == nil {
			r.release()
		} else {
			r.Close()
		}
	}
	return &tree{r.pid, wait, end}
}

// reapTime is enough for thousands of processes on a busy machine.
const reapTime = 10 * time.Second

func (r *reaper) release() {
	select {
	case idleReapers <- r:
	default:
		r.Close()
	}
}
