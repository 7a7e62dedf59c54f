package lab

import "github.com/mayfly-kv/mayfly/internal/app/lab/own"

// forLink returns a Spec that gives the same numbers, and holds no more of the user's text than the run uses.
func forLink(spec Spec) (Spec, error) {
	shared := Spec{Experiment: spec.Experiment, Workload: spec.Workload, Numbers: spec.Numbers}
	if spec.Workload != Own {
		return shared, nil
	}
	requests, err := spec.requests()
	if err != nil {
		return shared, err
	}
	if spec.Experiment != Expiry || requests.Commands == nil {
		shared.Text = own.WriteList(requests.Keys)
		shared.ReadAs = own.ChoiceFor(shared.Text, own.List)
		return shared, nil
	}
	plan, err := scriptSchedule(requests.Commands)
	shared.Text = own.WriteScript(plan.used)
	shared.ReadAs = own.ChoiceFor(shared.Text, own.Script)
	return shared, err
}
