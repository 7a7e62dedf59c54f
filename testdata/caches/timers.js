function createCache({ ttl = 1000 } = {}) {
  const values = new Map();
  const timers = new Map();

  function remove(key) {
    clearTimeout(timers.get(key));
    values.delete(key);
  }

  return {
    set(key, value, lifetime = ttl) {
      remove(key);
      values.set(key, value);
      timers.set(key, setTimeout(() => values.delete(key), lifetime).unref());
    },
    get: (key) => values.get(key),
    has: (key) => values.has(key),
    delete: remove,
    get size() {
      return values.size;
    },
  };
}

module.exports = createCache;
