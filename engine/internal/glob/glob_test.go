package glob

import (
	"math"
	"strings"
	"testing"
)

func TestMatch(t *testing.T) {
	for pattern, texts := range map[string][2]string{ // those that match, and those that do not
		"a*":     {"a ab a*", "b ba"},
		"*a**b":  {"ab xaab abab", "a aba"},
		"?b":     {"ab ?b", "b aab éb"},
		"[a-c]x": {"ax cx", "dx -x x"},
		"[^c-a]": {"d ^", "b dd"},
		`\**`:    {"* *a", "a a*"},
		`[*\]]*`: {"* ]a", `\ a`},
		"[ab":    {"a b", "[ab c"},
		`a\`:     {`a\`, "a"},
	} {
		for i, list := range texts {
			for text := range strings.FieldsSeq(list) {
				if got, _ := Compile(pattern).Match(text, math.MaxInt); got != (i == 0) {
					t.Errorf("%q on %q: got %v", pattern, text, got)
				}
			}
		}
	}
}

func TestStarsCostNoMoreThanTheText(t *testing.T) {
	text := strings.Repeat("a", 10_000)
	if matched, left := Compile(strings.Repeat("***a", 500)+"*b").Match(text, len(text)); matched || left < 0 {
		t.Errorf("matched %v with %d steps left", matched, left)
	}
	if matched, left := Compile("*aab").Match(text+"b", 100); matched || left >= 0 {
		t.Errorf("out of steps: matched %v with %d left", matched, left)
	}
}
