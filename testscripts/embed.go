// Package testscripts holds the grading cases of both lessons.
package testscripts

import "embed"

// Files holds ttl/NAME.txtar and lru/NAME.txtar. Each file is the check of that name.
//
//go:embed ttl/*.txtar lru/*.txtar
var Files embed.FS
