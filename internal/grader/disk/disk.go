// Package disk holds the small questions about paths and files that building, isolating and tracing share.
package disk

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/script/textfile"
)

// MaxSource is how much of a source file is read.
const MaxSource = 1 << 20

// IsFile is false for a pipe or a device, which would block whoever reads it.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&fs.ModeType == 0
}

// IsFolder follows links.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// IsWithin reports whether path is dir or lies below it. Nothing is within an empty dir.
func IsWithin(dir, path string) bool {
	return dir != "" && (path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/"))
}

// RealPath follows all links in a path. It returns one that leads nowhere as it is.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// Relative returns the way from dir to path as manifests and messages spell it, with slashes.
func Relative(dir, path string) string {
	way, err := filepath.Rel(dir, path)
	if err != nil {
		way = path // it is on another drive
	}
	return filepath.ToSlash(way)
}

// Installed returns the path of a program, or "" if there is none.
func Installed(name string) string {
	path, err := exec.LookPath(name)
	if err != nil {
		return ""
	}
	return path
}

// ReadSource returns the start of a file as UTF-8, or nothing: the compiler reports what is unreadable.
func ReadSource(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	text, _ := io.ReadAll(io.LimitReader(file, MaxSource))
	return textfile.String(text)
}

// CopyFile makes the folders that the copy needs.
func CopyFile(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return WriteFile(to, data)
}

// WriteFile makes the folders that the file needs.
func WriteFile(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
