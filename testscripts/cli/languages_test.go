package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// TestClassInSevenLanguages builds and grades whole correct programs with the real toolchains.
func TestClassInSevenLanguages(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedIsolation(t)
	t.Parallel()
	cmd := mayfly(t, "class", "--format", "json", filepath.Join(testenv.Root(t), "testdata", "programs", "ttl"))
	for tool, debian := range map[string]string{"node": "nodejs", "cc": "gcc", "c++": "g++", "rustc": "rustc", "javac": "default-jdk-headless"} {
		testenv.Need(t, tool, "apt-get install "+debian)
	}
	// The toolchains need the user's own home and build caches.
	cmd.Env = append(os.Environ(), slices.DeleteFunc(cmd.Env, func(v string) bool { return !strings.HasPrefix(v, "PATH=") })...)
	out, err := cmd.Output()
	var class struct{ Submissions []struct{ Language string } }
	if err != nil || json.Unmarshal(out, &class) != nil {
		t.Fatalf("%v: %.4000s", err, out)
	}
	var languages []string
	for _, submission := range class.Submissions {
		languages = append(languages, submission.Language)
	}
	for _, language := range []string{"python", "javascript", "go", "c", "cpp", "rust", "java"} {
		if !slices.Contains(languages, language) {
			t.Errorf("no program in %s was graded", language)
		}
	}
}
