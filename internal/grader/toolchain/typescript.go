package toolchain

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

var (
	tsxSyntaxError = regexp.MustCompile(`(?m)^.+:\d+:\d+: ERROR: .*`)
	// The parser's codes. Higher ones are about types, or about options such as the kind of module.
	typeScriptSyntaxError = regexp.MustCompile(`(?m)^.*error TS1(0\d\d|1[0-8]\d|434|435):.*$`)
	// What tsc says of top-level await and of import.meta, which CommonJS lacks.
	needsESModule     = regexp.MustCompile(`error TS(1343|1375|1378|1431|1432|2853|2854):|Cannot find name 'await'`)
	relativeSpecifier = regexp.MustCompile(`(\b(?:from|import|require)[ (]*["'])(\.\.?/[^"'\n]*)`)
	nodeFile          = regexp.MustCompile(`(?i)\.([cm]?[jt]s|json)$`)
	typeScriptSuffix  = regexp.MustCompile(`(\.[cm]?)ts$`)
)

// buildTypeScript prefers CommonJS, where both import and require work.
func buildTypeScript(b *builder) ([]string, error) {
	if err := b.suitNode(); err != nil {
		return nil, err
	}
	out := filepath.Join(b.scratch, "js")
	kind := "commonjs"
	messages, err := b.tsc(out, "--module", "commonjs")
	if err == nil && (needsESModule.MatchString(messages) || filepath.Ext(b.Entry) == ".mts") {
		kind = "module"
		messages, err = b.tsc(out, "--module", "es2022", "--moduleDetection", "force")
	}
	if err != nil {
		return nil, err
	}
	if lines := typeScriptSyntaxError.FindAllString(messages, -1); len(lines) > 0 {
		return nil, b.failure(strings.Join(lines, "\n"))
	}
	compiled := strings.TrimSuffix(mirrored(out, b.Entry), "ts") + "js"
	if !disk.IsFile(compiled) {
		return nil, b.failure(messages, "tsc wrote no JavaScript.")
	}
	b.sharePackages()
	return []string{b.runtime, "--enable-source-maps", compiled}, errors.Join(completeImports(out), declareModules(out, kind))
}

// tsc lets errors of type pass, as tsx and Node do: without @types/node, every program has some.
func (b *builder) tsc(out string, flags ...string) (messages string, err error) {
	root := filepath.VolumeName(b.Entry) + string(filepath.Separator)
	messages, err = b.run(b.scratch, slices.Concat([]string{b.tool, "--outDir", out, "--rootDir", root, "--pretty", "false",
		"--target", "es2022", "--esModuleInterop", "--skipLibCheck", "--inlineSourceMap"}, flags, []string{b.Entry})...)
	if isBuildError(err) {
		return messages, nil
	}
	return messages, err
}

// completeImports points "./store" and "./store.ts" at the compiled file. tsc leaves them as they are, and Node finds neither.
func completeImports(out string) error {
	return filepath.WalkDir(out, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		code, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		return os.WriteFile(path, []byte(relativeSpecifier.ReplaceAllStringFunc(string(code), func(match string) string {
			parts := relativeSpecifier.FindStringSubmatch(match)
			name := strings.TrimSuffix(parts[2], "/")
			for _, file := range []string{typeScriptSuffix.ReplaceAllString(name, "${1}js"), name + ".js", name + "/index.js"} {
				if disk.IsFile(filepath.Join(filepath.Dir(path), file)) {
					return parts[1] + file
				}
			}
			return match
		})), 0o644)
	})
}

func buildTsx(b *builder) ([]string, error) {
	if err := b.suitNode(); err != nil {
		return nil, err
	}
	argv := []string{b.tool, b.Entry}
	err := b.load(argv, tsxSyntaxError)
	if err == nil || !strings.Contains(err.Error(), "Top-level await") {
		return argv, err
	}
	// tsx takes only a package.json's word that a .ts file is an ES module.
	if err := b.moveToScratch("module"); err != nil {
		return nil, err
	}
	argv = []string{b.tool, b.Entry}
	return argv, b.load(argv, tsxSyntaxError)
}
