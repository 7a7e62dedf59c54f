package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/handout"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
)

func newInitCommand() *cobra.Command {
	var chosen *lesson.Lesson
	var language string
	cmd := &cobra.Command{
		Use:   "init --lesson LESSON --language NAME [DIR]",
		Short: "Start an assignment: a starter, its text and its rules",
		Long: `Init writes a starter that leaves the lesson's logic to you, the assignment's
text, a mayfly.toml with the course's rules, and a workflow for GitHub Actions.
The starter reads commands, or for the cache lesson is a class. DIR is the current
folder by default. If one of the files is already there, nothing is written.`,
		Example: `  mayfly init --lesson ttl --language python store
  mayfly init --lesson lru --language rust
  mayfly init --lesson cache --language go`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			if chosen == nil || language == "" {
				return fmt.Errorf("give --lesson (%s) and --language (%s)",
					cmd.Flag("lesson").Value.Type(), cmd.Flag("language").Value.Type())
			}
			dir := "."
			if len(args) > 0 {
				dir = args[0]
			}
			names, err := handout.Write(dir, chosen, language)
			if err != nil {
				return err
			}
			for _, name := range names {
				fmt.Fprintln(cmd.OutOrStdout(), "Wrote", render.OneLine(filepath.Join(dir, name)))
			}
			fmt.Fprintln(cmd.OutOrStdout(), "\nTo see what to write first:", render.OneLine(shellWords(append([]string{"mayfly", "grade"}, args...))))
			return nil
		},
	}
	cmd.Flags().Var(lessonChoice{&chosen}, "lesson", "the lesson")
	_ = cmd.RegisterFlagCompletionFunc("lesson", cobra.FixedCompletions(lessons.Names(), cobra.ShellCompDirectiveNoFileComp))
	choiceFlag(cmd, &language, "language", "the starter's language", handout.Languages()...)
	return cmd
}
