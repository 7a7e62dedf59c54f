package script

import (
	"bytes"
	"io"
)

const (
	readSize   = 64 << 10
	maxDropped = 256 << 20
)

// input is a buffer that can look far ahead and consume nothing, which bufio's fixed size cannot:
// a wrong RESP length must not swallow the commands after it.
type input struct {
	source io.Reader
	buffer []byte
	start  int
	err    error
	line   int // the number of lines consumed
}

type lineState int

const (
	wholeLine lineState = iota
	longLine
	noLine
)

func (in *input) unread() []byte { return in.buffer[in.start:] }

// fill reads once more, and reports false at the end of the input.
func (in *input) fill() bool {
	if in.err != nil {
		return false
	}
	if len(in.buffer) == cap(in.buffer) {
		unread, room := in.unread(), in.buffer[:0]
		// Keeping half of the buffer free pays for each move with as many new bytes.
		if size := max(readSize, 2*len(unread)); size > cap(room) {
			room = make([]byte, 0, size)
		}
		in.buffer, in.start = append(room, unread...), 0
	}
	var n int
	n, in.err = in.source.Read(in.buffer[len(in.buffer):cap(in.buffer)])
	in.buffer = in.buffer[:len(in.buffer)+n]
	return n > 0 || in.err == nil
}

// peek returns the next n bytes, or fewer at the end of the input.
func (in *input) peek(n int) []byte {
	for len(in.unread()) < n {
		if !in.fill() {
			return in.unread()
		}
	}
	return in.unread()[:n]
}

// peekLine returns the next line with its ending.
func (in *input) peekLine() ([]byte, lineState) {
	for searched := 0; ; {
		unread := in.unread()
		end := bytes.IndexByte(unread[searched:], '\n')
		if end >= 0 {
			unread = unread[:searched+end+1]
		}
		searched = len(unread)
		switch {
		case searched > MaxCommand+len("\r\n"):
			return nil, longLine
		case end >= 0:
			return unread, wholeLine
		case in.fill():
		case searched == 0:
			return nil, noLine
		default:
			return in.unread(), wholeLine
		}
	}
}

// advance consumes n bytes that end a line.
func (in *input) advance(n int) {
	in.line += bytes.Count(in.unread()[:max(n-1, 0)], []byte{'\n'}) + 1
	in.start += n
}

// dropLine consumes a line of any length without keeping it.
func (in *input) dropLine() error {
	for dropped := 0; dropped < maxDropped; {
		if end := bytes.IndexByte(in.unread(), '\n'); end >= 0 {
			in.advance(end + 1)
			return nil
		}
		dropped += len(in.unread())
		in.start = len(in.buffer)
		if !in.fill() {
			return nil
		}
	}
	return ErrEndlessLine
}
