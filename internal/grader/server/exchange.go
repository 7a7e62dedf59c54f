package server

import (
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

// exchange sends a command and waits for its reply.
func (s *Server) exchange(ctx context.Context, conn *connection, o op.Op, limit time.Duration) outcome {
	form := strings.Join(dialect.RESP.Features(o), " ")
	patience := newPatience
	if s.answered[form] || s.oneClient {
		patience = knownPatience
	}
	if s.hung {
		limit /= 10
	}
	conn.send(s.spell(o))
	result := conn.await(ctx, patience, holdsReply)
	if result == late && s.oneClient {
		return ignored
	}
	if result == late {
		result = s.awaitBesideAnother(ctx, conn, patience, limit)
	}
	s.answered[form] = s.answered[form] || result == replied
	return result
}

// awaitBesideAnother tells a slow server, which answers no client, from one that ignores a command.
func (s *Server) awaitBesideAnother(ctx context.Context, conn *connection, patience, limit time.Duration) outcome {
	other := s.conn
	if conn == s.conn {
		other = s.secondConnection(ctx)
	}
	if other == nil {
		return conn.await(ctx, limit, holdsReply)
	}
	other.send(s.fence.command)
	defer other.take()
	if other.await(ctx, limit, s.fence.ends) != replied {
		result := conn.await(ctx, patience, holdsReply)
		if result == replied { // the other's reply is still due, and would be taken for a later one
			other.await(ctx, limit, s.fence.ends)
		}
		return result
	}
	if result := conn.await(ctx, patience, holdsReply); result != late {
		return result
	}
	return ignored
}

// secondConnection returns nil if there can be none.
func (s *Server) secondConnection(ctx context.Context) *connection {
	if s.second == nil {
		s.second, _ = s.dial(ctx)
	}
	return s.second
}

// recoverFrom mends or replaces a connection on which a reply did not come, and says how the run ended.
func (s *Server) recoverFrom(ctx context.Context, result outcome) (seen program.Observation) {
	switch result {
	case late:
		seen.Ending, seen.Stderr, s.hung = program.TimedOut, s.host.takeOutput(), true
		s.mishaps.Add(1)
		s.stop()
		return seen
	case flooded:
		seen.Ending, seen.Detail = program.Flooded, "its connection"
		s.mishaps.Add(1)
		s.stop()
		return seen
	case closed:
		seen.Detail = "the server closed the connection"
	default:
		seen.Detail = "the server left it unanswered"
		// The connection is kept if it still works: some servers spin for ever on each one that is closed.
		if s.conn.send(s.fence.command); s.conn.await(ctx, knownPatience, s.fence.ends) == replied {
			s.conn.take()
			seen.Stderr = s.host.takeOutput()
			return seen
		}
	}
	if s.hangUp(); !s.reconnect(ctx) {
		how := s.host.ended(time.Second)
		// A server that serves one client may end with it, or never take another.
		if !s.oneClient || result == closed && how != "" && how != "exit status 0" {
			seen.Ending, seen.Detail = program.Crashed, cmp.Or(how, "it no longer answers")
			s.mishaps.Add(1)
		}
		seen.Stderr = s.host.takeOutput()
		s.stop()
		return seen
	}
	if result == closed {
		time.Sleep(lap / 5) // for the traceback of the thread that closed it
	}
	seen.Stderr = s.host.takeOutput()
	return seen
}
