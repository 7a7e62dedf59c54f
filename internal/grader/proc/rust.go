package proc

import (
	"encoding/json"
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func buildRust(b *builder) ([]string, error) { return buildRustWith(b) }

// buildRustWith gives further flags to rustc, unless Cargo builds the program.
func buildRustWith(b *builder, flags ...string) ([]string, error) {
	root, found := projectRoot(b.dir, "Cargo.toml")
	if found && b.mayRead(root) && b.isCargoTarget(root) {
		return buildCargo(b, root)
	}
	var attempts [][]string
	for _, edition := range []string{"2021", "2024", "2015"} {
		attempts = append(attempts, slices.Concat(flags, []string{"--edition", edition, "-O", "-A", "warnings",
			"--crate-name", "program", "-o", b.executable(), b.Entry}))
	}
	return []string{b.executable()}, b.compile(attempts...)
}

// isCargoTarget reports whether the entry point is where the crate in root keeps its programs.
func (b *builder) isCargoTarget(root string) bool {
	entry := relative(root, b.Entry)
	return strings.EqualFold(entry, "src/main.rs") || strings.HasPrefix(entry, "src/bin/") || strings.HasPrefix(entry, "src/") && b.isNamedIn(root)
}

func buildCargo(b *builder, root string) ([]string, error) {
	b.sample = "cargo"
	cargo := installed("cargo")
	if cargo == "" {
		return nil, errors.New("a Cargo project needs cargo, which is not on PATH. To get it: " + b.Language.Install)
	}
	entry := strings.TrimPrefix(b.Entry, root)
	// Cargo would write a missing lock file into the learner's folder, and refuses a crate
	// below a workspace that does not list it.
	workspace := cargoWorkspace(root)
	_, belowAnother := projectRoot(filepath.Dir(workspace), "Cargo.toml")
	if belowAnother || !isFile(filepath.Join(workspace, "Cargo.lock")) {
		copied := filepath.Join(b.scratch, "project")
		if err := b.copyCrate(root, copied); err != nil {
			return nil, err
		}
		root = mirrored(copied, root)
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

var (
	inheritsFromWorkspace = regexp.MustCompile(`\bworkspace\s*=`)
	quotedText            = regexp.MustCompile(`["']([^"'\n]+)["']`)
)

// cargoWorkspace returns the workspace that lists a crate or gives it settings, or else the crate.
func cargoWorkspace(crate string) string {
	inherits := inheritsFromWorkspace.MatchString(readSource(filepath.Join(crate, "Cargo.toml")))
	for dir := crate; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		manifest := filepath.Join(dir, "Cargo.toml")
		if !isFile(manifest) || !strings.Contains(readSource(manifest), "[workspace") {
			continue
		}
		listed := slices.ContainsFunc(quotedText.FindAllStringSubmatch(readSource(manifest), -1), func(quoted []string) bool {
			matched, _ := path.Match(path.Clean(quoted[1]), relative(dir, crate))
			return matched
		})
		if inherits || listed {
			return dir
		}
		break
	}
	return crate
}

var pathDependency = regexp.MustCompile(`\bpath\s*=\s*["'](\.\.[^"']*)`)

// copyCrate copies a crate with its workspace, and with the crates that it names by relative paths.
func (b *builder) copyCrate(crate, to string) error {
	workspace := cargoWorkspace(crate)
	if !b.mayRead(workspace) {
		workspace = crate
	}
	if !b.mayRead(crate) || !isFile(filepath.Join(crate, "Cargo.toml")) || isFile(mirrored(to, filepath.Join(workspace, "Cargo.toml"))) {
		return nil
	}
	if err := b.copyProject(workspace, to); err != nil {
		return err
	}
	for _, manifest := range listFiles(workspace, nil, func(name string) bool { return name == "Cargo.toml" }) {
		for _, match := range pathDependency.FindAllStringSubmatch(readSource(manifest), -1) {
			if err := b.copyCrate(filepath.Join(filepath.Dir(manifest), match[1]), to); err != nil {
				return err
			}
		}
	}
	return nil
}
