package e2e

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

type request struct {
	method, path, contentType, body string
	// chunked hides the body's length from the server.
	chunked bool
}

type response struct {
	status int
	header http.Header
	body   string
}

var client = &http.Client{
	Timeout: 2 * time.Minute,
	// workerd closes a connection that has been idle for 5 s, even if a request is by then waiting on it.
	Transport:     &http.Transport{DisableKeepAlives: true},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

func bare(lesson, script string) request {
	return request{method: http.MethodPost, path: "/api/run?lesson=" + lesson, body: script}
}

// to may be called from any goroutine: a failure comes back as status 0.
func (r request) to(base string) response {
	var body io.Reader = strings.NewReader(r.body)
	if r.chunked {
		body = io.NopCloser(body)
	}
	req, err := http.NewRequest(r.method, base+r.path, body)
	if err != nil {
		return response{body: err.Error()}
	}
	req.Header.Set("Content-Type", r.contentType)
	res, err := client.Do(req)
	if err != nil {
		return response{body: err.Error()}
	}
	defer res.Body.Close()
	content, err := io.ReadAll(res.Body)
	if err != nil {
		return response{body: err.Error()}
	}
	return response{res.StatusCode, res.Header, string(content)}
}

func command(dir, program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	return cmd
}

// succeed returns all that a command printed.
func succeed(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	printed, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, printed)
	}
	return string(printed)
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("no %q in:\n%.2000s", want, got)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

var loopbackURL = regexp.MustCompile(`http://127\.0\.0\.1:\d+`)

// serve starts a server, and returns the first loopback address that it prints.
// The test's end interrupts it, as Ctrl-C would.
func serve(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer time.AfterFunc(5*time.Minute, cancel).Stop() // limits only the wait for the address
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr, cmd.WaitDelay = dir, t.Output(), 10*time.Second
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	t.Cleanup(func() {
		cancel()
		_ = cmd.Wait()
	})
	if err != nil {
		t.Fatal(err)
	}
	for lines := bufio.NewScanner(stdout); lines.Scan(); {
		if url := loopbackURL.FindString(lines.Text()); url != "" {
			go func() { _, _ = io.Copy(io.Discard, stdout) }()
			return url
		}
	}
	t.Fatalf("%s printed no address", cmd)
	return ""
}
