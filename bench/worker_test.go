//go:build unix

package bench

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mayfly-kv/mayfly/internal/testkit/workerd"
)

// lessonScript has 30 commands.
var lessonScript = strings.Repeat("NOW 10\nPUT a 1 5\nPUT b 2\nPUT c 3 60\nTTL a\nGET b\nNOW 20\nGET a\nEXPIRE-COUNT\nLIST\n", 3)

var lessonOutput = strings.Repeat("OK\nOK\nOK\nOK\n5\n2\nOK\n<nil>\n0\nb=2\nc=3\n", 3)

type request struct {
	name, method, path, body string
	count                    int
}

func jsonOf(fields map[string]any) string {
	body, _ := json.Marshal(fields)
	return string(body)
}

func workerRequests() []request {
	const post, get = http.MethodPost, http.MethodGet
	check := func(output string) string {
		return jsonOf(map[string]any{"lesson": "ttl", "script": lessonScript, "output": output})
	}
	return []request{
		{"run, 30 commands, bare", post, "/api/run?lesson=ttl", lessonScript, 400},
		{"run, 30 commands, JSON", post, "/api/run", jsonOf(map[string]any{"script": lessonScript}), 400},
		{"run, 30 commands, JSON with trace", post, "/api/run", jsonOf(map[string]any{"script": lessonScript, "trace": true}), 400},
		{"run, 900 commands, bare", post, "/api/run", strings.Repeat(lessonScript, 30), 100},
		{"run, 256 KiB, bare", post, "/api/run", strings.Repeat(lessonScript, 256<<10/len(lessonScript)), 30},
		{"lessons", get, "/api/lessons", "", 100},
		{"openapi.json", get, "/api/openapi.json", "", 100},
		{"check, 30 commands, right", post, "/api/check", check(lessonOutput), 100},
		{"check, 30 commands, wrong", post, "/api/check", check(strings.ReplaceAll(lessonOutput, "\n0\n", "\n1\n")), 30},
	}
}

// BenchmarkWorker takes the mean CPU time of a request, which is what Cloudflare's plans limit.
func BenchmarkWorker(b *testing.B) {
	dir := b.TempDir()
	must(b, workerd.Build("..", dir))
	server, err := workerd.Start("..", dir)
	must(b, err)
	defer server.Close()
	for _, r := range workerRequests() {
		b.Run(r.name, func(b *testing.B) {
			var before int64
			// V8 compiles hot wasm a second time during the first requests, so the first round is dropped.
			for range 2 {
				before = cpuNanos(b, server.Pid())
				for range r.count {
					must(b, r.send(server.URL))
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(cpuNanos(b, server.Pid())-before)/1e6/float64(r.count), "CPU-ms")
		})
	}
}

func (r request) send(base string) error {
	req, err := http.NewRequest(r.method, base+r.path, strings.NewReader(r.body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", r.name, response.Status)
	}
	_, err = io.Copy(io.Discard, response.Body)
	return err
}

// cpuNanos sums the time that all threads of a process have spent on a CPU, garbage collectors included.
func cpuNanos(b *testing.B, pid int) (total int64) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	if len(threads) == 0 {
		b.Skip("this reads /proc, which needs Linux")
	}
	for _, thread := range threads {
		stat, err := os.ReadFile(thread)
		must(b, err)
		var nanos int64
		_, err = fmt.Sscan(string(stat), &nanos)
		must(b, err)
		total += nanos
	}
	return total
}
