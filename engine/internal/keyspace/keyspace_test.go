package keyspace

import (
	"math/rand/v2"
	"strconv"
	"testing"
	"unsafe"
)

func TestAnEntryFillsOneSizeClass(t *testing.T) {
	if size := unsafe.Sizeof(Entry{}); size > 64 {
		t.Errorf("an Entry takes %d bytes", size)
	}
}

func TestAHitAllocatesNothing(t *testing.T) {
	k := New()
	k.Add("a", String, "1", 0)
	k.Oldest()
	if allocations := testing.AllocsPerRun(100, func() { k.Touch(k.Find("a"), 1) }); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestTheTableAgreesWithAMapAsItGrowsAndShrinks(t *testing.T) {
	k, stored, random := New(), map[string]*Entry{}, rand.New(rand.NewPCG(1, 0))
	for step := range 200_000 {
		name, growing := strconv.Itoa(random.IntN(3000)), step/25_000%2 == 0
		e := k.Find(name)
		if e != stored[name] || k.Len() != len(stored) {
			t.Fatalf("step %d: %s is %v among %d keys, want %v among %d", step, name, e, k.Len(), stored[name], len(stored))
		}
		if add := growing != (random.IntN(50) == 0); e == nil && add {
			stored[name] = k.Add(name, String, "", 0)
		} else if e != nil && !add {
			k.Remove(e)
			delete(stored, name)
		}
	}
}
