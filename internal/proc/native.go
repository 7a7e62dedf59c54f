package proc

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// buildNative compiles C or C++ under the first of the standards that accepts the source.
func buildNative(standards ...string) func(*builder) ([]string, error) {
	return func(b *builder) ([]string, error) {
		flags := []string{"-O1", "-w", "-pthread", "-I", b.dir, "-I", filepath.Join(b.dir, "include"),
			"-I", filepath.Join(b.dir, "..", "include"), "-o", b.executable()}
		return []string{b.executable()}, b.compileWithHelpers(b.Entry, func(files []string) error {
			var attempts [][]string
			for _, standard := range standards {
				attempts = append(attempts, slices.Concat([]string{standard}, flags, files, []string{"-lm"}))
			}
			return b.compile(attempts...)
		})
	}
}

// buildGo names the files where there is no module, or where other programs share the folder.
func buildGo(b *builder) ([]string, error) {
	build := []string{"build", "-buildvcs=false", "-o", b.executable()}
	files, shared := []string{b.Entry}, false
	siblings, _ := os.ReadDir(b.dir)
	for _, sibling := range siblings {
		path := filepath.Join(b.dir, sibling.Name())
		switch {
		case path == b.Entry || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go"):
		case b.Language.StartsProgram(path):
			shared = true
		default:
			files = append(files, path)
		}
	}
	attempts := [][]string{slices.Concat(build, files)}
	if _, inModule := projectRoot(b.dir, "go.mod"); inModule && !shared {
		attempts = slices.Insert(attempts, 0, slices.Concat(build, []string{"."}))
	}
	if len(files) > 1 {
		attempts = append(attempts, slices.Concat(build, files[:1]))
	}
	if err := b.compile(attempts...); err != nil {
		return nil, err
	}
	if installed(b.executable()) == "" {
		return nil, errNoMain
	}
	return []string{b.executable()}, nil
}

func buildRust(b *builder) ([]string, error) {
	root, found := projectRoot(b.dir, "Cargo.toml")
	if found && strings.HasPrefix(b.Entry, filepath.Join(root, "src")+string(filepath.Separator)) {
		return buildCargo(b, root)
	}
	var attempts [][]string
	for _, edition := range []string{"2021", "2024", "2015"} {
		attempts = append(attempts, []string{"--edition", edition, "-O", "-A", "warnings",
			"--crate-name", "program", "-o", b.executable(), b.Entry})
	}
	return []string{b.executable()}, b.compile(attempts...)
}

func buildCargo(b *builder, root string) ([]string, error) {
	cargo := installed("cargo")
	if cargo == "" {
		return nil, errors.New("a Cargo project needs cargo, which is not on PATH. To get it: " + b.Language.Install)
	}
	entry := strings.TrimPrefix(b.Entry, root)
	// Cargo would write the missing lock file into the learner's folder.
	if _, locked := projectRoot(root, "Cargo.lock"); !locked {
		copied := filepath.Join(b.scratch, "project")
		if err := copyProject(root, copied); err != nil {
			return nil, err
		}
		root = copied
	}
	messages, err := b.run(root, cargo, "build", "--quiet", "--release", "--bins",
		"--target-dir", filepath.Join(b.scratch, "target"), "--message-format", "json-render-diagnostics")
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(messages) {
		var artifact struct {
			Executable string
			Target     struct {
				Source string `json:"src_path"`
			}
		}
		if json.Unmarshal([]byte(line), &artifact) == nil && artifact.Executable != "" && strings.HasSuffix(artifact.Target.Source, entry) {
			return []string{artifact.Executable}, nil
		}
	}
	return nil, errNoMain
}

func copyProject(from, to string) error {
	for _, path := range ProjectFiles(from) {
		if err := copyFile(path, filepath.Join(to, strings.TrimPrefix(path, from))); err != nil {
			return err
		}
	}
	return nil
}
