package stream

import (
	"encoding/binary"
	"iter"

	"github.com/mayfly-kv/mayfly/internal/script"
)

// maxBacklog is enough for over a million GETs.
const maxBacklog = 32 << 20

// backlog holds the commands that wait for the lesson to be known. There may be many,
// so they are packed into about as many bytes as the script spent on them.
type backlog struct {
	packed   []byte
	lastLine int
}

func (b *backlog) add(command script.Command) {
	b.addNumber(command.Line - b.lastLine)
	b.addNumber(command.EndLine - command.Line)
	b.lastLine = command.Line
	b.addText(command.Problem)
	b.addNumber(len(command.Args))
	for _, arg := range command.Args {
		b.addText(arg)
	}
}

func (b *backlog) isFull() bool { return len(b.packed) > maxBacklog }

func (b *backlog) addNumber(n int) { b.packed = binary.AppendUvarint(b.packed, uint64(n)) }

func (b *backlog) addText(text string) {
	b.addNumber(len(text))
	b.packed = append(b.packed, text...)
}

// drain yields the commands, and forgets them.
func (b *backlog) drain() iter.Seq[script.Command] {
	return func(yield func(script.Command) bool) {
		for line := 0; len(b.packed) > 0; {
			line += b.takeNumber()
			command := script.Command{Line: line, EndLine: line + b.takeNumber(), Problem: b.takeText()}
			for range b.takeNumber() {
				command.Args = append(command.Args, b.takeText())
			}
			if !yield(command) {
				return
			}
		}
		*b = backlog{}
	}
}

func (b *backlog) takeNumber() int {
	n, width := binary.Uvarint(b.packed)
	b.packed = b.packed[width:]
	return int(n)
}

func (b *backlog) takeText() string {
	length := b.takeNumber()
	text := string(b.packed[:length])
	b.packed = b.packed[length:]
	return text
}
