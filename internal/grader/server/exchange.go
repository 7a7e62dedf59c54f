package server

import (
	"bytes"
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// How long a reply is waited for before, and again after, the server is seen to answer another client.
// Many servers pass over a command that they lack in silence, and each such wait holds up all scripts.
const (
	newPatience   = lap
	knownPatience = 10 * lap // for a command that has had a reply before
)

// formOf names a command with its options.
func formOf(o op.Op) string {
	if o.Kind == op.Other {
		return strings.Join(o.Words, " ")
	}
	return strings.Join(dialect.RESP.Features(o), " ")
}

// exchange sends a command and waits for its reply. If that is slow to come, the fence tells whether
// the server has passed over the command: it is then answered first.
func (s *Server) exchange(ctx context.Context, conn *connection, o op.Op, limit time.Duration) (result outcome) {
	form, patience := formOf(o), newPatience
	defer func() { s.answered[form] = s.answered[form] || result == replied }()
	if s.answered[form] || s.oneClient {
		patience = min(knownPatience, limit/5)
	}
	if s.hung && !s.answered[form] {
		limit /= 10
	}
	conn.send(s.spell(o))
	if result = conn.await(ctx, patience, holdsReply); result != late {
		return result
	}
	// Two commands must not reach it in one read, so it first has to show that it is reading.
	other := s.conn
	if conn == s.conn {
		other = s.secondConnection(ctx)
	}
	if other != nil && s.sendFence(ctx, other, limit) == late {
		return late
	}
	if result = conn.await(ctx, patience, holdsReply); result != late {
		return result
	}
	before := len(conn.received)
	conn.send(s.fence.command)
	if result = conn.await(ctx, limit, func(all []byte) bool { return len(all) > before && holdsReply(all) }); result != replied {
		return result
	}
	conn.await(ctx, knownPatience, s.fence.ends)
	conn.await(ctx, lap, never) // the slow reply may be the same as the fence's
	if conn.received = bytes.TrimSuffix(conn.received, []byte(s.fence.reply)); !holdsReply(conn.received) {
		return ignored
	}
	return replied
}

func never([]byte) bool { return false }

// sendFence drops the reply, and whatever came before it.
func (s *Server) sendFence(ctx context.Context, conn *connection, patience time.Duration) outcome {
	defer conn.take()
	conn.send(s.fence.command)
	return conn.await(ctx, patience, s.fence.ends)
}

// secondConnection returns nil if there can be none.
func (s *Server) secondConnection(ctx context.Context) *connection {
	if s.second == nil && !s.oneClient {
		s.second, _ = s.dial(ctx)
	}
	return s.second
}

// recoverFrom says how a run ended whose reply did not come, and whether the server is of no more use.
// A command that has been answered before is known, and only for such a one is a closed connection a crash.
func (s *Server) recoverFrom(ctx context.Context, result outcome, known bool) (seen program.Observation, down bool) {
	switch result {
	case ignored:
		return program.Observation{Detail: "the server left it unanswered", Stderr: s.host.takeOutput()}, false
	case flooded:
		seen.Ending, seen.Detail = program.Flooded, "its connection"
	case late:
		seen.Ending, s.hung = program.TimedOut, true
	default:
		if seen.Detail = "it closed the connection"; known {
			seen.Ending = program.Crashed
		}
	}
	seen.Stderr = s.host.lastWords()
	if s.host != nil && seen.Stopped() && (known || result == flooded) {
		return seen, true
	}
	// A lock that stays taken, or a store that is broken, may still let the fence through.
	s.hangUp()
	read := op.Read(s.prefix)
	if s.reconnect(ctx) && (!s.answered[formOf(read)] || s.exchange(ctx, s.conn, read, s.patienceWithAFence()) == replied) {
		s.conn.take()
		seen.Stderr += s.host.takeOutput()
		return seen, false
	}
	if result == closed && s.conn == nil {
		how := s.host.ended(time.Second)
		// A server that serves one client may end with it, or never take another.
		if !s.oneClient || how != "" && how != "exit status 0" {
			seen.Ending, seen.Detail = program.Crashed, cmp.Or(how, "it no longer answers")
		}
		seen.Stderr += s.host.takeOutput()
	}
	return seen, true
}
