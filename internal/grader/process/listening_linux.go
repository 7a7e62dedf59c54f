package process

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/process/keeper"
)

// processorTicks adds up the processor time of a tree, with that of the children which have ended.
func (t *tree) processorTicks() (ticks uint64, known bool) {
	const state, firstTime, lastTime = 3, 14, 17 // as proc(5) numbers them
	for _, pid := range keeper.Descendants(t.root) {
		name, fields := keeper.Stat(pid)
		if name == keeper.Name {
			continue // it works even while the program is idle
		}
		for number := firstTime; number <= lastTime && number-state < len(fields); number++ {
			spent, _ := strconv.ParseUint(fields[number-state], 10, 64)
			ticks += spent
		}
	}
	return ticks, true
}

// listeningPort returns the lowest TCP port on which a tree listens, or 0.
func (t *tree) listeningPort() int {
	var ports []int
	for _, pid := range keeper.Descendants(t.root) {
		ports = append(ports, portsOf(pid)...)
	}
	if len(ports) == 0 {
		return 0
	}
	return slices.Min(ports)
}

// portsOf lists the TCP ports on which one process listens.
func portsOf(pid int) []int {
	const localAddress, state, inode = 1, 3, 9 // the columns of /proc/net/tcp
	const listening = "0A"
	sockets := socketsOf(pid)
	if len(sockets) == 0 {
		return nil
	}
	var ports []int
	for _, protocol := range []string{"tcp", "tcp6"} {
		table, _ := os.ReadFile(fmt.Sprintf("/proc/%d/net/%s", pid, protocol))
		for row := range strings.Lines(string(table)) {
			columns := strings.Fields(row)
			if len(columns) <= inode || columns[state] != listening || !sockets[columns[inode]] {
				continue
			}
			_, hex, _ := strings.Cut(columns[localAddress], ":")
			if port, err := strconv.ParseUint(hex, 16, 16); err == nil {
				ports = append(ports, int(port))
			}
		}
	}
	return ports
}

// socketsOf returns the inodes of the sockets that a process holds open.
func socketsOf(pid int) map[string]bool {
	sockets := map[string]bool{}
	descriptors, _ := filepath.Glob(fmt.Sprintf("/proc/%d/fd/*", pid))
	for _, descriptor := range descriptors {
		target, _ := os.Readlink(descriptor)
		if inode, ok := strings.CutPrefix(target, "socket:["); ok {
			sockets[strings.TrimSuffix(inode, "]")] = true
		}
	}
	return sockets
}
