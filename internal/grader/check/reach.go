package check

import (
	"regexp"
	"slices"
	"strings"
)

// changesFiles lists testscript's commands that write, or that move where later ones do.
var changesFiles = strings.Fields("cd chmod cp mkdir mv rm unix2dos unquote")

// localPath matches a path below the case's own folder. It has no "..", and no variable or quote that could hide one.
var localPath = regexp.MustCompile(`^\w[\w.-]*(/\w[\w.-]*)*$`)

// ReachesOutside returns the first line of a case that starts a program, or that may change a file
// outside the case's own folder. It returns 0 if there is none.
func (c *Case) ReachesOutside() int {
	for _, step := range c.Steps {
		leaves := slices.ContainsFunc(step.Args, func(arg string) bool { return !localPath.MatchString(arg) })
		if step.Verb == "exec" || step.Verb == "symlink" || slices.Contains(changesFiles, step.Verb) && leaves {
			return step.Line
		}
	}
	return 0
}
