package download

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// canvasCounter matches a name to which Canvas added a number, or in the end a UUID, because the
// student had uploaded that name before. See make_unique_filename in its app/models/attachment.rb.
var canvasCounter = regexp.MustCompile(`^(.+?)(-\d{1,2}|-[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})((?:\.[[:alpha:]][[:alnum:]]*)+)$`)

// isDisguised reports whether a name is that of a source file with .txt after it, as Notepad saves
// one and as some upload forms demand.
func isDisguised(name string) bool {
	return strings.EqualFold(path.Ext(name), ".txt") && toolchain.LanguageOf(undisguised(name)) != nil
}

func undisguised(name string) string { return name[:len(name)-len(".txt")] }

func (u *unpacker) dropTextEndings() error {
	for _, file := range toolchain.ProjectFiles(u.root.Name()) {
		name, err := filepath.Rel(u.root.Name(), file)
		if err == nil && isDisguised(name) && !u.has(undisguised(name)) {
			err = u.rename(name, undisguised(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// dropCanvasCounters gives store-1.py its own name back, by which the other files import it.
// Uploads of one name that differ keep their numbers, since the later need not be the one that counts.
func (u *unpacker) dropCanvasCounters(uploads []upload) error {
	sent := map[string][]string{} // from the student's name for a file to Canvas's
	var order []string
	for _, upload := range uploads {
		name := upload.sentAs
		if isDisguised(name) && !u.has(name) {
			name = undisguised(name)
		}
		if upload.platform != canvas || upload.mode.IsDir() || !u.has(name) {
			continue
		}
		own := name
		if m := canvasCounter.FindStringSubmatch(name); m != nil && !u.isMentioned(name, m[1]+m[2]) {
			own = m[1] + m[3]
		}
		if sent[own] == nil {
			order = append(order, own)
		}
		if !slices.Contains(sent[own], name) {
			sent[own] = append(sent[own], name)
		}
	}
	for _, own := range order {
		if err := u.restoreName(own, sent[own]); err != nil {
			return err
		}
	}
	return nil
}

func (u *unpacker) restoreName(own string, names []string) error {
	if slices.ContainsFunc(names[1:], func(name string) bool { return u.digests[name] != u.digests[names[0]] }) {
		if slices.Contains(toolchain.CodeFiles(u.root.Name()), filepath.Join(u.root.Name(), names[0])) {
			u.versions = append(u.versions, names)
		}
		return nil
	}
	for _, copied := range names[1:] {
		if err := u.root.Remove(copied); err != nil {
			return err
		}
	}
	if names[0] == own {
		return nil
	}
	return u.rename(names[0], own)
}

// isMentioned reports whether another file's code has the stem in it, so that its number is the student's own.
func (u *unpacker) isMentioned(name, stem string) bool {
	const searched = 1 << 20
	return slices.ContainsFunc(toolchain.CodeFiles(u.root.Name()), func(other string) bool {
		file, err := os.Open(other)
		if err != nil {
			return false
		}
		defer file.Close()
		code, _ := io.ReadAll(io.LimitReader(file, searched)) // what cannot be read mentions nothing
		return filepath.Base(other) != name && (bytes.Contains(code, []byte("/"+stem)) || bytes.Contains(code, []byte(`"`+stem)))
	})
}

func (u *unpacker) rename(from, to string) error {
	u.notes = append(u.notes, fmt.Sprintf("%s was read as %s.", filepath.ToSlash(from), filepath.ToSlash(to)))
	u.digests[to] = u.digests[from]
	return u.root.Rename(from, to)
}
