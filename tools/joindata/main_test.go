package main

import "testing"

const (
	preamble = "\x00asm\x01\x00\x00\x00"
	memory   = "\x05\x03\x01\x00\x01"
	// "c" at 5, and "ab" at 1.
	twoSegments = "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab"
)

func TestSegmentsAreJoinedAndOtherSectionsKept(t *testing.T) {
	got, err := joinData([]byte(preamble + twoSegments + memory))
	if want := preamble + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + memory; string(got) != want || err != nil {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestOtherLayoutsAreRefused(t *testing.T) {
	for name, sections := range map[string]string{
		"cut short":         twoSegments[:10],
		"a passive segment": "\x0b\x04\x01\x01\x01a",
		"a count":           "\x0c\x01\x02" + twoSegments,
	} {
		if _, err := joinData([]byte(preamble + sections)); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
