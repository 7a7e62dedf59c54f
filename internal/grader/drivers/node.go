package drivers

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

var nodeKit = &kit{Language: cache.JavaScript, write: writeNode, repeats: true, test: nodeTest}

// topLevel matches a declaration in code that esbuild has laid out.
var topLevel = regexp.MustCompile(`(?m)^(?:export )?(?:default )?(?:async )?(?:class|function\*?|const|let|var) ([A-Za-z_$][\w$]*)`)

func loaderOf(path string) esbuild.Loader {
	if isTypeScript(path) {
		return esbuild.LoaderTS
	}
	return esbuild.LoaderJS
}

func withoutShebang(source string) string {
	if strings.HasPrefix(source, "#!") {
		return "//" + source[2:]
	}
	return source
}

func isTypeScript(path string) bool {
	return toolchain.LanguageOf(path) == toolchain.LanguageNamed("typescript")
}

// writeNode bundles the source with the files that it imports. So TypeScript needs only Node, every kind
// of module loads alike, and names that are not exported can be reached.
func writeNode(s *staging, _ cache.Table) (toolchain.Driver, error) {
	source := withoutShebang(disk.ReadSource(s.Entry))
	plain := esbuild.Transform(source, esbuild.TransformOptions{Loader: loaderOf(s.Entry), Sourcefile: filepath.Base(s.original), TsconfigRaw: `{"compilerOptions":{"experimentalDecorators":true}}`})
	if len(plain.Errors) > 0 {
		return toolchain.Driver{}, &toolchain.BuildError{Message: messagesOf(plain.Errors)}
	}
	// This comes first, so that it has run even if the lines that try the cache out then throw.
	var exposed []string
	for _, match := range topLevel.FindAllStringSubmatch(string(plain.Code), -1) {
		if match[1] != "extends" {
			exposed = append(exposed, fmt.Sprintf("%q: () => %[1]s", match[1]))
		}
	}
	s.exposure = "globalThis.mayflyNames = {" + strings.Join(exposed, ",") + "};"
	if err := s.bundle(); err != nil {
		return toolchain.Driver{}, err
	}
	if strings.HasPrefix(filepath.Base(s.Entry), "index.") {
		s.packageName = filepath.Base(filepath.Dir(s.original))
	}
	for _, file := range []string{"mayfly_clock.cjs", "mayfly_survey.cjs"} {
		if _, err := s.unpack(file, file); err != nil {
			return toolchain.Driver{}, err
		}
	}
	entry, err := s.unpack("mayfly_driver.cjs", "mayfly_driver.cjs")
	return toolchain.Driver{Entry: entry, Env: []string{"MAYFLY_CACHE=" + s.Entry}}, err
}

func messagesOf(errors []esbuild.Message) string {
	return strings.TrimSpace(strings.Join(esbuild.FormatMessages(errors[:min(len(errors), 3)], esbuild.FormatMessagesOptions{Kind: esbuild.ErrorMessage}), ""))
}

// bundling says how to bundle the sources, with some texts in the place of their files.
func (s *staging) bundling(texts map[string]string) esbuild.BuildOptions {
	entry, address := disk.RealPath(s.Entry), &url.URL{Scheme: "file", Path: filepath.ToSlash(s.Entry)}
	own := esbuild.Plugin{Name: "mayfly", Setup: func(build esbuild.PluginBuild) {
		// Node loads the installed packages itself.
		build.OnResolve(esbuild.OnResolveOptions{Filter: `^[^./]`}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			if args.PluginData != nil || args.Kind == esbuild.ResolveEntryPoint {
				return esbuild.OnResolveResult{}, nil
			}
			found := build.Resolve(args.Path, esbuild.ResolveOptions{ResolveDir: args.ResolveDir, Importer: args.Importer, Kind: args.Kind, PluginData: true})
			return esbuild.OnResolveResult{Path: cmp.Or(found.Path, args.Path), External: !filepath.IsAbs(found.Path) || strings.Contains(found.Path, "node_modules")}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: `.`}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			switch text := texts[args.Path]; {
			case args.Path == entry:
				return esbuild.OnLoadResult{Contents: new(s.exposure + withoutShebang(cmp.Or(text, disk.ReadSource(entry)))), Loader: loaderOf(entry)}, nil
			case text != "":
				return esbuild.OnLoadResult{Contents: &text, Loader: loaderOf(args.Path)}, nil
			case !s.MayRead(args.Path):
				return esbuild.OnLoadResult{}, errors.New("an isolated program cannot see this file")
			}
			return esbuild.OnLoadResult{}, nil
		})
	}}
	return esbuild.BuildOptions{
		EntryPoints: []string{entry}, AbsWorkingDir: filepath.Dir(entry), Outfile: filepath.Join(disk.RealPath(filepath.Dir(s.Dir)), filepath.Base(s.Dir), "cache.cjs"),
		Bundle: true, Platform: esbuild.PlatformNode, Format: esbuild.FormatCommonJS, Plugins: []esbuild.Plugin{own},
		Engines: []esbuild.Engine{{Name: esbuild.EngineNode, Version: "18"}}, TreeShaking: esbuild.TreeShakingFalse,
		Define: map[string]string{"import.meta.url": strconv.Quote(address.String()), "import.meta.env": "{}"},
	}
}

// rebundle returns the code of some edited sources, or nothing if they do not parse.
func (s *staging) rebundle(texts map[string]string) string {
	for _, file := range esbuild.Build(s.bundling(texts)).OutputFiles {
		return string(file.Contents)
	}
	return ""
}

func (s *staging) bundle() error {
	options, entry := s.bundling(nil), disk.RealPath(s.Entry)
	options.Write, options.Metafile, options.Sourcemap, options.SourcesContent = true, true, esbuild.SourceMapInline, esbuild.SourcesContentExclude
	result := esbuild.Build(options)
	if len(result.Errors) > 0 {
		return fmt.Errorf("%s could not be loaded:\n%s", s.original, messagesOf(result.Errors))
	}
	var built struct{ Inputs map[string]any }
	err := json.Unmarshal([]byte(result.Metafile), &built)
	for name := range built.Inputs {
		if path := filepath.Join(filepath.Dir(entry), name); path != entry {
			s.use(path)
		}
	}
	s.use(s.Entry)
	return err
}

var (
	exportsDefault = regexp.MustCompile(`\bexport\s+default\s+(?:async\s+)?(?:class\s+|function\s+)?(\w*)|\bmodule\.exports\s*=\s*(?:class\s+|function\s+)?(\w*)`)
	hasExports     = regexp.MustCompile(`\b(export|exports|import)\b`)
)

// nodeTest imports what the source exports. What it does not is taken from its text, as LeetCode does.
func nodeTest(t *savedTest) string {
	text, names := disk.ReadSource(t.original), strings.Join(t.Defined, ", ")
	path := strconv.Quote("./" + t.Source)
	switch code := codeOf(t.original); {
	case !hasExports.MatchString(code) && isTypeScript(t.original):
		t.Loads = fmt.Sprintf("const text = modules.stripTypeScriptTypes(readFileSync(new URL(%s, import.meta.url), \"utf8\"), { mode: \"transform\" });\n"+
			"const { %s } = new Function(`${text}; return { %[2]s };`)();", path, names)
	case !hasExports.MatchString(code):
		t.Loads = fmt.Sprintf("const text = readFileSync(new URL(%s, import.meta.url), \"utf8\");\nconst { %s } = new Function(`${text}\\nreturn { %[2]s };`)();", path, names)
	default:
		t.Loads = "const source = await import(" + path + ");"
		if match := exportsDefault.FindStringSubmatch(text); len(t.Defined) == 0 && match != nil {
			t.Defined = []string{moduleName(t)}
		}
		for _, name := range t.Defined {
			t.Loads += fmt.Sprintf("\nconst %s = source.%[1]s ?? source.default.%[1]s ?? source.default.default ?? source.default;", name)
		}
	}
	t.template = "test.mjs"
	return strings.ReplaceAll(t.Name, "_", "-") + ".test.mjs"
}

// moduleName returns the name under which the calls know what a source exports without one.
func moduleName(t *savedTest) string {
	for _, step := range append(t.Steps, t.Last) {
		if names := identifier.FindAllString(strings.NewReplacer("const cache = ", "", "new ", "", "await ", "").Replace(step.Code), 1); names != nil && !strings.HasPrefix(step.Code, "//") {
			return names[0]
		}
	}
	return "cache"
}
