// Joindata rewrites a wasm file from Go's linker, in place, so that its data is one segment.
//
// The linker leaves out every run of zeros, which makes some 70,000 segments. V8 copies them one
// by one at each instantiation, and a Worker is instantiated for each request.
package main

import (
	"encoding/binary"
	"errors"
	"log"
	"os"
)

// From the WebAssembly binary format.
const (
	preambleSize     = 8
	dataSection      = 11
	dataCountSection = 12
	activeSegment    = 0
	opI32Const       = 0x41
	opEnd            = 0x0b
)

var errUnknownLayout = errors.New("the data is not laid out as Go's linker did it; make the Worker without this step, or update it")

func main() {
	log.SetFlags(0)
	log.SetPrefix("joindata: ")
	if len(os.Args) != 2 {
		log.Fatal("give one .wasm file")
	}
	module, err := os.ReadFile(os.Args[1])
	if err == nil {
		module, err = joinData(module)
	}
	if err == nil {
		err = os.WriteFile(os.Args[1], module, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func joinData(module []byte) ([]byte, error) {
	in := reader{rest: module}
	out := append([]byte(nil), in.take(preambleSize)...)
	for len(in.rest) > 0 {
		id := in.number()
		section := in.take(in.number())
		switch id {
		case dataCountSection:
			return nil, errUnknownLayout
		case dataSection:
			image, err := memoryImage(section)
			if err != nil {
				return nil, err
			}
			section = appendSized([]byte{1, activeSegment, opI32Const, 0, opEnd}, image)
		}
		out = appendSized(append(out, byte(id)), section)
	}
	return out, in.err
}

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

// memoryImage returns memory from address 0, as a data section's segments fill it.
func memoryImage(section []byte) (image []byte, err error) {
	in := reader{rest: section}
	for range in.number() {
		kind, op, offset, end := in.number(), in.number(), in.number(), in.number()
		if kind != activeSegment || op != opI32Const || end != opEnd {
			return nil, errUnknownLayout
		}
		data := in.take(in.number())
		image = append(image, make([]byte, max(0, offset+len(data)-len(image)))...)
		copy(image[offset:], data)
	}
	return image, in.err
}

// reader ends at its first error, and gives zeros from then on.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) number() int {
	n, width := binary.Uvarint(r.rest)
	r.take(max(width, 1))
	return int(n)
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.rest, r.err = nil, errors.New("the file is cut short")
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}
