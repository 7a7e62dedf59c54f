//go:build !unix

package tempdir

import "io/fs"

// isOurs cannot tell here, so no folder is taken for stale.
func isOurs(fs.FileInfo) bool { return false }
