package sandbox

import (
	"os"
	"strings"
	"syscall"
	"unsafe"
)

// commandLine is the memory that /proc shows to every user. os.Args is given a copy, so that it can be wiped.
var commandLine [][]byte

func init() {
	for i, arg := range os.Args {
		if i > 0 {
			commandLine = append(commandLine, unsafe.Slice(unsafe.StringData(arg), len(arg)))
			os.Args[i] = strings.Clone(arg)
		}
	}
}

// prepareForGuests hides Mayfly's flags, which may hold the seed, and lets a guest read the files that it writes.
func prepareForGuests() {
	for _, arg := range commandLine {
		clear(arg)
	}
	syscall.Umask(0o022)
}

func ownerOf(path string) (user, group int) {
	var stat syscall.Stat_t
	_ = syscall.Stat(path, &stat) // without it, the owner is root
	return int(stat.Uid), int(stat.Gid)
}
