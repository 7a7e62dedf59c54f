package script

import (
	"io"
	"strings"
)

const (
	readSize   = 64 << 10
	maxDropped = 256 << 20
)

// input is a buffer that can look far ahead and consume nothing, which bufio's fixed size cannot:
// a wrong RESP length must not swallow the commands after it. A block is never written
// over, so a command's words are parts of it, and cost no copy.
type input struct {
	source  io.Reader
	scratch []byte
	block   strings.Builder
	unread  string // the end of block
	err     error
	line    int // the number of lines consumed
}

type lineState int

const (
	wholeLine lineState = iota
	longLine
	noLine
)

// fill reads once more, and reports false at the end of the input.
func (in *input) fill() bool {
	if in.err != nil {
		return false
	}
	var n int
	n, in.err = in.source.Read(in.scratch)
	if in.block.Len()+n > in.block.Cap() {
		// Keeping half of a block free pays for each move with as many new bytes.
		in.block.Reset()
		in.block.Grow(2*len(in.unread) + readSize)
		in.block.WriteString(in.unread)
	}
	in.block.Write(in.scratch[:n])
	in.unread = in.block.String()[in.block.Len()-len(in.unread)-n:]
	return n > 0 || in.err == nil
}

// peek returns the next n bytes, or fewer at the end of the input.
func (in *input) peek(n int) string {
	for len(in.unread) < n {
		if !in.fill() {
			return in.unread
		}
	}
	return in.unread[:n]
}

// peekLine returns the next line with its ending.
func (in *input) peekLine() (string, lineState) {
	for searched := 0; ; {
		unread := in.unread
		end := strings.IndexByte(unread[searched:], '\n')
		if end >= 0 {
			unread = unread[:searched+end+1]
		}
		searched = len(unread)
		switch {
		case searched > maxCommand+len("\r\n"):
			return "", longLine
		case end >= 0:
			return unread, wholeLine
		case in.fill():
		case searched == 0:
			return "", noLine
		default:
			return in.unread, wholeLine
		}
	}
}

// advance consumes n bytes, which are one line.
func (in *input) advance(n int) {
	in.line++
	in.unread = in.unread[n:]
}

// dropLine consumes a line of any length without keeping it.
func (in *input) dropLine() error {
	for dropped := 0; dropped < maxDropped; {
		if end := strings.IndexByte(in.unread, '\n'); end >= 0 {
			in.advance(end + 1)
			return nil
		}
		dropped += len(in.unread)
		in.unread = ""
		if !in.fill() {
			return nil
		}
	}
	return errEndlessLine
}
