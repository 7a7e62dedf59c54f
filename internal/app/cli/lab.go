package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mayfly-kv/mayfly/internal/app/lab"
	"github.com/mayfly-kv/mayfly/internal/app/lab/own"
	"github.com/mayfly-kv/mayfly/internal/script/textfile"
)

func newLabCommand() *cobra.Command {
	spec, format := lab.Spec{Experiment: lab.Eviction, Workload: "zipf"}, "text"
	cmd := &cobra.Command{
		Use:   "lab [FILE]",
		Short: "Compare ways to evict and to expire keys on a workload",
		Long: `Lab runs the reference store on a workload, and prints the numbers that the
playground's lab plots.

The experiment eviction gives each policy's hit ratio, in percent, at each
capacity. The experiment expiry compares lazy expiry alone, the sampled cycle
and a full sweep. Each row gives the dead keys stored since the row before, at
most (_dead) and on average (_mean), and the keys looked at so far (_work).

FILE, or - for standard input, is a workload of your own: a list of keys, a CSV
or TSV table, a script, or the output of Redis's MONITOR. The lab says how it
read the file, and --read-as, --column, --separator and --header overrule that.
FILE may take 8 MiB, with 1,000,000 requests or commands.

Workloads, and what eviction shows on each:
` + describeWorkloads(),
		Example: `  mayfly lab                                   # hit ratios on a Zipf workload
  mayfly lab --workload loop --keys 200        # where LRU does worst
  mayfly lab --experiment expiry --format csv  # dead keys over time
  mayfly lab keys.txt                          # your own trace
  mayfly lab --column url access.csv           # one column of a table`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			signal.Reset() // there is nothing to clean up, and a read must not hold up Ctrl-C
			if err := completeLabSpec(cmd, args, &spec); err != nil {
				return err
			}
			line := newProgress(cmd.ErrOrStderr())
			result, err := lab.Run(cmd.Context(), spec, func(done, total int) { line.say(fmt.Sprintf("Running %d%%", 100*done/total)) })
			line.clear()
			if _, guessed := errors.AsType[own.GuessError](err); guessed {
				return fmt.Errorf("%w\nSay how to read it with --column NAME|N, or --read-as %s", err, strings.Join(own.Formats, "|"))
			} else if err != nil {
				return err
			}
			if format == "csv" { // which has no place for them
				for _, note := range result.Notes {
					fmt.Fprintln(cmd.ErrOrStderr(), note)
				}
			}
			return writeLabResult(cmd.OutOrStdout(), result, format)
		},
	}
	choiceFlag(cmd, &spec.Experiment, "experiment", "what to compare", lab.Eviction, lab.Expiry)
	choiceFlag(cmd, &spec.Workload, "workload", "the pattern of requests", lab.WorkloadNames()...)
	choiceFlag(cmd, &format, "format", "how to print the numbers", "text", "csv", "json")
	choiceFlag(cmd, &spec.ReadAs, "read-as", "what FILE is (default: guessed)", own.Formats...)
	choiceFlag(cmd, &spec.Separator, "separator", "what splits a table's columns (default: guessed)", own.Separators...)
	choiceFlag(cmd, &spec.Header, "header", "whether a table's first row names its columns (default: guessed)", own.Headers...)
	cmd.Flags().StringVar(&spec.Column, "column", "", "the column of a table that holds the keys: `NAME|N`, a name or a number from 1")
	for _, p := range lab.Parameters() {
		var defaults []string
		for _, experiment := range []string{lab.Eviction, lab.Expiry} {
			if value, used := p.Defaults[experiment]; used {
				defaults = append(defaults, fmt.Sprint(value, " for ", experiment))
			}
		}
		cmd.Flags().Float64(p.Name, 0, fmt.Sprintf("%s: a `number` from %.0f to %.0f, by default %s", p.Label, p.Min, p.Max, strings.Join(defaults, " and ")))
	}
	return cmd
}

func describeWorkloads() string {
	var lines []string
	for _, workload := range lab.Workloads() {
		if workload.Name != lab.Own {
			lines = append(lines, fmt.Sprintf("  %-8s %s\n  %-8s %s", workload.Name, workload.Summary, "", workload.Finding))
		}
	}
	return strings.Join(lines, "\n")
}

// completeLabSpec adds the file and the numbers. A flag that would have no effect is an error.
func completeLabSpec(cmd *cobra.Command, args []string, spec *lab.Spec) (err error) {
	flags := cmd.Flags()
	if len(args) == 1 && !flags.Changed("workload") {
		spec.Workload = lab.Own
	}
	if (len(args) == 1) != (spec.Workload == lab.Own) {
		return errors.New("name either a FILE or a generated --workload")
	}
	for _, name := range []string{"read-as", "separator", "header", "column"} {
		if flags.Changed(name) && len(args) == 0 {
			return fmt.Errorf("--%s says how to read a FILE, so name one", name)
		}
	}
	spec.Numbers = map[string]float64{}
	for _, p := range lab.Parameters() {
		if !flags.Changed(p.Name) {
			continue
		}
		if _, used := p.Defaults[spec.Experiment]; !used || !slices.Contains(p.Workloads, spec.Workload) {
			return fmt.Errorf("--%s has no meaning for the experiment %s on the workload %s", p.Name, spec.Experiment, spec.Workload)
		}
		spec.Numbers[p.Name], _ = flags.GetFloat64(p.Name)
	}
	if len(args) == 1 {
		spec.Text, err = readWorkload(cmd.InOrStdin(), args[0])
	}
	return err
}

func readWorkload(in io.Reader, path string) (string, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		in = file
	}
	text, err := io.ReadAll(io.LimitReader(textfile.Reader(in), own.MaxText+1))
	return string(text), err
}

func writeLabResult(out io.Writer, result *lab.Result, format string) error {
	switch format {
	case "csv":
		_, err := io.WriteString(out, result.CSV())
		return err
	case "json":
		return json.NewEncoder(out).Encode(struct {
			Version int `json:"version"`
			*lab.Result
		}{1, result})
	}
	var titles []string
	for _, chart := range result.Charts {
		titles = append(titles, chart.Title)
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, line := range slices.Concat([]string{result.Summary}, result.Notes, []string{strings.Join(titles, ". "), ""}) {
		fmt.Fprintln(table, line)
	}
	for _, row := range result.Rows() {
		fmt.Fprintln(table, strings.Join(row, "\t")+"\t")
	}
	return table.Flush()
}
