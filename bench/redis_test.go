//go:build unix

package bench

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

const million = 1_000_000

// redis is the port of a redis-server of our own on loopback.
type redis string

func startRedis(b *testing.B) redis {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	must(b, err)
	_, port, _ := net.SplitHostPort(probe.Addr().String())
	probe.Close()
	server := exec.CommandContext(b.Context(), "redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", b.TempDir())
	if err := server.Start(); err != nil {
		b.Fatalf("%v; to get it: apt-get install redis-server", err)
	}
	b.Cleanup(func() { _ = server.Wait() })
	for tries := 0; exec.Command("redis-cli", "-p", port, "PING").Run() != nil; tries++ {
		if tries == 100 {
			b.Fatal("redis-server did not answer redis-cli")
		}
		time.Sleep(50 * time.Millisecond)
	}
	return redis(port)
}

// info returns a number from INFO.
func (r redis) info(b *testing.B, field string) float64 {
	all, err := exec.Command("redis-cli", "-p", string(r), "INFO").Output()
	must(b, err)
	match := regexp.MustCompile(`(?m)^` + field + `:(\S+)`).FindSubmatch(all)
	if match == nil {
		b.Fatalf("INFO has no %s", field)
	}
	number, err := strconv.ParseFloat(string(match[1]), 64)
	must(b, err)
	return number
}

// load empties the server, then pipes a script into it.
func (r redis) load(b *testing.B, script string) cost {
	must(b, exec.Command("redis-cli", "-p", string(r), "FLUSHALL").Run())
	return run(b, script, "redis-cli", "-p", string(r), "--pipe")
}

func inline(w io.Writer, args ...string) { fmt.Fprintln(w, strings.Join(args, " ")) }

func resp(w io.Writer, args ...string) {
	fmt.Fprintf(w, "*%d\r\n", len(args))
	for _, arg := range args {
		fmt.Fprintf(w, "$%d\r\n%s\r\n", len(arg), arg)
	}
}

// mixedScript writes a million commands on 100,000 keys, drawn by Zipf's law with exponent 0.99:
// 50% GET, 40% SET and 10% SET EX.
func mixedScript(b *testing.B, spell func(io.Writer, ...string)) string {
	cumulative, total := make([]float64, 100_000), 0.0
	for rank := range cumulative {
		total += math.Pow(float64(rank+1), -0.99)
		cumulative[rank] = total
	}
	random := rand.New(rand.NewPCG(1, 0))
	return scriptFile(b, func(w io.Writer) {
		for i := range million {
			rank, _ := slices.BinarySearch(cumulative, random.Float64()*total)
			key, value := fmt.Sprintf("key:%07d", rank), fmt.Sprintf("v%07d", i)
			switch share := random.IntN(10); {
			case share < 5:
				spell(w, "GET", key)
			case share < 9:
				spell(w, "SET", key, value)
			default:
				spell(w, "SET", key, value, "EX", "3600")
			}
		}
	})
}

// BenchmarkPipe runs both programs in turn, so that a busy moment weighs on both alike, and takes medians of five.
func BenchmarkPipe(b *testing.B) {
	peer := startRedis(b)
	for name, spell := range map[string]func(io.Writer, ...string){"inline": inline, "RESP": resp} {
		b.Run(name, func(b *testing.B) {
			script := mixedScript(b, spell)
			var ours, theirs []float64
			for range 5 {
				ours = append(ours, run(b, script, mayfly, "run").wall.Seconds())
				theirs = append(theirs, peer.load(b, script).wall.Seconds())
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(median(ours), "s-mayfly")
			b.ReportMetric(median(theirs), "s-redis")
			b.ReportMetric(median(theirs)/median(ours), "times-as-fast")
		})
	}
}
