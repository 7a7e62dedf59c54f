// A cache. Your job: when it is full, evict the key that has
// gone unused for longest, and let each key die after its ttl.
// Date.now() counts milliseconds.

class LRUCache {
  values = new Map();

  constructor(capacity, ttlSeconds) {
    this.capacity = capacity;
    this.ttlSeconds = ttlSeconds;
  }

  put(key, value) {
    // TODO: make room for a new key, and note the use and the deadline.
    this.values.set(key, value);
  }

  get(key) {
    // TODO: a dead key is a miss. Note the use of a live one.
    return this.values.get(key);
  }

  delete(key) {
    // TODO: forget all that you noted of the key.
    this.values.delete(key);
  }
}

module.exports = { LRUCache };
