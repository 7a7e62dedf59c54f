package site

import (
	"bufio"
	"io"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

// pipes is a listener without a network, so that the tests can run on synctest's clock.
type pipes struct {
	dialled chan net.Conn
	closed  chan struct{}
	once    sync.Once
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.dialled:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	p.once.Do(func() { close(p.closed) })
	return nil
}

func (p *pipes) Addr() net.Addr { return &net.TCPAddr{} }

func (p *pipes) get() net.Conn {
	client, server := net.Pipe()
	p.dialled <- server
	_, _ = io.WriteString(client, "GET / HTTP/1.1\r\nHost: mayfly\r\n\r\n")
	return client
}

const answerSize = 1 << 20

// serveLargeAnswers also returns the count of the answers that are being written.
func serveLargeAnswers(t *testing.T) (*pipes, *atomic.Int32) {
	listener, writing := &pipes{dialled: make(chan net.Conn), closed: make(chan struct{})}, new(atomic.Int32)
	answer := make([]byte, answerSize)
	go func() {
		_ = Serve(t.Context(), listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			writing.Add(1)
			defer writing.Add(-1)
			_, _ = w.Write(answer)
		}))
	}()
	return listener, writing
}

func TestClientsThatStopReadingAreFewAndAreDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener, writing := serveLargeAnswers(t)
		for range maxConnections + 5 {
			go listener.get()
		}
		for _, want := range []int32{maxConnections, 5, 0} {
			synctest.Wait()
			if got := writing.Load(); got != want {
				t.Errorf("%d answers are held, want %d", got, want)
			}
			time.Sleep(patience + time.Second)
		}
	})
}

func TestASlowClientGetsItsWholeAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		listener, _ := serveLargeAnswers(t)
		response, err := http.ReadResponse(bufio.NewReader(listener.get()), nil)
		if err != nil {
			t.Fatal(err)
		}
		defer response.Body.Close()
		for read := 0; read < answerSize; read += pieceSize {
			time.Sleep(patience / 3)
			if _, err := io.CopyN(io.Discard, response.Body, pieceSize); err != nil {
				t.Fatalf("after %d bytes: %v", read, err)
			}
		}
	})
}
