//go:build unix

package cli_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/doctable"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

var consoleBlock = regexp.MustCompile("(?s)```console\n\\$ (.*?)```")

func help(t *testing.T, command string) string {
	out, err := mayfly(t, command, "--help").Output()
	must(t, err)
	return string(out)
}

func commandNames(t *testing.T) (names []string) {
	_, list, _ := strings.Cut(help(t, "--help"), "Available Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for line := range strings.Lines(list) {
		names = append(names, strings.Fields(line)[0])
	}
	if len(names) < 5 {
		t.Fatalf("too few commands: %s", list)
	}
	return names
}

func TestEveryHelpHasExamples(t *testing.T) {
	t.Parallel()
	for _, command := range commandNames(t) {
		if !strings.Contains(help(t, command), "Examples:\n") {
			t.Errorf("mayfly %s --help has no examples", command)
		}
	}
}

func TestDocsReferenceComesFromTheCode(t *testing.T) {
	t.Parallel()
	doctable.Check(t, "cli.md", "languages", languageTable())
}

func languageTable() string {
	var table strings.Builder
	table.WriteString("| Language | Extensions | Needs |\n|---|---|---|\n")
	for _, language := range toolchain.Languages {
		var needs []string
		for _, toolchain := range language.Toolchains {
			needs = append(needs, strings.TrimSuffix("`"+toolchain.Tools[0]+"` and `"+toolchain.Runtime+"`", " and ``"))
		}
		fmt.Fprintf(&table, "| %s | `%s` | %s |\n", language.Name, strings.Join(language.Extensions, " "), strings.Join(needs, ", or "))
	}
	return table.String()
}

// TestDocsExamples runs each console block beside a copy of examples/. A "…" in the output stands for anything.
func TestDocsExamples(t *testing.T) {
	for _, name := range []string{"../README.md", "assignments.md", "caches.md", "cli.md", "debugging.md", "lab.md", "learning.md", "teaching.md"} {
		for i, block := range consoleBlock.FindAllStringSubmatch(read(t, filepath.Join(testenv.Root(t), "docs", name)), -1) {
			t.Run(fmt.Sprint(name, "/", i+1), func(t *testing.T) {
				t.Parallel()
				env, dir := environment(t), t.TempDir()
				must(t, os.CopyFS(filepath.Join(dir, "examples"), os.DirFS(filepath.Join(testenv.Root(t), "examples"))))
				for example := range strings.SplitSeq("\n$ "+block[1], "\n$ ") {
					command, want, _ := strings.Cut(example, "\n")
					cmd := exec.CommandContext(t.Context(), "bash", "-c", command)
					cmd.Dir, cmd.Env = dir, env
					out, _ := cmd.CombinedOutput() // a failed grade is what most examples show
					pattern := strings.NewReplacer("…\n", ".*", "…", ".*").Replace(regexp.QuoteMeta(strings.TrimSpace(want)))
					if !regexp.MustCompile(`(?s)^` + pattern + `$`).MatchString(strings.TrimSpace(string(out))) {
						t.Errorf("%s printed:\n%s", command, out)
					}
				}
			})
		}
	}
}
