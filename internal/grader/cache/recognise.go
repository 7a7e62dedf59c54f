package cache

import "regexp"

// These patterns tell a cache by its code, less the comments, before anything in it is run. They may be rough.
var (
	aboutCaches = regexp.MustCompile(`(?i)cache|lru|ttl|expir|evict|capacity`)
	// A method is defined where its name does not follow a dot, unless that of a prototype or the like.
	definesWrite = definition(`set|put|add|insert|store|save|write|__setitem__`)
	definesRead  = definition(`(try_?)?get|lookup|fetch|retrieve|find|load|read|__getitem__`)
	// inheritsCalls matches a class that may leave both to its base.
	inheritsCalls = regexp.MustCompile(`\bclass \w*(Cache|LRU)\b[^{;]*(\bextends|:\s*public) |\bextends LinkedHashMap\b`)
	definesCache  = regexp.MustCompile(`\b(class|struct|type|def|func|function)\s+\w*(?i:cache)|\b(var|const) \w*Cache = (function|class)\b`)
	knowsLesson   = regexp.MustCompile(`\b(NOW|WAIT|PING|MAXKEYS|EXPIRE|TTL)\b|(?i:["'_]|cmd|handle)(?i:now|wait|ping|maxkeys)\b|\b(listen|accept)\(|start_server|serve_forever|createServer`)
	// hasLoop matches the ways to read standard input, or to take connections.
	hasLoop = regexp.MustCompile(`(?i)\bstdin\b|\binput\(|\bopen\(\s*0|readFileSync\(\s*0|\bw?cin\b|\bscanf\(|\bf?gets\(|\bgetchar\(|\bfmt\.Scan|\bSystem\.in\b|\bfileinput\b|` +
		`\blisten\(|start_server|serve_forever|\baccept\(|createServer\(`)
)

func definition(names string) *regexp.Regexp {
	return regexp.MustCompile(`(?im)(^|[^.\w>]|\b(prototype|this|exports)\.)(cache_?)?(` + names + `)\w*\s*(<[^()]*>|\[[^()]*\])?\s*(\(|[:=]\s*(async\b|function\b|[(<]))`)
}

// MayBeIn reports whether a file seems to define a cache.
func MayBeIn(name, code string) bool {
	return aboutCaches.MatchString(name+code) && (definesWrite.MatchString(code) && definesRead.MatchString(code) || inheritsCalls.MatchString(code))
}

// IsNamedIn reports whether some code defines something that it calls a cache.
func IsNamedIn(code string) bool { return definesCache.MatchString(code) }

// HasLoop reports whether some code seems to take a lesson's commands. A loop that only tries a cache out has no clock.
func HasLoop(code string) bool {
	return hasLoop.MatchString(code) && (!definesCache.MatchString(code) || knowsLesson.MatchString(code))
}
