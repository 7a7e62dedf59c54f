package cache

import (
	"slices"
	"sort"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/op"
)

// mostKeys is past the usual capacities of 1,000 and 1,024.
const mostKeys = 1100

// held writes some keys into a cache of a capacity, and counts those that it then has. It is -1 if a call failed.
func (f *fitting) held(capacity, writes int) (count int) {
	script := make(op.Script, 2*writes)
	for i := range writes {
		key := strconv.Itoa(i + 1)
		script[i], script[writes+i] = op.Write(key, "71"), op.Read(key)
	}
	for _, result := range f.try(op.Op{MaxKeys: capacity}, script...) {
		if result[0] == '!' && !f.isMiss(result) {
			return -1
		} else if result == foundOne {
			count++
		}
	}
	return count
}

func (f *fitting) fitCapacity() error {
	if f.Shape.Capacity == lesson.Given && f.doubts[doubt{New, itsCapacity}] {
		if held := f.held(5, 20); (held < 4 || held > 6) && f.held(lesson.Roomy, 2*lesson.Roomy) != lesson.Roomy {
			f.Shape.Capacity = lesson.Lacking
		}
	}
	if f.Shape.Capacity == lesson.Lacking {
		return f.measureOwnCapacity()
	}
	// Most caches hold just what they are told to, which two runs show.
	if held := f.held(lesson.Roomy, lesson.Roomy+1); held != lesson.Roomy && !f.Given {
		if err := f.checkCounts(held); err != nil {
			return err
		}
	}
	f.findLeastCapacity()
	return f.checkPolicy(max(2, f.Shape.MaxKeys))
}

// isBatch reports whether a full cache that got one more key has dropped a share of its keys, as some do on purpose.
func isBatch(capacity, held int) bool { return held <= capacity-2 && held >= capacity/3 }

// checkCounts tells a design that the lesson does not cover from a wrong count.
func (f *fitting) checkCounts(held int) error {
	if isBatch(lesson.Roomy, held) && f.held(lesson.Roomy, lesson.Roomy) == lesson.Roomy {
		return NotCovered(f.Plan.Name, "evicts many keys at once")
	}
	if held > lesson.Roomy && f.trimsLate() {
		return NotCovered(f.Plan.Name, "grows past its capacity, and then evicts many keys at once")
	}
	if held > 0 && held < lesson.Roomy/3 && f.held(10*lesson.Roomy, 10*lesson.Roomy) >= 5*held && f.held(3, 3) < 3 {
		return NotCovered(f.Plan.Name, "weighs its entries")
	}
	return nil
}

// trimsLate reports whether the first eviction of a cache that is over its capacity takes a share of its keys.
func (f *fitting) trimsLate() bool {
	most := lesson.Roomy + sort.Search(2*lesson.Roomy, func(more int) bool { return f.held(lesson.Roomy, lesson.Roomy+more+1) <= lesson.Roomy+more })
	return isBatch(most, f.held(lesson.Roomy, most+1))
}

// findLeastCapacity sees whether the cache refuses a small capacity, or raises it.
func (f *fitting) findLeastCapacity() {
	held := f.held(1, lesson.Roomy+1)
	if held > 1 && held <= lesson.Roomy && f.held(2, lesson.Roomy+1) == held && f.held(held+3, held+9) == held+3 {
		f.Shape.MaxKeys = held
	}
	for _, capacity := range []int{1, 2, 3, 5, 10, 16, lesson.Roomy} {
		if held >= 0 {
			return
		} else if f.try(op.Op{MaxKeys: capacity}, op.Pause(0))[0] == "." {
			f.Shape.MaxKeys = capacity
			return
		}
	}
}

// measureOwnCapacity finds the number of keys at which a cache that is told none starts to evict.
func (f *fitting) measureOwnCapacity() error {
	if f.Shape.Lifetime == lesson.Fixed && f.Shape.TTL < lesson.LeastTTL {
		return nil // its keys would die before they are counted
	}
	capacity := f.held(0, mostKeys)
	if capacity == mostKeys {
		return nil
	}
	if capacity < 1 || f.held(0, capacity) != capacity || f.held(0, capacity+1) > capacity {
		capacity = sort.Search(mostKeys, func(writes int) bool { return f.held(0, writes+1) <= writes })
	}
	if isBatch(capacity, f.held(0, capacity+1)) && capacity > lesson.Roomy/10 || capacity == 0 {
		return nil
	}
	f.Shape.Capacity, f.Shape.MaxKeys = lesson.Fixed, capacity
	return f.checkPolicy(capacity)
}

// checkPolicy refuses a cache that does not call itself LRU, and plainly evicts the least often used key.
func (f *fitting) checkPolicy(capacity int) error {
	if f.Shape.IsLRU || f.Given || capacity < 2 {
		return nil
	}
	// Key 1 is the oldest by every rule of age. It goes unless it has been read more often than the others.
	keepsOldest := func(reads int) bool {
		script := op.Script{writeOne}.Then(slices.Repeat(op.Script{readOne}, reads)...)
		for i := range capacity - 1 {
			script = script.Then(op.Write(strconv.Itoa(i+2), "72"), op.Read(strconv.Itoa(i+2)))
		}
		return f.try(op.Op{MaxKeys: capacity}, script.Then(op.Write("0", "72"), readOne)...)[len(script)+1] == foundOne
	}
	if keepsOldest(5) && !keepsOldest(0) && keepsOldest(4) && !keepsOldest(1) {
		return NotCovered(f.Plan.Name, "evicts the least often used key")
	}
	return nil
}
