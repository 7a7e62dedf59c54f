//go:build unix

package cli_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// screen collects what a running command prints.
type screen struct {
	mu     sync.Mutex
	unseen string
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.unseen += string(p)
	return len(p), nil
}

// expect waits for a pattern, and consumes all up to its end.
func (s *screen) expect(t *testing.T, pattern string) {
	t.Helper()
	var unseen string
	if !eventually(func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		at := regexp.MustCompile(pattern).FindStringIndex(s.unseen)
		if unseen = s.unseen; at != nil {
			s.unseen = s.unseen[at[1]:]
		}
		return at != nil
	}) {
		t.Fatalf("waited for %q, and saw %q", pattern, unseen)
	}
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// onTerminal starts the command on a pseudo-terminal, and returns a way to type.
func onTerminal(t *testing.T, cmd *exec.Cmd) (*screen, func(keys string)) {
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 40, Cols: 120})
	must(t, err)
	t.Cleanup(func() { terminal.Close() })
	seen := new(screen)
	go func() { _, _ = io.Copy(seen, terminal) }()
	return seen, func(keys string) {
		_, err := terminal.WriteString(keys)
		must(t, err)
	}
}

func wantStatus(t *testing.T, cmd *exec.Cmd, want int) {
	t.Helper()
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != want {
		t.Errorf("ended with %v, want status %d", err, want)
	}
}

func TestRunAnswersEachCommandAsItArrives(t *testing.T) {
	t.Parallel()
	cmd, seen := mayfly(t, "run"), new(screen)
	cmd.Stdout = seen
	in, err := cmd.StdinPipe()
	must(t, err)
	must(t, cmd.Start())
	for _, exchange := range [][2]string{{"SET a 1\n", `^\+OK\r\n$`}, {"GET a\nGET", `^\$1\r\n1\r\n$`}, {" b\n", `^\$-1\r\n$`}} {
		_, err := io.WriteString(in, exchange[0])
		must(t, err)
		seen.expect(t, exchange[1])
	}
	in.Close()
	wantStatus(t, cmd, 0)
}

func TestRunRefusesAnEndlessLine(t *testing.T) {
	t.Parallel()
	cmd := mayfly(t, "run", "--lesson", "ttl", "/dev/zero")
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != 2 || !strings.HasPrefix(string(out), "ERR line 1: the command is over the limit of 16 MiB") {
		t.Errorf("status %d: %.200s", cmd.ProcessState.ExitCode(), out)
	}
}

func TestRunGivesTheRecordedBytes(t *testing.T) {
	t.Parallel()
	for _, c := range testenv.Cases(t) {
		cmd := mayfly(t, "run", "--lesson", c.Lesson)
		cmd.Stdin = strings.NewReader(c.Input)
		if out, err := cmd.Output(); err != nil || !c.Matches(string(out)) {
			t.Errorf("%s: got %q, %v", c.Name, out, err)
		}
	}
}

func TestPrompt(t *testing.T) {
	t.Parallel()
	cmd := mayfly(t, "run")
	seen, press := onTerminal(t, cmd)
	seen.expect(t, `ttl> $`)
	press("GET a\r")
	seen.expect(t, `<nil>\r\nttl> $`)
	press("maxk\t2\r")
	seen.expect(t, `\+OK\r\nlru> $`)
	press(`ECHO "\x1b[2J"` + "\r")
	seen.expect(t, `\$4\r\n\\x1b\[2J\r\n`)
	press("help wait\r")
	seen.expect(t, `WAIT .*\n  \w`)
	press("\x04")
	wantStatus(t, cmd, 0)
}

func TestWatchOnATerminal(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "main.py")
	write(t, program, "print(")
	cmd := mayfly(t, "grade", "--watch", program)
	seen, press := onTerminal(t, cmd)
	seen.expect(t, `(?s)\x1b\[1;31mFAIL.*SyntaxError.*Waiting for a save`)
	write(t, program, solution(t, "ttl/correct.py"))
	seen.expect(t, `(?s)Grading .*\x1b\[1;32mPASS.*Waiting for a save`)
	press("\x03")
	wantStatus(t, cmd, 0)
}

func TestInterruptedClassGoesOn(t *testing.T) {
	t.Parallel()
	class, marks := t.TempDir(), t.TempDir()
	write(t, filepath.Join(class, "a.sh"), `echo run >> "$MARKS/a"`)
	write(t, filepath.Join(class, "b.sh"), `[ -e "$MARKS/b" ] || { sleep 600 & echo $! > "$MARKS/pid"; mv "$MARKS/pid" "$MARKS/b"; wait; }`)
	temp := t.TempDir()
	env := append(environment(t), "MARKS="+marks, "MAYFLY_PASS_ENV=MARKS", "TMPDIR="+temp)
	start := func() (*exec.Cmd, *screen) {
		cmd, seen := mayfly(t, "class", "--no-sandbox", "--lesson", "ttl", "--jobs", "1", class), new(screen)
		cmd.Env, cmd.Stdout, cmd.Stderr = env, seen, seen
		must(t, cmd.Start())
		return cmd, seen
	}

	cmd, seen := start()
	eventually(func() bool { _, err := os.Stat(filepath.Join(marks, "b")); return err == nil })
	must(t, cmd.Process.Signal(os.Interrupt))
	wantStatus(t, cmd, 130)
	seen.expect(t, "Interrupted with 1 of 2 graded")
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
	if !eventually(func() bool {
		state, _ := exec.Command("ps", "-o", "stat=", "-p", strings.TrimSpace(read(t, filepath.Join(marks, "b")))).Output()
		return len(state) == 0 || strings.Contains(string(state), "Z")
	}) {
		t.Error("the submission's child is still running")
	}

	runs := read(t, filepath.Join(marks, "a"))
	cmd, seen = start()
	wantStatus(t, cmd, 1)
	seen.expect(t, `(?s)a\.sh .*fail.*b\.sh .*fail`)
	if read(t, filepath.Join(marks, "a")) != runs {
		t.Error("a finished submission was graded again")
	}

	cmd, _ = start()
	wantStatus(t, cmd, 1)
	if read(t, filepath.Join(marks, "a")) == runs {
		t.Error("a run after a whole one took up old results")
	}
}

func TestWatchOnACache(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	dir := t.TempDir()
	must(t, mayfly(t, "init", "--lesson", "cache", "--language", "python", dir).Run())
	cmd, source := mayfly(t, "grade", "--watch"), filepath.Join(dir, "lru_cache.py")
	cmd.Dir = dir
	seen, press := onTerminal(t, cmd)
	seen.expect(t, `(?s)never-evicts.*Waiting for a save`)
	write(t, source, read(t, source)+"def (")
	seen.expect(t, `(?s)SyntaxError.*Waiting for a save`)
	press("\x03")
	wantStatus(t, cmd, 0)
}

func TestAFindingComesBeforeItsPlaceOnATerminal(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "main.py")
	write(t, program, solution(t, "ttl/wrong.py"))
	cmd := mayfly(t, "grade", program)
	seen, _ := onTerminal(t, cmd)
	seen.expect(t, `(?s)keeps-old-deadline.*Looking for the faulty line.*\x1b\[\d+A\x1b\[J.*keeps-old-deadline.*Proven at`)
	wantStatus(t, cmd, 1)
}
