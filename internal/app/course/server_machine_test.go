package course_test

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/grade"
	"github.com/mayfly-kv/mayfly/internal/grader/sandbox"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// opening says whether a server starts and stores a key, and else whose fault that is.
func opening(t *testing.T, target *course.Target, box *sandbox.Sandbox) string {
	options := grade.Options{Lesson: lessons.OfServers()}
	subject, err := target.Open(t.Context(), options, box)
	if course.Unstarted(options, err) != nil {
		return "learner: " + err.Error()
	} else if err != nil {
		return "machine: " + err.Error()
	}
	defer subject.Close()
	seen, err := subject.Program.Run(t.Context(), "SET a 1\nGET a\n", time.Minute)
	return fmt.Sprintf("answers: %q %v", seen.Stdout, err)
}

const answers = `answers: "+OK\r\n$1\r\n1\r\n" <nil>`

func TestAStartScriptThatTheMachineCannotRun(t *testing.T) {
	const (
		noPython = "#!/bin/sh\necho 'error: No interpreter found for Python 3.14' >&2; exit 2\n"
		plain    = "#!/bin/sh\nexec python3 main.py \"$@\"\n"
	)
	tests := map[string]func(*testing.T){}
	for name, c := range map[string]struct{ script, start, want string }{
		"no pinned Python":   {noPython, "", answers},
		"an unknown refusal": {"#!/bin/sh\nexit 1\n", "", answers},
		"CRLF":               {"#!/bin/sh\r\nset -e\r\n\r\nexec python3 \"$(dirname \"$0\")/main.py\" \"$@\"\r\n", "assert '--port' in sys.argv", answers},
		"no package":         {plain, "import sortedthings", "machine: the program needs the Python package sortedthings"},
		"a crash":            {plain, "1 / 0", "learner: The program ended"},
		"no Python, a typo":  {noPython, "def (", "learner: the program does not build"},
		"no Python, a crash": {noPython, "1 / 0", "machine: the program needs the Python that its project pins"},
	} {
		for _, isolated := range []bool{false, true} {
			tests[fmt.Sprint(name, ", isolated ", isolated)] = func(t *testing.T) {
				example := editedServer(t, "import time\n", "import time\n"+c.start+"\n")
				root := filepath.Dir(example.Source.Entry)
				for file, text := range map[string]string{"codecrafters.yml": "", "your_program.sh": c.script} {
					if err := os.WriteFile(filepath.Join(root, file), []byte(text), 0o700); err != nil {
						t.Fatal(err)
					}
				}
				target, err := course.Find(root)
				var box *sandbox.Sandbox
				if err == nil && isolated {
					testenv.NeedIsolation(t)
					box, err = sandbox.New(t.Context(), sandbox.DefaultMemory)
				}
				if err != nil {
					t.Fatal(err)
				}
				target.Serving.Port = example.Serving.Port
				if got := opening(t, target, box); !strings.HasPrefix(got, c.want) {
					t.Errorf("got %s\nwant %s", got, c.want)
				}
			}
		}
	}
	together(t, tests)
}

func TestARunningServerIsGradedWhateverItMakesOfINFO(t *testing.T) {
	tests := map[string]func(*testing.T){}
	for name, c := range map[string]struct{ action, want string }{
		"silence":         {`return ""`, answers},
		"closing":         {"raise ValueError(command)", answers},
		"PONG":            {`return "+PONG\r\n"`, answers},
		"several lines":   {`return bulk("# Replication\r\nrole:master\r\nmaxmemory:0")`, answers},
		"no line end":     {`return "role:master"`, answers},
		"a late reply":    {`time.sleep(0.5); return bulk("used_memory:9\r\nmaxmemory:10")`, "machine: the server at"},
		"a limit of keys": {`return bulk("keys:2,maxkeys:3")`, "machine: the server at"},
	} {
		tests[name] = func(t *testing.T) {
			example := editedServer(t, unknownReply, "if command == 'INFO': "+c.action+"\n    "+unknownReply)
			server := exec.CommandContext(t.Context(), "python3", example.Source.Entry)
			if err := server.Start(); err != nil {
				t.Fatal(err)
			}
			t.Cleanup(func() { _ = server.Wait() })
			address := fmt.Sprint("127.0.0.1:", example.Serving.Port)
			for range 1500 {
				if conn, err := net.Dial("tcp", address); err == nil {
					conn.Close()
					break
				}
				time.Sleep(20 * time.Millisecond)
			}
			if got := opening(t, &course.Target{Serving: &course.Serving{Address: address}}, nil); !strings.HasPrefix(got, c.want) {
				t.Errorf("got %s\nwant %s", got, c.want)
			}
		}
	}
	together(t, tests)
}
