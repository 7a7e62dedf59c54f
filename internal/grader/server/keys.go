package server

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// withOwnKeys puts a script's prefix before each key that a command names.
func (s *Server) withOwnKeys(o op.Op, prefix string) op.Op {
	if o.Kind == op.Keys && !s.matchesKeys {
		return o
	}
	o = dialect.RESP.Op(dialect.WithKeyPrefix(dialect.RESP.Command(o), prefix))
	if o.Key != "" && s.host == nil {
		s.written[o.Key] = true
	}
	return o
}

// ownKeys cuts a reply to KEYS down to one script's keys, under their own names. It leaves any other reply as it is.
func ownKeys(reply, prefix string) string {
	lines := slices.Collect(strings.Lines(reply))
	if len(lines) == 0 || lines[0][0] != '*' {
		return reply
	}
	count, err := strconv.Atoi(strings.TrimSpace(lines[0][1:]))
	if err != nil || count < 0 || count > (len(lines)-1)/2 {
		return reply
	}
	lineEnd := lines[0][len(strings.TrimRight(lines[0], "\r\n")):]
	var kept []string
	for i := range count {
		name := strings.TrimRight(lines[2+2*i], "\r\n")
		if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
			kept = append(kept, "$"+strconv.Itoa(len(name)-len(prefix))+lineEnd+name[len(prefix):]+lineEnd)
		}
	}
	return "*" + strconv.Itoa(len(kept)) + lineEnd + strings.Join(kept, "") + strings.Join(lines[1+2*count:], "")
}

// removeKeys deletes Mayfly's keys or, where there is no DEL, makes them die. It does so after Ctrl-C too.
func (s *Server) removeKeys() {
	ctx, cancel := context.WithTimeout(context.Background(), 4*s.limit)
	defer cancel()
	answers := func(o op.Op) (reply string) {
		if s.conn == nil && !s.reconnect(ctx) {
			cancel()
			return ""
		}
		result := s.exchange(ctx, s.conn, o, s.limit)
		if reply = s.conn.take(); result != replied {
			s.hangUp()
		}
		return reply
	}
	hasDel := true
	for name := range s.written {
		if ctx.Err() != nil {
			return
		}
		hasDel = hasDel && strings.HasPrefix(answers(op.Op{Kind: op.Delete, Key: name}), ":")
		if !hasDel && s.expiring.TTL > 0 {
			s.expiring.Key = name
			answers(s.expiring)
		}
	}
}
