//go:build unix

package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
)

var benchmarkLine = regexp.MustCompile(`BenchmarkPeers(\w+/\w+)\S*\s+\d+\s+([\d.]+) ns/op\s+\d+ B/op\s+(\d+) allocs/op`)

func measureKeyspace(string) error {
	nanos, allocations := map[string][]float64{}, map[string]string{}
	for range rounds {
		printed, err := output(exec.Command("go", "test", "-run=^$", "-bench=Peers", "-benchtime=300ms", "./engine/internal/keyspace"))
		if err != nil {
			return err
		}
		for _, line := range benchmarkLine.FindAllStringSubmatch(printed, -1) {
			sample, _ := strconv.ParseFloat(line[2], 64)
			nanos[line[1]], allocations[line[1]] = append(nanos[line[1]], sample), line[3]
		}
	}
	header("Work", "Mayfly", "`simplelru`", "`go-freelru`", "Ratio to `simplelru`", "Allocations", "Target")
	for _, work := range []struct{ benchmark, name string }{
		{"Get", "Get, a hit, by the string that was stored"},
		{"GetByCopy", "Get, a hit, by a copy of it, as from a script"},
		{"SetWithEviction", "Set with eviction"},
		{"GetOrSet", "Get, and set on a miss (half miss)"},
	} {
		of := func(contender string) float64 { return median(nanos[work.benchmark+"/"+contender]) }
		ratio, allocated, target := of("mayfly")/of("simplelru"), allocations[work.benchmark+"/mayfly"], ""
		switch work.benchmark {
		case "Get", "GetByCopy":
			target = verdict("at most 1, with no allocation", ratio <= 1 && allocated == "0")
		case "SetWithEviction":
			target = verdict("at most 1", ratio <= 1)
		}
		fmt.Printf("| %s | %.0f ns | %.0f ns | %.0f ns | %.2f | %s | %s |\n",
			work.name, of("mayfly"), of("simplelru"), of("freelru"), ratio, allocated, target)
	}
	return nil
}
