package toolchain

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/disk"
)

// installation is a toolchain as it was found on PATH. It may be only a stub: Windows has a python3
// that links to its Store, and macOS a cc, a java and a python3 that offer to install the real ones.
type installation struct {
	*Toolchain
	tool, runtime string
}

// installations lists every installation of the source's language, in the order in which to try them.
func installations(source Source) ([]installation, error) {
	var found []installation
	var wanted []string
	for i := range source.Language.Toolchains {
		toolchain := &source.Language.Toolchains[i]
		tools, runtime := allInstalled(toolchain.Tools), disk.Installed(toolchain.Runtime)
		switch {
		case len(tools) == 0:
			wanted = append(wanted, toolchain.Tools[0])
		case runtime == "" && toolchain.Runtime != "":
			wanted = append(wanted, toolchain.Runtime)
		default:
			found = append(found, installation{toolchain, tools[0], runtime})
			for _, tool := range tools[1:] {
				// Where the first javac is a stub, so is the first java.
				beside := disk.Installed(filepath.Join(filepath.Dir(tool), toolchain.Runtime))
				found = append(found, installation{toolchain, tool, cmp.Or(beside, runtime)})
			}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("%s needs %s, which is not on PATH. To get it: %s",
			filepath.Base(source.Entry), strings.Join(wanted, " or "), source.Language.Install)
	}
	return found, nil
}

// allInstalled lists the programs on PATH with any of the names, also those that an earlier folder hides.
func allInstalled(names []string) []string {
	var all []string
	for _, name := range names {
		var paths []string
		for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
			if !filepath.IsAbs(dir) {
				continue // as in os/exec: it would find programs among the learner's files
			}
			path := disk.Installed(filepath.Join(dir, name))
			if path != "" && !slices.ContainsFunc(paths, func(other string) bool { return sameFile(path, other) }) {
				paths = append(paths, path)
			}
		}
		all = append(all, paths...)
	}
	return all
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
