// A slice kept sorted by key. It panics on an unknown command.
package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
)

type entry struct {
	key, value string
	expires    bool
	deadline   int
}

var (
	entries []entry
	now     int
)

func dead(e entry) bool {
	return e.expires && e.deadline <= now
}

func search(key string) (int, bool) {
	return slices.BinarySearchFunc(entries, key, func(e entry, key string) int {
		return strings.Compare(e.key, key)
	})
}

func lookup(key string) *entry {
	i, found := search(key)
	if !found {
		return nil
	}
	if dead(entries[i]) {
		entries = slices.Delete(entries, i, i+1)
		return nil
	}
	return &entries[i]
}

func sweep() int {
	before := len(entries)
	entries = slices.DeleteFunc(entries, dead)
	return before - len(entries)
}

func put(args []string) {
	e := entry{key: args[0], value: args[1]}
	if len(args) == 3 {
		ttl, _ := strconv.Atoi(args[2])
		e.expires = true
		e.deadline = now + ttl
	}
	if i, found := search(e.key); found {
		entries[i] = e
	} else {
		entries = slices.Insert(entries, i, e)
	}
}

func main() {
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		words := strings.Fields(in.Text())
		switch words[0] {
		case "NOW":
			now, _ = strconv.Atoi(words[1])
			fmt.Println("OK")
		case "PUT":
			put(words[1:])
			fmt.Println("OK")
		case "GET":
			if e := lookup(words[1]); e != nil {
				fmt.Println(e.value)
			} else {
				fmt.Println("<nil>")
			}
		case "TTL":
			if e := lookup(words[1]); e == nil {
				fmt.Println("<nil>")
			} else if e.expires {
				fmt.Println(e.deadline - now)
			} else {
				fmt.Println(-1)
			}
		case "LIST":
			sweep()
			for _, e := range entries {
				fmt.Println(e.key + "=" + e.value)
			}
		case "EXPIRE-COUNT":
			fmt.Println(sweep())
		default:
			panic("unknown command")
		}
	}
}
