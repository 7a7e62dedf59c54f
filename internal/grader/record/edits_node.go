package record

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"
	"time"

	esbuild "github.com/evanw/esbuild/pkg/api"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/mend"
	"github.com/mayfly-kv/mayfly/internal/grader/process"
	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// Repeated returns the programs of some edits for a server under Node, which takes a script that is the JSON of
// some code and its input. Bundle makes the code from the edited files, and returns nothing if they do not parse.
func (b *Built) Repeated(server *process.Process, edits []mend.Edit, bundle func(texts map[string]string) string) (programs []program.Program) {
	repeater, edition := &process.Repeater{Server: server}, b.EditionOf(edits)
	b.editors = append(b.editors, repeater.Close)
	for _, edit := range edits {
		bundled := sync.OnceValue(func() string { return bundle(edition.With(edit)) })
		programs = append(programs, RunFunc(func(ctx context.Context, input string, limit time.Duration) (program.Observation, error) {
			if bundled() == "" {
				return program.Observation{Ending: program.Crashed}, nil
			}
			fuel := fmt.Sprintf(`let mayflyLeft = %d; function %s { if (--mayflyLeft < 0) throw new Error("out of fuel"); }`, mend.Fuel(input), mend.FuelCall)
			script, _ := json.Marshal([]string{fuel + bundled(), input}) // strings always encode
			return repeater.Run(ctx, string(script), limit)
		}))
	}
	return programs
}

func (b *Built) editedNode(folder string, edits []mend.Edit) ([]program.Program, error) {
	server := filepath.Join(folder, "node-edits.mjs")
	text, _ := recorders.ReadFile("recorders/node-edits.mjs") // it is embedded
	node := b.Argv[0]
	if b.Source.Language.Name == "typescript" {
		node = cmp.Or(b.Runtime, "node")
	}
	return b.Repeated(b.confined(folder, []string{node, server, b.Source.Entry}), edits, b.bundleProgram), disk.WriteFile(server, text)
}

var isMain = regexp.MustCompile(`\brequire\.main\s*===?\s*module\b`)

// bundleProgram makes the body of a function, in which mayflyRequire gives all that is not the learner's.
func (b *Built) bundleProgram(texts map[string]string) string {
	entry := disk.RealPath(b.Source.Entry)
	own := esbuild.Plugin{Name: "mayfly", Setup: func(build esbuild.PluginBuild) {
		build.OnResolve(esbuild.OnResolveOptions{Filter: `^[^./]`}, func(args esbuild.OnResolveArgs) (esbuild.OnResolveResult, error) {
			return esbuild.OnResolveResult{Path: args.Path, Namespace: "host"}, nil
		})
		build.OnLoad(esbuild.OnLoadOptions{Filter: `.`}, func(args esbuild.OnLoadArgs) (esbuild.OnLoadResult, error) {
			text := "module.exports = mayflyRequire(" + strconv.Quote(args.Path) + ")"
			if args.Namespace == "host" {
				return esbuild.OnLoadResult{Contents: &text}, nil
			} else if b.nameOf(args.Path) == "" {
				return esbuild.OnLoadResult{}, errors.New("it is none of the program's files")
			}
			if text = texts[args.Path]; text == "" {
				text = disk.ReadSource(args.Path)
			}
			return esbuild.OnLoadResult{Contents: new(isMain.ReplaceAllString(text, strconv.FormatBool(args.Path == entry))), Loader: esbuild.LoaderDefault}, nil
		})
	}}
	address := &url.URL{Scheme: "file", Path: b.Source.Entry}
	result := esbuild.Build(esbuild.BuildOptions{
		Stdin:  &esbuild.StdinOptions{Contents: "import " + strconv.Quote(entry), ResolveDir: filepath.Dir(entry)},
		Bundle: true, Format: esbuild.FormatESModule, Platform: esbuild.PlatformNode, Plugins: []esbuild.Plugin{own}, TsconfigRaw: "{}", IgnoreAnnotations: true,
		Define: map[string]string{"import.meta.url": strconv.Quote(address.String()), "import.meta.main": "true"},
	})
	if len(result.OutputFiles) == 0 {
		return ""
	}
	return string(result.OutputFiles[0].Contents)
}
