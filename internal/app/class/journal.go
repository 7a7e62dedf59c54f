package class

import (
	"bufio"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// key stands for one submission's files and all that they were graded by. The zero key is never looked up.
type key [sha256.Size]byte

// place is where a row lies in the journal.
type place struct{ offset, size int64 }

// journal is a file of the rows graded so far, each a line of a key in hex and JSON.
// It is only ever appended to, so a crash can spoil no more than its last line.
type journal struct {
	mu      sync.Mutex
	file    *os.File
	earlier map[key]place
}

const keyDigits = 2 * sha256.Size

// keptFor returns the start of the names of the files that are kept for a class. They lie in the user's
// cache, which no isolated submission sees: the class's own folder may be read-only.
func keptFor(folder string) (string, error) {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	path := filepath.Join(cache, "mayfly", fmt.Sprintf("class-%.8x", sha256.Sum256([]byte(folder))))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", fmt.Errorf("cannot keep results as they come: %w", err)
	}
	return path, nil
}

func openJournal(path string, fresh bool) (*journal, error) {
	if fresh {
		_ = os.Remove(path) // there may be none
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return nil, fmt.Errorf("cannot keep results as they come: %w", err)
	}
	j := &journal{file: file, earlier: map[key]place{}}
	if err := j.index(); err != nil {
		file.Close()
		return nil, err
	}
	return j, nil
}

func (j *journal) index() error {
	lines := bufio.NewReader(j.file)
	for offset := int64(0); ; {
		line, err := lines.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if len(line) > keyDigits && json.Valid(line[keyDigits:]) {
			var id key
			if _, err := hex.Decode(id[:], line[:keyDigits]); err == nil {
				j.earlier[id] = place{offset + keyDigits, int64(len(line) - keyDigits)}
			}
		}
		offset += int64(len(line))
	}
}

func (j *journal) add(id key, row Row) (place, error) {
	body, err := json.Marshal(row)
	if err != nil {
		return place{}, err
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	// The first newline ends any line that a crash left unfinished.
	if _, err := fmt.Fprintf(j.file, "\n%x%s\n", id, body); err != nil {
		return place{}, err
	}
	end, err := j.file.Seek(0, io.SeekCurrent)
	size := int64(len(body) + 1)
	return place{end - size, size}, err
}

func (j *journal) row(at place) (row Row, err error) {
	err = json.NewDecoder(io.NewSectionReader(j.file, at.offset, at.size)).Decode(&row)
	return row, err
}
