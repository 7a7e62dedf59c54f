//go:build unix

package bench

import (
	"fmt"
	"io"
	"runtime"
	"testing"

	"github.com/mayfly-kv/mayfly/engine"
)

// BenchmarkMemory must run after BenchmarkScaling, whose children would inherit its peak.
func BenchmarkMemory(b *testing.B) {
	store, peer := engine.New(engine.Options{}), startRedis(b)
	oursBefore, theirsBefore := liveHeap(), peer.info(b, "used_memory")
	peer.load(b, scriptFile(b, func(w io.Writer) {
		for i := range million {
			command := []string{"SET", fmt.Sprintf("key:%07d", i), fmt.Sprintf("v%07d", i), "EX", "3600"}
			store.Do(command...)
			inline(w, command...)
		}
	}))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric((liveHeap()-oursBefore)/float64(store.Len()), "B/key-mayfly")
	b.ReportMetric((peer.info(b, "used_memory")-theirsBefore)/million, "B/key-redis")
	runtime.KeepAlive(store)
}

func liveHeap() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}
