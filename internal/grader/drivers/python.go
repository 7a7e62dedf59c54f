package drivers

import (
	"path/filepath"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/cache"
	"github.com/mayfly-kv/mayfly/internal/grader/disk"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

var pythonKit = &kit{Language: cache.Python, write: writePython, test: pythonTest}

// writePython leaves the sources where they are, since the driver can fake the clock before it loads them.
func writePython(s *staging, _ cache.Table) (toolchain.Driver, error) {
	root := pythonRoot(s.Entry, s.MayRead)
	if filepath.Base(s.Entry) == "__init__.py" {
		s.packageName = filepath.Base(filepath.Dir(s.Entry))
	}
	s.use(s.Entry)
	for _, path := range toolchain.SourceFiles(root) {
		name := strings.TrimSuffix(filepath.Base(path), ".py")
		if filepath.Ext(path) == ".py" && s.MayRead(path) && strings.Contains(disk.ReadSource(s.Entry), name) {
			s.use(path)
		}
	}
	for _, file := range []string{"mayfly_clock.py", "mayfly_survey.py"} {
		if _, err := s.unpack(file, file); err != nil {
			return toolchain.Driver{}, err
		}
	}
	entry, err := s.unpack("mayfly_driver.py", "mayfly_driver.py")
	return toolchain.Driver{Entry: entry, Env: []string{"MAYFLY_CACHE=" + s.Entry, "MAYFLY_SOURCES=" + root}}, err
}

// pythonRoot returns the folder of a source's outermost package, or else its own.
func pythonRoot(path string, mayRead func(string) bool) string {
	dir := filepath.Dir(path)
	for above := filepath.Dir(dir); above != dir && disk.IsFile(filepath.Join(above, "__init__.py")) && mayRead(above); above = filepath.Dir(dir) {
		dir = above
	}
	return dir
}

func pythonTest(t *savedTest) string {
	t.template = "test.py"
	return "test_" + t.Name + ".py"
}
