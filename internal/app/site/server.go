package site

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// maxConnections is enough for a lecture hall, at a browser's six each. Further ones wait.
	maxConnections = 2048
	// patience is how long a client may stall: over its headers, between requests, or over one piece of an answer.
	patience  = 10 * time.Second
	pieceSize = 64 << 10
)

// Serve answers HTTP requests until the context ends. A slow client is served, and one that stalls is dropped.
func Serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: patience,
		IdleTimeout:       patience,
		ReadTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	bounded := boundedListener{Listener: listener, ended: ctx.Done(), open: make(chan struct{}, maxConnections)}
	if err := server.Serve(bounded); !errors.Is(err, http.ErrServerClosed) && ctx.Err() == nil {
		return err
	}
	return nil
}

type boundedListener struct {
	net.Listener
	ended <-chan struct{}
	open  chan struct{} // holds one item for each connection
}

func (l boundedListener) Accept() (net.Conn, error) {
	select {
	case l.open <- struct{}{}:
	case <-l.ended:
		return nil, net.ErrClosed
	}
	release := sync.OnceFunc(func() { <-l.open })
	conn, err := l.Listener.Accept()
	if err != nil {
		release()
		return nil, err
	}
	return boundedConn{conn, release}, nil
}

type boundedConn struct {
	net.Conn
	release func()
}

// Write gives each piece its own deadline. One for the whole answer would cut off Python's download on a slow network.
func (c boundedConn) Write(p []byte) (written int, err error) {
	for written < len(p) && err == nil {
		_ = c.SetWriteDeadline(time.Now().Add(patience)) // on a closed connection, the write fails too
		var n int
		n, err = c.Conn.Write(p[written:min(len(p), written+pieceSize)])
		written += n
	}
	return written, err
}

// CloseWrite lets net/http deliver a refusal before it closes a connection that has unread bytes.
func (c boundedConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

func (c boundedConn) Close() error {
	c.release()
	return c.Conn.Close()
}
