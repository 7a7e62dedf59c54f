type LRUCache struct {
	capacity int
	order    *list.List
	items    map[int]*list.Element
}

func Constructor(capacity int) LRUCache {
	return LRUCache{capacity, list.New(), map[int]*list.Element{}}
}

func (this *LRUCache) Get(key int) int {
	item, ok := this.items[key]
	if !ok {
		return -1
	}
	this.order.MoveToFront(item)
	return item.Value.([2]int)[1]
}

func (this *LRUCache) Put(key int, value int) {
	if item, ok := this.items[key]; ok {
		this.order.Remove(item)
	} else if len(this.items) == this.capacity {
		delete(this.items, this.order.Remove(this.order.Back()).([2]int)[0])
	}
	this.items[key] = this.order.PushFront([2]int{key, value})
}
