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
	// maxRounds is how often the server may be started again before a script that awaits its turn is given up.
	maxRounds = 6
	// maxPause bounds the waits of a script that is run as it is written.
	maxPause = time.Minute
	// pauseReply stands in for the reply to a WAIT, which is not sent.
	pauseReply = "+OK\r\n"
)

// attempt is one try at a script.
type attempt struct {
	script         op.Script
	limit          time.Duration
	apart, isRetry bool
	prefix         string
	// life is the server's when the script began.
	life    int
	began   time.Time
	paused  time.Duration
	printed strings.Builder
	// at is the index of the last line that was sent.
	at     int
	sentAt time.Time

	seen program.Observation
	// over is set if the script ended early, and spoiled if that says nothing about it.
	over, spoiled, done bool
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
	s.line.Lock()
	lastRound := s.rounds + maxRounds
	s.line.Unlock()
	for tries := range maxRounds {
		a := &attempt{script: commands, limit: limit, apart: apart, isRetry: tries > 0}
		a.prefix = s.prefix + strconv.FormatInt(s.scripts.Add(1), 10) + "_"
		if err := s.play(ctx, a, lastRound); err != nil || !a.spoiled {
			a.seen.Stdout = a.printed.String()
			return a.seen, err
		}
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

func (s *Server) play(ctx context.Context, a *attempt, lastRound int) error {
	if err := s.admit(ctx, a, lastRound); err != nil {
		return err
	}
	defer s.line.Unlock()
	defer func() { a.done = true }()
	for at, o := range a.script {
		if o.Kind == op.Wait {
			s.pause(ctx, a, time.Duration(o.Time)*time.Millisecond)
		} else if err := s.command(ctx, a, at); err != nil {
			return err
		}
		if a.over {
			break
		}
	}
	return ctx.Err()
}

// admit returns with the line locked, unless it fails.
func (s *Server) admit(ctx context.Context, a *attempt, lastRound int) (err error) {
	s.admission.Lock()
	defer s.admission.Unlock()
	for s.line.Lock(); s.room > 0 && len(s.crowd) >= s.room; s.line.Lock() {
		if !slices.ContainsFunc(s.crowd, func(other *attempt) bool { return !other.done }) {
			s.endRound()
		}
		s.line.Unlock()
		time.Sleep(lap)
	}
	// One script has shown the fault, and each that is like it would cost all the others their pause again.
	isFatal := a.isRetry && slices.ContainsFunc(situations(a.script), func(at situation) bool { return s.fatal[at] || at.dead && s.fatal[anyDeadKey] })
	if err = program.ErrAbandoned; !isFatal && s.rounds < lastRound {
		err = s.connect(ctx)
	}
	if err != nil {
		s.line.Unlock()
		return err
	}
	a.life = s.life
	s.host.takeOutput()
	return nil
}

// pause lets the other scripts have the line. It counts from the last reply, so the real time is never behind the script's.
func (s *Server) pause(ctx context.Context, a *attempt, length time.Duration) {
	if a.printed.WriteString(pauseReply); a.began.IsZero() {
		return
	}
	a.paused += length
	s.line.Unlock()
	sleep(ctx, length)
	s.line.Lock()
	if s.noticeDeath(ctx); a.life != s.life || s.conn == nil && !s.reconnect(ctx) {
		a.over, a.spoiled = true, true
	}
	s.host.takeOutput()
}

func sleep(ctx context.Context, length time.Duration) {
	select {
	case <-time.After(length):
	case <-ctx.Done():
	}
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
	if a.at, a.sentAt = at, time.Now(); a.began.IsZero() {
		a.began, s.crowd = a.sentAt, append(s.crowd, a)
	}
	known, limit := s.answered[formOf(o)], a.limit
	if len(s.fatal) > 0 { // it is known to go down, and a hang of a new kind is tried again alone
		limit /= 10
	}
	result := s.exchange(ctx, conn, s.withOwnKeys(o, a.prefix), limit)
	reply := conn.take()
	if o.Kind == op.Keys {
		reply = ownKeys(reply, a.prefix)
	}
	a.printed.WriteString(reply)
	if result != replied {
		return s.endAt(ctx, a, result, known)
	}
	a.seen.Elapsed = time.Since(a.began) - a.paused
	if err := refusal(reply); err != nil || at+1 < len(a.script) && a.script[at+1].Kind != op.Wait {
		return err
	}
	return s.catchUp(ctx, a)
}

// endAt ends a script at the command that was sent last.
func (s *Server) endAt(ctx context.Context, a *attempt, result outcome, known bool) error {
	if a.over = true; ctx.Err() != nil {
		s.hangUp() // its reply may still come
		return ctx.Err()
	}
	// The machine may have stalled, so the first hang is repeated, unless it is about to be tried alone.
	a.spoiled = result == late && !s.hung && (s.host == nil || !known)
	seen, down := s.recoverFrom(ctx, result, known)
	seen.Elapsed = a.sentAt.Sub(a.began) - a.paused
	if a.seen = seen; down && s.host == nil {
		return fmt.Errorf("the server at %s went down at the command %s.\nWith --server, Mayfly starts it again and finds out more", s.addresses[0], script.Join(s.spell(a.script[a.at])))
	} else if down {
		s.wentDownAt(ctx, a, known)
	}
	return nil
}

// catchUp gives a script the bytes that came after its last reply, which would pass for the next script's.
func (s *Server) catchUp(ctx context.Context, a *attempt) error {
	s.conn.send(s.fence.command)
	result := s.conn.await(ctx, s.limit, s.fence.ends)
	a.printed.WriteString(strings.TrimSuffix(s.conn.take(), s.fence.reply))
	switch {
	case result == replied:
	case result == flooded || ctx.Err() != nil:
		return s.endAt(ctx, a, result, true)
	default:
		if seen, down := s.recoverFrom(ctx, result, true); down && s.host != nil {
			s.blame(ctx, s.endRound(), seen)
		}
	}
	return nil
}
