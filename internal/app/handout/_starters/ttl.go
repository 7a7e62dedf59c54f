// A key-value store. Your job: make its keys expire.
package main

import (
	"bufio"
	"fmt"
	"os"
	"sort"
	"strconv"
	"strings"
)

var (
	values = map[string]string{}
	now    int64 // seconds
)

func reply(line string) {
	fmt.Print(line + "\n")
}

func number(word string) int64 {
	n, _ := strconv.ParseInt(word, 10, 64)
	return n
}

func handle(command string, args []string) {
	switch command {
	case "NOW": // NOW seconds
		now = number(args[0])
		reply("OK")
	case "PUT": // PUT key value [ttl]
		// TODO: store now + ttl, for GET and TTL to read. No ttl, no deadline.
		values[args[0]] = args[1]
		reply("OK")
	case "GET": // GET key
		// TODO: a dead key is removed, and reads as missing.
		if value, found := values[args[0]]; found {
			reply(value)
		} else {
			reply("<nil>")
		}
	case "TTL": // TTL key
		// TODO: the seconds left, or <nil> if the key is dead.
		if _, found := values[args[0]]; found {
			reply("-1")
		} else {
			reply("<nil>")
		}
	case "LIST":
		// TODO: remove the dead keys first.
		var keys []string
		for key := range values {
			keys = append(keys, key)
		}
		sort.Strings(keys)
		for _, key := range keys {
			reply(key + "=" + values[key])
		}
	case "EXPIRE-COUNT":
		// TODO: remove the dead keys, and print how many that was.
		reply("0")
	default:
		reply("ERR unknown command '" + command + "'")
	}
}

func main() {
	input := bufio.NewScanner(os.Stdin)
	input.Buffer(nil, 16<<20) // the longest line
	for input.Scan() {
		if words := strings.Fields(input.Text()); len(words) > 0 {
			handle(words[0], words[1:])
		}
	}
}
