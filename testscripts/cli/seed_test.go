package cli_test

import (
	"encoding/json"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestClassKeepsItsSecretSeed(t *testing.T) {
	t.Parallel()
	env, class, other, pages := environment(t), t.TempDir(), t.TempDir(), t.TempDir()
	seedOf := func(folder string, flags ...string) uint64 {
		write(t, filepath.Join(folder, "ann.py"), "def (")
		cmd := mayfly(t, append([]string{"class", "--no-sandbox", "--format", "json", "--feedback", pages, folder}, flags...)...)
		cmd.Env = env
		printed, _ := cmd.Output()
		var results struct {
			Seed        uint64
			Submissions []struct{ Report struct{ Seed uint64 } }
		}
		if err := json.Unmarshal(printed, &results); err != nil || results.Submissions[0].Report.Seed != results.Seed {
			t.Fatalf("%v in %s", err, printed)
		}
		return results.Seed
	}
	first := seedOf(class)
	if strings.Contains(read(t, filepath.Join(pages, "ann.py.html")), strconv.FormatUint(first, 10)) {
		t.Error("the student's page has the seed")
	}
	if given := seedOf(class, "--seed", "1"); given != 1 {
		t.Errorf("--seed 1 gave %d", given)
	}
	if again := seedOf(class, "--entry", "ann=ann.py"); again != first {
		t.Errorf("a second run has the seed %d, and the first %d", again, first)
	}
	if seedOf(other) == first || seedOf(class, "--fresh") == first {
		t.Error("another class, or a fresh run, has the same seed")
	}
}
