package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/mayfly-kv/mayfly/e2e/internal/scriptgen"
	"github.com/mayfly-kv/mayfly/internal/app/api"
	"github.com/mayfly-kv/mayfly/internal/testkit/testenv"
	"github.com/mayfly-kv/mayfly/internal/testkit/workerd"
)

func buildWorker(t *testing.T) (dir string) {
	t.Helper()
	if testing.Short() {
		t.Skip("builds the Worker")
	}
	testenv.NeedFile(t, "node_modules/workerd", "make build")
	dir = t.TempDir()
	if err := workerd.Build(testenv.Root(t), dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func startWorker(t *testing.T, dir string) (url string) {
	t.Helper()
	server, err := workerd.Start(testenv.Root(t), dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server.URL
}

func TestWorker(t *testing.T) {
	dir := buildWorker(t)
	worker := startWorker(t, dir)

	t.Run("recorded cases", func(t *testing.T) {
		for _, c := range testenv.Cases(t) {
			if got := bare(c.Lesson, c.Input).to(worker); !c.Matches(got.body) {
				t.Errorf("%s: got %q, want %q", c.Name, got.body, c.Output)
			}
		}
	})

	t.Run("the native bytes on generated scripts", func(t *testing.T) {
		for i, script := range scriptgen.Generate(1, testenv.Many(1000)) {
			if got := bare(script.Lesson, script.Text).to(worker); got.body != script.Output {
				t.Fatalf("script %d, %q:\nWorker %q\nnative %q", i, script.Text, got.body, script.Output)
			}
		}
	})

	t.Run("the native answer on every route", func(t *testing.T) {
		native := httptest.NewServer(api.Handler())
		defer native.Close()
		for _, r := range samples() {
			got, want := r.to(worker), r.to(native.URL)
			if got.status != want.status || got.body != strings.ReplaceAll(want.body, native.URL, worker) {
				t.Errorf("%s %s %.60q:\nWorker %d %.300q\nnative %d %.300q", r.method, r.path, r.body, got.status, got.body, want.status, want.body)
			}
			wantSameHeaders(t, r.path, got, want, "Content-Type", "Allow", "Access-Control-Allow-Origin", "Access-Control-Allow-Headers")
		}
	})

	t.Run("constant routes without Go", func(t *testing.T) {
		const emptyModule = "\x00asm\x01\x00\x00\x00"
		if err := os.WriteFile(filepath.Join(dir, "app.wasm"), []byte(emptyModule), 0o644); err != nil {
			t.Fatal(err)
		}
		withoutGo := startWorker(t, dir)
		for _, path := range []string{"/api/lessons", "/api/openapi.json"} {
			if got := get(withoutGo, path); got.status != http.StatusOK || got.body != get(worker, path).body {
				t.Errorf("%s: %d %.300q", path, got.status, got.body)
			}
		}
	})

	t.Run("mixed requests from 16 clients", func(t *testing.T) { mixedLoad(t, worker) })
}

// This one is for the race detector.
func TestNativeHandlerUnderLoad(t *testing.T) {
	native := httptest.NewServer(api.Handler())
	defer native.Close()
	mixedLoad(t, native.URL)
}

func wantSameHeaders(t *testing.T, path string, got, want response, names ...string) {
	t.Helper()
	for _, name := range names {
		if got, want := got.header.Values(name), want.header.Values(name); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%s: %s is %q on Cloudflare's runtime, and %q natively", path, name, got, want)
		}
	}
}

func postJSON(path string, fields map[string]any) request {
	body, _ := json.Marshal(fields)
	return request{method: http.MethodPost, path: path, contentType: "application/json; charset=utf-8", body: string(body)}
}

func samples() []request {
	large := "SET k " + strings.Repeat("v", 100_000) + "\n"
	requests := []request{
		{method: http.MethodGet, path: "/api/lessons"},
		{method: http.MethodHead, path: "/api/lessons"},
		{method: http.MethodGet, path: "/api/openapi.json"},
		{method: http.MethodOptions, path: "/api/run"},
		{method: http.MethodOptions, path: "/api/lessons"},
		{method: http.MethodPost, path: "/api/lessons"},
		{method: http.MethodDelete, path: "/api/run"},
		{method: http.MethodGet, path: "/api/"},
		{method: http.MethodPost, path: "/api/run", body: "PING\n", chunked: true},
		bare("", ""),
		bare("", strings.Repeat("PING\n", 1<<20)),
		bare("", "\xff\xfeP\x00I\x00N\x00G\x00\r\x00\n\x00"),
		bare("lru", `ECHO "\xff\x00"`),
		bare("lru", "*1\r\n$4000000000\r\n"),
		bare("lru", large+strings.Repeat("GET k\n", 160)),
		bare("lru", large+"MGET"+strings.Repeat(" k", 50_000)),
		postJSON("/api/run", map[string]any{"script": large + strings.Repeat("GET k\n", 1000), "trace": true}),
		postJSON("/api/check", map[string]any{"script": "PUT a 1 5\nPUT a 2\nTTL a\n", "output": "OK\nOK\n5\n"}),
		postJSON("/api/check", map[string]any{"script": "SET a 1\nGET a\n", "output": "+OK\n$1\n1\n"}),
	}
	for _, script := range scriptgen.Generate(2, 20) {
		requests = append(requests, postJSON("/api/run", map[string]any{"script": script.Text, "trace": true}))
	}
	return requests
}

func mixedLoad(t *testing.T, base string) {
	t.Helper()
	testenv.Slow(t)
	const clients, each = 16, 125
	var running sync.WaitGroup
	for n := range clients {
		running.Go(func() {
			for id := n * each; id < (n+1)*each; id++ {
				r, status, want := mixedRequest(id)
				if got := r.to(base); got.status != status || !want(got.body) {
					t.Errorf("request %d, %s %.60q: got %d %.300q", id, r.path, r.body, got.status, got.body)
				}
			}
		})
	}
	running.Wait()
}

// mixedRequest returns a request with the answer that the rules give it. Each script lists or counts
// all keys, so it would show another request's. One in ten is malformed or oversized.
func mixedRequest(id int) (r request, status int, want func(body string) bool) {
	is := func(text string) func(string) bool { return func(body string) bool { return body == text } }
	has := func(text string) func(string) bool {
		return func(body string) bool { return json.Valid([]byte(body)) && strings.Contains(body, text) }
	}
	key := fmt.Sprintf("key%04d", id)
	script := "GET shared\nPUT shared " + key + "\nPUT " + key + " 1 5\nLIST\nNOW 9\n"
	output := "<nil>\nOK\nOK\n" + key + "=1\nshared=" + key + "\nOK\n"
	oversized := bare("ttl", script+strings.Repeat("#", 256<<10))

	switch id % 50 {
	case 0:
		return oversized, http.StatusRequestEntityTooLarge, has("256 KiB")
	case 10:
		oversized.chunked = true
		return oversized, http.StatusRequestEntityTooLarge, has("256 KiB")
	case 20:
		return request{method: http.MethodPost, path: "/api/run", body: `{"script": "PUT`}, http.StatusBadRequest, has("not valid JSON")
	case 30:
		return bare(key, script), http.StatusBadRequest, has("unknown lesson " + key)
	case 40:
		return request{method: http.MethodGet, path: "/api/run"}, http.StatusMethodNotAllowed, has("takes POST")
	case 5:
		return request{method: http.MethodGet, path: "/api/lessons"}, http.StatusOK, has("keeps-old-deadline")
	case 15:
		return postJSON("/api/check", map[string]any{"script": script, "output": output}), http.StatusOK, has(`"verdict":"pass"`)
	case 25:
		return postJSON("/api/check", map[string]any{"script": script, "output": "OK\n"}), http.StatusOK, has(`"verdict":"fail"`)
	}
	switch id % 3 {
	case 0:
		return bare("ttl", script), http.StatusOK, is(output)
	case 1:
		return bare("lru", "DBSIZE\nMAXKEYS 2\nSET "+key+" 1\nKEYS *\n"), http.StatusOK, is(":0\r\n+OK\r\n+OK\r\n*1\r\n$7\r\n" + key + "\r\n")
	default:
		return postJSON("/api/run", map[string]any{"script": script, "trace": id%2 == 0}), http.StatusOK, has(fmt.Sprintf(`"output":%q`, output))
	}
}
