// Package keeper holds the two helpers for which Mayfly's own executable is started again, on Linux.
// The reaper ends all that a command starts. The keeper is the first process of a sandbox.
// Bubblewrap does the isolating. The keeper does what it leaves out: it tells a signal from an exit status,
// waits for what the program leaves behind, holds all of it to the caps, and connects Mayfly to a server.
package keeper

import "time"

// Path starts the keeper from executableFile. A sandbox must not hold the executable, which can answer any script.
// Its arguments are
//
//	NAME BYTES FIRST-BYTES MODE PROGRAM [ARGUMENT...]
const Path = "/proc/self/fd/5"

// Name is that of the keeper's process.
const Name = "mayfly-keeper"

// The modes.
const (
	// Run is for a program that ends. It is started at each request.
	Run = "run"
	// RunInMemory is Run for a program that is confined to memory.
	RunInMemory = "run-in-memory"
	// Serve is for a program that stays. It may build itself first, so FIRST-BYTES is its cap until it accepts a connection.
	Serve = "serve"
)

// The files that the keeper inherits after the standard three.
const (
	// endingFile is a pipe for the keeper's last report: an exit status or -1, a space, and a text.
	endingFile = 3 + iota
	// lineFile is a socket for requests. In Run, each carries three streams, and is answered with a report if the
	// sandbox can serve another. In Serve, each is an address, and the answer carries a connection, if one was accepted.
	// The keeper ends when it is closed.
	lineFile
	// executableFile is Mayfly's executable.
	executableFile
)

const (
	// MaxProcesses leaves room for a compiler on each core of a large machine.
	MaxProcesses = 512
	// MaxThreads leaves room for a store that gives each key a timer of its own.
	MaxThreads = 4096
	// LingerTime is how long children may go on printing after the program has exited,
	// as the filter in a shell's `exec > >(sed …)` does.
	LingerTime = 200 * time.Millisecond
)
