package diagnose

import (
	"slices"

	"github.com/mayfly-kv/mayfly/internal/grader/catalog"
)

// mended returns the model without its i-th mistake.
func mended(model catalog.Model, i int) catalog.Model {
	model.Mistakes = slices.Delete(slices.Clone(model.Mistakes), i, i+1)
	return model
}

// mistakeChanges returns the models that differ in one mistake, the more innocent first.
func (s *search) mistakeChanges(model catalog.Model) []catalog.Model {
	models := adjustments(model)
	for i := range model.Mistakes {
		models = append(models, mended(model, i))
		models = append(models, s.additions(mended(model, i), (*catalog.Mistake).Styles)...)
	}
	return append(models, s.additions(model, (*catalog.Mistake).Variants)...)
}

// adjustments returns the model with one of its mistakes made a little differently.
func adjustments(model catalog.Model) []catalog.Model {
	var models []catalog.Model
	for i, variant := range model.Mistakes {
		for _, near := range variant.Neighbours() {
			changed := catalog.Model{Readings: model.Readings, Mistakes: slices.Clone(model.Mistakes)}
			changed.Mistakes[i] = near
			models = append(models, changed)
		}
	}
	return models
}

// pairsOfChanges finds the mistake that shows only together with another, under another reading, or
// in both another style and other commands.
func (s *search) pairsOfChanges(model catalog.Model) []catalog.Model {
	typical := func(mistake *catalog.Mistake) []catalog.Variant { return []catalog.Variant{mistake.Typical()} }
	models := s.pairsOfReadings(model)
	for _, first := range model.Rereadings(s.Lesson) {
		models = append(models, adjustments(first)...)
		models = append(models, s.additions(first, (*catalog.Mistake).Styles)...)
	}
	for _, first := range adjustments(model) {
		models = append(models, adjustments(first)...)
	}
	for _, first := range s.additions(model, typical) {
		models = append(models, s.additions(first, typical)...)
	}
	return models
}

// pairsOfReadings finds a legal reply that takes two changes of reading, of which neither helps alone.
func (s *search) pairsOfReadings(model catalog.Model) []catalog.Model {
	var models []catalog.Model
	for _, first := range model.Rereadings(s.Lesson) {
		models = append(models, first.Rereadings(s.Lesson)...)
	}
	return models
}

// additions returns the model with each mistake that it lacks added at the end.
func (s *search) additions(model catalog.Model, variantsOf func(*catalog.Mistake) []catalog.Variant) []catalog.Model {
	if len(model.Mistakes) == maxMistakes {
		return nil
	}
	var models []catalog.Model
	for _, mistake := range s.mistakes {
		if slices.ContainsFunc(model.Mistakes, func(v catalog.Variant) bool { return v.Mistake == mistake }) {
			continue
		}
		for _, variant := range variantsOf(mistake) {
			if variant.Touches(s.Lesson) {
				models = append(models, catalog.Model{Readings: model.Readings, Mistakes: append(slices.Clip(model.Mistakes), variant)})
			}
		}
	}
	return models
}
