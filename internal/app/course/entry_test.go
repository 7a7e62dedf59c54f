package course_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/app/handout"
)

const (
	store   = "import sys\nfor line in sys.stdin:\n    if line.startswith('GET'): print(1)\n"
	library = "class Store:\n    def get(self, key): pass\n"
	guarded = "import sys\ndef main():\n    for line in sys.stdin: print(line == 'GET')\nif __name__ == '__main__':\n    main()\n"
	hello   = "# Press Run to get started.\ndef greet():\n    print('Hi')\nif __name__ == '__main__':\n    greet()\n"
)

// found returns the entry point, or all the candidates.
func found(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := folder(t, files)
	target, err := course.Find(dir)
	var paths []string
	if unclear, ok := errors.AsType[*course.UnclearEntryError](err); ok {
		paths = unclear.Candidates
	} else if err != nil {
		t.Fatal(err)
	} else {
		paths = []string{target.Source.Entry}
	}
	return filepath.ToSlash(strings.ReplaceAll(strings.Join(paths, " or "), dir+string(filepath.Separator), ""))
}

func TestEntryPointIsNeverAGuess(t *testing.T) {
	type files = map[string]string
	starter := handout.Starters(".py")[0]
	touched := strings.ReplaceAll("# Ann Example\nimport time\n"+starter+"print('to do')\n", "\n", "\r\n")
	for _, c := range []struct {
		files files
		want  string
	}{
		{files{"main.py": starter, "kvstore.py": store}, "kvstore.py"},
		{files{"main.py": touched, "main_final.py": store}, "main_final.py"},
		{files{"main.py": starter, "lab1/main.py": store}, "lab1/main.py"},
		{files{"main.py": starter, "kv.js": "process.stdin.on('data', d => d == 'GET')"}, "kv.js"},
		{files{"main.py": starter, "kv.sh": "while read -r c; do [ $c = GET ]; done"}, "kv.sh"},
		{files{"main.py": starter, "kv.py": "import unittest\n" + store}, "kv.py"},
		{files{"main.py": hello, "kvstore.py": store}, "kvstore.py"},
		{files{"main.py": "", "kvstore.py": store}, "kvstore.py"},
		{files{"main.py": "print('Hi', input())", "kvstore.py": store}, "kvstore.py"},
		{files{"main.py": "import kv\nprint(kv.main)", "kv.py": guarded}, "kv.py"},
		{files{"main.c": "int main() { puts(\"Hi\"); }", "kv.c": "int main() { fgets(l, 9, stdin); is(\"GET\"); }"}, "kv.c"},
		{files{"Main.java": "void main() {}", "Kv.java": "void main() { new Scanner(System.in); m.get(k); }"}, "Kv.java"},

		// The program has several files, or tools beside it.
		{files{"main.py": starter, "test_kv.py": "import unittest\nimport main\n" + store, "gen.py": "print('PUT a 1')"}, "main.py"},
		{files{"main.py": store, "check.py": "subprocess.run('main.py')\n" + store, "gen.py": "print('GET a')"}, "main.py"},
		{files{"main.py": "from kv import main\nmain()", "kv.py": guarded}, "main.py"},
		{files{"main.py": "from kv import run\nrun()", "kv/__init__.py": "from .loop import run", "kv/loop.py": store}, "main.py"},
		{files{"main.py": "import store\n" + starter, "store.py": library + hello}, "main.py"},
		{files{"main.py": "import lines\nfor l in lines.read(): print(l == 'GET')", "lines.py": "def read(): return sys.stdin"}, "main.py"},
		{files{"main.go": "func main() { run() }", "loop.go": "func run() { s.Get(os.Stdin) }"}, "main.go"},
		{files{"main.cpp": "int main() { run(); }", "kv.hpp": "cin >> c; get(c);", "hi.cpp": "void hi() {}"}, "main.cpp"},
		{files{"Program.cs": "new Loop().Run();", "Loop.cs": "Console.ReadLine(); Get(k);"}, "Program.cs"},
		{files{"kv.ts": "stdin.on(get)", "dist/kv.js": "stdin.on(get)"}, "kv.ts"},
		{files{"main.py": store, "main (1).py": store + "# a copy\n"}, "main (1).py"},

		// Either could be the work.
		{files{"main.py": store, "main_final.py": store + "pass"}, "main.py or main_final.py"},
		{files{"main.py": store, "lab1/main.py": store + "pass"}, "main.py or lab1/main.py"},
		{files{"main.py": starter + "a = 1\nb = 2\nc = 3\nd = 4\n", "kv.py": store}, "kv.py or main.py"},
		{files{"main.py": starter, "kvstore.py": library}, "main.py or kvstore.py"},
		{files{"main.py": starter, "test.py": store}, "main.py or test.py"},
		{files{"main.py": starter, "lab.zip": "", "lab.ipynb": "", "notes.txt": ""}, "main.py or lab.ipynb or lab.zip"},
		{files{"main.py": hello, "kv.py.txt": store}, "main.py or kv.py.txt"},
		{files{"main.cpp": "int main() { run(); }", "kv.hpp": "cin >> c; get(c);", "old.cpp": "int main() { cin >> c; get(c); }"}, "main.cpp or old.cpp"},
	} {
		if got := found(t, c.files); got != c.want {
			t.Errorf("got %s, want %s, among %q", got, c.want, c.files)
		}
	}
}

func TestEveryStarterYieldsToAProgram(t *testing.T) {
	for _, extension := range []string{".py", ".js", ".ts", ".go", ".c", ".cpp", ".java", ".rs"} {
		starters := handout.Starters(extension)
		if len(starters) == 0 {
			t.Errorf("there is no starter in %s", extension)
		}
		for _, starter := range starters {
			if got := found(t, map[string]string{"main" + extension: starter, "kv.py": store}); got != "kv.py" {
				t.Errorf("beside a %s starter, got %s", extension, got)
			}
			if got := found(t, map[string]string{"lab" + extension: starter, "main.py": hello}); got != "lab"+extension {
				t.Errorf("beside a hello world, got %s, want the %s starter", got, extension)
			}
		}
	}
}

func TestBareGradeRunsNeitherALeftoverNorAnUnnamedFile(t *testing.T) {
	t.Chdir(folder(t, map[string]string{"main.py": hello, "kvstore.py": store}))
	if _, err := course.Here(); err == nil || !strings.Contains(err.Error(), "seems to be kvstore.py") {
		t.Errorf("got %v", err)
	}
}
