package engine_test

import (
	"fmt"

	"github.com/mayfly-kv/mayfly/engine"
)

func Example() {
	store := engine.New(engine.Options{Lesson: engine.TTL})
	store.Do("PUT", "session", "abc", "30")
	store.Do("NOW", "10")
	fmt.Println(store.Do("TTL", "session").Int)

	store.Do("NOW", "30")
	fmt.Printf("%s", store.Do("GET", "session").Append(nil, engine.TTL))
	// Output:
	// 20
	// <nil>
}

func ExampleOptions_events() {
	store := engine.New(engine.Options{Lesson: engine.LRU, OnEvent: func(event engine.Event) {
		if event.Cause == engine.Evicted {
			fmt.Println(event.Key, "was evicted rather than", event.Spared.Key)
		}
	}})
	store.Do("MAXKEYS", "2")
	store.Do("MSET", "a", "1", "b", "2")
	store.Do("WAIT", "1000")
	store.Do("GET", "a")
	store.Do("SET", "c", "3")
	// Output: b was evicted rather than a
}
