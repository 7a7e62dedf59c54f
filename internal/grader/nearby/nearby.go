// Package nearby makes the scripts that differ from a given one at one line. How a program fares on
// them gives a finding its contrast, and tells which lines of the source matter.
package nearby

import (
	"cmp"
	"slices"

	"github.com/mayfly-kv/mayfly/internal/dialect"
	"github.com/mayfly-kv/mayfly/internal/op"
	"github.com/mayfly-kv/mayfly/internal/script"
)

// Change is a script that differs from another at one line.
type Change struct {
	Script op.Script
	Index  int
	// Note says how it differs, as in "without this line".
	Note string
}

// WithoutLine drops a line.
func WithoutLine(script op.Script, index int) Change {
	return Change{script.With(index), index, "without this line"}
}

// WithoutTTLs drops the ttl of each write that has one, from the last to the first.
func WithoutTTLs(script op.Script) (changes []Change) {
	for i, o := range slices.Backward(script) {
		if o.IsTimedSet() {
			changes = append(changes, Change{script.With(i, o.Lasting(0)), i, "without this ttl"})
		}
	}
	return changes
}

// After puts an operation before a line.
func After(d *dialect.Dialect, ops op.Script, index int, before op.Op) Change {
	return Change{ops.With(index, before, ops[index]), index, "after " + script.Join(d.Command(before))}
}

// Instead puts an operation in the place of a line. It gets the key of that line, or else the script's first.
func Instead(d *dialect.Dialect, ops op.Script, index int, other op.Op) Change {
	if other.Key != "" {
		other.Key = cmp.Or(ops[index].Key, append(ops.Keys(), "a")[0])
	}
	return Change{ops.With(index, other), index, "with " + script.Join(d.Command(other)) + " in its place"}
}
