package lru

import (
	"container/list"
	"errors"
)

type pair[K comparable, V any] struct {
	key   K
	value V
}

type cache[K comparable, V any] struct {
	size    int
	order   *list.List
	items   map[K]*list.Element
	onEvict func(K, V)
}

func newCache[K comparable, V any](size int, onEvict func(K, V)) (*cache[K, V], error) {
	if size < 1 {
		return nil, errors.New("the size must be positive")
	}
	return &cache[K, V]{size, list.New(), map[K]*list.Element{}, onEvict}, nil
}

func (c *cache[K, V]) Set(key K, value V) {
	c.Remove(key)
	if c.order.Len() == c.size {
		oldest := c.order.Back().Value.(pair[K, V])
		c.Remove(oldest.key)
		c.onEvict(oldest.key, oldest.value)
	}
	c.items[key] = c.order.PushFront(pair[K, V]{key, value})
}

func (c *cache[K, V]) Get(key K) (value V, ok bool) {
	item, ok := c.items[key]
	if !ok {
		return value, false
	}
	c.order.MoveToFront(item)
	return item.Value.(pair[K, V]).value, true
}

func (c *cache[K, V]) Remove(key K) {
	if item, ok := c.items[key]; ok {
		c.order.Remove(item)
		delete(c.items, key)
	}
}

func (c *cache[K, V]) Len() int { return c.order.Len() }
