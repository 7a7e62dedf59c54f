//go:build !linux

package process

// listeningPort is known only on Linux.
func (*tree) listeningPort() int { return 0 }

// processorTicks is known only on Linux.
func (*tree) processorTicks() (ticks uint64, known bool) { return 0, false }
