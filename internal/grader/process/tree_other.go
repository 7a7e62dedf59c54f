//go:build !linux

package process

import "os/exec"

// childTree is that of a command which Mayfly has started itself.
func childTree(cmd *exec.Cmd, end func()) *tree {
	wait := func() *Exit {
		_ = cmd.Wait() // ProcessState says how it ended
		return &Exit{cmd.ProcessState.ExitCode(), cmd.ProcessState.String()}
	}
	return &tree{cmd.Process.Pid, wait, end}
}
