package e2e

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
)

// freshClone clones the checkout from a git URL, so these tests see only what is committed.
func freshClone(t *testing.T) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds Mayfly from a clone")
	}
	testenv.Need(t, "git", "apt-get install git")
	testenv.NeedFile(t, ".git", "git clone, in place of a source archive")
	clone := filepath.Join(t.TempDir(), "mon clone é")
	succeed(t, command("", "git", "clone", "--quiet", "file://"+testenv.Root(t), clone))
	return clone
}

func TestInstallWithGoAlone(t *testing.T) {
	testenv.Slow(t)
	bin := t.TempDir()
	install := command(freshClone(t), "go", "install", "-trimpath", "./cmd/mayfly")
	install.Env = append(os.Environ(), "GOBIN="+bin, "CGO_ENABLED=0")
	succeed(t, install)

	mayfly := filepath.Join(bin, "mayfly")
	wantRunAndGrade(t, mayfly, filepath.Join(testenv.Root(t), "examples"))
	play := command(bin, mayfly, "play")
	printed, _ := play.CombinedOutput()
	wantText(t, string(printed), "make play")
	if status := play.ProcessState.ExitCode(); status != 2 {
		t.Errorf("play ended with status %d", status)
	}
}

// One clone serves every target here, since building the playground is slow.
func TestMakeTargetsInAFreshClone(t *testing.T) {
	testenv.Slow(t)
	testenv.NeedFile(t, "node_modules/wrangler", "make build")
	clone, bin := freshClone(t), filepath.Join(t.TempDir(), "my bin")
	isolateWrangler(t)
	t.Setenv("npm_config_prefer_offline", "true")
	succeed(t, command(clone, "make", "install", "BINDIR="+bin))
	installed := serve(t, bin, filepath.Join(bin, "mayfly"), "play", "--addr", "127.0.0.1:0")

	t.Run("install", func(t *testing.T) { wantPlayground(t, installed) })

	t.Run("grade --open", func(t *testing.T) { wantFindingOpened(t, filepath.Join(bin, "mayfly")) })

	t.Run("deploy", func(t *testing.T) {
		printed := succeed(t, command(clone, "make", "--assume-old=web", "deploy", "WRANGLER_FLAGS=--dry-run"))
		size := regexp.MustCompile(`gzip: (\d+)\.\d+ KiB`).FindStringSubmatch(printed)
		if size == nil {
			t.Fatalf("no size in:\n%s", printed)
		}
		if kib, _ := strconv.Atoi(size[1]); kib<<10 > 3e6 {
			t.Errorf("the Worker takes %d KiB gzipped, over the free plan's 3 MB", kib)
		}
		cloudflare := serve(t, clone, "node", "node_modules/wrangler/bin/wrangler.js", "dev", "--local",
			"--ip", "127.0.0.1", "--port", "0", "--inspector-port", "0")
		wantPlayground(t, cloudflare)
		wantSameSite(t, os.DirFS(filepath.Join(clone, "dist/web")), cloudflare, installed)
	})

	t.Run("dist", func(t *testing.T) {
		testenv.Need(t, "tar", "apt-get install tar")
		platform := runtime.GOOS + "/" + runtime.GOARCH
		succeed(t, command(clone, "make", "--assume-old=web", "dist", "VERSION=v9.9.9", "DIST_FLAGS=-targets "+platform))
		name, release, far := "mayfly_v9.9.9_"+strings.ReplaceAll(platform, "/", "_"), filepath.Join(clone, "dist/release"), t.TempDir()
		sum := sha256.Sum256([]byte(read(t, release, name+".tar.gz")))
		wantText(t, read(t, release, "checksums.txt"), fmt.Sprintf("%x  %s.tar.gz\n", sum, name))
		succeed(t, command(far, "tar", "xzf", filepath.Join(release, name+".tar.gz")))

		if changes := succeed(t, command(clone, "git", "status", "--porcelain")); changes != "" {
			t.Errorf("building changed the clone:\n%s", changes)
		}
		// The archive must need nothing from where it was built.
		if err := os.RemoveAll(clone); err != nil {
			t.Fatal(err)
		}
		mayfly := filepath.Join(far, name, "mayfly")
		wantText(t, succeed(t, command(far, mayfly, "--version")), "v9.9.9")
		wantText(t, succeed(t, command(far, mayfly, "completion", "bash")), "complete ")
		wantPlayground(t, serve(t, far, mayfly, "play", "--addr", "127.0.0.1:0"))
		wantRunAndGrade(t, mayfly, filepath.Join(far, name, "examples"))
		wantText(t, read(t, far, name+"/licences.txt"), "github.com/spf13/cobra")
	})
}

// isolateWrangler keeps wrangler off the network, and away from the user's account and settings.
func isolateWrangler(t *testing.T) {
	t.Helper()
	for name, value := range map[string]string{
		"WRANGLER_SEND_METRICS": "false", "WRANGLER_SEND_ERROR_REPORTS": "false", "WRANGLER_HIDE_BANNER": "true",
		"CLOUDFLARE_CF_FETCH_ENABLED": "false", "CLOUDFLARE_API_TOKEN": "", "WRANGLER_LOG_PATH": t.TempDir(),
	} {
		t.Setenv(name, value)
	}
}

func wantRunAndGrade(t *testing.T, mayfly, examples string) {
	t.Helper()
	elsewhere := t.TempDir()
	run := command(elsewhere, mayfly, "run")
	run.Stdin = strings.NewReader("PUT a 1 5\nNOW 5\nGET a\n")
	if got := succeed(t, run); got != "OK\nOK\n<nil>\n" {
		t.Errorf("run printed %q", got)
	}

	testenv.Need(t, "python3", "apt-get install python3")
	succeed(t, command(elsewhere, mayfly, "grade", "--timeout", "1m", filepath.Join(examples, "solutions/ttl/correct.py")))
	wrong := command(elsewhere, mayfly, "grade", "--timeout", "1m", "--format", "json", filepath.Join(examples, "solutions/ttl/wrong.py"))
	report, _ := wrong.CombinedOutput()
	wantText(t, string(report), `"mistake"`)
	if status := wrong.ProcessState.ExitCode(); status != 1 {
		t.Errorf("grading a wrong program ended with status %d", status)
	}
}

// wantFindingOpened gives `mayfly grade --open` a browser that only notes its address.
func wantFindingOpened(t *testing.T, mayfly string) {
	testenv.Need(t, "python3", "apt-get install python3")
	dir := t.TempDir()
	for _, browser := range []string{"xdg-open", "open"} {
		if err := os.WriteFile(filepath.Join(dir, browser), []byte("#!/bin/sh\nprintf %s \"$1\" > part && mv part address\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, mayfly, "grade", "--timeout", "1m", "--open", filepath.Join(testenv.Root(t), "examples/solutions/ttl/wrong.py"))
	var report strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &report, t.Output()
	cmd.Env = append(os.Environ(), "PATH="+dir+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // ProcessState says how it ended
		close(ended)
	}()
	t.Cleanup(func() { <-ended })

	var address []byte
	for ; len(address) == 0; address, _ = os.ReadFile(filepath.Join(dir, "address")) {
		select {
		case <-ended:
			t.Fatalf("it opened no browser, and ended with %s", cmd.ProcessState)
		case <-time.After(50 * time.Millisecond):
		}
	}
	base := loopbackURL.FindString(string(address))
	if base == "" || !strings.HasPrefix(string(address), base+"/#v1.") {
		t.Fatalf("the browser was given %s", address)
	}
	wantText(t, get(string(address), "").body, "<script")
	wantPlayground(t, base)

	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	<-ended
	wantText(t, report.String(), "keeps-old-deadline")
	if cmd.ProcessState.ExitCode() != 1 {
		t.Errorf("after Ctrl-C it ended with %s, and not with the grade's status", cmd.ProcessState)
	}
}

func get(base, path string) response { return request{method: http.MethodGet, path: path}.to(base) }

func wantPlayground(t *testing.T, base string) {
	t.Helper()
	page := get(base, "/")
	wantText(t, page.header.Get("Content-Security-Policy"), "default-src 'self'")
	script := regexp.MustCompile(`assets/[^"]+\.js`).FindString(page.body)
	wantText(t, get(base, "/"+script).header.Get("Cache-Control"), "immutable")
	wantText(t, bare("", "PING").to(base).body, "+PONG\r\n")
	wantText(t, get(base, "/api/nope").body, "no such route")
}

func wantSameSite(t *testing.T, files fs.FS, cloudflare, native string) {
	t.Helper()
	err := fs.WalkDir(files, ".", func(name string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() || name == "_headers" || name == "_redirects" {
			return err
		}
		got, want := get(cloudflare, "/"+name), get(native, "/"+name)
		if got.status != http.StatusOK || got.body != want.body || len(got.body) > 25<<20 {
			t.Errorf("%s: status %d with %d bytes, and %d bytes natively; Cloudflare allows 25 MiB", name, got.status, len(got.body), len(want.body))
		}
		wantSameHeaders(t, name, got, want, "Content-Security-Policy", "Cache-Control", "X-Content-Type-Options")
		return nil
	})
	if err != nil {
		t.Error(err)
	}
}
