package class

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// sealStart begins the last line of each page. That line holds a hash of the rest, by which a later run
// tells a page that it may replace from one that somebody edited.
const sealStart = "<!-- Mayfly replaces this page only if it is unedited: "

func seal(sum []byte) string { return fmt.Sprintf("%s%x -->\n", sealStart, sum) }

func writeSealed(w io.Writer, page func(io.Writer) error) error {
	hash := sha256.New()
	if err := page(io.MultiWriter(w, hash)); err != nil {
		return err
	}
	_, err := io.WriteString(w, seal(hash.Sum(nil)))
	return err
}

// MayReplace reports whether nothing is lost if a page is written at path.
func MayReplace(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	} else if !info.Mode().IsRegular() || info.Size() == 0 {
		return !info.IsDir()
	}
	text, _ := os.ReadFile(path) // what cannot be read has no seal
	at := max(bytes.LastIndex(text, []byte(sealStart)), 0)
	sum := sha256.Sum256(text[:at])
	return string(text[at:]) == seal(sum[:])
}
