package sandbox_test

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/grader/trace"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

func TestAnIsolatedProgramReachesNothingOutside(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	class := projects.ClassOf(t, fmt.Sprintf(`
-- ann/answer --
-- home/notes --
-- bob/main.sh --
[ -e ../ann/answer ] && echo -n 'neighbour '
[ -e ~/notes ] && echo -n 'home '
[ -n "$COURSE_TOKEN" ] && echo -n 'variable '
[ -e /proc/%d/fd ] && echo -n 'process '
{ : <>/dev/tcp/127.0.0.1/%d; } 2>/dev/null && echo -n 'network '
touch saved ../saved ~/saved && echo wrote
`, os.Getpid(), listener.Addr().(*net.TCPAddr).Port))
	t.Setenv("HOME", filepath.Join(class, "home"))
	t.Setenv("COURSE_TOKEN", "secret")

	before := fmt.Sprint(projects.Listing(t, class))
	source := projects.Isolated(t, class, "bob/main.sh")
	if got := projects.Outcome(t, source); got != "printed: wrote\n" {
		t.Errorf("isolated, it %s", got)
	}
	if after := fmt.Sprint(projects.Listing(t, class)); after != before {
		t.Errorf("the class held %s, and now holds %s", before, after)
	}
	source.Cell = nil
	projects.WantOutcome(t, source, "printed", "neighbour home process network wrote")
}

func TestABuildFetchesNothingFromANeighbour(t *testing.T) {
	class := projects.ClassOf(t, `
-- ann/store.h --
int main(void) { return 0; }
-- ann/store.js --
console.log("ann's answer")
-- included/main.c --
#include "../ann/store.h"
-- required/main.JS --
require("../ann/store.js")
-- linked/notes --
`)
	testenv.Need(t, "cc", "apt-get install gcc")
	testenv.Need(t, "node", "apt-get install nodejs")
	if err := os.Symlink("../ann/store.js", filepath.Join(class, "linked", "main.js")); err != nil {
		t.Fatal(err)
	}
	projects.WantOutcome(t, projects.Isolated(t, class, "included/main.c"), "learner", "store.h")
	// For such a name, Mayfly itself copies the program with what it imports.
	projects.WantOutcome(t, projects.Isolated(t, class, "required/main.JS"), "printed", "Cannot find module")
	projects.WantOutcome(t, projects.Isolated(t, class, "linked/main.js"), "machine", "outside the submission")
}

func TestHowAnIsolatedProgramEnds(t *testing.T) {
	testenv.Need(t, "python3", "apt-get install python3")
	for name, c := range map[string]struct{ file, code, printed, detail string }{
		"a status":                  {"main.sh", "echo a; exit 139", "a\n", "exit status 139"},
		"a signal":                  {"main.sh", "echo a; kill -SEGV $$", "a\n", "signal: segmentation fault"},
		"a filter that prints last": {"main.sh", "exec > >(tac); echo a; echo b", "b\na\n", ""},
		"too much memory":           {"main.py", "import time; held = b'x' * (150 << 20); time.sleep(30)", "", "signal: killed, for using more than 96 MiB of memory"},
		"too much among several": {
			"main.py", "import os, time; os.fork(); os.fork(); held = b'x' * (40 << 20); time.sleep(30)", "", "signal: killed, for using more than 96 MiB of memory",
		},
		"too much in files": {"main.sh", "for i in 1 2; do head -c 60M /dev/zero >/tmp/$i; done; sleep 30", "", "signal: killed, for using more than 96 MiB of memory"},
		"too many processes": {
			"main.py", "import os, time\nfor _ in range(530): os.posix_spawn('/bin/true', ['true'], {})\ntime.sleep(30)", "", "signal: killed, for starting more than 512 processes",
		},
		"memory that is only reserved": {
			"main.py", "import threading\nfor _ in range(300): threading.Timer(0.3, int).start()\nprint('a')", "a\n", "",
		},
	} {
		t.Run(name, func(t *testing.T) {
			built := projects.BuildIsolated(t, projects.ClassOf(t, "-- ann/"+c.file+" --\n"+c.code), "ann/"+c.file)
			seen, err := built.Run(t.Context(), "", time.Minute)
			if err != nil || seen.Stdout != c.printed || seen.Detail != c.detail || (seen.Ending == program.Exited) != (c.detail == "") {
				t.Errorf("got %+v, %v", seen, err)
			}
		})
	}
}

func TestAnIsolatedRunFindsNothingOfTheLast(t *testing.T) {
	testenv.Need(t, "python3", "apt-get install python3")
	built := projects.BuildIsolated(t, projects.ClassOf(t, `
-- ann/main.py --
import os, sys
print(os.listdir("."), os.listdir("/dev/shm"), sum(name.isdigit() for name in os.listdir("/proc")), "processes", flush=True)
exec(sys.stdin.read())
`), "ann/main.py")
	for _, leaves := range []string{"", "open('saved', 'w')", "open('/dev/shm/saved', 'w')", "os.system('sleep 30 &')", "os.kill(1, 15)", "", ""} {
		seen, err := built.Run(t.Context(), leaves, time.Minute)
		if err != nil || seen.Ending != program.Exited || seen.Stdout != "[] [] 2 processes\n" {
			t.Errorf("the run that does %q gave %+v, %v", leaves, seen, err)
		}
	}
}

func TestTheJVMCollectsBeforeItReachesTheCap(t *testing.T) {
	class := projects.ClassOf(t, `
-- ann/Main.java --
public class Main {
    static byte[] garbage;
    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 4000; i++) garbage = new byte[1 << 16];
        Thread.sleep(100);
        System.out.print("done");
    }
}
`)
	testenv.Need(t, "javac", "apt-get install default-jdk-headless")
	projects.WantOutcome(t, projects.Isolated(t, class, "ann/Main.java"), "printed", "done")
}

func TestAToolchainUnderTheHomeFolderIsShownAlone(t *testing.T) {
	class := projects.ClassOf(t, `
-- home/.versions/lua/bin/lua --
#!/bin/sh
cat ~/.versions/lua/lib/library ~/.local/share/keys 2>/dev/null || true
-- home/.versions/lua/lib/library --
its library
-- home/.local/share/keys --
a secret
-- home/.local/bin/other --
-- ann/main.lua --
`)
	home := filepath.Join(class, "home")
	tool := filepath.Join(home, ".versions/lua/bin/lua")
	if err := errors.Join(os.Chmod(tool, 0o755), os.Symlink(tool, filepath.Join(home, ".local/bin/lua"))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	t.Setenv("PATH", filepath.Join(home, ".local/bin")+":"+os.Getenv("PATH"))
	if got := projects.Outcome(t, projects.Isolated(t, class, "ann/main.lua")); got != "printed: its library\n" {
		t.Errorf("it %s", got)
	}
}

func TestAFolderWithinAToolchainStaysHidden(t *testing.T) {
	prefix := projects.ClassOf(t, "-- bin/lua --\n#!/bin/sh\nls $CLASS/bin/class\n-- bin/class/ann/main.lua --\n-- bin/class/bob/main.lua --\n")
	if err := os.Chmod(filepath.Join(prefix, "bin/lua"), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Join(prefix, "bin")+":"+os.Getenv("PATH"))
	if got := projects.Outcome(t, projects.Isolated(t, filepath.Join(prefix, "bin/class"), "ann/main.lua")); got != "printed: ann\n" {
		t.Errorf("it %s", got)
	}
}

func TestGoSubmissionsShareOnlyTheStandardLibrary(t *testing.T) {
	class := projects.ClassOf(t, `
-- ann/main.go --
package main

import "os"

func main() { os.Stdout.WriteString("ann's answer") }
-- bob/main.go --
package main

import "os"

func main() { os.Stdout.WriteString("bob's answer") }
-- bob/look.sh --
grep -R -l "ann's answer" /run/go-*
go build -v -o /tmp/program main.go 2>&1
touch /run/go-library/planted 2>/dev/null && echo planted
`)
	projects.WantOutcome(t, projects.Isolated(t, class, "ann/main.go"), "printed", "ann's answer")
	look, err := toolchain.CommandIn(t.Context(), projects.Isolated(t, class, "bob/main.go").Cell, []string{"sh", "look.sh"}, "")
	if err != nil {
		t.Fatal(err)
	}
	// With -v, go names each package that it has to compile.
	if seen, err := look.Run(t.Context(), "", time.Minute); err != nil || seen.Stdout != "command-line-arguments\n" {
		t.Errorf("got %+v, %v", seen, err)
	}
}

func TestTracingFollowsNoLinkThatAProgramLeaves(t *testing.T) {
	class := projects.ClassOf(t, `
-- grades --
kept
-- ann/main.c --
#include <stdlib.h>
#include <unistd.h>
int main(void) { return chdir(getenv("GCOV_PREFIX")) || symlink("$CLASS/grades", "program-main.gcno"); }
`)
	testenv.Need(t, "gcov", "apt-get install gcc")
	runs, err := projects.BuildIsolated(t, class, "ann/main.c").Record(t.Context(), []string{""}, time.Minute, trace.Options{})
	if err != nil || len(runs[0].Hits) == 0 || runs[0].Seen.Ending != program.Exited {
		t.Errorf("got %+v, %v", runs, err)
	}
	if grades, _ := os.ReadFile(filepath.Join(class, "grades")); string(grades) != "kept\n" {
		t.Error("Mayfly wrote through the link")
	}
}

// This test's own executable stands for Mayfly: it is built from the same module.
func TestAnIsolatedProgramFindsNoFinishedStore(t *testing.T) {
	class := projects.ClassOf(t, `
-- tools/bin/lua --
-- tools/lib/deep/in/it/harmless --
-- tools/lib/clone/go.mod --
module github.com/mayfly-kv/mayfly
-- modules/github.com/mayfly-kv/mayfly@v1.0.0/go.mod --
module github.com/mayfly-kv/mayfly
-- modules/cache/download/github.com/mayfly-kv/mayfly/@v/v1.0.0.zip --
an archive
-- modules/example.com/other@v1.0.0/go.mod --
module example.com/other
-- ann/main.sh --
cd $CLASS
for file in /run/mayfly-keeper /proc/1/exe /proc/1/task/*/exe /proc/1/fd/5 /proc/$$/fd/5 /usr/bin/redis-server /usr/bin/redis-check-aof \
  $(find tools modules ! -type d); do
  [ "$(head -c 1 "$file" | wc -c)" = 1 ] && echo "$file"
done 2>/dev/null
true
`)
	self, _ := os.Executable()
	executable, err := os.ReadFile(self)
	tools := filepath.Join(class, "tools")
	if err := errors.Join(err,
		os.Chmod(tools+"/bin/lua", 0o755),
		os.WriteFile(tools+"/bin/grader", executable, 0o755),
		os.Link(tools+"/bin/grader", tools+"/lib/deep/in/it/mayfly-0.9.old"),
		os.Symlink("grader", tools+"/bin/mayfly"),
		os.WriteFile(tools+"/bin/valkey-server", make([]byte, 1<<20), 0o644),
	); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", tools+"/bin:"+os.Getenv("PATH"))
	t.Setenv("GOMODCACHE", filepath.Join(class, "modules"))
	if got := projects.Outcome(t, projects.Isolated(t, class, "ann/main.sh")); got != "printed: modules/example.com/other@v1.0.0/go.mod\n" {
		t.Errorf("it %s", got)
	}
}

func TestALargeSubmissionMayWriteBesideItsSource(t *testing.T) {
	class := projects.ClassOf(t, "-- ann/main.sh --\ntouch saved && echo wrote\n-- ann/large --\n")
	if err := os.Truncate(filepath.Join(class, "ann/large"), 65<<20); err != nil {
		t.Fatal(err)
	}
	projects.WantOutcome(t, projects.Isolated(t, class, "ann/main.sh"), "printed", "wrote")
}
