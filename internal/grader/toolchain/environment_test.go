//go:build unix

package toolchain_test

import (
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
	"github.com/mayfly-kv/mayfly/internal/testkit/projects"
)

func TestTheEnvironmentChangesNoOutput(t *testing.T) {
	for name, value := range map[string]string{
		"FORCE_COLOR": "1", "NODE_OPTIONS": "--no-such-option", "PYTHONUNBUFFERED": "1", "PYTHONOPTIMIZE": "1", "PYTHONIOENCODING": "ascii",
		"JAVA_TOOL_OPTIONS": "-Xno-such-option", "GOFLAGS": "-no-such-flag", "GOOS": "plan9", "LC_ALL": "POSIX", "TZ": "EST5",
		"COURSE_TOKEN": "secret", "COURSE_NAME": "kv", "MAYFLY_PASS_ENV": "OTHER,COURSE_NAME",
	} {
		t.Setenv(name, value)
	}
	class := unpack(t, `
-- js/main.js --
console.log(42);
-- py/main.py --
import sys
print("é", __debug__)
sys.stdout.buffer.write(b"first ")
-- go/main.go --
package main

import "os"

func main() { os.Stdout.WriteString("42\n") }
-- java/Main.java --
class Main { public static void main(String[] args) { System.out.println("é"); } }
-- sh/main.sh --
word=é
echo "${#word} $(date +%Z) $COURSE_NAME$COURSE_TOKEN"
`)
	for entry, want := range map[string]string{
		"js/main.js": "42\n", "py/main.py": "first é True\n", "go/main.go": "42\n", "java/Main.java": "é\n", "sh/main.sh": "1 UTC kv\n",
	} {
		bothWays(t, class, entry, func(t *testing.T, source toolchain.Source) {
			if got := projects.Outcome(t, source); got != "printed: "+want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}

func TestACommandStillFindsItsToolsAndItsProxy(t *testing.T) {
	for _, name := range []string{"VIRTUAL_ENV", "PYENV_VERSION", "NVM_DIR", "https_proxy", "SystemRoot", "FORCE_COLOR"} {
		t.Setenv(name, "1")
	}
	command := toolchain.Command([]string{"sh", "-c", "echo $VIRTUAL_ENV$PYENV_VERSION$NVM_DIR$https_proxy$SystemRoot,$FORCE_COLOR"}, "")
	if seen, err := command.Run(t.Context(), "", time.Minute); err != nil || seen.Stdout != "11111,\n" {
		t.Errorf("got %+v, %v", seen, err)
	}
}
