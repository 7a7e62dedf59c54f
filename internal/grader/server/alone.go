package server

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Alone is a server that is started anew for each script, which then needs no key names of its own.
type Alone struct {
	server *Server
	// simulated is set if the server's own WAIT moves its clock.
	simulated bool
}

// Alone returns nil for a server that is not Mayfly's to start.
func (s *Server) Alone() *Alone {
	if s.host == nil {
		return nil
	}
	return &Alone{server: s}
}

// RunAlone implements program.Server.
func (s *Server) RunAlone(ctx context.Context, text string, limit time.Duration) (program.Observation, error) {
	if s.host == nil {
		return program.Observation{}, program.ErrAbandoned
	}
	return s.Alone().Run(ctx, text, limit)
}

// Simulated checks that the server has MAXKEYS, and so a WAIT that moves its clock. A limit and a clock
// cannot be shared among scripts. WAIT is sent to no other server, since in Redis it waits for replicas.
func (s *Server) Simulated(ctx context.Context) (*Alone, error) {
	if s.host == nil {
		return nil, errors.New("a limit on keys would evict other keys than Mayfly's, so this lesson needs --server, not --connect")
	}
	simulated := &Alone{server: s, simulated: true}
	seen, err := simulated.Run(ctx, dialect.RESP.Text(op.Script{{Kind: op.Limit, MaxKeys: 2}}), s.limit)
	if err == nil && !strings.HasPrefix(seen.Stdout, "+OK") {
		err = errors.New("the server has no MAXKEYS, which this lesson needs: leave --lesson out to grade its expiry")
	}
	return simulated, err
}

// Run implements program.Program.
func (a *Alone) Run(ctx context.Context, text string, limit time.Duration) (program.Observation, error) {
	return a.follow(ctx, text, limit, func(program.Observation) error { return nil })
}

// follow runs a script, and tells what has been seen before its first line and after each one that was sent.
func (a *Alone) follow(ctx context.Context, text string, limit time.Duration, tell func(program.Observation) error) (seen program.Observation, err error) {
	commands, err := dialect.RESP.Parse(text)
	if err != nil {
		return seen, err
	}
	if err := checkPauses(commands); err != nil && !a.simulated {
		return seen, err
	}
	a.server.line.Lock()
	defer a.server.line.Unlock()
	seen, _, err = a.play(ctx, commands, limit, tell)
	return seen, err
}

// play needs the line. It also returns the index of the line at which the run ended.
func (a *Alone) play(ctx context.Context, commands op.Script, limit time.Duration, tell func(program.Observation) error) (seen program.Observation, at int, err error) {
	s := a.server
	s.stop()
	defer s.stop()
	if err := s.connect(ctx); err != nil {
		return seen, 0, err
	}
	var printed strings.Builder
	began, result := time.Now(), replied
	for at, err = -1, tell(seen); err == nil && result == replied && at+1 < len(commands); err = cmp.Or(ctx.Err(), tell(seen)) {
		at++
		if o := commands[at]; o.Kind == op.Wait && !a.simulated {
			printed.WriteString(pauseReply)
			pause := time.Duration(o.Time) * time.Millisecond
			sleep(ctx, pause)
			began = began.Add(pause)
		} else {
			known := s.answered[formOf(o)]
			result = s.exchange(ctx, s.conn, o, limit)
			if printed.WriteString(s.conn.take()); result != replied {
				seen, _ = s.recoverFrom(ctx, result, known)
			}
		}
		seen.Stdout, seen.Elapsed = printed.String(), time.Since(began)
	}
	return seen, at, err
}
