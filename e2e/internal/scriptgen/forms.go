package scriptgen

// favourites are drawn beside the shapes in the commands' own help, which alone would seldom move
// the clock, set a deadline or name a real setting. A word in lower case is drawn from fillers.
var favourites = []string{
	"WAIT milliseconds", "WAIT milliseconds", "PUT key value seconds", "SET key value", "SET key value EX seconds",
	"CONFIG GET pattern",
	"CONFIG SET MAXMEMORY-POLICY policy", "CONFIG SET MAXMEMORY bytes", "CONFIG SET MAXMEMORY-SAMPLES count",
	"CONFIG SET ACTIVE-EXPIRE switch", "CONFIG SET ACTIVE-EXPIRE-THRESHOLD seconds",
	"CONFIG SET LFU-LOG-FACTOR count", "CONFIG SET LFU-DECAY-TIME count",
}

// badForms get an error reply.
var badForms = []string{"NOPE key", "GET", "SET key", "WAIT value", "INCRBY key extreme", "EXPIRE key extreme", "NOW extreme"}

var fillers = map[string][]string{
	"key":          {"a", "b", "c", "d", "e", "user:1", "Clé", "two words"},
	"value":        {"1", "7", "-3", "x", "hello", "", "naïve 日本", "<b>\"&\"</b>", "line\r\nbreak", "9223372036854775807"},
	"field":        {"f", "g", "h", "é"},
	"seconds":      {"0", "1", "2", "3", "5", "10", "60", "-1"},
	"milliseconds": {"0", "1", "100", "499", "500", "1000", "2500", "61000"},
	"count":        {"0", "1", "2", "3", "5"},
	"amount":       {"0", "1", "2", "-1", "-2", "100"},
	"extreme":      {"9223372036854775807", "-9223372036854775808", "9223372036854775808", "1.5"},
	"bytes":        {"0", "300", "600", "2000"},
	"pattern":      {"*", "?", "[a-c]", "user:*", "*o*", "max*"},
	"switch":       {"yes", "no"},
	"policy": {
		"allkeys-lru", "allkeys-lfu", "allkeys-random", "noeviction",
		"volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl",
	},
}

// synonyms name the filler for the other words of the commands' help.
var synonyms = map[string]string{
	"newkey": "key", "item": "value", "text": "value", "member": "field", "limit": "count", "capacity": "count",
	"second": "seconds", "millisecond": "milliseconds", "first": "amount", "last": "amount",
}
