package toolchain

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// This file runs scripts that were saved with CRLF line ends. A shell takes the CR for part of a word,
// and the kernel for part of an interpreter's name.

var shellName = regexp.MustCompile(`(^|[/\\])(ba|da|z|k)?sh$`)

func hasCRLF(path string) bool {
	return disk.IsFile(path) && strings.Contains(disk.ReadSource(path), "\r\n")
}

func withLF(path string) string { return strings.ReplaceAll(disk.ReadSource(path), "\r\n", "\n") }

// buildBash goes on with a mended copy of the program's folder, if any script in it needs that.
func buildBash(b *builder) ([]string, error) {
	if hasCRLF(b.Entry) || slices.ContainsFunc(listFiles(b.dir, nil, b.Language.owns), hasCRLF) {
		copied := filepath.Join(b.scratch, "project")
		for _, path := range append(ProjectFiles(b.dir), b.Entry) {
			info, err := os.Stat(path)
			if err != nil || info.Size() > disk.MaxSource || !b.mayRead(path) {
				continue
			}
			data, err := os.ReadFile(path)
			if err != nil {
				continue // the shell says so if it is missed
			}
			if path == b.Entry || b.Language.owns(path) {
				data = []byte(withLF(path))
			}
			if err := disk.WriteFile(mirrored(copied, path), data); err != nil {
				return nil, err
			}
			_ = os.Chmod(mirrored(copied, path), info.Mode()|0o600) // as above
		}
		b.dir, b.Entry = mirrored(copied, b.dir), mirrored(copied, b.Entry)
	}
	return interpret("-n")(b)
}

// despiteCRLF respells a command that starts such a script. A shell gets the mended text as an
// argument, so that $0 still leads to the script's folder.
func despiteCRLF(argv []string) []string {
	if len(argv) > 0 && strings.Contains(argv[0], "/") && strings.HasPrefix(firstBytes(argv[0]), "#!") && hasCRLF(argv[0]) {
		line, _, _ := strings.Cut(disk.ReadSource(argv[0]), "\n")
		argv = append(strings.Fields(line[len("#!"):]), argv...)
	}
	// The script is the first word after the shell that is no option.
	shell := slices.IndexFunc(argv, shellName.MatchString)
	for i := shell + 1; shell >= 0 && i < len(argv); i++ {
		if hasCRLF(argv[i]) {
			return slices.Concat(argv[:i], []string{"-c", withLF(argv[i])}, argv[i:])
		} else if !strings.HasPrefix(argv[i], "-") {
			break
		}
	}
	return argv
}
