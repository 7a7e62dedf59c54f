package handout

type Language = language

var AllLanguages = languages
