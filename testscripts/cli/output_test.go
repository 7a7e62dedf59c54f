//go:build linux

package cli_test

import (
	"os"
	"path/filepath"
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
