//go:build unix

package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"net"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const million = 1_000_000

// redis is a redis-server of our own on loopback.
type redis struct {
	port   string
	server *exec.Cmd
}

func startRedis(scratch string) (*redis, error) {
	probe, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(probe.Addr().String())
	probe.Close()
	r := &redis{port, exec.Command("redis-server", "--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", scratch)}
	if err := r.server.Start(); err != nil {
		return nil, fmt.Errorf("%w; to get it: apt-get install redis-server", err)
	}
	for range 100 {
		if exec.Command("redis-cli", "-p", port, "PING").Run() == nil {
			return r, nil
		}
		time.Sleep(50 * time.Millisecond)
	}
	r.close()
	return nil, errors.New("redis-server did not answer redis-cli")
}

func (r *redis) close() {
	_ = r.server.Process.Kill()
	_ = r.server.Wait()
}

func (r *redis) ask(args ...string) (string, error) {
	return output(exec.Command("redis-cli", append([]string{"-p", r.port}, args...)...))
}

func (r *redis) info(field string) (string, error) {
	all, err := r.ask("INFO")
	if match := regexp.MustCompile(`(?m)^` + field + `:(\S+)`).FindStringSubmatch(all); match != nil {
		return match[1], nil
	}
	return "", errors.Join(err, fmt.Errorf("INFO has no %s", field))
}

// load empties the server, then pipes a script into it.
func (r *redis) load(script string) (cost, error) {
	if _, err := r.ask("FLUSHALL"); err != nil {
		return cost{}, err
	}
	return run(script, "redis-cli", "-p", r.port, "--pipe")
}

func inline(w io.Writer, args ...string) { fmt.Fprintln(w, strings.Join(args, " ")) }

func resp(w io.Writer, args ...string) {
	fmt.Fprintf(w, "*%d\r\n", len(args))
	for _, arg := range args {
		fmt.Fprintf(w, "$%d\r\n%s\r\n", len(arg), arg)
	}
}

// writeMixedScript writes a million commands on 100,000 keys, drawn by Zipf's law with exponent 0.99:
// 50% GET, 40% SET and 10% SET EX.
func writeMixedScript(path string, spell func(io.Writer, ...string)) error {
	cumulative, total := make([]float64, 100_000), 0.0
	for rank := range cumulative {
		total += math.Pow(float64(rank+1), -0.99)
		cumulative[rank] = total
	}
	random := rand.New(rand.NewPCG(1, 0))
	return writeFile(path, func(w io.Writer) {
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

func measurePipe(scratch string) error {
	peer, err := startRedis(scratch)
	if err != nil {
		return err
	}
	defer peer.close()
	version, err := peer.info("redis_version")
	if err != nil {
		return err
	}
	header("Script", "`mayfly run`", "`redis-cli --pipe`, Redis "+version, "Times as fast", "Target")
	for _, form := range []struct {
		name  string
		spell func(io.Writer, ...string)
	}{{"Inline commands", inline}, {"RESP arrays", resp}} {
		script := filepath.Join(scratch, "mixed")
		if err := writeMixedScript(script, form.spell); err != nil {
			return err
		}
		seconds, err := inTurn(
			func() (float64, error) { c, err := run(script, mayfly, "run"); return c.wall.Seconds(), err },
			func() (float64, error) { c, err := peer.load(script); return c.wall.Seconds(), err })
		if err != nil {
			return err
		}
		ratio := seconds[1] / seconds[0]
		fmt.Printf("| %s | %.3f s | %.3f s | %.1f | %s |\n", form.name, seconds[0], seconds[1], ratio, verdict("at least 3", ratio >= 3))
	}
	fmt.Println("\nRedis also pays for a socket.")
	return nil
}

func measureMemory(scratch string) error {
	script := filepath.Join(scratch, "keys")
	err := writeFile(script, func(w io.Writer) {
		for i := range million {
			fmt.Fprintf(w, "SET key:%07d v%07d EX 3600\n", i, i)
		}
	})
	if err != nil {
		return err
	}
	ours, err := runInMemory(exec.Command("go", "run", "./bench/inmemory", script))
	if err != nil {
		return err
	}
	theirs, err := redisBytes(scratch, script)
	if err != nil {
		return err
	}
	perKey := float64(ours.HeapBytes) / million
	header("Work", "Mayfly", "Redis", "Target")
	fmt.Printf("| Bytes per key: an 11-byte name, an 8-byte value and a deadline | %.0f | %.0f | %s |\n",
		perKey, theirs/million, verdict("at most 129", perKey <= 129))
	return nil
}

// redisBytes returns how much a script adds to used_memory.
func redisBytes(scratch, script string) (float64, error) {
	peer, err := startRedis(scratch)
	if err != nil {
		return 0, err
	}
	defer peer.close()
	used := func() (float64, error) {
		field, err := peer.info("used_memory")
		if err != nil {
			return 0, err
		}
		return strconv.ParseFloat(field, 64)
	}
	before, err := used()
	if err != nil {
		return 0, err
	}
	if _, err := peer.load(script); err != nil {
		return 0, err
	}
	after, err := used()
	return after - before, err
}
