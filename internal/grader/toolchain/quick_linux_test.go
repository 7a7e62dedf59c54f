package toolchain_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
)

// obeys does what its script says, after a line that tells a fork from a plain run.
const obeys = `import atexit, dataclasses, os, sys, threading, time
print(b"-c" in open("/proc/self/cmdline", "rb").read().split(b"\0"), flush=True)
state = []
exec(compile(sys.stdin.read(), "script", "exec"))
`

func eachBuild(t *testing.T, files string, test func(*testing.T, *toolchain.Built)) {
	bothWays(t, projects.ClassOf(t, files), "ann/main.py", func(t *testing.T, source toolchain.Source) {
		built, err := toolchain.Build(t.Context(), source)
		if err != nil {
			t.Fatal(err)
		}
		defer built.Close()
		test(t, built)
	})
}

// wantSame compares a quick run of obeys with a plain one.
func wantSame(t *testing.T, built *toolchain.Built, script string, limit time.Duration, wantFork bool) {
	t.Helper()
	quick, quickErr := built.RunQuickly(t.Context(), script, limit)
	plain, plainErr := built.Run(t.Context(), script, limit)
	var forked bool
	if quick.Stdout, forked = strings.CutPrefix(quick.Stdout, "True\n"); forked {
		quick.Stdout = "False\n" + quick.Stdout
	}
	if quick.Elapsed = plain.Elapsed; quick.Ending == program.Flooded {
		quick.Stdout = plain.Stdout
	}
	if quick != plain || fmt.Sprint(quickErr) != fmt.Sprint(plainErr) || forked != wantFork {
		t.Errorf("%s\nquick (forked: %t): %.600v, %v\nplain: %.600v, %v", script, forked, quick, quickErr, plain, plainErr)
	}
}

func TestAQuickRunShowsWhatAPlainOneDoes(t *testing.T) {
	eachBuild(t, "-- ann/helper.py --\ncalls = []\n-- ann/main.py --\n"+obeys, func(t *testing.T, built *toolchain.Built) {
		wantSame(t, built, `print("lost"); time.sleep(60)`, time.Second, true)
		for _, script := range []string{
			`import helper; helper.calls.append(1); state.append(1); print(helper.calls, state)`,
			`import helper; print(helper.calls, state, "é", sorted(n for n in globals() if n != "__annotations__"))`,
			`print(__name__, __file__, sys.argv, sys.path, os.listdir(), os.listdir("/proc/self/fd"), sys.stdout.seekable())`,
			`print("buffered"); os.write(1, b"first\n"); print("x" * 5000); os.write(1, b"then\n")`,
			`print("lost"); os._exit(3)`,
			`print("kept"); {}[1]`,
			`sys.exit("a message")`,
			`sys.exit(4)`,
			`os.kill(os.getpid(), 9)`,
			`import absent_package`,
			"def down(): state.append(1); down()\ntry: down()\nexcept RecursionError: print(len(state))",
			`atexit.register(print, "last"); threading.Timer(0.05, print, ["late"]).start()`,
			`atexit.register(print, "last"); sys.exit()`,
			`out = open(1, "w", closefd=False); out.write("never flushed")`,
			"class Store:\n def __del__(self): print('freed')\nstore = Store()",
			`sys.stdout.close()`,
			`while True: print("x" * 9999)`,
		} {
			wantSame(t, built, script, time.Minute, true)
		}
		var runs sync.WaitGroup
		for i := range 4 {
			runs.Go(func() { wantSame(t, built, fmt.Sprintf("print(%d)", i), time.Minute, true) })
		}
		runs.Wait()
	})
}

func TestAProgramThatLeavesSomethingGetsPlainRuns(t *testing.T) {
	for _, script := range []string{
		`print(os.listdir()); open("saved", "w").close()`,
		`if os.fork() == 0: os.setsid(); time.sleep(60)`,
	} {
		eachBuild(t, "-- ann/main.py --\n"+obeys, func(t *testing.T, built *toolchain.Built) {
			wantSame(t, built, script, time.Minute, false)
			wantSame(t, built, "", time.Minute, false)
		})
	}
	built := projects.BuildIsolated(t, projects.ClassOf(t, "-- ann/main.py --\n"+obeys), "ann/main.py").Built
	wantSame(t, built, `open("/tmp/saved", "x").close()`, time.Minute, false)
}

func TestAFileNamedAsALibraryGetsPlainRuns(t *testing.T) {
	eachBuild(t, "-- ann/struct.py --\nprint('own')\n-- ann/main.py --\n"+obeys, func(t *testing.T, built *toolchain.Built) {
		wantSame(t, built, "import struct", time.Minute, false)
	})
}

func TestCloseEndsTheInterpreter(t *testing.T) {
	built, err := toolchain.Build(t.Context(), toolchain.Source{Entry: projects.ClassOf(t, "-- main.py --\n"+obeys) + "/main.py"})
	if err != nil {
		t.Fatal(err)
	}
	seen, err := built.RunQuickly(t.Context(), "print(os.getppid())", time.Minute)
	built.Close()
	pid, forked := strings.CutPrefix(strings.TrimSpace(seen.Stdout), "True\n")
	if _, gone := os.Stat("/proc/" + pid); err != nil || !forked || gone == nil {
		t.Errorf("got %+v, %v, and the interpreter is gone: %t", seen, err, gone != nil)
	}
}

func BenchmarkPython(b *testing.B) {
	entry := b.TempDir() + "/main.py"
	if err := os.WriteFile(entry, []byte("import sys, collections\nprint(sys.stdin.read())"), 0o644); err != nil {
		b.Fatal(err)
	}
	built, err := toolchain.Build(b.Context(), toolchain.Source{Entry: entry})
	if err != nil {
		b.Fatal(err)
	}
	defer built.Close()
	for name, run := range map[string]func(context.Context, string, time.Duration) (program.Observation, error){"plain": built.Run, "quick": built.RunQuickly} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if seen, err := run(b.Context(), "x", time.Minute); err != nil || seen.Stdout != "x\n" {
					b.Fatal(seen, err)
				}
			}
		})
	}
}
