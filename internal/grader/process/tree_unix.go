//go:build unix && !linux

package process

import "syscall"

// startTree starts a command in a process group, which is all that can be ended with it.
// A session of its own also keeps the program from the user's terminal.
func startTree(l *launch) (*tree, error) {
	l.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := l.cmd.Start(); err != nil {
		return nil, err
	}
	return childTree(l.cmd, func() {
		_ = syscall.Kill(-l.cmd.Process.Pid, syscall.SIGKILL) // fails when the group is already empty
	}), nil
}
