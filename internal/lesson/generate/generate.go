// Package generate writes seeded scripts that aim at the edges of a lesson. It runs the engine as
// it writes, so that it knows where the next deadline and the next victim are.
package generate

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/mayfly-kv/mayfly/engine"
)

// Profile is a kind of script.
type Profile struct {
	Name string
	// NeedsOneOf lists optional commands. With none of them, the profile adds nothing to the others.
	NeedsOneOf []string

	// Keys is the number of names in a script, beside two of digits.
	Keys int
	// OneType leaves out each command that would meet a live key of another type.
	OneType bool
	// Start, if set, opens a script. Step adds to it until it is long enough.
	Start, Step func(*Writer)
}

// Pieces writes at least length commands, with no optional commands but those present. The label sets
// them apart from others of the same seed. Together the pieces are one script, and each is one by itself too.
func (p Profile) Pieces(seed uint64, label string, length int, present []string) (pieces [][][]string) {
	w, from := p.write(seed, label, length, present), 0
	for _, to := range append(w.breaks, len(w.script)) {
		if to > from {
			pieces, from = append(pieces, w.script[from:to]), to
		}
	}
	return pieces
}

// pieceLength is enough commands for a few keys to live and die.
const pieceLength = 20

func (p Profile) write(seed uint64, label string, length int, present []string) *Writer {
	stream := fnv.New64a()
	_, _ = stream.Write([]byte(label))
	w := &Writer{Random: rand.New(rand.NewPCG(seed, stream.Sum64())), present: present, oneType: p.OneType, Length: length}
	w.Store = engine.New(engine.Options{OnEvent: func(event engine.Event) {
		if event.Kind == engine.Removed {
			w.Removed = event.Key
			w.Removals++
		}
	}})
	w.chooseNames(p.Keys)
	if p.Start != nil {
		p.Start(w)
	}
	for nextBreak := pieceLength; len(w.script) < w.Length; {
		p.Step(w)
		if len(w.script) >= nextBreak {
			w.Break()
			nextBreak = len(w.script) + pieceLength
		}
	}
	return w
}

// Writer is a script in the making.
type Writer struct {
	Random *rand.Rand
	// Store has run the script so far.
	Store *engine.Engine
	Names []string
	// Length is how many commands the script must have. A profile's Start may change it.
	Length int
	// Removals counts the keys that have gone, and Removed is the last of them.
	Removals int
	Removed  string

	script  [][]string
	present []string
	oneType bool
	values  int
	breaks  []int
}

// Break marks a place where the script can be cut, since what follows needs nothing from before.
func (w *Writer) Break() { w.breaks = append(w.breaks, len(w.script)) }

// Emit adds a command. A SET that cannot be scored becomes a GET.
func (w *Writer) Emit(args ...string) {
	if args[0] == "SET" && !w.HoldsString(args[1]) {
		args = []string{"GET", args[1]}
	}
	if reply := w.Store.Do(args...); !w.oneType || !strings.HasPrefix(reply.Text, "WRONGTYPE") {
		w.script = append(w.script, args)
	}
}

// Has reports whether the program has an optional command.
func (w *Writer) Has(command string) bool { return slices.Contains(w.present, command) }

// Chance is true that often.
func (w *Writer) Chance(percent int) bool { return w.Random.IntN(100) < percent }

// Between returns a number from least to most.
func (w *Writer) Between(least, most int) int { return least + w.Random.IntN(most-least+1) }

// Pick returns one of some things.
func Pick[T any](w *Writer, among ...T) T { return among[w.Random.IntN(len(among))] }

// chooseNames includes names that differ only in case, one that starts another, and two of digits.
func (w *Writer) chooseNames(count int) {
	for _, i := range w.Random.Perm(26)[:min(count-2, 20)] {
		w.Names = append(w.Names, string(rune('a'+i)))
	}
	w.Names = append(w.Names, string(w.Names[0][0]-'a'+'A'))
	for len(w.Names) < count {
		w.Names = append(w.Names, w.Names[1]+strconv.Itoa(len(w.Names)))
	}
	w.Names = append(w.Names, "12", "0")
}

// Value returns a word that no recent write has used, or now and then 0, which some languages take for false.
func (w *Writer) Value() string {
	if w.Chance(4) {
		return "0"
	}
	w.values++
	return Pick(w, "", "", "", "v", "Blue", "watermelon") + strconv.Itoa(w.values%97+1)
}

// KeyWhere returns a stored key that passes a test, or else any name.
func (w *Writer) KeyWhere(test func(engine.Key) bool) string {
	keys := slices.DeleteFunc(w.Store.Keys(), func(key engine.Key) bool { return !test(key) })
	if len(keys) == 0 {
		return Pick(w, w.Names...)
	}
	return Pick(w, keys...).Name
}

// MissingKey returns a name that is not stored, most often the one that went last.
func (w *Writer) MissingKey() string {
	isStored := func(name string) bool {
		_, stored := w.Store.Key(name)
		return stored
	}
	if w.Removed != "" && !isStored(w.Removed) && w.Chance(40) {
		return w.Removed
	}
	if missing := slices.DeleteFunc(slices.Clone(w.Names), isStored); len(missing) > 0 {
		return Pick(w, missing...)
	}
	return Pick(w, w.Names...)
}

// EdgeKey returns a key that is dead or about to die, one that has a deadline, a missing one, or any.
func (w *Writer) EdgeKey() string {
	switch w.Random.IntN(8) {
	case 0, 1:
		return w.KeyWhere(func(key engine.Key) bool { return key.Expires && abs(key.Deadline-w.Store.Now()) <= 1000 })
	case 2:
		return w.KeyWhere(func(key engine.Key) bool { return key.Dead })
	case 3, 4:
		return w.KeyWhere(func(key engine.Key) bool { return key.Expires })
	case 5:
		return w.MissingKey()
	}
	return Pick(w, w.Names...)
}

// NearDeadline returns the seconds until just before, at or just after one of the next deadlines, or 0.
func (w *Writer) NearDeadline() int {
	var ahead []int
	for _, key := range w.Store.Keys() {
		if seconds := int((key.Deadline - w.Store.Now()) / 1000); key.Expires && seconds > 0 {
			ahead = append(ahead, seconds)
		}
	}
	if len(ahead) == 0 {
		return 0
	}
	slices.Sort(ahead)
	return ahead[min(w.Random.IntN(len(ahead)), w.Random.IntN(len(ahead)))] + Pick(w, -1, 0, 0, 1)
}

func abs(n int64) int64 { return max(n, -n) }

// HoldsString reports whether SET can be scored on a name. Whether it replaces a key of another type is beyond the lessons.
func (w *Writer) HoldsString(name string) bool {
	key, stored := w.Store.Key(name)
	return !stored || key.Type == "string"
}
