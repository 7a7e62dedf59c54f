package stream

import (
	"bufio"
	"errors"
	"io"
	"iter"

	"github.com/mayfly-kv/mayfly/internal/script"
	"github.com/mayfly-kv/mayfly/internal/script/textfile"
)

const (
	// Waking a thread can cost as much as a few hundred commands, so batches are large.
	readSize = 128 << 10
	maxBatch = 8192
	// batchesAhead is how far parsing may run ahead of the engine.
	batchesAhead = 3
)

var errAbandoned = errors.New("nobody wants the rest of the script")

// batches yields a script's commands as another goroutine parses them, with an error beside the last
// ones if reading failed. A batch ends before each read, which may block, so no command waits for a
// later one. Its memory is reused. On one goroutine, a RESP script would miss its target beside Redis.
func batches(r io.Reader, typed bool) iter.Seq2[[]script.Command, error] {
	return func(yield func([]script.Command, error) bool) {
		b := &batcher{source: r, open: new(batch), parsed: make(chan *batch, batchesAhead+1), spare: make(chan *batch, batchesAhead+1)}
		defer close(b.spare)
		var text io.Reader = b
		if !typed {
			text = textfile.Reader(bufio.NewReaderSize(b, readSize))
			for range batchesAhead {
				b.spare <- new(batch)
			}
		}
		go b.parse(script.NewReader(text))
		for next := range b.parsed {
			if !yield(next.commands, next.err) {
				return
			}
			b.spare <- next
		}
	}
}

type batch struct {
	commands []script.Command
	words    []string // what the commands' Args are cut from
	err      error
}

func (b *batch) add(command *script.Command) {
	if start := len(b.words); len(command.Args) > 0 {
		b.words = append(b.words, command.Args...)
		command.Args = b.words[start:]
	}
	b.commands = append(b.commands, *command)
}

// batcher is the parsing side of batches. The parser reads through it, so that it learns of each read.
type batcher struct {
	source        io.Reader
	open          *batch // nil once abandoned
	parsed, spare chan *batch
}

func (b *batcher) parse(reader *script.Reader) {
	defer close(b.parsed)
	for b.open != nil {
		switch command, err := reader.Next(); {
		case b.open == nil:
		case err != nil:
			if !errors.Is(err, io.EOF) {
				b.open.err = err
			}
			b.parsed <- b.open
			return
		default:
			if b.open.add(command); len(b.open.commands) == maxBatch {
				b.handOver()
			}
		}
	}
}

func (b *batcher) Read(p []byte) (int, error) {
	if b.open != nil && len(b.open.commands) > 0 {
		b.handOver()
	}
	if b.open == nil {
		return 0, errAbandoned
	}
	return b.source.Read(p)
}

// handOver sends the open batch, and waits for a spare one.
func (b *batcher) handOver() {
	b.parsed <- b.open
	if b.open = <-b.spare; b.open != nil {
		clear(b.open.words) // they hold on to their parts of the script
		b.open.commands, b.open.words = b.open.commands[:0], b.open.words[:0]
	}
}
