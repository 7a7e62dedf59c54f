package e2e

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

const module = "github.com/mayfly-kv/mayfly/"

// list returns the lines of `go list`, with the module's own packages named by folder.
func list(t *testing.T, args ...string) []string {
	t.Helper()
	cmd := command(testenv.Root(t), "go", append([]string{"list"}, args...)...)
	if strings.HasPrefix(args[len(args)-1], "./wasm/") {
		cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	}
	cmd.Stderr = t.Output()
	printed, err := cmd.Output()
	if err != nil || len(printed) == 0 {
		t.Fatalf("%s listed nothing: %v", cmd, err)
	}
	return strings.Fields(strings.ReplaceAll(string(printed), module, "./"))
}

func within(pkg string, trees []string) bool {
	return slices.ContainsFunc(trees, func(tree string) bool { return pkg == tree || strings.HasPrefix(pkg, tree+"/") })
}

func TestImportsRunOneWay(t *testing.T) {
	hosts := []string{"./cmd", "./wasm", "./grader", "./internal/app/cli", "./internal/app/site", "./internal/grader/process", "./internal/grader/suite", "os/exec"}
	testsOnly := []string{"./internal/testkit", "./e2e", "github.com/getkin", "github.com/hashicorp/golang-lru", "github.com/redis"}
	for pattern, forbidden := range map[string][]string{
		"./engine/...":                {"fmt", "os", "net", "time"},
		"./internal/lesson/play":      append([]string{"net"}, hosts...),
		"./internal/grader/grade":     append([]string{"net/http"}, hosts...),
		"./internal/grader/process":   {"./internal/grader/sandbox", "./internal/grader/toolchain", "./internal/grader/record"},
		"./internal/grader/sandbox":   {"./internal/grader/toolchain", "./internal/grader/record"},
		"./internal/grader/toolchain": {"./internal/grader/record", "./internal/grader/trace"},
		"./internal/app/debug":        hosts,
		"./internal/app/api":          hosts, // so no request can start a program
		"./wasm/worker":               {"os/exec", "./internal/app/site"},
		"./wasm/browser":              {"fmt", "net/http", "./internal/app/api"},
		"./wasm/...":                  testsOnly,
		"./cmd/mayfly":                testsOnly,
		"./grader":                    testsOnly,
	} {
		for _, dependency := range list(t, "-deps", pattern) {
			if within(dependency, forbidden) {
				t.Errorf("%s depends on %s", pattern, dependency)
			}
		}
	}
}

// The layers are those of docs/architecture.md, from the bottom up.
func TestNoLayerImportsOneAboveIt(t *testing.T) {
	var allowed []string
	for _, layer := range []string{
		"engine internal/decide",
		"internal/script internal/op",
		"internal/dialect",
		"internal/lesson",
		"internal/grader testscripts",
		"internal/app",
	} {
		args := []string{"-deps"}
		for tree := range strings.FieldsSeq(layer) {
			allowed, args = append(allowed, "./"+tree), append(args, "./"+tree+"/...")
		}
		for _, dependency := range list(t, args...) {
			if strings.HasPrefix(dependency, "./") && !within(dependency, allowed) {
				t.Errorf("one of %s depends on %s, which is in no layer at or below it", layer, dependency)
			}
		}
	}
}

func TestTheEngineNeedsOnlyTheStandardLibrary(t *testing.T) {
	for _, dependency := range list(t, "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}", "./engine") {
		if !within(dependency, []string{"./engine", "./internal/decide"}) {
			t.Errorf("the engine depends on %s", dependency)
		}
	}
}

func TestOnlyThreePackagesArePublic(t *testing.T) {
	for _, pkg := range list(t, "-f", `{{if and .GoFiles (ne .Name "main")}}{{.ImportPath}}{{end}}`, "./...") {
		if !strings.Contains(pkg, "/internal/") && !slices.Contains([]string{"./engine", "./grader", "./testscripts"}, pkg) {
			t.Errorf("other modules can import %s: move it under internal/", pkg)
		}
	}
}

// Outside the engine, the lessons and the tests, code asks a lesson for what it needs.
func TestNoCodeAsksWhichLessonItIs(t *testing.T) {
	names := regexp.MustCompile(`\b(ttl|expiry|lru)\.Lesson\b|[=!]= (engine\.(TTL|Expiry|LRU)|"(ttl|expiry|lru)")`)
	for _, file := range list(t, "-f", `{{range .GoFiles}}{{$.Dir}}/{{.}} {{end}}`, "./internal/app/...", "./internal/grader/...", "./grader") {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if found := names.Find(source); found != nil {
			t.Errorf("%s has %s", file, found)
		}
	}
}

// The grader works on typed operations. Only the catalogue, which patches the engine's commands, may spell one.
func TestTheGraderSpellsNoCommand(t *testing.T) {
	command := regexp.MustCompile(`"(PUT|SET|GET|TTL|PTTL|EXPIRE|PERSIST|DEL|EXISTS|TYPE|INCR|[LR]PUSH|LLEN|H[SG]ET|LIST|KEYS|DBSIZE|NOW|WAIT|MAXKEYS|SET-\w+)("| [a-z*] | [a-z0-9]"|;)`)
	for _, file := range list(t, "-f", `{{if ne .Name "catalog"}}{{range .GoFiles}}{{$.Dir}}/{{.}} {{end}}{{end}}`, "./internal/grader/...") {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if found := command.Find(source); found != nil {
			t.Errorf("%s has %s", file, found)
		}
	}
}
