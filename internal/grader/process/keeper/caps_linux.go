package keeper

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
)

// lookEvery lets a program pass its cap by no more than the tens of megabytes that a core fills in that time.
const lookEvery = 25 * time.Millisecond

// enforceCaps ends the sandbox once it uses too much. It measures, because the kernel's limits that need no
// privilege count memory that is only reserved, as the JVM, Node, Go and every thread's stack reserve it.
func enforceCaps(memory *atomic.Int64) {
	for range time.Tick(lookEvery) {
		switch used := measure(); {
		case used.processes > MaxProcesses:
			end(killed + fmt.Sprintf(", for starting more than %d processes", MaxProcesses))
		case used.threads > MaxThreads:
			end(killed + fmt.Sprintf(", for starting more than %d threads", MaxThreads))
		case used.bytes > memory.Load():
			end(killed + fmt.Sprintf(", for using more than %d MiB of memory", memory.Load()>>20))
		}
	}
}

type usage struct{ processes, threads, bytes int64 }

func measure() (used usage) {
	entries, _ := os.ReadDir("/proc") // it lists only the sandbox's processes
	for _, entry := range entries {
		if pid, _ := strconv.Atoi(entry.Name()); pid <= 1 {
			continue
		}
		if used.processes++; used.processes > MaxProcesses {
			break
		}
		status, _ := os.ReadFile("/proc/" + entry.Name() + "/status") // it may have ended
		for line := range strings.Lines(string(status)) {
			name, value, _ := strings.Cut(line, ":")
			number, _ := strconv.ParseInt(strings.Trim(value, " \t\nkB"), 10, 64)
			switch name {
			case "Threads":
				used.threads += number
			case "RssAnon", "RssShmem", "VmSwap":
				used.bytes += number << 10
			}
		}
	}
	for _, fs := range memoryFileSystems() {
		used.bytes += int64(fs.Blocks-fs.Bfree) * int64(fs.Bsize) //nolint:unconvert // its type differs by processor
	}
	return used
}

// memoryFileSystems are those that end with the sandbox. They hold /tmp, the home folder and /dev/shm.
func memoryFileSystems() (all [2]syscall.Statfs_t) {
	for i, mount := range []string{"/", "/dev"} {
		_ = syscall.Statfs(mount, &all[i]) // both exist
	}
	return all
}

func countFiles() (files uint64) {
	for _, fs := range memoryFileSystems() {
		files += fs.Files - fs.Ffree
	}
	return files
}
