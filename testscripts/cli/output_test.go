//go:build linux

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestEveryCommandReportsAWriteError(t *testing.T) {
	t.Parallel()
	class := t.TempDir()
	broken := filepath.Join(class, "ann.py")
	must(t, os.WriteFile(broken, []byte("def ("), 0o644))
	commands := append(commandNames(t), "--version", "--help")
	arguments := map[string][]string{
		"audit":      {filepath.Join(testenv.Root(t), "examples/cases")},
		"class":      {"--no-sandbox", class},
		"completion": {"bash"},
		"debug":      {broken},
		"grade":      {broken},
		"init":       {"--lesson", "ttl", "--language", "c", t.TempDir()},
		"lab":        {"--requests", "100"},
		"play":       {"--help"}, // this build has no playground
		"serve":      {"--addr", "127.0.0.1:0"},
	}
	for _, command := range commands {
		full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
		must(t, err)
		defer full.Close()
		var complaint strings.Builder
		cmd := mayfly(t, append([]string{command}, arguments[command]...)...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader("PING\n"), full, &complaint
		_ = cmd.Run()
		if status := cmd.ProcessState.ExitCode(); status != 2 || !strings.Contains(complaint.String(), "could not be written") {
			t.Errorf("mayfly %s ended with status %d: %s", command, status, &complaint)
		}
	}
}

// A limit on the size of files fails a write halfway, as a full disk does.
func TestFullDiskLeavesNoHalfFile(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"mayfly init --lesson ttl --language c out":                       "",
		"mayfly explain > out/all.txt":                                    "all.txt:0",
		"mayfly class --no-sandbox --feedback out in":                     "",
		"mayfly class --no-sandbox --html out/class.html in":              "",
		"mayfly audit --write out " + testenv.Root(t) + "/examples/cases": ".gitattributes:600",
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "in", "ann.rar"), "")
		must(t, os.Mkdir(filepath.Join(dir, "out"), 0o755))
		if strings.Contains(command, "audit") {
			write(t, filepath.Join(dir, "out", ".gitattributes"), strings.Repeat("#\n", 300))
		}
		cmd := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -f 1; "+command)
		cmd.Dir, cmd.Env = dir, environment(t)
		printed, _ := cmd.CombinedOutput()
		var left []string
		entries, _ := os.ReadDir(filepath.Join(dir, "out"))
		for _, entry := range entries {
			if info, _ := entry.Info(); !slices.Contains([]string{".in", ".out"}, filepath.Ext(entry.Name())) {
				left = append(left, fmt.Sprint(entry.Name(), ":", info.Size()))
			}
		}
		if strings.Join(left, " ") != want || !strings.Contains(string(printed), "could not be written") {
			t.Errorf("%s left %q, and said: %s", command, left, printed)
		}
	}
}
