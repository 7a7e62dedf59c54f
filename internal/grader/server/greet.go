package server

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/script/scored"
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
	// expiring is an option of SET that is known to work.
	expiring string
}

// fence is a command with a known reply. Whatever comes before that reply belongs to an earlier command.
type fence struct {
	command []string
	reply   string
}

func (f fence) ends(received []byte) bool { return bytes.HasSuffix(received, []byte(f.reply)) }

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
		return err
	}
	if err := s.checkRoom(ctx); err != nil {
		return err
	}
	s.tryASecondClient(ctx)
	if err := s.findSpelling(ctx); err != nil {
		return err
	}
	apart, _ := s.RunApart(ctx, "SET a kept\nGET a\n", s.limit)
	s.sharesKeys = strings.Contains(apart.Stdout, "kept")
	if s.host == nil {
		s.matchesKeys = true
		s.matchesKeys, err = s.shows(ctx, "SET listed v; KEYS *", "listed")
	}
	return err
}

// findFence takes PING, or else any command that gets a reply.
func (s *Server) findFence(ctx context.Context) error {
	candidates := [][]string{{"PING"}, {"ping"}, {"GET", s.prefix}, {"PING"}}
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
			result = s.conn.await(ctx, lap, func([]byte) bool { return false })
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

func (s *Server) whyNoFence(result outcome, received, output string) error {
	quirk := program.Quirk{Output: output, Hint: `Each command comes as a RESP array, such as *1\r\n$4\r\nPING\r\n. Each gets one reply, which ends in \r\n, and the connection stays open for the next.`}
	switch {
	case result == flooded:
		quirk.Message = "The server answers PING with more than the limit of 8 MiB."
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
			s.conn.send(s.fence.command)
			if s.conn.await(ctx, s.limit, s.fence.ends) != replied {
				s.hangUp()
				return
			}
			s.conn.take()
		}
		second.Close()
	}
	s.second, s.oneClient = nil, true
	s.addQuirk(program.Quirk{
		Check: program.CheckManyClients, Message: "The server serves only one connection: a second client got no reply while the first was connected.",
		Hint: "Accept connections in a loop, and give each one a thread, a task or a place in an event loop.",
	})
}

// shows reports whether the output of a script has a text, and no error.
func (s *Server) shows(ctx context.Context, script, text string) (bool, error) {
	seen, err := s.Run(ctx, scored.Words(script).String(), s.limit)
	return strings.Contains(seen.Stdout, text) && !strings.Contains("\n"+seen.Stdout, "\n-"), err
}

// findSpelling finds the letter case in which the server knows its commands and options.
func (s *Server) findSpelling(ctx context.Context) error {
	if _, err := s.tryBothCases(ctx, &s.lowerCommands, "SET a kept; GET a", "kept"); err != nil {
		return err
	}
	if s.lowerCommands {
		s.warnOfCase("commands", "set", "SET")
	}
	for _, try := range []struct{ option, script string }{
		{"PX", "SET a v; GET a; SET a v PX 10; WAIT 100; GET a"},
		{"EX", "SET a v; GET a; SET a v EX 1; WAIT 1150; GET a"},
	} {
		works, err := s.tryBothCases(ctx, &s.lowerOptions, try.script, "-1")
		if s.lowerOptions {
			s.warnOfCase("option of SET", strings.ToLower(try.option), try.option)
		}
		if works || err != nil {
			s.expiring = try.option
			return err
		}
	}
	return nil
}

// tryBothCases sets a flag for lower case if a script works only with that. Upper case gets a second try, since a timer may be late.
func (s *Server) tryBothCases(ctx context.Context, lower *bool, script, text string) (works bool, err error) {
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

func (s *Server) warnOfCase(what, lower, upper string) {
	s.addQuirk(program.Quirk{
		Message: fmt.Sprintf("The server knows its %s only in lower case: %s works, and %s does not.", what, lower, upper),
		Hint:    "It was graded in lower case. Redis takes either, and clients send both: change the word to one case before you compare it.",
	})
}

// spell puts a command's name and options in the letter case that the server knows.
func (h *habits) spell(args []string) []string {
	args = slices.Clone(args)
	for i := 3; h.lowerOptions && args[0] == "SET" && i < len(args); i++ {
		args[i] = strings.ToLower(args[i])
	}
	if h.lowerCommands {
		args[0] = strings.ToLower(args[0])
	}
	return args
}
