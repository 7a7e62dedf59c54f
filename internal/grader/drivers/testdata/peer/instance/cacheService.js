const DEFAULT_TTL_SECONDS = 300;
const LONGEST_DELAY_MS = 2 ** 31 - 1;

class CacheService {
  constructor() {
    this.items = new Map();
  }

  set(key, value, ttlSeconds = DEFAULT_TTL_SECONDS) {
    const previous = this.items.get(key);
    if (previous) {
      clearTimeout(previous.timer);
    }
    const item = { value, timer: null };
    this.items.set(key, item);
    this._arm(key, item, ttlSeconds * 1000);
    return true;
  }

  get(key) {
    return this.items.has(key) ? this.items.get(key).value : null;
  }

  has(key) {
    return this.items.has(key);
  }

  del(key) {
    const item = this.items.get(key);
    if (!item) return 0;
    clearTimeout(item.timer);
    this.items.delete(key);
    return 1;
  }

  flush() {
    for (const key of [...this.items.keys()]) this.del(key);
  }

  _arm(key, item, ms) {
    const delay = Math.min(ms, LONGEST_DELAY_MS);
    item.timer = setTimeout(() => {
      if (ms > delay) this._arm(key, item, ms - delay);
      else this.items.delete(key);
    }, delay);
    item.timer.unref?.();
  }
}

module.exports = new CacheService();
