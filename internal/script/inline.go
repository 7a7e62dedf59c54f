package script

import (
	"strconv"
	"strings"
)

// split appends the words of an inline command to args, or says why it cannot.
func split(args []string, line string) ([]string, string) {
	for i := 0; i < len(line); {
		if isSpace(line[i]) {
			i++
			continue
		}
		start, plain := i, true
		for ; i < len(line); i++ {
			if c := line[i]; c-'(' < 0x80-'(' {
				continue // most bytes: ASCII past the quotes
			} else if isSpace(c) || c == '"' || c == '\'' {
				break
			}
			plain = false
		}
		word := line[start:i]
		if !plain {
			if problem := pasteProblem(word); problem != "" {
				return nil, problem
			}
		}
		if i < len(line) && !isSpace(line[i]) {
			quoted, width, problem := unquote(line[i:])
			if problem != "" {
				return nil, problem
			}
			word, i = word+quoted, i+width
		} else if len(args) == 0 && word[len(word)-1] == '>' {
			return nil, "this line starts with a prompt, such as redis-cli's 127.0.0.1:6379>: keep only the command"
		}
		args = append(args, word)
	}
	return args, ""
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' }

// trim drops the spaces and line ends around a line. strings.Trim would build its set anew for each.
func trim(line string) string {
	isBlank := func(c byte) bool { return isSpace(c) || c == '\r' || c == '\n' }
	for line != "" && isBlank(line[len(line)-1]) {
		line = line[:len(line)-1]
	}
	for line != "" && isBlank(line[0]) {
		line = line[1:]
	}
	return line
}

const bareCR = "a carriage return (CR) alone does not end a line: save the script with LF or CRLF"

// pasteProblem names what a word processor or an old editor left in an unquoted word.
func pasteProblem(word string) string {
	for _, quote := range []string{"“", "”", "„", "‘", "’"} {
		if strings.HasPrefix(word, quote) {
			return `curly quotes do not quote: use straight ones, " or '`
		}
	}
	switch {
	case strings.Contains(word, "\u00a0"):
		return "a no-break space does not separate words: use a plain space, or quote the word"
	case strings.Contains(word, "\r"):
		return bareCR
	case strings.Contains(word, "\x00"):
		return `a NUL byte must be quoted as "\x00"; if the script is UTF-16, save it as UTF-8`
	}
	return ""
}

// unquote reads the quoted text at the start of s, and returns its width.
func unquote(s string) (text string, width int, problem string) {
	quote := s[0]
	var out []byte
	for i := 1; i < len(s); i++ {
		c := s[i]
		switch {
		case c == quote:
			if i+1 < len(s) && !isSpace(s[i+1]) {
				return "", 0, "a closing quote must be followed by a space"
			}
			return string(out), i + 1, ""
		case c != '\\' || i+1 == len(s):
		case quote == '"':
			var extra int
			c, extra = unescape(s[i+1:])
			i += extra
		case s[i+1] == '\'':
			c = '\''
			i++
		}
		out = append(out, c)
	}
	return "", 0, "unclosed quote: a " + string(quote) + " opens and never closes"
}

const (
	escapeLetters = "nrtba"
	escapedBytes  = "\n\r\t\b\a"
)

// unescape reads what follows a backslash in double quotes.
func unescape(s string) (c byte, width int) {
	if s[0] == 'x' && len(s) >= 3 {
		if n, err := strconv.ParseUint(s[1:3], 16, 8); err == nil {
			return byte(n), 3
		}
	}
	if i := strings.IndexByte(escapeLetters, s[0]); i >= 0 {
		return escapedBytes[i], 1
	}
	return s[0], 1
}
