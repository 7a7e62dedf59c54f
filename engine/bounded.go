package engine

// Two things can visit many keys and reply little: KEYS, and a clock set back under the expiry cycle.
// A Bounded engine gives them this many steps in all. Comparing one byte is one step.
const (
	boundedScanSteps = 50_000_000
	stepsPerKey      = 10
	stepsPerRevival  = 50 // a key that the cycle had set apart as dead goes back among the others
)

const overScanLimit = " over the limit of 50 million steps; mayfly run has no such limit"

var (
	errScanLimit    = Reply{Kind: Error, Text: "ERR the KEYS commands of this script are" + overScanLimit}
	errRevivalLimit = Reply{Kind: Error, Text: "ERR setting the clock back over so many dead keys is" + overScanLimit}
)
