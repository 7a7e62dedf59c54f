package textfile_test

import (
	"io"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/script/textfile"
)

func TestKeysInWindows1252StayApart(t *testing.T) {
	const script = "PUT caf\xe9 1\nPUT caf\xe8 2\n"
	for _, file := range []string{script, "\ufeff" + script} {
		if got := textfile.String([]byte(file)); got != script {
			t.Errorf("String(%q) = %q", file, got)
		}
		if got, err := io.ReadAll(textfile.Reader(strings.NewReader(file))); err != nil || string(got) != script {
			t.Errorf("Reader(%q) gave %q, %v", file, got, err)
		}
	}
}
