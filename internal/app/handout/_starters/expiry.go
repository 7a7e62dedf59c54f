// A small Redis. Your job: make its keys expire.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

var (
	values = map[string]string{}
	now    int64 // milliseconds
)

func reply(line string) {
	fmt.Print(line + "\r\n")
}

func bulk(text string) {
	reply(fmt.Sprintf("$%d", len(text)))
	reply(text)
}

func number(word string) int64 {
	n, _ := strconv.ParseInt(word, 10, 64)
	return n
}

func handle(command string, args []string) {
	switch command {
	case "WAIT": // WAIT milliseconds
		now += number(args[0])
		reply("+OK")
	case "SET": // SET key value [EX seconds | PX milliseconds]
		if len(args) != 2 && len(args) != 4 {
			reply("-ERR unknown option")
			return
		}
		// TODO: with EX or PX, store a deadline for GET to read. Else clear it.
		values[args[0]] = args[1]
		reply("+OK")
	case "GET": // GET key
		// TODO: a dead key reads as missing.
		if value, found := values[args[0]]; found {
			bulk(value)
		} else {
			reply("$-1")
		}
	default:
		// Optional: EXPIRE, TTL, PTTL and PERSIST are checked once you add them.
		reply("-ERR unknown command '" + command + "'")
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
