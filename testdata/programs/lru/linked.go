// A map into a linked list, with every optional command. WAIT removes the keys that die,
// so no dead key is ever stored.
package main

import (
	"bufio"
	"container/list"
	"fmt"
	"os"
	"strconv"
	"strings"
)

type entry struct {
	key, kind string
	text      string
	length    int
	fields    map[string]string
	deadline  int // 0 for none
}

var (
	index        = map[string]*list.Element{}
	order        = list.New()
	clock, limit int
)

var kinds = map[string]string{
	"GET": "string", "INCR": "string", "LPUSH": "list", "RPUSH": "list", "LLEN": "list", "HSET": "hash", "HGET": "hash",
}

func number(word string) int {
	n, _ := strconv.Atoi(word)
	return n
}

func bulk(text string) string { return fmt.Sprintf("$%d\r\n%s", len(text), text) }
func integer(n int) string    { return fmt.Sprintf(":%d", n) }

func remove(key string) {
	order.Remove(index[key])
	delete(index, key)
}

// use makes a key the most recent one, and creates it if it is missing.
func use(key, kind string) *entry {
	if index[key] == nil {
		for limit != 0 && len(index) >= limit {
			remove(order.Back().Value.(*entry).key)
		}
		index[key] = order.PushFront(&entry{key: key, kind: kind, text: "0", fields: map[string]string{}})
	}
	order.MoveToFront(index[key])
	return index[key].Value.(*entry)
}

func run(name string, args []string) string {
	switch name {
	case "WAIT":
		clock += number(args[0])
		for key, element := range index {
			if e := element.Value.(*entry); e.deadline != 0 && e.deadline <= clock {
				remove(key)
			}
		}
		return "+OK"
	case "MAXKEYS":
		limit = number(args[0])
		return "+OK"
	case "DBSIZE":
		return integer(len(index))
	case "INFO":
		return bulk(fmt.Sprintf("keys:%d,maxkeys:%d", len(index), limit))
	case "DEL", "EXISTS":
		found := 0
		for _, key := range args {
			if index[key] != nil {
				found++
				if name == "DEL" {
					remove(key)
				}
			}
		}
		return integer(found)
	}
	if len(args) == 0 {
		return "-ERR unknown command"
	}
	var e *entry
	if element := index[args[0]]; element != nil {
		e = element.Value.(*entry)
	}
	if kind := kinds[name]; e != nil && kind != "" && kind != e.kind {
		return "-WRONGTYPE"
	}
	return runOnKey(name, args[0], args[1:], e)
}

func runOnKey(name, key string, args []string, e *entry) string {
	switch {
	case name == "SET":
		e = use(key, "string")
		*e = entry{key: key, kind: "string", text: args[0]}
		if len(args) == 3 {
			e.deadline = clock + 1000*number(args[2])
		}
		return "+OK"
	case name == "INCR":
		if e == nil {
			e = use(key, "string")
		}
		n, err := strconv.Atoi(e.text)
		if err != nil {
			return "-ERR " + err.Error()
		}
		use(key, "string").text = strconv.Itoa(n + 1)
		return integer(n + 1)
	case name == "LPUSH" || name == "RPUSH":
		e = use(key, "list")
		e.length += len(args)
		return integer(e.length)
	case name == "HSET":
		fields := use(key, "hash").fields
		before := len(fields)
		for i := 0; i+1 < len(args); i += 2 {
			fields[args[i]] = args[i+1]
		}
		return integer(len(fields) - before)
	case e == nil:
		if reply, known := onMissing[name]; known {
			return reply
		}
	case name == "GET":
		return bulk(use(key, "string").text)
	case name == "LLEN":
		return integer(use(key, "list").length)
	case name == "HGET":
		if e.fields[args[0]] == "" {
			return "$-1"
		}
		return bulk(use(key, "hash").fields[args[0]])
	case name == "TYPE":
		return "+" + use(key, e.kind).kind
	case name == "EXPIRE":
		e.deadline = clock + 1000*number(args[0])
		return ":1"
	case name == "TTL" && e.deadline == 0:
		return ":-1"
	case name == "TTL":
		return integer((e.deadline - clock + 500) / 1000)
	}
	return "-ERR unknown command"
}

var onMissing = map[string]string{"GET": "$-1", "HGET": "$-1", "LLEN": ":0", "EXPIRE": ":0", "TTL": ":-2", "TYPE": "+none"}

func main() {
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		words := strings.Fields(in.Text())
		out.WriteString(run(words[0], words[1:]) + "\r\n")
	}
}
