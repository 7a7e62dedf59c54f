// A cache. Your job: when it is full, evict the key that has
// gone unused for longest, and let each key die after its ttl.
// Date.now() counts milliseconds.

export class LRUCache {
  readonly capacity: number;
  readonly ttlSeconds: number;
  private readonly values = new Map<string, number>();

  constructor(capacity: number, ttlSeconds: number) {
    this.capacity = capacity;
    this.ttlSeconds = ttlSeconds;
  }

  put(key: string, value: number): void {
    // TODO: make room for a new key, and note the use and the deadline.
    this.values.set(key, value);
  }

  get(key: string): number | undefined {
    // TODO: a dead key is a miss. Note the use of a live one.
    return this.values.get(key);
  }

  delete(key: string): void {
    // TODO: forget all that you noted of the key.
    this.values.delete(key);
  }
}
