package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
	"github.com/mayfly-kv/mayfly/internal/grader/render"
	"github.com/mayfly-kv/mayfly/internal/lesson"
	"github.com/mayfly-kv/mayfly/internal/lesson/lessons"
	"github.com/mayfly-kv/mayfly/internal/script"
)

func newExplainCommand() *cobra.Command {
	var l *lesson.Lesson
	cmd := &cobra.Command{
		Use:   "explain [MISTAKE]",
		Short: "List the known mistakes, or explain one",
		Long: `Explain lists the mistakes that the grader can name, and the points that the
lessons leave open. Given an id, it shows the rule, a script that exposes the
mistake, and where to look.`,
		Example: `  mayfly explain                     # every mistake and open point
  mayfly explain keeps-old-deadline  # one mistake
  mayfly explain ties                # the legal readings of one open point`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			return topics(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			among := lessons.Every()
			if l != nil {
				among = []*lesson.Lesson{l}
			}
			if len(args) == 0 {
				listCatalog(cmd.OutOrStdout(), among)
				return nil
			}
			return explain(cmd.OutOrStdout(), strings.ToLower(args[0]), among)
		},
	}
	lessonFlag(cmd, &l, "all")
	return cmd
}

func topics() []string {
	var ids []string
	for _, mistake := range catalog.Mistakes(nil) {
		ids = append(ids, mistake.ID)
	}
	for _, l := range lessons.Every() {
		for _, point := range l.StatedPoints() {
			ids = append(ids, point.ID())
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

const cachePoints = "Not each point is open for each cache. One that calls itself LRU must evict the least recently used key."

func listCatalog(w io.Writer, among []*lesson.Lesson) {
	width := len(slices.MaxFunc(topics(), func(a, b string) int { return len(a) - len(b) }))
	for _, l := range among {
		fmt.Fprintf(w, "Mistakes in the %s lesson\n", l.Name)
		for _, mistake := range catalog.Mistakes(l) {
			fmt.Fprintf(w, "  %-*s  %s\n", width, mistake.ID, mistake.Message)
		}
		fmt.Fprintf(w, "\nOpen points in the %s lesson, where every reading passes\n", l.Name)
		for _, point := range l.StatedPoints() {
			fmt.Fprintf(w, "  %-*s  %s\n", width, point.ID(), point.Question())
		}
		if l.Cache != nil {
			fmt.Fprint(w, render.Wrap(cachePoints, "  "))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, "For one of them: mayfly explain ID")
}

func explain(w io.Writer, id string, among []*lesson.Lesson) error {
	// A mistake of another lesson is still worth explaining.
	for _, l := range slices.Concat(among, lessons.Every()) {
		if mistake := catalog.FindMistakeIn(l, id); mistake != nil {
			explainMistake(w, mistake, l)
			return nil
		}
	}
	if point, found := lesson.FindPoint(id); found {
		fmt.Fprintf(w, "%s   %s\n\n", id, point.Question())
		for _, option := range point.Options() {
			fmt.Fprintf(w, "    %-15s %s\n", option.ID, option.Text)
		}
		if slices.Contains([]lesson.Point{lesson.ReadIsUse, lesson.OverwriteIsUse, lesson.EvictsByDeadline}, point) {
			fmt.Fprint(w, "\n"+render.Wrap(cachePoints, ""))
		}
		command := "mayfly grade"
		if !slices.ContainsFunc(lessons.All, func(l *lesson.Lesson) bool { return l.LeavesOpen(point) }) {
			command += " --lesson cache"
		}
		fmt.Fprintf(w, "\nEach of these passes; the first is the reference store's.\n"+
			"To demand one: %s --require %s=%s\n", command, id, point.Options()[0].ID)
		return nil
	}
	near := slices.DeleteFunc(topics(), func(topic string) bool { return !strings.Contains(topic, id) })
	if len(near) > 0 && len(near) <= 8 {
		return fmt.Errorf("no mistake is called %q; try %s", id, strings.Join(near, " or "))
	}
	return fmt.Errorf("no mistake is called %q; 'mayfly explain' lists them", id)
}

// shownReply gives a cache's reply as a value, since a cache prints no bytes.
func shownReply(reply string, l *lesson.Lesson) string {
	if l.Cache == nil {
		return render.Reply(reply, l.Dialect)
	}
	return strings.NewReplacer("(nil)", "a miss", `"`, "").Replace(strings.Join(l.Dialect.Values(reply, len(reply)), ", "))
}

// explainMistake runs the mistake's own script with and without it.
func explainMistake(w io.Writer, mistake *catalog.Mistake, l *lesson.Lesson) {
	fmt.Fprintf(w, "%s   %s\n\n", mistake.ID, mistake.Message)
	commands := l.Dialect.Commands(mistake.Scripts(l)[0])
	width := 0
	for _, args := range commands {
		width = max(width, len(script.Join(args)))
	}
	right := l.NewStore()
	wrong := catalog.Start(l, mistake.Model())
	for _, args := range commands {
		expected, got := l.Dialect.Spell(right.Do(args...)), l.Dialect.Spell(wrong.Do(args...))
		if expected == got {
			fmt.Fprintf(w, "    %s\n", script.Join(args))
		} else {
			fmt.Fprintf(w, "    %-*s   expected %s, with this mistake %s\n", width, script.Join(args), shownReply(expected, l), shownReply(got, l))
		}
	}
	fmt.Fprintf(w, "\n%s%s\nLesson %s; checked by %s.\n", render.Wrap(mistake.Rule, ""), render.Wrap(mistake.Hint, ""), l.Name, strings.Join(mistake.Checks, ", "))
}
