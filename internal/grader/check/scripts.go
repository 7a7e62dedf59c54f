package check

import (
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/script/scored"
)

// suited returns a case's written script as it is run. It has PX in the place of EX for a program that has only that.
func (s Subject) suited(c *Case, written scored.Script) scored.Script {
	if c.builtIn {
		written = varied(s.Lesson, written, s.Seed)
	}
	if slices.Contains(s.Lesson.Optional, "SET-PX") && slices.Contains(s.Present, "SET-PX") && !slices.Contains(s.Present, "SET-EX") {
		return written.InMilliseconds()
	}
	return written
}

// generated returns the scripts of a case's nth verb, which is a generate with these arguments.
func (s Subject) generated(c *Case, args []string, nth int) []scored.Script {
	profile, _ := c.Lesson.Profile(args[0])
	length, _ := strconv.Atoi(args[1])
	label := c.Name + "/" + strconv.Itoa(nth)
	if !s.OnRealClock() {
		return []scored.Script{profile.Script(s.Seed, label, length, s.Present)}
	}
	// KEYS may sweep the dead keys of the scripts beside it, which would hide their faults.
	present := slices.DeleteFunc(slices.Clone(s.Present), func(command string) bool { return command == "KEYS" })
	pieces := profile.Pieces(s.Seed, label, length, present)
	for i, piece := range pieces {
		pieces[i] = s.Margin().Start(piece)
	}
	return pieces
}

// Scripts returns the scripts that some cases will score, if no condition stops them.
func (s Subject) Scripts(cases []*Case) (scripts []scored.Script) {
	for _, c := range cases {
		nth := 0
		for _, step := range c.Steps {
			if _, ours := findVerb(step.Verb); ours {
				nth++
			}
			switch {
			case step.Negated:
			case step.Verb == "generate":
				scripts = append(scripts, s.generated(c, step.Args, nth)...)
			case step.Verb == "check":
				scripts = append(scripts, s.suited(c, c.script(step.Args[0]).Script))
			}
		}
	}
	return slices.DeleteFunc(scripts, func(script scored.Script) bool { return len(s.Present.Lacks(s.Lesson.Needs(script))) > 0 })
}
