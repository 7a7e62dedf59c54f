package class

import (
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"os"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/app/wholefile"
)

// maxSeed keeps a seed to the 15 digits that a spreadsheet holds exactly.
const maxSeed = 1e15

// secretSeed returns the seed that is kept at path, or else draws one and keeps it there. It outlives
// the run, so that grading again for one student's sake changes no other mark.
func secretSeed(path string, fresh bool) (uint64, error) {
	kept, _ := os.ReadFile(path) // there may be none
	if seed, err := strconv.ParseUint(string(kept), 10, 64); err == nil && !fresh {
		return seed, nil
	}
	var drawn [8]byte
	_, _ = rand.Read(drawn[:]) // it never fails
	seed := binary.BigEndian.Uint64(drawn[:]) % maxSeed
	return seed, wholefile.ReplaceText(path, fmt.Sprint(seed))
}
