package cli

import (
	"fmt"
	"slices"
	"time"

	"github.com/mayfly-kv/mayfly/internal/app/course"
	"github.com/mayfly-kv/mayfly/internal/grader/toolchain"
)

// watchInterval is how often files are looked at. Unlike notifications, looking works with
// editors that save by renaming, and on the shared folders of containers and WSL.
const watchInterval = 250 * time.Millisecond

// watchFiles grades after every save, until Ctrl-C.
func (g *gradeCommand) watchFiles(target *course.Target) error {
	ctx, stderr := g.cmd.Context(), g.cmd.ErrOrStderr()
	for first := true; ; first = false {
		graded := g.stamp(target)
		if takesEscapes(g.cmd.OutOrStdout()) {
			fmt.Fprint(g.cmd.OutOrStdout(), "\x1b[H\x1b[2J")
		} else if !first && g.format == "text" {
			fmt.Fprintln(g.cmd.OutOrStdout())
		}
		current, err := g.target()
		if err == nil {
			target = current
			_, err = g.gradeAndPrint(target)
		}
		switch {
		case ctx.Err() != nil:
			return nil
		case err != nil && first:
			return err
		case err != nil:
			complain(stderr, err)
		}
		newProgress(stderr).say(time.Now().Format("\n15:04:05") + "  Waiting for a save. Ctrl-C stops.\n")

		// A save may take several writes, so wait until the files are both changed and still.
		for before, now := graded, graded; now == graded || now != before; before, now = now, g.stamp(target) {
			select {
			case <-ctx.Done():
				return nil
			case <-time.After(watchInterval):
			}
		}
	}
}

func (g *gradeCommand) stamp(target *course.Target) string {
	rules := g.rulesFile(target)
	ruled, _ := g.withRules(rules) // the grade reports what is wrong with them
	files := slices.Concat(target.Files(), course.CaseFiles(ruled.cases), []string{rules})
	if target.Command != nil {
		files = append(files, toolchain.CommandFiles(".")...) // a command may build or import any of them
	}
	return course.Stamp(files)
}
