package server

import (
	"net"
	"regexp"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// Replay implements program.Server. It gives each command a redis-cli of its own: one that reads
// several first sends COMMAND DOCS, which many learners' servers do not survive.
func (s *Server) Replay(text string) string {
	const longest = 24
	commands, err := dialect.RESP.Parse(text)
	if err != nil || len(commands) > longest {
		return ""
	}
	client := []string{"redis-cli"}
	host, port, _ := net.SplitHostPort(s.addresses[0]) // it has been dialled
	if host != "127.0.0.1" && host != "localhost" {
		client = append(client, "-h", shellWord(host))
	}
	if port != strconv.Itoa(DefaultPort) {
		client = append(client, "-p", shellWord(port))
	}
	var steps []string
	for _, o := range commands {
		if o.Kind == op.Wait {
			steps = append(steps, "sleep "+strconv.FormatFloat(float64(o.Time)/op.Second, 'f', -1, 64))
			continue
		}
		args := s.spell(o)
		if o.Key != "" && s.host == nil {
			args[1] = "mayfly_" + args[1] // the server may hold keys that matter
		}
		for j, word := range args {
			args[j] = shellWord(word)
		}
		steps = append(steps, strings.Join(client, " ")+" "+strings.Join(args, " "))
	}
	return strings.Join(steps, "; ")
}

var plainWord = regexp.MustCompile(`^[\w.:-]+$`)

func shellWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
