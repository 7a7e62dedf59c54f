package server

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// habits are what must be known of a server before scripts can be run on it.
type habits struct {
	fence fence
	// oneClient is set if it answers no second connection, and sharesKeys if a second sees the keys of the first.
	oneClient, sharesKeys bool
	// lowerCommands and lowerOptions are set if it knows these only in lower case.
	lowerCommands, lowerOptions bool
	// matchesKeys is set if KEYS takes a pattern, so that other people's keys need not be listed.
	matchesKeys bool
	// expiring is a write whose ttl is known to work, if there is one.
	expiring op.Op
}

// fence is a command with a known reply. Whatever comes before that reply belongs to an earlier command.
type fence struct {
	command []string
	reply   string
}

func (f fence) ends(received []byte) bool { return bytes.HasSuffix(received, []byte(f.reply)) }

// keeps is answered by any server that is worth grading.
var keeps = op.Script{op.Write("a", "kept"), op.Read("a")}

func (s *Server) greet(ctx context.Context) (err error) {
	if s.host != nil {
		s.conn, err = s.host.start(ctx)
	} else if s.conn, err = s.dial(ctx); err != nil {
		err = fmt.Errorf("no server answers at %s: %w", s.addresses[0], err)
	}
	if err != nil {
		return err
	}
	if err := s.findFence(ctx); err != nil {
		if failure, ok := errors.AsType[*StartError](err); ok {
			return cmp.Or(s.wantsLines(ctx), error(failure))
		}
		return err
	}
	if err := s.checkRoom(ctx); err != nil {
		return err
	}
	s.tryASecondClient(ctx)
	if err := s.findSpelling(ctx); err != nil {
		return err
	}
	apart, _ := s.RunApart(ctx, dialect.RESP.Text(keeps), s.limit)
	s.sharesKeys = strings.Contains(apart.Stdout, "kept")
	if s.host == nil {
		s.matchesKeys = true
		s.matchesKeys, err = s.shows(ctx, op.Script{op.Write("listed", "v"), {Kind: op.Keys}}, "listed")
	}
	return err
}

// findFence takes PING, or else any command that gets a reply.
func (s *Server) findFence(ctx context.Context) error {
	ping := dialect.Ping.Words
	candidates := [][]string{ping, {strings.ToLower(ping[0])}, dialect.RESP.Command(op.Read(s.prefix)), ping}
	var result outcome
	var received, output string
	for i, command := range candidates {
		if err := s.connect(ctx); err != nil {
			return err
		}
		patience := s.limit / 5
		if i == len(candidates)-1 || s.host == nil {
			patience = s.limit
		}
		s.conn.send(command)
		if result = s.conn.await(ctx, patience, holdsReply); result == replied {
			// A server may write one reply in several parts, or two replies to one command.
			result = s.conn.await(ctx, lap, never)
		}
		if received = s.conn.take(); result != flooded && holdsReply([]byte(received)) {
			if err := refusal(received); err != nil {
				return err
			}
			if result == late {
				s.fence = fence{command, received}
				return nil
			}
		}
		s.host.ended(2 * lap)
		output += s.host.takeOutput()
		s.hangUp()
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return s.whyNoFence(result, received, output)
}

const howCommandsCome = `Each command comes as a RESP array, such as *1\r\n$4\r\nPING\r\n. Each gets one reply, which ends in \r\n, and the connection stays open for the next.`

// wantsLines returns an error if the server stores a value and gives it back when the commands are plain lines.
func (s *Server) wantsLines(ctx context.Context) error {
	if s.hangUp(); s.connect(ctx) != nil {
		return nil
	}
	defer s.hangUp()
	for _, o := range keeps {
		s.conn.take()
		_, _ = s.conn.Write([]byte(strings.Join(dialect.RESP.Command(s.withOwnKeys(o, s.prefix)), " ") + "\r\n"))
		s.conn.await(ctx, s.limit/5, holdsReply)
	}
	if reply := s.conn.take(); !strings.Contains(reply, "kept") || strings.Contains(reply, s.prefix+"a ") {
		return nil
	}
	return &StartError{Quirk: program.Quirk{Message: "The server reads commands as plain lines, but not as RESP arrays, which is how Redis clients send them.", Hint: howCommandsCome}}
}

func isRESP(reply string) bool { return strings.IndexAny(strings.TrimSpace(reply), "+-:$*_") == 0 }

func (s *Server) whyNoFence(result outcome, received, output string) error {
	quirk := program.Quirk{Output: output, Hint: howCommandsCome}
	switch {
	case result == flooded:
		quirk.Message = "The server answers PING with more than the limit of 8 MiB."
	case received != "" && !isRESP(received):
		quirk.Output, quirk.Message = "", fmt.Sprintf("The server does not speak RESP, the protocol of Redis: it answers PING with %.40q.", received)
	case result == closed && received != "":
		quirk.Message = "The server closes the connection after one reply."
	case result == closed:
		quirk.Message = "The server closes the connection, and answers neither PING nor GET."
	case received != "":
		quirk.Message = fmt.Sprintf("The server answers PING with %.60q, which is not a whole RESP reply.", received)
	case s.host == nil:
		return fmt.Errorf("the server at %s accepts connections, but answers neither PING nor GET within %s", s.addresses[0], s.limit)
	default:
		quirk.Message = "The server listens, but answers neither PING nor GET."
	}
	return &StartError{Quirk: quirk}
}

// tryASecondClient blames a server only for as long as it goes on answering the first.
func (s *Server) tryASecondClient(ctx context.Context) {
	const patience = 4 * lap
	if second := s.secondConnection(ctx); second != nil {
		second.send(s.fence.command)
		for waited := time.Duration(0); waited < s.limit/2; waited += patience {
			result := second.await(ctx, patience, s.fence.ends)
			if second.take(); result == replied {
				return
			}
			if s.sendFence(ctx, s.conn, s.limit) != replied {
				s.hangUp()
				return
			}
		}
		second.Close()
	}
	s.second, s.oneClient = nil, true
	s.quirks = append(s.quirks, program.Quirk{
		Check: program.CheckManyClients, Message: "The server serves only one connection: a second client got no reply while the first was connected.",
		Hint: "Accept connections in a loop, and give each one a thread, a task or a place in an event loop.",
	})
}

// shows reports whether a script ends in a reply with some text, and has no error. It also does if
// its last command, which has been answered before, goes wrong in some worse way.
func (s *Server) shows(ctx context.Context, script op.Script, text string) (bool, error) {
	last := len(script) - 1
	if script.Duration() > 0 { // a refusal needs no pause
		if accepted, err := s.shows(ctx, script[:last-1], ""); !accepted {
			return false, err
		}
	}
	known := s.answered[formOf(script[last])]
	seen, err := s.Run(ctx, dialect.RESP.Text(script), s.limit)
	if errors.Is(err, program.ErrAbandoned) {
		return false, nil
	} else if seen.Ending != program.Exited || seen.Detail != "" {
		return known && script.Duration() > 0, err
	}
	return strings.Contains(seen.Stdout, text) && !strings.Contains("\n"+seen.Stdout, "\n-"), err
}

// findSpelling finds the letter case in which the server knows its commands and options.
func (s *Server) findSpelling(ctx context.Context) error {
	stores, err := s.tryBothCases(ctx, &s.lowerCommands, keeps, "kept")
	if err == nil && !stores {
		if err = s.wantsLines(ctx); err == nil && !isRESP(s.fence.reply) {
			err = s.whyNoFence(late, s.fence.reply, "")
		}
	}
	if err != nil {
		return err
	}
	if s.lowerCommands {
		s.warnOfCase("commands", dialect.RESP.Word(op.Set))
	}
	write := op.Write("a", "v")
	for _, timed := range slices.Concat(op.Script{write.Lasting(10)}.InMillis(), op.Script{write.Lasting(op.Second)}) {
		script := op.Script{write, op.Read("a"), timed, op.Pause(timed.TTL + 150), op.Read("a")}
		works, err := s.tryBothCases(ctx, &s.lowerOptions, script, "-1")
		if s.lowerOptions && !s.lowerCommands {
			s.warnOfCase("options", dialect.RESP.Command(timed)[3])
		}
		if works || err != nil {
			s.expiring = timed
			return err
		}
	}
	return nil
}

// tryBothCases sets a flag for lower case if a script works only with that. Upper case gets a second try, since a timer may be late.
func (s *Server) tryBothCases(ctx context.Context, lower *bool, script op.Script, text string) (works bool, err error) {
	if works, err = s.shows(ctx, script, text); works || err != nil {
		return works, err
	}
	*lower = true
	works, err = s.shows(ctx, script, text)
	if *lower = false; !works || err != nil {
		return false, err
	}
	upperWorks, err := s.shows(ctx, script, text)
	*lower = !upperWorks
	return true, err
}

func (s *Server) warnOfCase(what, upper string) {
	s.quirks = append(s.quirks, program.Quirk{
		Message: fmt.Sprintf("The server knows its %s only in lower case: %s works, and %s does not.", what, strings.ToLower(upper), upper),
		Hint:    "It was graded in lower case. Redis takes either, and clients send both: change the word to one case before you compare it.",
	})
}

// spell puts a command's name and options in the letter case that the server knows.
func (h *habits) spell(o op.Op) []string {
	args := slices.Clone(dialect.RESP.Command(o))
	for i := 3; h.lowerOptions && args[0] == dialect.RESP.Word(op.Set) && i < len(args); i++ {
		args[i] = strings.ToLower(args[i])
	}
	if h.lowerCommands {
		args[0] = strings.ToLower(args[0])
	}
	return args
}
