package report

import "math"

// Weights say how much each check counts, by its name.
type Weights map[string]float64

// Of returns the weight of a check, which is 1 unless it is named.
func (w Weights) Of(check string) float64 {
	if weight, named := w[check]; named {
		return weight
	}
	return 1
}

// Weight returns what the checks have earned, and the weight of them all.
func (r *Report) Weight() (earned, total float64) {
	for _, check := range r.Checks {
		earned, total = earned+check.Earned, total+check.Weight
	}
	return earned, total
}

// AddUp works out the score. Where no check has any weight, the verdict decides it.
func (r *Report) AddUp() {
	const precision = 1e9 // hides the rounding of a sum of shares
	switch earned, total := r.Weight(); {
	case total > 0:
		r.Score = math.Round(earned/total*precision) / precision
	case r.Verdict == Pass:
		r.Score = 1
	}
}
