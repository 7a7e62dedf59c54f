package check

import (
	"slices"
	"strconv"

	"github.com/mayfly-kv/mayfly/internal/op"
)

// suited returns a case's written script as it is run: with its ttls given in a way that the program has.
func (s Subject) suited(c *Case, written op.Script) op.Script {
	if c.builtIn {
		written = varied(s.Lesson, written, s.Seed)
	}
	if written = s.Lesson.Suit(written); len(s.lacks(written)) == 0 {
		return written
	}
	forms := []op.Script{written.InMillis()}
	if c.builtIn {
		forms = append(forms, written.ByExpire())
	}
	for _, form := range forms {
		if len(s.lacks(form)) == 0 && s.Lesson.Allows(form, s.Lesson.Optional) {
			return form
		}
	}
	return written
}

// lacks returns the optional commands for want of which a script is skipped.
func (s Subject) lacks(script op.Script) []string { return s.Present.Lacks(s.Lesson.Needs(script)) }

// generated returns the scripts of a case's nth verb, which is a generate with these arguments.
func (s Subject) generated(c *Case, args []string, nth int) []op.Script {
	length, _ := strconv.Atoi(args[1])
	return s.Arrange(s.Lesson.Generate(args[0], s.Seed, c.Name+"/"+strconv.Itoa(nth), length, s.Present))
}

// Scripts returns the scripts that some cases will score, if no condition stops them.
func (s Subject) Scripts(cases []*Case) (scripts []op.Script) {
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
	return slices.DeleteFunc(scripts, func(script op.Script) bool { return len(s.lacks(script)) > 0 })
}
