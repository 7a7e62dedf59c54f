// A bounded cache. When it is full, the entry nearest to its expiry makes room.
export default class DeadlineCache {
  #byKey = new Map();
  #heap = [];
  #limit;
  #ttl;

  constructor({ maxEntries = 1000, ttl = 60_000 } = {}) {
    this.#limit = maxEntries;
    this.#ttl = ttl;
  }

  get size() {
    this.#prune();
    return this.#byKey.size;
  }

  get(key) {
    this.#prune();
    return this.#byKey.get(key)?.value;
  }

  set(key, value, { ttl = this.#ttl } = {}) {
    this.#prune();
    const due = Date.now() + ttl;
    const existing = this.#byKey.get(key);
    if (existing) {
      existing.value = value;
      existing.due = due;
      this.#down(existing.index);
      return this;
    }
    if (this.#byKey.size >= this.#limit) this.#take(this.#heap[0]);
    const entry = { key, value, due, index: this.#heap.length };
    this.#heap.push(entry);
    this.#byKey.set(key, entry);
    this.#up(entry.index);
    return this;
  }

  delete(key) {
    const entry = this.#byKey.get(key);
    if (entry) this.#take(entry);
    return Boolean(entry);
  }

  #prune() {
    const now = Date.now();
    while (this.#heap.length && this.#heap[0].due <= now) this.#take(this.#heap[0]);
  }

  #take(entry) {
    this.#byKey.delete(entry.key);
    const last = this.#heap.pop();
    if (last === entry) return;
    last.index = entry.index;
    this.#heap[last.index] = last;
    this.#up(last.index);
    this.#down(last.index);
  }

  #swap(i, j) {
    const h = this.#heap;
    [h[i], h[j]] = [h[j], h[i]];
    h[i].index = i;
    h[j].index = j;
  }

  #up(i) {
    while (i > 0) {
      const parent = (i - 1) >> 1;
      if (this.#heap[parent].due <= this.#heap[i].due) return;
      this.#swap(i, parent);
      i = parent;
    }
  }

  #down(i) {
    const h = this.#heap;
    for (;;) {
      const left = 2 * i + 1;
      const right = left + 1;
      let least = i;
      if (left < h.length && h[left].due < h[least].due) least = left;
      if (right < h.length && h[right].due < h[least].due) least = right;
      if (least === i) return;
      this.#swap(i, least);
      i = least;
    }
  }
}
