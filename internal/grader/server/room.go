package server

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// A grade writes a few thousand keys, in under a megabyte. The room that is asked for is ten times that.
const (
	bytesNeeded = 8 << 20
	keysNeeded  = 30_000
)

// checkRoom refuses somebody's running server if Mayfly's keys could fill it. It would then evict
// other keys, or refuse writes. A server that does not answer INFO has no limit that Mayfly can know of.
// It comes before a second connection, whose buffers also count against the limit.
func (s *Server) checkRoom(ctx context.Context) error {
	if s.host != nil {
		return nil
	}
	// The section is named because many learners' servers read it without looking whether it is there.
	s.conn.send([]string{"INFO", "memory"})
	s.conn.await(ctx, knownPatience, holdsReply)
	info := s.conn.take()
	// The fence's reply shows where this one ends, however late or odd it is.
	s.conn.send(s.fence.command)
	result := s.conn.await(ctx, s.limit, s.fence.ends)
	if info += s.conn.take(); result != replied {
		s.hangUp()
	}
	if why := lackOfRoom(info); why != "" {
		return fmt.Errorf("the server at %s %s, so nothing was written: Mayfly's keys could evict others.\n"+
			"Grade a server with more room, or let Mayfly start one with --server", s.addresses[0], why)
	}
	return s.connect(ctx)
}

// lackOfRoom reads a reply to INFO, from Redis or from a store of the lru lesson. It returns "" if there is room.
func lackOfRoom(info string) string {
	field := func(name string) (value int64) {
		if match := regexp.MustCompile(`\b` + name + `:(\d+)`).FindStringSubmatch(info); match != nil {
			value, _ = strconv.ParseInt(match[1], 10, 64) // too large a number gives the largest
		}
		return value
	}
	used, maxMemory := field("used_memory"), field("maxmemory")
	keys, maxKeys := field("keys"), field("maxkeys")
	switch {
	case strings.HasPrefix(info, "-NOPERM"):
		return "does not let this user ask INFO how full it is"
	case maxMemory > 0 && maxMemory-used < bytesNeeded+used/4: // one more key may double its hash tables
		return fmt.Sprintf("uses %.1f MiB of its maxmemory of %.1f MiB", float64(used)/(1<<20), float64(maxMemory)/(1<<20))
	case maxKeys > 0 && maxKeys-keys < keysNeeded:
		return fmt.Sprintf("holds %d keys of at most %d", keys, maxKeys)
	}
	return ""
}
