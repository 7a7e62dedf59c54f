package toolchain

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
)

func buildRust(b *builder) ([]string, error) { return buildRustWith(b) }

// RustWithLineTables builds a Rust program again, so that its backtraces name lines.
func (b *Built) RustWithLineTables(ctx context.Context) (*process.Process, error) {
	folder, err := os.MkdirTemp(b.Scratch, "frames")
	if err != nil {
		return nil, err
	}
	again := *b.build
	again.ctx, again.scratch = ctx, folder
	again.env = append(slices.Clip(again.env), "CARGO_PROFILE_RELEASE_DEBUG=1", "RUST_BACKTRACE=1")
	argv, err := buildRustWith(&again, "-C", "debuginfo=1")
	return again.process(argv, folder, sandbox.View{}), err
}

// dropsEarly matches code that may deadlock or panic before the 2024 edition, which lets go of
// what the condition of an `if let` has locked before its else branch runs.
var dropsEarly = regexp.MustCompile(`(?s)\bif let [^;]*?\.(lock|read|write|borrow|borrow_mut)\(\).*\belse\b`)

// buildRustWith gives further flags to rustc, unless Cargo builds the program.
func buildRustWith(b *builder, flags ...string) ([]string, error) {
	editions := []string{"2021", "2024", "2015"}
	if dropsEarly.MatchString(b.text()) {
		editions = []string{"2024", "2021", "2015"}
	}
	root, found := projectRoot(b.dir, "Cargo.toml")
	if !found || !b.mayRead(root) || !b.isCargoTarget(root) {
		return b.rustc(flags, editions)
	}
	b.sample = "cargo"
	argv, err := b.cargo(root, false)
	lack, lacking := b.lackBehind(err)
	if !lacking {
		return argv, err
	}
	if editions[0] == "2024" && edition2024.MatchString(disk.ReadSource(filepath.Join(root, "Cargo.toml"))) {
		editions = editions[:1]
	} else if lack.Need == newerRust {
		argv, err = b.cargo(root, true)
		if _, lacking = b.lackBehind(err); !lacking {
			return argv, afterOlderBuild(err, newerRust)
		}
	}
	// A course's Cargo.toml lists crates that many programs never use.
	if argv, err := b.rustc(flags, editions); !isBuildError(err) {
		b.sample = "rust"
		return argv, err
	}
	return nil, err
}

func (b *builder) rustc(flags, editions []string) ([]string, error) {
	var attempts [][]string
	for _, edition := range editions {
		attempts = append(attempts, slices.Concat(flags, []string{"--edition", edition, "-O", "-A", "warnings",
			"--crate-name", "program", "-o", b.executable(), b.Entry}))
	}
	return []string{b.executable()}, b.compile(attempts...)
}

// isCargoTarget reports whether the entry point is where the crate in root keeps its programs.
func (b *builder) isCargoTarget(root string) bool {
	entry := disk.Relative(root, b.Entry)
	return strings.EqualFold(entry, "src/main.rs") || strings.HasPrefix(entry, "src/bin/") || strings.HasPrefix(entry, "src/") && b.isNamedIn(root)
}

// cargo builds a crate. With older set, it builds a copy that asks for no more than Rust 1.75 has.
func (b *builder) cargo(root string, older bool) ([]string, error) {
	cargo := disk.Installed("cargo")
	if cargo == "" {
		return nil, &LackError{"cargo, which is not on PATH", "To get it: " + b.Language.Install}
	}
	entry := strings.TrimPrefix(b.Entry, root)
	// Cargo would write a missing lock file into the learner's folder, and refuses a crate
	// below a workspace that does not list it.
	workspace := cargoWorkspace(root)
	_, belowAnother := projectRoot(filepath.Dir(workspace), "Cargo.toml")
	if older || belowAnother || !disk.IsFile(filepath.Join(workspace, "Cargo.lock")) {
		copied, err := os.MkdirTemp(b.scratch, "project")
		if err == nil {
			err = b.copyCrate(root, copied)
		}
		if err == nil && older {
			err = askForOlderRust(copied)
		}
		if err != nil {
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
	edition2024 = regexp.MustCompile(`(\bedition\s*=\s*["'])2024`)
	// newerSetting matches the lines of a manifest or a lock file without which an older Cargo chooses for itself.
	newerSetting = regexp.MustCompile(`(?m)^(version = 4|resolver\s*=\s*.3.|rust-version\b.*)\s*$`)
)

// askForOlderRust edits the manifests in a copy. `cargo new` asks for its own edition, whatever the code needs.
func askForOlderRust(copied string) error {
	return filepath.WalkDir(copied, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || entry.Name() != "Cargo.toml" && entry.Name() != "Cargo.lock" {
			return err
		}
		text := edition2024.ReplaceAllString(disk.ReadSource(path), "${1}2021")
		return disk.WriteFile(path, []byte(newerSetting.ReplaceAllString(text, "")))
	})
}

var (
	inheritsFromWorkspace = regexp.MustCompile(`\bworkspace\s*=`)
	quotedText            = regexp.MustCompile(`["']([^"'\n]+)["']`)
)

// cargoWorkspace returns the workspace that lists a crate or gives it settings, or else the crate.
func cargoWorkspace(crate string) string {
	inherits := inheritsFromWorkspace.MatchString(disk.ReadSource(filepath.Join(crate, "Cargo.toml")))
	for dir := crate; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		manifest := filepath.Join(dir, "Cargo.toml")
		if !disk.IsFile(manifest) || !strings.Contains(disk.ReadSource(manifest), "[workspace") {
			continue
		}
		listed := slices.ContainsFunc(quotedText.FindAllStringSubmatch(disk.ReadSource(manifest), -1), func(quoted []string) bool {
			matched, _ := path.Match(path.Clean(quoted[1]), disk.Relative(dir, crate))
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
	if !b.mayRead(crate) || !disk.IsFile(filepath.Join(crate, "Cargo.toml")) || disk.IsFile(mirrored(to, filepath.Join(workspace, "Cargo.toml"))) {
		return nil
	}
	if err := b.copyProject(workspace, to); err != nil {
		return err
	}
	for _, manifest := range listFiles(workspace, nil, func(name string) bool { return name == "Cargo.toml" }) {
		for _, match := range pathDependency.FindAllStringSubmatch(disk.ReadSource(manifest), -1) {
			if err := b.copyCrate(filepath.Join(filepath.Dir(manifest), match[1]), to); err != nil {
				return err
			}
		}
	}
	return nil
}
