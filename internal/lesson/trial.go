package lesson

import (
	"strconv"
	"strings"
)

// Trial looks for a real bug that is beyond the lesson. What it finds is a warning, and costs no points.
// A lesson's trials are first run as one script, so none may depend on an empty store.
type Trial struct {
	Script        string
	Message, Hint string
	// OnlyLast is set if the lines before the last show whether the program has the feature at all.
	OnlyLast bool
}

// CommonTrials returns those that suit every lesson, given the command that stores a value.
func CommonTrials(write string) []Trial {
	const fixedSize = "Look for an array or a buffer of a fixed size."
	var trials []Trial
	for _, name := range []string{"constructor", "__proto__", "toString"} {
		trials = append(trials, SpecialName(write, name))
	}
	long := strings.Repeat("long", 75)
	var crowd strings.Builder
	const keys = 1100 // past the usual 1,000 and 1,024
	for i := range keys {
		crowd.WriteString(write + " key" + strconv.Itoa(i) + " 1; ")
	}
	return append(trials,
		Trial{Script: write + " v " + long + "; GET v", Message: "A value of 300 bytes does not work.", Hint: fixedSize},
		Trial{Script: write + " " + long + "1 1; GET " + long + "1; GET " + long + "2", Message: "A key of 301 bytes does not work.", Hint: fixedSize},
		Trial{Script: crowd.String() + "GET key0; GET key" + strconv.Itoa(keys-1), Message: "The store cannot hold 1,100 keys.", Hint: fixedSize},
	)
}

// LongTime is the trial of a script whose times do not fit 32 bits of milliseconds.
func LongTime(script string) Trial {
	return Trial{
		Script: script, Message: "A time of 30 days or more does not work.",
		Hint: "32 bits of milliseconds hold less than 25 days. See which type holds the clock, the deadlines and each product on the way.",
	}
}

// SpecialName is the trial of a key whose name may mean something to the language.
func SpecialName(write, name string) Trial {
	return Trial{
		Script:  "GET " + name + "; " + write + " " + name + " 1; GET " + name,
		Message: "A name that the language treats specially does not work as a key.",
		Hint:    "In JavaScript, every plain object already has keys such as constructor. A Map has none.",
	}
}
