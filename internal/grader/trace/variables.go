package trace

import (
	"cmp"
	"strings"

	"github.com/mayfly-kv/mayfly/internal/grader/program"
)

// addVariables gives each step the variables that may be part of the store. One run cannot
// tell them from a command's temporaries and the buffers for input and output, but all runs can.
func addVariables(steps []Step, runs []*Run, sources map[string]string) {
	lasting := lastingScopes(steps, runs)
	buffers := findBuffers(steps, runs)
	for k, run := range runs {
		taken := map[string]bool{}
		var holders []holder
		for _, scope := range run.Scopes {
			if _, learners := sources[scope.File]; !learners || !lasting[scope.Place] {
				continue
			}
			for _, value := range scope.Values {
				if buffers[scopedName{scope.Place, value.Name}] {
					continue
				}
				if taken[value.Name] {
					value.Name += " (in " + cmp.Or(scope.Function, scope.File) + ")"
				}
				taken[value.Name] = true
				steps[k].Variables = append(steps[k].Variables, value.Variable)
				holders = append(holders, value.Holders...)
			}
		}
		steps[k].Lists = run.graph().lists(holders)
	}
}

// lastingScopes finds the scopes that outlive a command: modules, those that are entered even
// with no input, and those in which one call serves several commands.
func lastingScopes(steps []Step, runs []*Run) map[Place]bool {
	served := map[Place]int{}
	for _, step := range steps {
		functions := map[Place]bool{}
		for _, line := range step.Lines {
			functions[Place{File: line.File, Function: line.Function}] = true
		}
		for function := range functions {
			served[function]++
		}
	}
	lasting := map[Place]bool{}
	for _, scope := range runs[0].Scopes {
		lasting[scope.Place] = true
	}
	for _, scope := range runs[len(runs)-1].Scopes {
		if scope.Function == "" || served[Place{File: scope.File, Function: scope.Function}] > 1 {
			lasting[scope.Place] = true
		}
	}
	return lasting
}

type scopedName struct {
	scope Place
	name  string
}

// findBuffers finds the variables that only ever hold the input, the last command or the output.
func findBuffers(steps []Step, runs []*Run) map[scopedName]bool {
	buffers, others := map[scopedName]bool{}, map[scopedName]bool{}
	var input strings.Builder
	for k, run := range runs {
		command, output := squeeze(steps[k].Command), squeeze(run.Seen.Stdout)
		input.WriteString(command)
		for _, scope := range run.Scopes {
			for _, value := range scope.Values {
				name := scopedName{scope.Place, value.Name}
				if value.Joined == nil {
					others[name] = true
					continue
				}
				switch text := squeeze(*value.Joined); {
				case text == "":
				case text == input.String() || text == command || text == output:
					buffers[name] = true
				case run.Seen.Ending == program.Exited: // any other ending may have lost output
					others[name] = true
				}
			}
		}
	}
	for name := range others {
		delete(buffers, name)
	}
	return buffers
}

// squeeze drops white space, which splitting and joining lose.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
