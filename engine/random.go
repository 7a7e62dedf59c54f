package engine

import (
	"math/bits"
	"math/rand/v2"
	"slices"
)

// random is a value, so that a copy of it draws what the original would.
type random struct{ rand.PCG }

// below draws a number from 0 to n-1.
func (r *random) below(n int) int {
	high, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(high)
}

// fraction draws a number above 0 and up to 1.
func (r *random) fraction() float64 { return float64(r.Uint64()>>11+1) / (1 << 53) }

// distinct appends count different numbers below n, or all there are, by Floyd's method.
func (r *random) distinct(drawn []int, count, n int) []int {
	for top := max(n-count, 0); top < n; top++ {
		number := r.below(top + 1)
		if slices.Contains(drawn, number) {
			number = top
		}
		drawn = append(drawn, number)
	}
	return drawn
}
