// Package glob matches the patterns of Redis's KEYS command, byte by byte.
package glob

// Match reports whether the pattern matches all of the text. It goes back only to the latest
// star, so a pattern full of stars costs at most len(pattern) × len(text).
func Match(pattern, text string) bool {
	p, t := 0, 0
	afterStar, starText := -1, 0
	for t < len(text) {
		if p < len(pattern) && pattern[p] == '*' {
			p++
			afterStar, starText = p, t
			continue
		}
		if p < len(pattern) {
			if width, ok := matchByte(pattern[p:], text[t]); ok {
				p, t = p+width, t+1
				continue
			}
		}
		if afterStar < 0 {
			return false
		}
		starText++
		p, t = afterStar, starText
	}
	for p < len(pattern) && pattern[p] == '*' {
		p++
	}
	return p == len(pattern)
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
