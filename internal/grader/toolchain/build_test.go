package toolchain_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// TestBuild builds each project in testdata/LANGUAGE.txtar. A project is a top folder, and its first
// file is the entry point. It answers "x" with "got x", unless its name starts with "broken-":
// then the rest of its name is the file that the message must blame.
func TestBuild(t *testing.T) {
	projects.UseNodeTools(t)
	for _, language := range toolchain.Languages {
		// These two start slowly. Other tests build a program in each.
		if testenv.All() || language.Name != "java" && language.Name != "typescript" {
			checkLanguage(t, language)
		}
	}
}

func TestBuildWithTsxAlone(t *testing.T) {
	projects.UseTsxAlone(t)
	checkLanguage(t, toolchain.LanguageNamed("typescript"))
}

func checkLanguage(t *testing.T, language *toolchain.Language) {
	archive, err := txtar.ParseFile(filepath.Join("testdata", language.Name+".txtar"))
	if err != nil {
		t.Fatal(err)
	}
	root := filepath.Join(t.TempDir(), "my café")
	if err := txtar.Write(archive, root); err != nil {
		t.Fatal(err)
	}
	var seen []string
	for _, file := range archive.Files {
		project, _, _ := strings.Cut(file.Name, "/")
		if slices.Contains(seen, project) || testing.Short() && language.Name != "bash" {
			continue
		}
		seen = append(seen, project)
		t.Run(language.Name+"/"+project, func(t *testing.T) {
			t.Parallel()
			checkProject(t, language, filepath.Join(root, project), filepath.Join(root, file.Name))
		})
	}
}

func checkProject(t *testing.T, language *toolchain.Language, dir, entry string) {
	before := projects.Listing(t, dir)
	built, err := toolchain.Build(t.Context(), toolchain.Source{Entry: entry})
	if err != nil && strings.Contains(err.Error(), "not on PATH") {
		if slices.Contains(projects.AlwaysTested, language.Name) {
			testenv.Missing(t, "the toolchain for "+language.Name, language.Install)
		}
		t.Skip(err)
	}
	if blamed, broken := strings.CutPrefix(filepath.Base(dir), "broken-"); broken {
		failure, ok := errors.AsType[*toolchain.BuildError](err)
		if !ok || !strings.Contains(failure.Message, blamed) {
			t.Fatalf("want a build error about %s, got: %v", blamed, err)
		}
		t.Log(failure.Message)
	} else {
		if err != nil {
			t.Fatal(err)
		}
		defer built.Close()
		for range 2 {
			seen, err := built.Run(t.Context(), "x\n", time.Minute)
			if err != nil || strings.TrimSpace(seen.Stdout) != "got x" {
				t.Fatalf("got %+v, %v", seen, err)
			}
		}
	}
	if after := projects.Listing(t, dir); !slices.Equal(before, after) {
		t.Errorf("the learner's folder held %q, and now holds %q", before, after)
	}
}

func TestLoneSourceSeesNoNeighbours(t *testing.T) {
	testenv.Need(t, "python3", "apt-get install python3")
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte("-- a.py --\nimport queue; print(queue.Queue().qsize())\n-- queue.py --\n(\n")), dir); err != nil {
		t.Fatal(err)
	}
	built, err := toolchain.Build(t.Context(), toolchain.Source{Entry: filepath.Join(dir, "a.py"), Alone: true})
	if err != nil {
		t.Fatal(err)
	}
	defer built.Close()
	if seen, err := built.Run(t.Context(), "", time.Minute); err != nil || strings.TrimSpace(seen.Stdout) != "0" {
		t.Errorf("got %+v, %v", seen, err)
	}
}

func TestMissingToolchainSaysHowToGetIt(t *testing.T) {
	entry := filepath.Join(t.TempDir(), "main.rs")
	if err := os.WriteFile(entry, nil, 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", t.TempDir())
	_, err := toolchain.Build(t.Context(), toolchain.Source{Entry: entry})
	if _, learnersFault := errors.AsType[*toolchain.BuildError](err); learnersFault || err == nil || !strings.Contains(err.Error(), "rustup.rs") {
		t.Errorf("got %v", err)
	}
}
