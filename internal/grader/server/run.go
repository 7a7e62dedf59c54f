package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

const (
	// maxMishaps is how often the server may go down under one script before that is given up.
	maxMishaps = 12
	// maxPause bounds the waits of a script that is run as it is written.
	maxPause = time.Minute
	// pauseReply stands in for the reply to a WAIT, which is not sent.
	pauseReply = "+OK\r\n"
)

// attempt is one try at a script.
type attempt struct {
	script op.Script
	limit  time.Duration
	apart  bool
	prefix string
	// life is the server's when the script began.
	life    int
	began   time.Time
	paused  time.Duration
	printed strings.Builder
	// diedAt is the line at which the server went down in the attempt before, or -1.
	diedAt int

	seen program.Observation
	// over is set if the script ended early, and spoiled if that says nothing about it.
	over, spoiled bool
}

// Run implements program.Program. A run ends at the first command that gets no reply.
func (s *Server) Run(ctx context.Context, text string, limit time.Duration) (program.Observation, error) {
	return s.run(ctx, text, limit, false)
}

// RunApart implements program.Server.
func (s *Server) RunApart(ctx context.Context, text string, limit time.Duration) (program.Observation, error) {
	if s.oneClient {
		return program.Observation{}, program.ErrAbandoned
	}
	return s.run(ctx, text, limit, true)
}

func (s *Server) run(ctx context.Context, text string, limit time.Duration, apart bool) (program.Observation, error) {
	commands, err := sendable(text)
	if err != nil {
		return program.Observation{}, err
	}
	giveUpAt, diedAt := s.mishaps.Load()+maxMishaps, -1
	for range maxMishaps {
		a := &attempt{script: commands, limit: limit, apart: apart, diedAt: diedAt}
		a.prefix = s.prefix + strconv.FormatInt(s.scripts.Add(1), 10) + "_"
		if err := s.play(ctx, a, giveUpAt); err != nil || !a.spoiled {
			a.seen.Stdout = a.printed.String()
			return a.seen, err
		}
		diedAt = a.diedAt
	}
	return program.Observation{}, program.ErrAbandoned
}

// sendable refuses what could touch other keys than the script's own, such as FLUSHALL in an instructor's case.
func sendable(text string) (op.Script, error) {
	commands, err := dialect.RESP.Parse(text)
	sent := lessons.OfServers().OnServer().Sent()
	for _, o := range commands {
		if name := dialect.RESP.Command(o)[0]; o.Kind != op.Wait && name != dialect.MadeUp(name) && !slices.Contains(sent, name) {
			return nil, fmt.Errorf("a case has the command %s, which is never sent to a server", script.Quote(name))
		}
	}
	return commands, cmp.Or(err, checkPauses(commands))
}

func checkPauses(commands op.Script) error {
	if commands.Duration() > maxPause.Milliseconds() {
		return fmt.Errorf("a script waits for more than %s, which is the limit on a real clock", maxPause)
	}
	return nil
}

func (s *Server) play(ctx context.Context, a *attempt, giveUpAt int64) error {
	for at := 0; at < len(a.script) && !a.over; {
		if a.script[at].Kind == op.Wait {
			s.pause(ctx, a, time.Duration(a.script[at].Time)*time.Millisecond)
			at++
			continue
		}
		end := at
		for end < len(a.script) && a.script[end].Kind != op.Wait {
			end++
		}
		if err := s.burst(ctx, a, at, end, giveUpAt); err != nil {
			return err
		}
		at = end
	}
	return ctx.Err()
}

// pause counts from the last reply, so the real time is never behind the script's.
func (s *Server) pause(ctx context.Context, a *attempt, length time.Duration) {
	a.printed.WriteString(pauseReply)
	if a.began.IsZero() {
		return
	}
	s.pausing.Add(1)
	defer s.pausing.Add(-1)
	a.paused += length
	sleep(ctx, length)
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
}

// burst sends the lines between two pauses.
func (s *Server) burst(ctx context.Context, a *attempt, from, to int, giveUpAt int64) error {
	if a.began.IsZero() {
		s.admission.Lock()
		defer s.admission.Unlock()
	}
	s.line.Lock()
	defer s.line.Unlock()
	if a.began.IsZero() && s.mishaps.Load() >= giveUpAt {
		return program.ErrAbandoned
	}
	if err := s.connect(ctx); err != nil {
		return err
	}
	if a.began.IsZero() {
		a.began, a.life = time.Now(), s.life
	}
	if a.life != s.life {
		a.over, a.spoiled = true, true
		return nil
	}
	s.host.takeOutput()
	for at := from; at < to && !a.over; at++ {
		if err := s.command(ctx, a, at); err != nil {
			return err
		}
	}
	a.seen.Elapsed = time.Since(a.began) - a.paused
	if !a.over {
		s.catchUp(ctx, a)
	}
	return ctx.Err()
}

// refusals start the errors by which Redis says that it will not serve this client now.
var refusals = []string{"-NOAUTH", "-NOPERM", "-DENIED", "-READONLY", "-OOM", "-LOADING", "-MOVED", "-CLUSTERDOWN", "-MISCONF", "-BUSY"}

func refusal(reply string) error {
	word, _, _ := strings.Cut(strings.TrimSpace(reply), " ")
	switch {
	case word == "-NOAUTH":
		return fmt.Errorf("the server wants a password, which Mayfly does not send: start it without one")
	case slices.Contains(refusals, word):
		return fmt.Errorf("the server refuses Mayfly's commands: %s", script.Excerpt(strings.TrimSpace(reply)))
	}
	return nil
}

func (s *Server) command(ctx context.Context, a *attempt, at int) error {
	o, conn := a.script[at], s.conn
	if a.apart && o.Kind == op.Get {
		if conn = s.secondConnection(ctx); conn == nil {
			return program.ErrAbandoned
		}
	}
	result := s.exchange(ctx, conn, s.withOwnKeys(o, a.prefix), a.limit)
	reply := conn.take()
	if o.Kind == op.Keys {
		reply = ownKeys(reply, a.prefix)
	}
	a.printed.WriteString(reply)
	if result == replied {
		return refusal(reply)
	}
	if a.over = true; ctx.Err() != nil {
		s.hangUp() // its reply may still come
		return ctx.Err()
	}
	a.seen = s.recoverFrom(ctx, result)
	switch {
	case a.seen.Ending == program.Crashed && s.host == nil:
		return fmt.Errorf("the server at %s went down at the command %s.\nWith --server, Mayfly starts it again and finds out more", s.addresses[0], script.Join(s.spell(o)))
	case a.seen.Ending == program.Crashed && s.pausing.Load() > 0 && a.diedAt != at:
		// The timer of another script may have done it, unless it happens here again.
		a.spoiled, a.diedAt = true, at
	}
	return nil
}

// catchUp gives a script the bytes that came after its last reply, which would pass for the next script's.
func (s *Server) catchUp(ctx context.Context, a *attempt) {
	s.conn.send(s.fence.command)
	result := s.conn.await(ctx, s.patienceWithAFence(), s.fence.ends)
	a.printed.WriteString(strings.TrimSuffix(s.conn.take(), s.fence.reply))
	switch {
	case result == replied:
	case result == flooded:
		a.over, a.seen = true, s.recoverFrom(ctx, result)
	case s.host.ended(time.Second) != "":
		s.noticeDeath()
	default:
		s.hung = s.hung || result == late
		s.hangUp()
	}
}
