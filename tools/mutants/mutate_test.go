package main

import (
	"slices"
	"testing"
)

func TestMutateChangesOneThingAtATime(t *testing.T) {
	const source = "# now >= 1\nif now >= 5:\n    print(\"<nil>\")\n"
	var got []string
	for _, m := range mutate("a.py", source) {
		got = append(got, m.key())
	}
	want := []string{
		"a.py:2 if now > 5:", "a.py:2 if now < 5:", "a.py:2 if now == 5:",
		"a.py:2 if now >= 6:", "a.py:2 if now >= 4:", "a.py:3 pass",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestEveryListedSurvivorIsAMutant(t *testing.T) {
	classes, err := readSurvivors("../../" + survivorsFile)
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range mutated {
		mutants, err := mutantsOf("../..", file)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range mutants {
			delete(classes, m.key())
		}
	}
	for key := range classes {
		t.Errorf("%s lists a mutant that no longer exists: %s", survivorsFile, key)
	}
}
