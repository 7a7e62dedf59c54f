package scriptgen

// forms holds each shape of each command. A word in lower case is drawn from fillers,
// and one that ends in ? is left out half the time.
var forms = []string{
	"NOW seconds", "PUT key value seconds?", "PUT key value seconds", "GET key", "TTL key",
	"LIST", "EXPIRE-COUNT", "DELETE key", "COUNT",

	"WAIT millis", "WAIT millis", "WAIT millis", "MAXKEYS count", "INFO section", "DBSIZE",

	"SET key value", "SET key value", "SET key value condition? GET? KEEPTTL?",
	"SET key value inseconds seconds", "SET key value inmillis millis",
	"SETEX key seconds value", "PSETEX key millis value", "SETNX key value",
	"GETEX key PERSIST?", "GETEX key inseconds seconds", "GETSET key value", "GETDEL key",
	"MGET key key? key?", "MSET key value key value", "APPEND key value", "STRLEN key",
	"INCR key", "DECR key", "INCRBY key index", "DECRBY key index",

	"EXPIRE key seconds when?", "PEXPIRE key millis when?", "EXPIREAT key seconds when?",
	"PEXPIREAT key millis when?", "PTTL key", "EXPIRETIME key", "PEXPIRETIME key", "PERSIST key",

	"DEL key key?", "EXISTS key key?", "TYPE key", "KEYS pattern", "RENAME key key", "TOUCH key key?",
	"FLUSHALL", "OBJECT IDLETIME key", "OBJECT FREQ key",

	"LPUSH key value value?", "RPUSH key value value?", "LPOP key count?", "RPOP key count?",
	"LLEN key", "LRANGE key index index",
	"HSET key field value", "HGET key field", "HDEL key field field?", "HEXISTS key field", "HLEN key", "HGETALL key",
	"SADD key field field?", "SREM key field", "SCARD key", "SISMEMBER key field", "SMEMBERS key",

	"PING value?", "ECHO value", "COMMAND DOCS", "CONFIG GET pattern",
	"CONFIG SET MAXMEMORY-POLICY policy", "CONFIG SET MAXMEMORY bytes", "CONFIG SET MAXMEMORY-SAMPLES count",
	"CONFIG SET ACTIVE-EXPIRE switch", "CONFIG SET ACTIVE-EXPIRE-THRESHOLD seconds",
	"CONFIG SET LFU-LOG-FACTOR count", "CONFIG SET LFU-DECAY-TIME count",
}

// badForms get an error reply.
var badForms = []string{"NOPE key", "GET", "SET key", "WAIT value", "INCRBY key extreme", "EXPIRE key extreme", "NOW extreme"}

var fillers = map[string][]string{
	"key":       {"a", "b", "c", "d", "e", "user:1", "Clé", "two words"},
	"value":     {"1", "7", "-3", "x", "hello", "", "naïve 日本", "<b>\"&\"</b>", "line\r\nbreak", "9223372036854775807"},
	"field":     {"f", "g", "h", "é"},
	"seconds":   {"0", "1", "2", "3", "5", "10", "60", "-1"},
	"millis":    {"0", "1", "100", "499", "500", "1000", "2500", "61000"},
	"count":     {"0", "1", "2", "3", "5"},
	"index":     {"0", "1", "2", "-1", "-2", "100"},
	"extreme":   {"9223372036854775807", "-9223372036854775808", "9223372036854775808", "1.5"},
	"bytes":     {"0", "300", "600", "2000"},
	"pattern":   {"*", "?", "[a-c]", "user:*", "*o*", "max*"},
	"section":   {"memory", "stats"},
	"switch":    {"yes", "no"},
	"condition": {"NX", "XX"},
	"when":      {"NX", "XX", "GT", "LT"},
	"inseconds": {"EX", "EXAT"},
	"inmillis":  {"PX", "PXAT"},
	"policy": {
		"allkeys-lru", "allkeys-lfu", "allkeys-random", "noeviction",
		"volatile-lru", "volatile-lfu", "volatile-random", "volatile-ttl",
	},
}
