package server

import (
	"context"
	"fmt"
	"net"
	"regexp"
	"runtime"
	"strconv"
	"sync"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

const (
	// buildTime is how long a start script may work before the server listens.
	buildTime = 3 * time.Minute
	// notFound is a shell's status for a command that it cannot find.
	notFound = 127
)

// StartError says that a server never came to answer, by a fault of its own.
type StartError struct {
	program.Quirk
	// LacksTool is set if its start script calls a program that is not installed.
	LacksTool bool
}

func (e *StartError) Error() string { return e.Message + "\n" + e.Output }

// host starts and stops a server's process.
type host struct {
	Options
	running *process.Running
	// detached is set if the process left the server behind it, and ended.
	detached bool
	// release gives the port to the next server.
	release func()
}

// turns holds a *sync.Mutex for each port: the servers of a class all want the same one, and share it unless they are isolated.
var turns sync.Map

func takeTurn(options Options) (release func()) {
	if options.Process.Isolated() {
		return func() {}
	}
	turn, _ := turns.LoadOrStore(options.Port, new(sync.Mutex))
	turn.(*sync.Mutex).Lock()
	return sync.OnceFunc(turn.(*sync.Mutex).Unlock)
}

// portTaken matches what a program prints when its port is in use.
var portTaken = regexp.MustCompile(`(?i)address (already )?in use|EADDRINUSE|AddrInUse`)

// Listens starts a program with no input, and returns the port on which it then waits, or 0. Only Linux tells.
func Listens(ctx context.Context, process *process.Process, limit time.Duration) (port int) {
	if runtime.GOOS != "linux" {
		return 0
	}
	defer takeTurn(Options{Process: process, Port: DefaultPort})()
	running, err := process.Start()
	if err != nil {
		return 0 // its first run reports that
	}
	defer running.Stop()
	// A program that is still at work may have a port for a debugger, and be about to read its input.
	const look, idleWithPort, idleWithout = 100 * time.Millisecond, 3, 10
	var lastWork uint64
	for waited, idle := time.Duration(0), 0; waited < limit && idle < idleWithout && (port == 0 || idle < idleWithPort); waited += look {
		select {
		case <-ctx.Done():
			return 0
		case <-running.Exited():
			if portTaken.MatchString(running.TakeOutput()) {
				return DefaultPort
			}
			return 0
		case <-time.After(look):
		}
		work, _ := running.Work()
		if idle++; work != lastWork {
			lastWork, idle = work, 0
		}
		port = running.Port()
	}
	return port
}

func loopback(port int) []string {
	return []string{net.JoinHostPort("127.0.0.1", strconv.Itoa(port)), net.JoinHostPort("::1", strconv.Itoa(port))}
}

// checkFree refuses a port that is in use, which may be by somebody's real Redis.
func (h *host) checkFree(ctx context.Context) error {
	if h.Process.Isolated() {
		return nil
	}
	taken := fmt.Errorf("port %d is already in use, so nothing was started and nothing was sent.\n"+
		"Stop what listens there, or give your server another port and name it with --port", h.Port)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback(h.Port)[0])
	if err != nil {
		return fmt.Errorf("%w (%w)", taken, err)
	}
	listener.Close()
	// That may succeed beside a listener on IPv6, or on every address.
	if conn, err := dial(ctx, dialDirectly, loopback(h.Port), time.Second); err == nil {
		conn.Close()
		return taken
	}
	return nil
}

// start starts the server, and returns the first connection that it accepts.
func (h *host) start(ctx context.Context) (*connection, error) {
	// A process that is starting elsewhere in Mayfly may hold the check's own listener for a moment.
	if err := h.awaitFree(ctx, 50); err != nil {
		return nil, err
	}
	var err error
	if h.running, err = h.Process.Start(); err != nil {
		return nil, err
	}
	const poll, lookEvery = 5 * time.Millisecond, 50
	idleLimit, busyLimit := 2*h.Limit, 6*h.Limit
	if h.Builds {
		busyLimit = max(busyLimit, buildTime)
	}
	var lastWork uint64
	for polls, idle := 1, time.Duration(0); time.Duration(polls)*poll < busyLimit && idle < idleLimit; polls++ {
		if conn, err := dial(ctx, h.running.Dial, loopback(h.Port), h.Limit); err == nil {
			h.detached = h.running.State() != nil
			return conn, nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		time.Sleep(poll)
		// A script that ends well may have left the server starting in the background.
		if state := h.running.State(); state != nil && (state.Code != 0 || idle > time.Second) {
			break
		}
		idle += poll
		if polls%lookEvery != 0 {
			continue
		}
		if work, known := h.running.Work(); work != lastWork || !known && h.Builds {
			lastWork, idle = work, 0
		}
		if port := h.running.Port(); port != 0 && port != h.Port && idle > h.Limit/2 {
			break
		}
	}
	return nil, h.whyNotListening()
}

func (h *host) whyNotListening() error {
	if err := h.running.SandboxFailure(); err != nil {
		return err
	}
	failure := &StartError{Quirk: program.Quirk{Output: h.running.TakeOutput()}}
	switch state, port := h.running.State(), h.running.Port(); {
	case port != 0 && port != h.Port:
		failure.Message = fmt.Sprintf("The program listens on port %d, and not on port %d.", port, h.Port)
		failure.Hint = fmt.Sprintf("Change its port, or grade it with --port %d.", port)
	case state != nil:
		failure.Check, failure.LacksTool = program.CheckStaysUp, h.Builds && state.Code == notFound
		failure.Message = fmt.Sprintf("The program ended (%s) before it listened on port %d.", state, h.Port)
		failure.Hint = "Read what it printed. If it reads its commands from standard input, grade it without --server."
	default:
		failure.Message = fmt.Sprintf("The program runs, but never listens on port %d.", h.Port)
		failure.Hint = "Check that it binds that port on 127.0.0.1, and calls listen. If it is only slow to start, raise --timeout."
	}
	return failure
}

// ended returns how the server's process ended, waiting a while for it to. It returns "" if it has not.
func (h *host) ended(patience time.Duration) string {
	if h == nil || h.running == nil || h.detached {
		return ""
	}
	if patience > 0 {
		select {
		case <-h.running.Exited():
		case <-time.After(patience):
		}
	}
	if state := h.running.State(); state != nil {
		return state.String()
	}
	return ""
}

func (h *host) takeOutput() string {
	if h == nil || h.running == nil {
		return ""
	}
	return h.running.TakeOutput()
}

// lastWords waits a moment for the traceback of a thread that has just closed its connection.
func (h *host) lastWords() (output string) {
	for range 10 {
		time.Sleep(lap / 10)
		more := h.takeOutput()
		if output += more; more == "" && output != "" {
			break
		}
	}
	return output
}

// stop returns once the port is free again, or has had time to be: the children of a start script end a moment after it.
func (h *host) stop() {
	if h == nil || h.running == nil {
		return
	}
	h.running.Stop()
	h.running = nil
	_ = h.awaitFree(context.Background(), 400) // the next start reports it
}

func (h *host) awaitFree(ctx context.Context, tries int) error {
	err := h.checkFree(ctx)
	for ; err != nil && tries > 0; tries-- {
		time.Sleep(5 * time.Millisecond)
		err = h.checkFree(ctx)
	}
	return err
}
