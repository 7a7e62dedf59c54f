package toolchain

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

var (
	relativeImport  = regexp.MustCompile(`['"]\.\.?/`)
	nodeSyntaxError = regexp.MustCompile(`(?m)^.+\.[cm]?js:\d+\r?\n.*\n.*\n\s*SyntaxError: .*`)
	nodeStack       = regexp.MustCompile(`(?m)^(    at .*|Node\.js v.*)\n?`)
	// Before 20.19, Node does not see for itself that a .js file is an ES module.
	undeclaredModule = regexp.MustCompile(`SyntaxError: (Cannot use .?import|Unexpected token '?export|await is only valid)`)
)

func buildJavaScript(b *builder) ([]string, error) {
	if err := b.suitNode(); err != nil {
		return nil, err
	}
	err := b.checkJavaScript()
	if !isBuildError(err) || !undeclaredModule.MatchString(err.Error()) || b.moduleKind() != "" {
		return []string{b.tool, b.Entry}, err
	}
	if err := b.moveToScratch("module"); err != nil {
		return nil, err
	}
	asModule := b.checkJavaScript()
	if isBuildError(asModule) && strings.Contains(err.Error(), "await is only valid") {
		return nil, err // it says more than a module's "Unexpected reserved word"
	}
	return []string{b.tool, b.Entry}, asModule
}

func (b *builder) checkJavaScript() error {
	err := b.compile([]string{"--check", b.Entry})
	if failure, ok := errors.AsType[*BuildError](err); ok {
		return b.failure(nodeStack.ReplaceAllString(failure.Message, ""))
	}
	source := disk.ReadSource(b.Entry)
	if err != nil || !relativeImport.MatchString(source) && !strings.Contains(source, "import") {
		return err
	}
	// --check follows no imports, and passes any .js file that looks like a module. Loading does neither.
	return b.load([]string{b.tool, b.Entry}, nodeSyntaxError)
}

// suitNode moves the program to a copy if Node would refuse its name, or would take the kind
// of its modules from another project's package.json.
func (b *builder) suitNode() error {
	kind := b.moduleKind()
	root, _ := projectRoot(b.dir, "package.json")
	switch {
	case kind != "" && !b.ownsEntry(root):
		return b.moveToScratch("")
	case b.Entry != b.Language.usualName(b.Entry):
		return b.moveToScratch(kind)
	}
	return nil
}

// moduleKind returns the "type" in the nearest package.json, "" if there is none, or "invalid".
func (b *builder) moduleKind() string {
	root, found := projectRoot(b.dir, "package.json")
	var manifest struct{ Type string }
	if found && b.mayRead(root) && json.Unmarshal([]byte(disk.ReadSource(filepath.Join(root, "package.json"))), &manifest) != nil {
		return "invalid"
	}
	return manifest.Type
}

// moveToScratch goes on with a copy of the program, whose .js files are modules of the given kind.
// With no kind, Node tells from their syntax.
func (b *builder) moveToScratch(kind string) error {
	copied, err := os.MkdirTemp(b.scratch, "project")
	if err != nil {
		return err
	}
	for _, path := range slices.DeleteFunc(b.nodeFiles(), func(path string) bool { return !b.mayRead(path) }) {
		if err := disk.CopyFile(path, mirrored(copied, path)); err != nil {
			return err
		}
	}
	entry := mirrored(copied, b.Language.usualName(b.Entry))
	if err := disk.CopyFile(b.Entry, entry); err != nil {
		return err
	}
	b.sharePackages()
	b.renamed = append(b.renamed, entry, filepath.Base(b.Entry))
	b.dir, b.Entry = filepath.Dir(entry), entry

	// Node warns of a package.json that has no type, so one is written only to overrule another.
	if b.moduleKind() == kind {
		return nil
	}
	return errors.Join(declareModules(copied, kind), declareModules(b.dir, kind))
}

// nodeFiles lists the code and JSON beside and below the entry point, and what that imports from elsewhere.
func (b *builder) nodeFiles() []string {
	files := append(listFiles(b.dir, nil, nodeFile.MatchString), b.Entry)
	for i := 0; i < len(files); i++ {
		for _, match := range relativeSpecifier.FindAllStringSubmatch(disk.ReadSource(files[i]), -1) {
			name := filepath.Join(filepath.Dir(files[i]), match[2])
			stem := strings.TrimSuffix(name, ".js")
			for _, path := range []string{name, stem + ".js", stem + ".ts", stem + ".json", filepath.Join(name, "index.js"), filepath.Join(name, "index.ts")} {
				if disk.IsFile(path) && !slices.Contains(files, path) {
					files = append(files, path)
				}
			}
		}
	}
	return files
}

// sharePackages lets code in the scratch folder import from the node_modules nearest to the learner's.
func (b *builder) sharePackages() {
	for dir := b.dir; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		packages := filepath.Join(dir, "node_modules")
		if _, err := os.Stat(packages); err == nil {
			// ES modules ignore NODE_PATH, and Windows may refuse the link.
			b.env = append(b.env, "NODE_PATH="+packages)
			_ = os.Symlink(packages, filepath.Join(b.scratch, "node_modules"))
			return
		}
	}
}

func declareModules(dir, kind string) error {
	return os.WriteFile(filepath.Join(dir, "package.json"), []byte(`{"type": "`+kind+`"}`), 0o644)
}
