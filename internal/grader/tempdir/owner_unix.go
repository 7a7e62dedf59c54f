//go:build unix

package tempdir

import (
	"io/fs"
	"os"
	"syscall"
)

func isOurs(info fs.FileInfo) bool { return int(info.Sys().(*syscall.Stat_t).Uid) == os.Geteuid() }
