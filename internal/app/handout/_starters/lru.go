// A small Redis. Your job: when it is full, evict the key
// that has gone unused for longest.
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
	limit  int   // 0 means no limit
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
	case "MAXKEYS": // MAXKEYS count
		limit = int(number(args[0]))
		reply("+OK")
	case "SET": // SET key value
		if len(args) > 2 {
			reply("-ERR unknown option")
			return
		}
		// TODO: make room for a new key, and note the access.
		values[args[0]] = args[1]
		reply("+OK")
	case "GET": // GET key
		// TODO: note the access.
		if value, found := values[args[0]]; found {
			bulk(value)
		} else {
			reply("$-1")
		}
	case "DBSIZE":
		reply(fmt.Sprintf(":%d", len(values)))
	case "INFO": // INFO memory
		bulk(fmt.Sprintf("keys:%d,maxkeys:%d", len(values), limit))
	default:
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
