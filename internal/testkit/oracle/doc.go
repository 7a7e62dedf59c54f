// Package oracle holds the tests that compare the engine with a real Redis server, and the one
// list of the ways in which the two may differ.
//
// Both get the same 100,000 generated commands, about a third of them errors. The tests compare the replies,
// the hits and misses, and which commands are accesses. A reply about a deadline may be off by the real time
// that the script has taken, plus a second or two of rounding.
package oracle
