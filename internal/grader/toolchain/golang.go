package toolchain

import (
	"encoding/json"
	"errors"
	"fmt"
	"go/version"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

var (
	// plainGoName matches the names that mean nothing to go. It passes over _ann.go and ann_test.go,
	// and refuses +ann.go.
	plainGoName  = regexp.MustCompile(`^[a-zA-Z0-9][a-zA-Z0-9-]*\.go$`)
	goModulePath = regexp.MustCompile(`(?m)^module\s+"?([^\s"]+)`)
	goDependency = regexp.MustCompile(`(?m)^\s*(import\s+)?([\w.]+\s+)?"[\w-]+(\.[\w-]+)+/[^"]*"`)

	goVersion     = regexp.MustCompile(`go1\.\d+(\.\d+|rc\d+)?`)
	goLine        = regexp.MustCompile(`(?m)^go[ \t]+(1\.[\w.]+)`)
	toolchainLine = regexp.MustCompile(`(?m)^toolchain[ \t].*`)
)

// buildGo names the files where there is no module, or where other programs share the folder.
func buildGo(b *builder) ([]string, error) {
	files, shared := b.goFiles()
	if err := b.Cell.PrepareGo(b.ctx, files); err != nil {
		return nil, err
	}
	root, inModule := projectRoot(b.dir, "go.mod")
	inModule = inModule && b.mayRead(root)
	if inModule && !b.ownsEntry(root) && !needsGoModule(root, files) {
		inModule = false
		b.workDir = b.scratch // go looks for a module from its working folder up
	}
	if !inModule || !inGoWorkspace(root) {
		b.env = append(b.env, "GOWORK=off")
	}
	overlay, names, err := b.plainGoNames(files)
	if err != nil {
		return nil, err
	}
	build := slices.Concat([]string{"build", "-buildvcs=false", "-o", b.executable()}, overlay)
	var attempts [][]string
	if inModule && !shared {
		attempts = append(attempts, slices.Concat(build, []string{"."}))
	}
	attempts = append(attempts, slices.Concat(build, names))
	if len(names) > 1 {
		attempts = append(attempts, slices.Concat(build, names[:1]))
	}
	err = b.compile(attempts...)
	if failure, ok := errors.AsType[*BuildError](err); ok && inModule {
		err = b.compileWithInstalledGo(root, attempts, failure)
	}
	if err != nil {
		return nil, err
	}
	if disk.Installed(b.executable()) == "" {
		return nil, errNoMain
	}
	return []string{b.executable()}, nil
}

// compileWithInstalledGo builds a module that asks for a newer Go from a go.mod that does not. `go mod init`
// writes its own version there, whatever the code needs. For any other module, it returns the failure.
func (b *builder) compileWithInstalledGo(root string, attempts [][]string, failure *BuildError) error {
	path := filepath.Join(root, "go.mod")
	manifest := disk.ReadSource(path)
	line := goLine.FindStringSubmatch(manifest)
	b.env = append(b.env, "GOTOOLCHAIN=local")
	printed, _ := b.run(b.scratch, b.tool, "env", "GOVERSION") // a broken go is found out later
	have := goVersion.FindString(printed)
	if line == nil || have == "" || !b.mayRead(path) {
		return failure
	}
	want, need := "go"+line[1], "Go "+line[1]
	switch {
	case version.Compare(want, have) <= 0 && !toolchainLine.MatchString(manifest):
		return failure
	case version.Compare(have, "go1.22") < 0 && version.Compare(want, "go1.22") >= 0:
		// Loop variables changed their meaning then, so the same code could become another program.
		return &LackError{need + ", or at least 1.22", failure.Message}
	case version.Compare(want, have) > 0:
		manifest = goLine.ReplaceAllString(manifest, "go "+strings.TrimPrefix(have, "go"))
	}
	older := filepath.Join(b.scratch, "older.mod")
	if err := disk.WriteFile(older, []byte(toolchainLine.ReplaceAllString(manifest, ""))); err != nil {
		return err
	}
	if sums := filepath.Join(root, "go.sum"); b.mayRead(sums) {
		_ = disk.CopyFile(sums, filepath.Join(b.scratch, "older.sum")) // go says so if it is missed
	}
	b.env = append(b.env, "GOWORK=off")
	for i := range attempts {
		attempts[i] = slices.Insert(attempts[i], 1, "-modfile", older)
	}
	err := b.compile(attempts...)
	if version.Compare(version.Lang(want), version.Lang(have)) <= 0 {
		return err // a patch release adds nothing to the language
	}
	return afterOlderBuild(err, need)
}

// goFiles lists the entry point and the helpers beside it, and tells whether another program is there too.
func (b *builder) goFiles() (files []string, shared bool) {
	files = []string{b.Entry}
	siblings, _ := os.ReadDir(b.dir)
	for _, sibling := range siblings {
		path := filepath.Join(b.dir, sibling.Name())
		switch {
		case path == b.Entry || !b.Language.owns(path) || strings.HasSuffix(strings.ToLower(path), "_test.go"):
		case b.Language.StartsProgram(path):
			shared = true
		default:
			files = append(files, path)
		}
	}
	return files, shared
}

// plainGoNames gives the entry point a plain name, and the helpers a usual extension.
// The flags make go see the files under those names.
func (b *builder) plainGoNames(files []string) (flags, names []string, err error) {
	replace := map[string]string{}
	for i, path := range files {
		name := path
		if path != b.Language.usualName(path) || path == b.Entry && !plainGoName.MatchString(filepath.Base(path)) {
			name = filepath.Join(b.dir, fmt.Sprintf("mayfly-%d.go", i))
			replace[name], replace[path] = path, "" // an empty path hides the file
			b.renamed = append(b.renamed, filepath.Base(name), filepath.Base(path))
		}
		names = append(names, name)
	}
	if len(replace) == 0 {
		return nil, names, nil
	}
	overlay := filepath.Join(b.scratch, "overlay.json")
	text, _ := json.Marshal(map[string]any{"Replace": replace}) // strings always encode
	return []string{"-overlay", overlay}, names, os.WriteFile(overlay, text, 0o644)
}

// needsGoModule reports whether any of the files imports more than the standard library.
func needsGoModule(root string, files []string) bool {
	module := goModulePath.FindStringSubmatch(disk.ReadSource(filepath.Join(root, "go.mod")))
	return slices.ContainsFunc(files, func(path string) bool {
		source := disk.ReadSource(path)
		return goDependency.MatchString(source) ||
			module != nil && (strings.Contains(source, `"`+module[1]+`/`) || strings.Contains(source, `"`+module[1]+`"`))
	})
}

// inGoWorkspace reports whether the nearest go.work lists a module. One that does not would refuse it.
func inGoWorkspace(module string) bool {
	workspace, found := projectRoot(module, "go.work")
	if !found {
		return false
	}
	words := strings.Fields(disk.ReadSource(filepath.Join(workspace, "go.work")))
	return slices.ContainsFunc(words, func(word string) bool {
		word = strings.Trim(word, `"`)
		return filepath.Join(workspace, word) == module || word == module
	})
}
