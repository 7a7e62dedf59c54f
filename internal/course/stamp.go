package course

import (
	"fmt"
	"os"
)

// Stamp returns a text that changes whenever one of the files does.
func Stamp(paths []string) string {
	var stamp []byte
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			stamp = fmt.Appendln(stamp, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return string(stamp)
}
