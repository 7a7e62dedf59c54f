// Package server makes a TCP server a program under test. It sends RESP arrays, one command at a time
// and each in one write, since many learners' servers know neither inline commands nor pipelining.
// All scripts share one connection, so a crash can be laid to the one command that was under way.
package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// DefaultPort is Redis's.
const DefaultPort = 6379

// Options say which server to grade: one at an Address, or else one to start.
type Options struct {
	// Address is the HOST:PORT of a server that is already running. Its other keys are left alone.
	Address string

	Process *process.Process
	// Port is the one on which Process will listen.
	Port int
	// Builds is set if Process is a script that builds the server first.
	Builds bool

	// Limit is how long one reply may take.
	Limit time.Duration
}

// Server implements program.Server. It is safe for concurrent use.
type Server struct {
	host      *host // nil if the server is not Mayfly's to start and stop
	addresses []string
	limit     time.Duration
	prefix    string
	scripts   atomic.Int64

	// admission lets one new script at a time compete for the line with those whose clocks are running.
	admission sync.Mutex
	// line guards the connections, and all below.
	line         sync.Mutex
	conn, second *connection
	// life counts the times that the server has lost its keys.
	life int
	habits
	// answered holds the forms of command that have had a reply.
	answered map[string]bool
	hung     bool
	written  map[string]bool // the keys to remove from a server that stays
	quirks   []program.Quirk

	// crowd holds the scripts that the server has had since it started, and room is how many it may have, or 0.
	crowd []*attempt
	room  int
	// rounds counts the times that a crowd has ended.
	rounds int
	// fatal holds the situations in which one script alone takes the server down.
	fatal      map[situation]bool
	crowdFault *program.Quirk
}

// Open starts the server or connects to it, and learns its habits. The error is a *StartError if the program is at fault.
func Open(ctx context.Context, options Options) (*Server, error) {
	s := newServer(options)
	if err := s.greet(ctx); err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

func newServer(options Options) *Server {
	s := &Server{limit: options.Limit, answered: map[string]bool{}, written: map[string]bool{}, fatal: map[situation]bool{}}
	if options.Address != "" {
		s.addresses, s.prefix = []string{options.Address}, "mayfly"+strings.ToLower(rand.Text()[:8])
	} else {
		s.host, s.addresses, s.prefix = &host{Options: options, release: takeTurn(options)}, loopback(options.Port), "k"
	}
	return s
}

// Close stops a server that Mayfly started, and removes Mayfly's keys from any other.
func (s *Server) Close() {
	s.line.Lock()
	defer s.line.Unlock()
	if s.host != nil {
		s.stop()
		s.host.release()
		return
	}
	s.removeKeys()
	s.hangUp()
}

// Quirks implements program.Server.
func (s *Server) Quirks() []program.Quirk {
	s.line.Lock()
	defer s.line.Unlock()
	if s.crowdFault != nil {
		return append(slices.Clone(s.quirks), *s.crowdFault)
	}
	return slices.Clone(s.quirks)
}

// hangUp closes the connections to a server that lives on.
func (s *Server) hangUp() {
	for _, conn := range []*connection{s.conn, s.second} {
		if conn != nil {
			conn.Close()
		}
	}
	if s.conn, s.second = nil, nil; !s.sharesKeys {
		s.life++
	}
}

func (s *Server) stop() {
	for _, conn := range []*connection{s.conn, s.second} {
		if conn != nil {
			conn.reset()
		}
	}
	s.conn, s.second, s.crowd = nil, nil, nil
	s.life++
	s.host.stop()
}

// noticeDeath takes note of a server that ended while it was answering no command.
func (s *Server) noticeDeath(ctx context.Context) {
	if how := s.host.ended(0); how != "" && s.conn != nil && len(s.crowd) > 0 {
		seen := program.Observation{Ending: program.Crashed, Detail: how, Stderr: s.host.takeOutput()}
		s.blame(ctx, s.endRound(), seen)
	}
}

// connect makes sure of a connection, and starts the server again if it takes that.
func (s *Server) connect(ctx context.Context) (err error) {
	if s.noticeDeath(ctx); s.conn != nil || s.reconnect(ctx) {
		return nil
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if s.host == nil {
		return fmt.Errorf("the server at %s has stopped answering.\nIf a debugger holds it, raise --timeout. With --server, Mayfly starts it again when it dies", s.addresses[0])
	}
	s.stop()
	if s.conn, err = s.host.start(ctx); err != nil && ctx.Err() == nil {
		return fmt.Errorf("the server went down, and did not start again: %s", err.Error())
	}
	return err
}

// dial makes a new connection. A server that Mayfly started may be in a network of its own.
func (s *Server) dial(ctx context.Context) (*connection, error) {
	switch {
	case s.host == nil:
		return dial(ctx, dialDirectly, s.addresses, s.limit)
	case s.host.running == nil:
		return nil, net.ErrClosed
	}
	return dial(ctx, s.host.running.Dial, s.addresses, s.limit)
}

// reconnect reports whether the server answers on a new connection.
func (s *Server) reconnect(ctx context.Context) bool {
	conn, err := s.dial(ctx)
	if err != nil {
		return false
	}
	if s.fence.command != nil {
		patience := s.patienceWithAFence()
		if s.oneClient && s.host != nil {
			patience = knownPatience // it may never accept another
		}
		if s.sendFence(ctx, conn, patience) != replied {
			conn.Close()
			return false
		}
	}
	s.conn = conn
	return true
}

// patienceWithAFence is short for a server that has hung before. To give up only starts it again.
func (s *Server) patienceWithAFence() time.Duration {
	if s.hung && s.host != nil {
		return s.limit / 10
	}
	return s.limit
}
