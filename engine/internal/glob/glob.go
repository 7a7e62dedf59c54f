// Package glob matches the patterns of Redis's KEYS command, byte by byte.
package glob

// Pattern is a pattern with no two stars in a row.
type Pattern string

// Compile drops the stars that add nothing.
func Compile(pattern string) Pattern {
	kept := make([]byte, 0, len(pattern))
	for afterStar := false; pattern != ""; {
		width, _ := matchByte(pattern, 0)
		star := pattern[0] == '*'
		if !star || !afterStar {
			kept = append(kept, pattern[:width]...)
		}
		pattern, afterStar = pattern[width:], star
	}
	return Pattern(kept)
}

// Match reports whether the pattern matches all of the text. It goes back only to the latest star,
// so it takes at most len(pattern) × len(text) steps. It returns what is left of the steps that it
// was given, and gives up when that is below 0.
func (pattern Pattern) Match(text string, steps int) (matched bool, left int) {
	p, t := 0, 0
	afterStar, starText := -1, 0
	for t < len(text) && steps >= 0 {
		if p < len(pattern) && pattern[p] == '*' {
			p++
			afterStar, starText = p, t
		}
		if p == afterStar && p == len(pattern) {
			return true, steps
		}
		if p < len(pattern) {
			width, ok := matchByte(string(pattern[p:]), text[t])
			if steps -= width; ok {
				p, t = p+width, t+1
				continue
			}
		}
		if afterStar < 0 {
			return false, steps
		}
		starText++
		p, t = afterStar, starText
	}
	return steps >= 0 && (pattern[p:] == "" || pattern[p:] == "*"), steps
}

// matchByte tries the pattern's first element, and returns its width.
func matchByte(pattern string, c byte) (width int, ok bool) {
	switch {
	case pattern[0] == '?':
		return 1, true
	case pattern[0] == '[':
		return matchClass(pattern, c)
	case pattern[0] == '\\' && len(pattern) > 1:
		return 2, pattern[1] == c
	}
	return 1, pattern[0] == c
}

// matchClass reads [abc], [^abc] or [a-c]. As in Redis, a class with no ] runs to the pattern's end.
func matchClass(pattern string, c byte) (width int, ok bool) {
	i := 1
	negated := i < len(pattern) && pattern[i] == '^'
	if negated {
		i++
	}
	for ; i < len(pattern) && pattern[i] != ']'; i++ {
		low, high := pattern[i], pattern[i]
		switch {
		case low == '\\' && i+1 < len(pattern):
			i++
			low, high = pattern[i], pattern[i]
		case i+2 < len(pattern) && pattern[i+1] == '-':
			i += 2
			high = pattern[i]
		}
		ok = ok || min(low, high) <= c && c <= max(low, high)
	}
	return min(i+1, len(pattern)), ok != negated
}
