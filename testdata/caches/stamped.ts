interface Options {
  maxEntries: number;
  ttlSeconds?: number;
}

type Entry<V> = { value: V; used: number; deadline: number };

export class LruCache<K, V> {
  readonly #entries = new Map<K, Entry<V>>();

  constructor(private readonly options: Options) {}

  async get(key: K): Promise<V | null> {
    const entry = this.#entries.get(key);
    if (entry === undefined) return null;
    if (entry.deadline < Date.now()) {
      this.#entries.delete(key);
      return null;
    }
    entry.used = performance.now();
    return entry.value;
  }

  async set(key: K, value: V): Promise<void> {
    if (!this.#entries.has(key) && this.#entries.size >= this.options.maxEntries) {
      const [oldest] = [...this.#entries].sort((a, b) => a[1].used - b[1].used);
      if (oldest) this.#entries.delete(oldest[0]);
    }
    const deadline = Date.now() + (this.options.ttlSeconds ?? 60) * 1000;
    this.#entries.set(key, { value, used: performance.now(), deadline });
  }
}

export const shared = new LruCache<string, string>({ maxEntries: 500 });
