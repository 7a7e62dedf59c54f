// Package wholefile writes the files that Mayfly leaves to its users, each whole or not at all.
//
// It uses no library: renameio does not run on Windows, and the portable ones ignore the umask,
// which would open a class's marks to the machine's other users.
package wholefile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// File is a file to create.
type File struct{ Path, Text string }

// TakenError holds the paths that Create found to be in use.
type TakenError []string

func (e TakenError) Error() string {
	return "nothing was written, since that would replace " + strings.Join(e, ", ")
}

// Create writes all of the files, with their folders, or none. It replaces nothing.
func Create(files ...File) error {
	var taken TakenError
	for _, f := range files {
		if _, err := os.Lstat(f.Path); err == nil {
			taken = append(taken, f.Path)
		}
	}
	if len(taken) > 0 {
		return taken
	}
	for i, f := range files {
		err := os.MkdirAll(filepath.Dir(f.Path), 0o777)
		if err == nil {
			err = ReplaceText(f.Path, f.Text)
		}
		if err != nil {
			for _, written := range files[:i] {
				err = errors.Join(err, os.Remove(written.Path))
			}
			return err
		}
	}
	return nil
}

// ReplaceText is Replace with a text.
func ReplaceText(path, text string) error {
	return Replace(path, func(w io.Writer) error {
		_, err := io.WriteString(w, text)
		return err
	})
}

// Replace puts what write writes at path. After an error, whatever was there is as it was.
// A file keeps its permissions, and a link stays a link.
func Replace(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		return fmt.Errorf("%s could not be written: %w", path, err)
	}
	return nil
}

func replace(path string, write func(io.Writer) error) error {
	old, missing := os.Stat(path)
	if missing == nil && !old.Mode().IsRegular() { // a pipe or a device holds nothing to lose
		file, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), ".mayfly-"+rand.Text()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if missing == nil {
		_ = draft.Chmod(old.Mode().Perm()) // some disks have no permissions
	}
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
